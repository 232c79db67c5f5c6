// What the engine says of a table's rows, as a recipe reads them.
import { type GateFindings, type OutcomeValues, type Warning, withEveryMeaning } from "./gate.ts";
import type { Recipe } from "./recipe.ts";

export interface Tally {
  rows: number;
  events: number;
  non_events: number;
  unknown: number;
}

export interface Source {
  finding: string;
  label: string;
  column?: string;
  unit?: string;
  set?: string;
  /** Whether or not the recipe has confirmed it. */
  unlikely_scale?: true;
  needs_coding?: true;
}

export interface Flaw extends Tally {
  kind: "missing" | "censored" | "unusual" | "unreadable" | "contradictory";
  columns: string[];
  check?: string;
  /** Why the first unreadable cell is so, quoting it. */
  example?: string;
  /** The first 1,000 rows, as a spreadsheet numbers them. */
  lines: number[];
}

export type LeftOut = Tally & { reason: string };

export interface OfferedFinding {
  id: string;
  label: string;
  units?: string[];
  options?: { value: string; label: string }[];
}

export interface OfferedModel {
  id: string;
  name: string;
  /** It scores some row. */
  ready: boolean;
  /** The share of rows that it scores; in a table of over 4,000, to within 2%. */
  share?: number;
  /** It is chosen by default, since it scores most rows. */
  usual?: true;
  illustrative?: true;
  needs?: string[];
  is_risk?: true;
  /** Only the user can say whether its score rises with the event, and which bands are positive. */
  undirected?: true;
  bands?: OfferedFinding["options"];
  outcomes?: OfferedFinding["options"];
  /** The laboratory results that it reads, each in the direction that it gives them. */
  markers?: { marker: string; low?: true }[];
}

export interface Inspection extends GateFindings {
  kept: number;
  outcomes: OutcomeValues;
  /** The column in which ids repeat. */
  repeated_in?: string;
  findings: OfferedFinding[];
  sources: Source[];
  /** By finding, the columns that it could be. */
  undecided: Record<string, string[]>;
  models: OfferedModel[];
  quality: Flaw[];
}

export interface Values {
  distinct: number;
  /** The first 100. */
  values: { value: string; rows: number }[];
}

export interface Scores {
  warnings: Warning[];
  rows: number;
  kept: number;
  notes: string[];
  sources: Source[];
  quality: Flaw[];
  /** This and each model's lists have an entry for each kept row, unless `values` was false. */
  lines?: number[];
  models: {
    name: string;
    label: string;
    n: number;
    left_out: LeftOut[];
    status?: ("ok" | "incomplete" | "not_applicable" | "invalid")[];
    reason?: (string | null)[];
    risk?: (number | null)[];
    score?: (number | null)[];
    category?: (string | null)[];
    probabilities?: Record<string, (number | null)[]>;
  }[];
}

/**
 * The recipe with every match written out, so that it no longer rests on what is proposed. With
 * `outcomes`, so is the meaning of every value of the outcome.
 */
export function confirmed(recipe: Recipe, sources: Source[], outcomes?: OutcomeValues): Recipe {
  // A scale that was never in doubt must still be checked in the next table.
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
