// Who was studied: the flow of rows, the quality of the data and the baseline table.
import type { Flaw, Source, Tally } from "../cohort/cohort.ts";
import type {
  Counted,
  Distribution,
  Measured,
  Validation,
} from "../../generated/replies/validate.ts";
import type { Grid, Section } from "./document.ts";
import { absent, count, percent, pValue, range, significant } from "./format.ts";

const byOutcome = ["Rows", "With the event", "Without", "No outcome"];
const tally = ({ rows, events, non_events, unknown }: Tally) =>
  [rows, events, non_events, unknown].map((n) => count(n));

export const sourcesTable = (sources: Source[]): Grid => ({
  caption: "Where each finding comes from",
  head: ["Finding", "Column", "Unit"],
  rows: sources.map(({ label, column, set = "", unit = "" }) => [
    label,
    column ?? `${set}, for every row`,
    unit,
  ]),
});

/**
 * The data-quality table, with up to `lines` row numbers for each flaw. With 0, it quotes no cell.
 */
export function qualityTable(quality: Flaw[], lines: number): Grid {
  const where = (flaw: Flaw) =>
    flaw.lines.slice(0, lines).join(", ") +
    (flaw.rows > Math.min(lines, flaw.lines.length) ? ", …" : "");
  const counts = quality.some(({ rows, unknown }) => unknown < rows) ? byOutcome.length : 1;
  return {
    caption: "Data quality",
    head: ["Column", "Values", ...byOutcome.slice(0, counts), ...(lines > 0 ? ["In rows"] : [])],
    rows: quality.map((flaw) => [
      flaw.columns.join(", ") || "Set for every row",
      [flaw.kind, flaw.check, lines > 0 && flaw.example].filter(Boolean).join(": "),
      ...tally(flaw).slice(0, counts),
      ...(lines > 0 ? [where(flaw)] : []),
    ]),
    note: "Censored values, such as >5000, are read at their limit, and unusual ones as they stand. An unreadable or contradictory value is not used; each analysis says how many rows it lost.",
  };
}

/** What a row had to meet to be kept, in words. */
export const conditionsOf = (result: Validation) =>
  result.keep.map(({ column, values, from, to }) =>
    [
      column,
      values && `is ${[values].flat().join(" or ")}`,
      from !== undefined && `from ${from}`,
      to !== undefined && `up to ${to}`,
    ]
      .filter(Boolean)
      .join(" "),
  );

export function flowSection(result: Validation, lines: number): Section {
  const { outcome, predictors } = result;
  const conditions = conditionsOf(result);
  const subset =
    conditions.length > 0
      ? `, of which ${count(outcome.rows)} were kept (${conditions.join("; ")})`
      : "";
  const flow: Grid = {
    caption: "Rows used, and why not the others",
    head: ["Predictor", "Fate", ...byOutcome],
    rows: [
      ["All", "Kept", ...tally(outcome)],
      ...predictors.flatMap(({ label, n, events, left_out }) => [
        [label, "Used", ...tally({ rows: n, events, non_events: n - events, unknown: 0 })],
        ...left_out.map((lost) => [label, lost.reason, ...tally(lost)]),
      ]),
    ],
  };
  const text = `The table has ${count(result.rows)} rows${subset}. The event is ${outcome.event.map((value) => `“${value}”`).join(" or ")} in “${outcome.column}”.`;
  return {
    id: "rows",
    title: "Rows and data quality",
    about: "Which rows were used, and why not the others",
    blocks: [
      { text: [text, ...result.notes].join(" ") },
      flow,
      sourcesTable(result.sources),
      qualityTable(result.quality, lines),
    ],
  };
}

const number = significant(4);
const centre = ({ mean, sd }: Distribution) => `${number(mean)} (${number(sd)})`;
const middle = (of: Distribution) =>
  `${number(of.median)} (${range(of.lower_quartile, of.upper_quartile, number)})`;

export const withUnit = (name: string, unit?: string) =>
  unit && !name.includes(unit) ? `${name}, ${unit}` : name;

function measuredRows(
  name: string,
  { unit, events, non_events, t, mann_whitney }: Measured,
): string[][] {
  const label = withUnit(name, unit);
  return [
    [label, "Mean (SD)", centre(events), centre(non_events), `t ${pValue(t?.p)}`],
    [
      label,
      "Median (quartiles)",
      middle(events),
      middle(non_events),
      `Mann-Whitney ${pValue(mann_whitney?.p)}`,
    ],
    [label, "Normality, p", pValue(events.normality?.p), pValue(non_events.normality?.p), ""],
  ];
}

function countedRows(
  name: string,
  { levels, chi_square, yates, fisher, smallest_expected = 5 }: Counted,
): string[][] {
  const tests = [
    chi_square &&
      `χ² ${pValue(chi_square.p)}${smallest_expected < 5 ? " (an expected count is under 5)" : ""}`,
    yates && `Yates ${pValue(yates.p)}`,
    fisher !== undefined && `Fisher ${pValue(fisher)}`,
  ];
  return levels.map((one, at) => [
    name,
    one.level,
    `${count(one.events)} (${percent(one.share_of_events)})`,
    `${count(one.non_events)} (${percent(one.share_of_non_events)})`,
    at === 0 ? tests.filter(Boolean).join("; ") || absent : "",
  ]);
}

/** Table 1 of a paper: medians and counts by outcome, without tests. */
export function tableOne({ baseline, outcome }: Validation): Grid {
  return {
    caption: "Characteristics of the patients, by outcome",
    head: [
      "Characteristic",
      `With the event (n = ${count(outcome.events)})`,
      `Without (n = ${count(outcome.non_events)})`,
      "Missing, with; without",
    ],
    rows: baseline.flatMap(({ column, missing, ...rest }) => {
      const blank =
        missing.rows > 0 ? `${count(missing.events)}; ${count(missing.non_events)}` : "0";
      if (!("levels" in rest))
        return [[withUnit(column, rest.unit), middle(rest.events), middle(rest.non_events), blank]];
      return countedRows(column, rest).map(([, level = "", events = "", others = ""], at) => [
        `${column}: ${level}`,
        events,
        others,
        at === 0 ? blank : "",
      ]);
    }),
    note: "Median (quartiles), or number (percentage), of the recorded values.",
  };
}

export function baselineSection({ baseline, outcome }: Validation): Section {
  const grid: Grid = {
    caption: "Characteristics by outcome",
    head: [
      "Column",
      "Measure",
      `With the event (${count(outcome.events)})`,
      `Without (${count(outcome.non_events)})`,
      "p",
    ],
    rows: baseline.flatMap(({ column, missing, ...rest }) => [
      ...("levels" in rest ? countedRows(column, rest) : measuredRows(column, rest)),
      ...(missing.rows > 0
        ? [[column, "No value", count(missing.events), count(missing.non_events), ""]]
        : []),
    ]),
    note: "Welch’s t test. Normality is by Kolmogorov-Smirnov with Lilliefors’ correction; where its p is small, read the median.",
  };
  return {
    id: "baseline",
    title: "Baseline",
    about: "The patients’ characteristics by outcome",
    blocks: [grid],
  };
}
