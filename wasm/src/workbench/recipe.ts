// Every choice made about a table, and none of its rows. docs/reading-a-table.md gives their meaning.
import { GynriskError, messageOf } from "../error.ts";
import type { ModelFile } from "../model-file.ts";
import { fileText } from "../text.ts";
import type { DevelopOptions } from "./development-results.ts";
import type { NetworkOptions } from "./network-types.ts";
import { type ReadOptions, readOptionTypes } from "./tables/layout.ts";

export type PredictorChoice = ({ model: string } | { risk: string } | { marker: string }) & {
  low?: boolean;
  percent?: boolean;
  apparent?: boolean;
  cut_off?: number;
  /** The cut-off was chosen by looking at these rows. */
  cut_off_apparent?: boolean;
  positive?: string[];
};

export interface ValidateOptions {
  baseline?: string[];
  by?: string;
  errors_by?: string;
  classes?: string;
  class_outcomes?: Record<string, string>;
  categories?: number[];
  specificity?: number;
  prevalence?: number;
  difference?: number;
  compare?: "all" | "first";
  correlation?: "pearson" | "kendall";
  case_control?: boolean;
  bootstrap?: number;
}

export interface Recipe extends ReadOptions {
  decimal?: "." | ",";
  /** By finding. An empty header keeps it from being matched by name. */
  columns?: Record<string, string>;
  units?: Record<string, string>;
  /** By finding or by header. */
  codings?: Record<string, Record<string, string>>;
  set?: Record<string, string>;
  /** The findings and headers whose scale is right, however unlikely it looks. */
  as_written?: string[];
  keep?: { column: string; values?: string[]; from?: number; to?: number }[];
  /** With `no_event`, a value that is in none of the three lists is asked about. */
  outcome?: { column: string; event: string | string[]; no_event?: string[]; unknown?: string[] };
  /** Empty for none; by default it is found by its header. */
  id_column?: string;
  repeated_ids?: "first" | "worst" | "all";
  predictors?: PredictorChoice[];
  /** The files of any models that are not built in, so that the recipe replays on its own. */
  models?: ModelFile[];
  network?: NetworkOptions;
  seed?: number;
  validate?: ValidateOptions;
  develop?: DevelopOptions;
}

const format = 1;
/** Each area keeps its own choices under a key of its own. */
const keys: Record<keyof Recipe, "string" | "number" | "object"> = {
  ...readOptionTypes,
  decimal: "string",
  columns: "object",
  units: "object",
  codings: "object",
  set: "object",
  as_written: "object",
  keep: "object",
  outcome: "object",
  id_column: "string",
  repeated_ids: "string",
  predictors: "object",
  models: "object",
  network: "object",
  seed: "number",
  validate: "object",
  develop: "object",
};

const refusal = (cause: string) => new GynriskError("invalid_recipe", cause);

/** A misspelt key must never be passed over. The core checks what lies under each. */
export function checkRecipe(recipe: Recipe): Recipe {
  for (const [key, value] of Object.entries(recipe) as [keyof Recipe, unknown][]) {
    if (!Object.hasOwn(keys, key)) throw refusal(`“${key}” is not part of a recipe.`);
    if (value !== undefined && typeof value !== keys[key])
      throw refusal(`${key}: must be of type ${keys[key]}.`);
  }
  return recipe;
}

export function readRecipe(content: string | Uint8Array): Recipe {
  const text = fileText(content);
  let file: { gynrisk?: unknown; format?: unknown } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch (error) {
    throw refusal(`The recipe is not valid JSON: ${messageOf(error)}`);
  }
  const { gynrisk, format: given, ...recipe } = file ?? {};
  if (gynrisk !== "recipe") throw refusal('This is not a recipe: it lacks "gynrisk": "recipe".');
  if (typeof given === "number" && given > format) {
    throw new GynriskError(
      "newer_format",
      `The recipe has format ${given}, and this release reads up to ${format}. Update gynrisk.`,
    );
  }
  if (given !== format) throw refusal(`format: must be ${format}.`);
  return checkRecipe(recipe);
}

export const writeRecipe = (recipe: Recipe) =>
  `${JSON.stringify({ gynrisk: "recipe", format, ...checkRecipe(recipe) }, null, 2)}\n`;

export function nameOf(choice: PredictorChoice): string {
  if ("model" in choice) return choice.model;
  return "risk" in choice ? choice.risk : choice.marker;
}
