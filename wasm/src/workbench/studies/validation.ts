import { GynriskError } from "../../error.ts";
import type { AucOptions, RecalibrateOptions } from "../../generated/options/validate.ts";
import type { ValidationSizeOptions } from "../../generated/options/size.ts";
import { bytesOf, joined } from "../bytes.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Table } from "../tables/table.ts";
import type { TableFormat } from "../tables/layout.ts";
import type { Accuracy, Auc, Validation } from "../../generated/replies/validate.ts";
import type { Workbench } from "../workbench.ts";
import type { Control, ExportControl } from "../workers/pool.ts";

export async function validate(
  table: Table,
  recipe: Recipe,
  control?: Control,
): Promise<Validation> {
  const { pool, version } = table.workbench;
  const request = await table.subject(recipe);
  const { value } = await pool.job({ operation: "validate", request }, control);
  return {
    ...value,
    version,
    options: recipe.validate ?? {},
    keep: recipe.keep ?? [],
    date: request.date,
    sheet: table.layout.sheet,
    codings: recipe.codings,
  };
}

// Each of the next four names a predictor of the recipe, and is quick after `validate` of it.

export async function accuracyAt(table: Table, recipe: Recipe, predictor: string, cutOff: number) {
  return (await table.ask("validate.accuracy_at", recipe, { predictor, cut_off: cutOff })).value;
}

/** The accuracy at every distinct value, from the one that calls everyone positive. */
export async function allCutOffs(
  table: Table,
  recipe: Recipe,
  predictor: string,
  control: Control & { of?: number } = {},
) {
  const all: Accuracy[] = [];
  for (let first = 0; first === all.length; first += 1000) {
    const range = { predictor, first, last: first + 1000 };
    const { value } = await table.ask("validate.cut_offs", recipe, range, {
      signal: control.signal,
    });
    all.push(...value);
    if (control.of) control.onProgress?.(all.length / control.of);
  }
  return all;
}

/** `allCutOffs` written as a file, which takes far less time and memory. */
export async function exportCutOffs(
  table: Table,
  recipe: Recipe,
  predictor: string,
  format: TableFormat = "csv",
  control?: ExportControl,
) {
  return (await table.ask("validate.export_cut_offs", recipe, { predictor, format }, control))
    .output;
}

/**
 * Recalibrates a model and adds the result to the workbench, beside any made before. With
 * `synthetic`, the new model is marked as illustrative.
 */
export async function recalibrate(
  table: Table,
  recipe: Recipe,
  predictor: string,
  options: RecalibrateOptions = {},
) {
  const made = (await table.ask("validate.recalibrate", recipe, { predictor, ...options })).value;
  await table.workbench.addModel(made.file);
  return made;
}

/** The patients that a validation needs. */
export async function validationSize(workbench: Workbench, options: ValidationSizeOptions) {
  return (await workbench.pool.ask({ operation: "size.validate", request: options })).value;
}

let jobs = 0;

/** The AUCs of complete lists of numbers that are in memory already. An outcome is 1 or 0. */
export async function auc(
  workbench: Workbench,
  outcomes: Uint8Array,
  scores: Float64Array[],
  { signal, onProgress, ...options }: Control & AucOptions = {},
): Promise<Auc[]> {
  const fits = (list: unknown) => list instanceof Float64Array && list.length === outcomes.length;
  if (!((outcomes as unknown) instanceof Uint8Array) || !scores.every(fits)) {
    throw new GynriskError(
      "invalid_argument",
      "Give a Uint8Array of outcomes, and Float64Arrays of the same length.",
    );
  }
  const request = { ...options, job: ++jobs, rows: outcomes.length, scores: scores.length };
  const input = joined([outcomes, ...scores.map(bytesOf)]);
  return (await workbench.pool.job({ operation: "auc", request, input }, { signal, onProgress }))
    .value;
}
