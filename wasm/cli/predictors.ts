// The flags that name what is validated.
import type { parseArgs } from "node:util";
import { nameOf, type PredictorChoice, type Recipe } from "../src/workbench/cohort/recipe.ts";
import type { OptionValues } from "../src/workbench/option-schema.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import { many, UsageError } from "./command.ts";
import { entryFlagsAt, setEntryOptions } from "./flags.ts";
import { modelId } from "./table.ts";

export const predictorFlags = {
  model: many("MODEL", "A model."),
  "low-model": many("MODEL", "A model whose score falls with the event."),
  risk: many("HEADER", "A column of risks, as fractions."),
  "percent-risk": many("HEADER", "A column of risks, as percentages."),
  marker: many("HEADER", "A column that rises with the event."),
  "low-marker": many("HEADER", "A column that falls with the event."),
  ...entryFlagsAt("predictors", "NAME"),
};

interface Parsed {
  tokens: NonNullable<ReturnType<typeof parseArgs>["tokens"]>;
  values: OptionValues;
}

/** The predictors in command-line order, whatever their kinds. Model files join the recipe. */
export async function predictorsOf(
  { tokens, values }: Parsed,
  workbench: Workbench,
  recipe: Recipe,
) {
  const given: PredictorChoice[] = [];
  for (const token of tokens) {
    if (token.kind !== "option" || token.value === undefined) continue;
    const { name, value } = token;
    const low = name.startsWith("low-") || undefined;
    if (name.endsWith("model")) given.push({ model: await modelId(workbench, recipe, value), low });
    if (name.endsWith("marker")) given.push({ marker: value, low });
    if (name.endsWith("risk")) given.push({ risk: value, percent: name !== "risk" || undefined });
  }
  const all = given.length > 0 ? given : (recipe.predictors ?? []);
  const named = (name: string) => {
    const found = all.find((choice) => nameOf(choice) === name);
    if (!found) throw new UsageError(`“${name}” is not one of the models, risks or markers given.`);
    return found;
  };
  setEntryOptions("predictors", values, all.map(nameOf), named);
  return all;
}
