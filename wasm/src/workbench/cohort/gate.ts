// What must be settled before a table gives a result, and each answer's place in a recipe.
import type { Answer, Meaning, OutcomeValues, Question } from "../../generated/replies/gate.ts";
import type { Recipe } from "./recipe.ts";
import type { Table } from "../tables/table.ts";

export type * from "../../generated/replies/gate.ts";

/** The error codes that mean a question about the table is unanswered. */
export const questionCodes = ["unlikely_scale", "undecided_outcome", "repeated_id"];

export const meanings = ["event", "no_event", "unknown"] as const;

export async function outcomeValues(table: Table, recipe: Recipe): Promise<OutcomeValues> {
  return (await table.ask("table.outcomes", recipe)).value;
}

type Outcome = NonNullable<Recipe["outcome"]>;

/** A key that is equal for two spellings of one value. It approximates the core's own matching. */
const key = (value: string) =>
  String(/^\s*-?[\d.]+\s*$/.test(value) ? Number(value) : value.trim().toLowerCase());

/**
 * One of the outcome's lists, as strings. A hand-written recipe may give one value, or a number.
 */
const listOf = (outcome: Outcome, name: Meaning) => [outcome[name] ?? []].flat().map(String);

/** Gives the list in which the outcome has a value, if it is in any. */
export function meaningIn(outcome: Outcome): (value: string) => Meaning | undefined {
  const listed = new Map(
    meanings
      .toReversed()
      .flatMap((name) => listOf(outcome, name).map((one) => [key(one), name] as const)),
  );
  return (value) => listed.get(key(value));
}

/** The outcome with these values in one of its three lists, and in neither of the others. */
export function withMeaning(outcome: Outcome, values: string[], meaning: Meaning): Outcome {
  const moved = new Set(values.map(key));
  const list = (name: Meaning) => [
    ...listOf(outcome, name).filter((one) => !moved.has(key(one))),
    ...(name === meaning ? values : []),
  ];
  const listed = meanings.filter((name) => name === meaning || outcome[name] !== undefined);
  return { ...outcome, ...Object.fromEntries(listed.map((name) => [name, list(name)])) };
}

/** The outcome with every value that has a meaning listed, so that a new one is asked about. */
export function withEveryMeaning(outcome: Outcome, { distinct, values }: OutcomeValues): Outcome {
  if (distinct > values.length || !values.some(({ meaning }) => meaning === "event"))
    return outcome;
  const listed = meaningIn(outcome);
  const unlisted = values.filter(({ value }) => !listed(value));
  return meanings.reduce(
    (made, meaning) =>
      withMeaning(
        made,
        unlisted.filter((one) => one.meaning === meaning).map(({ value }) => value),
        meaning,
      ),
    outcome,
  );
}

/** The recipe with one of a question's answers. */
export function answered(recipe: Recipe, question: Question, answer: Answer): Recipe {
  const { kind, column, finding = column, values = [] } = question;
  const { value } = answer;
  if (answer.as_written) return { ...recipe, as_written: [...(recipe.as_written ?? []), finding] };
  switch (kind) {
    case "unit":
      return { ...recipe, units: { ...recipe.units, [finding]: value } };
    case "count":
      return {
        ...recipe,
        columns: { ...recipe.columns, [finding]: "", ...(value && { [value]: column }) },
      };
    case "risk":
      return {
        ...recipe,
        predictors: recipe.predictors?.map((one) =>
          "risk" in one && one.risk.toLowerCase() === column.toLowerCase()
            ? { ...one, percent: undefined }
            : one,
        ),
      };
    case "outcome":
      return {
        ...recipe,
        outcome: recipe.outcome && withMeaning(recipe.outcome, values, value as Meaning),
      };
    case "repeated_ids":
      return { ...recipe, repeated_ids: value as Recipe["repeated_ids"] };
  }
}
