import { GynriskError } from "../../error.ts";
import type { LassoOptions, Method } from "../../generated/options/develop.ts";
import type { DevelopmentSizeOptions } from "../../generated/options/size.ts";
import type { DevelopmentSize } from "../../generated/replies/size.ts";
import type { ModelFile } from "../../model-file.ts";
import { joined } from "../bytes.ts";
import type { Development, LassoReply, Survey } from "../../generated/replies/develop.ts";
import { optionAt } from "../option-schema.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Table } from "../tables/table.ts";
import type { Validation, ValidationReply } from "../../generated/replies/validate.ts";
import { validate } from "./validation.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";

export const methods = optionAt("develop.method").enum as Method[];

/** What to know before fitting: each column's cost in rows, and the correlations. */
export async function survey(table: Table, recipe: Recipe, control?: Control): Promise<Survey> {
  return (await table.ask("develop.survey", recipe, {}, control)).value;
}

/** The patients that building a model needs. */
export async function developmentSize(
  workbench: Workbench,
  options: DevelopmentSizeOptions,
): Promise<DevelopmentSize> {
  return (await workbench.pool.ask({ operation: "size.develop", request: options })).value;
}

/** Every model file of a result, the first model's first. */
export const filesOf = ({ models }: Development): ModelFile[] =>
  models.flatMap(({ file, points }) => (points ? [file, points.file] : [file]));

/** Builds and checks the models of `recipe.develop`, beside those of `recipe.predictors`. */
export const develop = (table: Table, recipe: Recipe, control?: Control): Promise<Development> =>
  developWith(table, recipe, {}, control);

/** `develop`, with extra fields for the core's request. */
export async function developWith(
  table: Table,
  recipe: Recipe,
  more: object,
  control?: Control,
): Promise<Development> {
  const { pool, version } = table.workbench;
  const { value: found } = await pool.job(
    { operation: "develop", request: { ...(await table.subject(recipe)), ...more } },
    control,
  );
  const [first] = found.models;
  if (!first) throw new GynriskError("no_result", "No model was fitted.");
  const completed = (part?: ValidationReply) =>
    part && { ...part, version, options: recipe.validate ?? {}, keep: recipe.keep ?? [] };
  return {
    ...found,
    file: first.file,
    coefficients: first.coefficients,
    version,
    options: recipe.develop ?? {},
    apparent: completed(found.apparent),
    test: completed(found.test),
  };
}

/**
 * The recipe that validates the new models, and those they were compared with, on another table.
 */
export function externalRecipe(recipe: Recipe, made: Development): Recipe {
  const files = filesOf(made);
  const used = Object.values(made.columns);
  const isNeeded = (name: string) =>
    used.includes(name) || !made.survey?.columns.some(({ column }) => column === name);
  return {
    ...recipe,
    keep: undefined,
    develop: undefined,
    codings: Object.fromEntries(
      Object.entries(recipe.codings ?? {}).filter(([name]) => isNeeded(name)),
    ),
    columns: { ...recipe.columns, ...made.columns },
    models: [...(recipe.models ?? []), ...files],
    predictors: [...files.map(({ id }) => ({ model: id })), ...(recipe.predictors ?? [])],
  };
}

/** Validates the new models on another table that has the same headers. */
export const validateExternally = (
  table: Table,
  recipe: Recipe,
  made: Development,
  control?: Control,
): Promise<Validation> => validate(table, externalRecipe(recipe, made), control);

export interface Lasso extends LassoReply {
  /** For each penalty: the intercept, then one for each column, in its own unit. */
  coefficients: Float64Array[];
}

/** The cross-validated LASSO path of complete columns that are in memory already. */
export async function lasso(
  workbench: Workbench,
  outcomes: Uint8Array,
  columns: Float64Array[],
  { signal, onProgress, ...options }: Control & LassoOptions = {},
): Promise<Lasso> {
  const fits = (list: unknown) => list instanceof Float64Array && list.length === outcomes.length;
  if (!((outcomes as unknown) instanceof Uint8Array) || !columns.every(fits))
    throw new GynriskError(
      "invalid_argument",
      "Give a Uint8Array of outcomes, and Float64Arrays of the same length.",
    );
  const input = joined([
    outcomes,
    ...columns.map((list) => new Uint8Array(list.buffer, list.byteOffset, list.byteLength)),
  ]);
  const request = { ...options, rows: outcomes.length, columns: columns.length };
  const { value: found, output } = await workbench.pool.ask(
    { operation: "lasso", request, input },
    { signal, onProgress },
  );
  const all = new Float64Array(output.slice().buffer);
  const each = columns.length + 1;
  return {
    ...found,
    coefficients: found.lambdas.map((_, at) => all.subarray(at * each, (at + 1) * each)),
  };
}
