// What the engine says of a table's rows, as a recipe reads them.
import type { Source } from "../../generated/replies/cohort.ts";
import { type OutcomeValues, withEveryMeaning } from "./gate.ts";
import type { Recipe } from "./recipe.ts";

export type * from "../../generated/replies/cohort.ts";

/**
 * The recipe with every match written out, so that it no longer rests on what is proposed. With
 * `outcomes`, so is the meaning of every value of the outcome.
 */
export function confirmed(recipe: Recipe, sources: Source[], outcomes?: OutcomeValues): Recipe {
  // Keep "as written" only where this table's scale was in doubt, so the next table's is checked.
  const as_written = recipe.as_written?.filter(
    (name) => !sources.some((one) => one.finding === name && !one.unlikely_scale),
  );
  const by = (part: "column" | "unit") =>
    Object.fromEntries(
      sources.flatMap((one) => (one.column && one[part] ? [[one.finding, one[part]]] : [])),
    );
  return {
    ...recipe,
    columns: { ...recipe.columns, ...by("column") },
    units: { ...recipe.units, ...by("unit") },
    ...(as_written && { as_written: as_written.length > 0 ? as_written : undefined }),
    ...(recipe.outcome && outcomes && { outcome: withEveryMeaning(recipe.outcome, outcomes) }),
  };
}
