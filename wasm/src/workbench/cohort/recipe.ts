// Every choice made about a table, and none of its rows. docs/reading-a-table.md gives their meaning.
import { GynriskError } from "../../error.ts";
import type { Recipe } from "../../generated/options/recipe.ts";
import type { PredictorChoice } from "../../generated/options/validate.ts";
import { fileText } from "../../text.ts";
import { optionAt, optionsIn } from "../option-schema.ts";
import { OptionError } from "../workers/messages.ts";

export type { PredictorChoice, Recipe };

const format = 1;

const refusal = (cause: string) => new GynriskError("invalid_recipe", cause);

const typeNames = {
  string: "text",
  integer: "a whole number",
  array: "a list",
  object: "an object",
};

/** Checks the keys and their types, which pages rely on. The core checks the values. */
export function checkRecipe(recipe: Recipe): Recipe {
  const options = optionsIn(optionAt(""));
  for (const [key, value] of Object.entries(recipe) as [string, unknown][]) {
    if (!Object.hasOwn(options, key)) throw refusal(`“${key}” is not part of a recipe.`);
    const { title = key, type = "string" } = options[key] ?? {};
    const given =
      typeof value === "number" ? "integer" : Array.isArray(value) ? "array" : typeof value;
    if (value === undefined || value === null || given === type) continue;
    const rule = `must be ${typeNames[type as keyof typeof typeNames]}`;
    throw new OptionError(`“${title}” ${rule}.`, key, rule);
  }
  return recipe;
}

export function readRecipe(content: string | Uint8Array): Recipe {
  const text = fileText(content);
  let file: { gynrisk?: unknown; format?: unknown } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch {
    throw refusal("This is not a recipe: it is not valid JSON.");
  }
  const { gynrisk, format: given, ...recipe } = file ?? {};
  if (gynrisk !== "recipe") throw refusal('This is not a recipe: it lacks "gynrisk": "recipe".');
  if (typeof given === "number" && given > format) {
    throw new GynriskError(
      "newer_format",
      `The recipe has format ${given}, and this release reads up to ${format}. Update gynrisk.`,
    );
  }
  if (given !== format) throw refusal(`The recipe’s format must be ${format}.`);
  return checkRecipe(recipe);
}

export const writeRecipe = (recipe: Recipe) =>
  `${JSON.stringify({ gynrisk: "recipe", format, ...checkRecipe(recipe) }, null, 2)}\n`;

export function nameOf(choice: PredictorChoice): string {
  if ("model" in choice) return choice.model;
  return "risk" in choice ? choice.risk : choice.marker;
}
