// Every choice made about a table, and none of its rows. docs/reading-a-table.md gives their meaning.
import { GynriskError } from "../../error.ts";
import type { Recipe } from "../../generated/options/recipe.ts";
import type { PredictorChoice } from "../../generated/options/validate.ts";
import { optionAt, optionsIn } from "../option-schema.ts";
import { readSavedFile, writeSavedFile } from "../saved-file.ts";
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

export const readRecipe = (content: string | Uint8Array): Recipe =>
  checkRecipe(readSavedFile(content, "recipe", format));

export const writeRecipe = (recipe: Recipe) =>
  writeSavedFile("recipe", format, checkRecipe(recipe));

export function nameOf(choice: PredictorChoice): string {
  if ("model" in choice) return choice.model;
  return "risk" in choice ? choice.risk : choice.marker;
}
