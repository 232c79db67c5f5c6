// A validation across hospitals that share no rows: the protocol, each centre's summary, the pool.
import { GynriskError } from "../../error.ts";
import type {
  PoolRecalibrateOptions,
  Protocol,
  SummaryOptions,
} from "../../generated/options/protocol.ts";
import type { PooledValidation, SummaryFile } from "../../generated/replies/pool.ts";
import { type ModelFile, shareableModel } from "../../model-file.ts";
import { fileText } from "../../text.ts";
import type { Recipe } from "../cohort/recipe.ts";
import { readSavedFile, writeSavedFile } from "../saved-file.ts";
import type { Table } from "../tables/table.ts";
import { today } from "../today.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";

const protocolFormat = 1;

/**
 * Checks a protocol, or completes a draft with its defaults, each model's version, and the files of
 * the models that are not built in.
 */
export async function checkProtocol(workbench: Workbench, protocol: Protocol) {
  return (await workbench.pool.ask({ operation: "protocol", request: { protocol } })).value;
}

export const readProtocol = (workbench: Workbench, content: string | Uint8Array) =>
  checkProtocol(workbench, readSavedFile(content, "protocol", protocolFormat) as Protocol);

/** The file of a protocol that has been checked. */
export const writeProtocol = (protocol: Protocol) =>
  writeSavedFile("protocol", protocolFormat, protocol);

/** The recipe, following a protocol in place of its own predictors. */
export function withProtocol(recipe: Recipe, protocol: Protocol): Recipe {
  // A centre's own copy of a model knows the patients that it was fitted to. The protocol's does not.
  const shared = (file: object) => JSON.stringify(shareableModel(file as ModelFile));
  const carried = (protocol.models ?? []).map(
    (model) => recipe.models?.find((own) => shared(own) === shared(model)) ?? model,
  );
  const others = recipe.models?.filter(({ id }) => !carried.some((model) => model.id === id));
  return {
    ...recipe,
    models: [...(others ?? []), ...carried],
    validate: { ...recipe.validate, centre: undefined, protocol },
  };
}

/** A centre's summary, by the recipe's protocol or else by its own choices. Only `file` is to leave. */
export async function summarise(
  table: Table,
  recipe: Recipe,
  { signal, onProgress, ...options }: Control & SummaryOptions,
) {
  return (await table.ask("summary", recipe, options, { signal, onProgress })).value;
}

export const writeSummary = (file: SummaryFile) => `${JSON.stringify(file, null, 2)}\n`;

/** A summary's file, with the name by which a refusal calls it. */
export interface NamedSummary {
  name: string;
  content: string | Uint8Array;
}

export type Pooled = PooledValidation & { version: string; date: string };

const asText = (summaries: NamedSummary[]) =>
  summaries.map(({ name, content }) => {
    try {
      return { name, text: fileText(content) };
    } catch (cause) {
      throw new GynriskError("invalid_summary", `${name}: This is not a centre’s summary.`, {
        cause,
      });
    }
  });

/** Rejects with `different_protocol` or `repeated_centre` if the summaries do not belong together. */
export async function pool(
  workbench: Workbench,
  summaries: NamedSummary[],
  control?: Control,
): Promise<Pooled> {
  const request = { summaries: asText(summaries) };
  const { value } = await workbench.pool.ask({ operation: "pool", request }, control);
  return { ...value, version: workbench.version, date: today() };
}

// Each of the next two recalibrates a model to the average centre, or to the one that is named, and
// adds the result to the workbench.

export async function recalibratePooled(
  workbench: Workbench,
  summaries: NamedSummary[],
  predictor: string,
  options: PoolRecalibrateOptions = {},
) {
  const request = { summaries: asText(summaries), predictor, date: today(), ...options };
  const made = (await workbench.pool.ask({ operation: "pool.recalibrate", request })).value;
  await workbench.addModel(made.file);
  return made;
}

/** For one table whose recipe names a column of centres. */
export async function recalibrateCentres(
  table: Table,
  recipe: Recipe,
  predictor: string,
  options: PoolRecalibrateOptions = {},
) {
  const { value } = await table.ask("validate.recalibrate_centres", recipe, {
    predictor,
    ...options,
  });
  await table.workbench.addModel(value.file);
  return value;
}
