// What was imputed, and what the result would be otherwise.
import type { ImputedColumn, ValueSpread } from "../../generated/replies/imputation.ts";
import type { Performance, Predictor, Validation } from "../../generated/replies/validate.ts";
import { labelOf, mainAccuracy } from "./discrimination.ts";
import { type Block, type Figure, paragraph, type Section } from "./document.ts";
import { count, decimals, listed, percent, quoted, significant } from "./format.ts";
import { performanceTable } from "./performance.ts";
import type { Point, Series } from "./plot.ts";
import { withUnit } from "./sample.ts";

interface Spread extends ValueSpread {
  name: string;
  style: number;
}

/** Each outcome that has imputed values, beside its observed ones. */
const spreadsOf = (column: ImputedColumn) =>
  Object.entries({ Event: column.events, "No event": column.non_events }).flatMap(
    ([outcome, { observed, imputed }]): Spread[] =>
      imputed
        ? [
            ...(observed ? [{ ...observed, name: `${outcome}, observed`, style: 0 }] : []),
            { ...imputed, name: `${outcome}, imputed`, style: 1 },
          ]
        : [],
  );

function measuredFigure(column: ImputedColumn, title: string): Figure {
  const spreads = spreadsOf(column);
  const values = spreads.flatMap(({ percentiles = [] }) => percentiles);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const log = column.logarithm && low > 0;
  const margin = (high - low) / 20 || 1;
  const series = spreads.map(({ percentiles = [], style }, row): Series => {
    const at = (position: number): Point => [percentiles[position] ?? NaN, row];
    return { style, bars: [[at(0), at(4)]], boxes: [[at(1), at(3)]], dots: [at(2)] };
  });
  return {
    plot: {
      title,
      x: {
        label: withUnit(column.column, column.unit),
        log,
        domain: log ? [low / 1.3, high * 1.3] : [low - margin, high + margin],
      },
      y: { rows: spreads.map(({ name }) => name) },
      series,
    },
    note: "The median, the quartiles, and the 10th and 90th percentiles.",
    numbers: () => ({
      caption: title,
      head: ["Values", "Rows", "10%", "25%", "Median", "75%", "90%"],
      rows: spreads.map(({ name, rows, percentiles = [] }) => [
        name,
        count(rows),
        ...percentiles.map((value) => significant(4)(value)),
      ]),
    }),
  };
}

function countedFigure(column: ImputedColumn, title: string, levels: string[]): Figure {
  const spreads = spreadsOf(column);
  // The rows are the levels, and each has a dot for every spread, a little apart.
  const series = spreads.map(({ name, shares = [] }, style): Series => {
    const place = (level: number) => level + 0.7 * ((style + 0.5) / spreads.length - 0.5);
    return {
      label: name,
      style,
      dots: shares.map((share, level) => [share, place(level)]),
      bars: shares.map((share, level) => [
        [0, place(level)],
        [share, place(level)],
      ]),
    };
  });
  return {
    plot: {
      title,
      x: { label: "Share of the values", domain: [0, 1] },
      y: { rows: levels },
      series,
    },
    numbers: () => ({
      caption: title,
      head: ["Values", "Rows", ...levels],
      rows: spreads.map(({ name, rows, shares = [] }) => [
        name,
        count(rows),
        ...shares.map((share) => percent(share)),
      ]),
    }),
  };
}

const asPerformance = (one: Predictor): Performance => ({
  n: one.n,
  events: one.events,
  auc: one.delong,
  accuracy: mainAccuracy(one),
  net_benefit: one.net_benefit,
  observed_expected: one.calibration?.observed_expected,
  slope: one.calibration?.slope,
});

/** The predictors that imputation changed, with their positions. */
const changed = ({ predictors }: Validation) =>
  [...predictors.entries()].filter(([, one]) => one.missing_information !== undefined);

export function imputationParagraph(result: Validation): Block[] {
  const { imputation, outcome } = result;
  if (!imputation) return [];
  const { incomplete, columns, complete_case, not_at_random } = imputation;
  const three = decimals(3);
  const [at = 0, lead] = changed(result)[0] ?? [];
  const shifted = not_at_random.flatMap(({ predictors }) => predictors[at]?.auc?.value ?? []);
  return paragraph(
    `Values of ${listed(columns.map(({ column }) => quoted(column)))} were imputed in ${count(incomplete.rows)} of ${count(outcome.events + outcome.non_events)} rows, ${count(incomplete.events)} of them with the event.`,
    lead &&
      `The AUC of ${lead.label} was ${three(lead.auc)} with imputation and ${three(complete_case[at]?.auc?.value)} without.`,
    shifted.length > 0 &&
      `It ran from ${three(Math.min(...shifted))} to ${three(Math.max(...shifted))} when the imputed markers were multiplied by ${listed(not_at_random.map(({ factor }) => String(factor)))}.`,
  );
}

export function imputationBlocks(result: Validation): Block[] {
  const { imputation, options } = result;
  if (!imputation) return [];
  const { columns, complete_case, not_at_random } = imputation;
  const rows = changed(result).flatMap(([at, one]) =>
    [
      ["Imputed", asPerformance(one)] as const,
      ["Complete cases", complete_case[at]] as const,
      ...not_at_random.map(
        ({ factor, predictors }) => [`Imputed markers × ${factor}`, predictors[at]] as const,
      ),
    ].flatMap(([analysis, found]) => (found ? { names: [labelOf(one), analysis], found } : [])),
  );
  const markers = columns.filter(({ is_marker }) => is_marker).map(({ column }) => quoted(column));
  const where = {
    all: "",
    events: " in the rows with the event",
    non_events: " in the rows without the event",
  };
  return [
    {
      ...performanceTable(
        "With imputation, without it, and if values are not missing at random",
        ["Predictor", "Analysis"],
        rows,
      ),
      note:
        not_at_random.length > 0
          ? `A factor multiplies the imputed values of ${listed(markers)}${where[options.deltas_in ?? "all"]}, as if those that are missing had been lower or higher than the others suggest.`
          : "There is no not-at-random analysis, since no marker was imputed or no factor was given.",
    },
    ...columns.map((column) => {
      const title = `Observed and imputed ${column.column}`;
      return column.levels
        ? countedFigure(column, title, column.levels)
        : measuredFigure(column, title);
    }),
  ];
}

export const imputationSection = (result: Validation): Section => ({
  id: "imputation",
  title: "Missing values",
  blocks: [...imputationParagraph(result), ...imputationBlocks(result)],
});
