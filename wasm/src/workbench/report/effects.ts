// What each predictor does to the odds, as plots.
import type { DevelopedModel, EffectCurve } from "../../generated/replies/develop.ts";
import type { Estimate } from "../../generated/replies/validate.ts";
import type { Figure } from "./document.ts";
import { estimate, significant } from "./format.ts";
import type { Axis, Point, Series } from "./plot.ts";

const three = significant(3);

/** A ratio of thousands for one unit says only that the unit is far too large a step. */
export const oddsRatioText = (ratio?: Estimate) =>
  ratio && (ratio.value > 1e4 || ratio.value < 1e-4)
    ? ratio.value > 1
      ? "Over 10,000"
      : "Under 0.0001"
    : estimate(ratio, significant(4));

/** It has room for every ratio, and for their intervals up to ten times beyond. */
function ratioAxis(label: string, ratios: Estimate[]): Axis {
  const values = [0.5, 2, ...ratios.map(({ value }) => value)];
  const ends = [...values, ...ratios.flatMap(({ low = 1, high = 1 }) => [low, high])];
  const low = Math.max(Math.min(...ends) / 1.1, Math.min(...values) / 10, 1e-4);
  const high = Math.min(Math.max(...ends) * 1.1, Math.max(...values) * 10, 1e5);
  return { label, domain: [low, high], log: true };
}

function curveFigure({ column, reference, points, log_axis }: EffectCurve): Figure {
  const ends = [points[0]?.value ?? 0, points.at(-1)?.value ?? 1] as [number, number];
  const title = `Effect of ${column}`;
  const label = `Odds ratio against ${three(reference)}`;
  const hasBand = points.some(({ odds_ratio }) => odds_ratio.low !== undefined);
  const ratios = points.map(({ odds_ratio }) => odds_ratio);
  return {
    plot: {
      title,
      short: true,
      x: { label: column, domain: ends, log: log_axis },
      y: ratioAxis(label, ratios),
      series: [
        { line: ends.map((x): Point => [x, 1]) },
        {
          style: 0,
          line: points.map(({ value, odds_ratio }) => [value, odds_ratio.value]),
          band: points.map(({ value, odds_ratio: { value: ratio, low = ratio, high = ratio } }) => [
            value,
            low,
            high,
          ]),
          dots: [[reference, 1]],
        },
      ],
    },
    note: `Over the middle 95% of the patients, against their median${hasBand ? ", with a 95% band" : ""}.`,
    numbers: () => ({
      caption: title,
      head: [column, label],
      rows: points.map(({ value, odds_ratio }) => [three(value), oddsRatioText(odds_ratio)]),
    }),
  };
}

function categoriesFigure({ effects }: DevelopedModel): Figure[] {
  const drawn = effects.flatMap(({ name, discrete, outcome, odds_ratio }) =>
    discrete && !outcome && odds_ratio ? { name, ratio: odds_ratio } : [],
  );
  if (drawn.length === 0 || drawn.length > 40) return [];
  const title = "Effect of each finding and category";
  const marks = drawn.map(({ ratio: { value, low = value, high = value } }, row): Series => {
    const at = (ratio: number): Point => [ratio, row];
    return { style: 0, dots: [at(value)], bars: [[at(low), at(high)]] };
  });
  return [
    {
      plot: {
        title,
        x: ratioAxis(
          "Odds ratio",
          drawn.map(({ ratio }) => ratio),
        ),
        y: {
          rows: drawn.map(({ name }) => name),
          values: drawn.map(({ ratio }) => estimate(ratio, significant(2))),
        },
        series: [{ line: [-1, drawn.length].map((row): Point => [1, row]) }, ...marks],
      },
      numbers: () => ({
        caption: title,
        head: ["Term", "Odds ratio (95% CI)"],
        rows: drawn.map(({ name, ratio }) => [name, oddsRatioText(ratio)]),
      }),
    },
  ];
}

export const effectFigures = (model: DevelopedModel): Figure[] => [
  ...(model.curves ?? []).map(curveFigure),
  ...categoriesFigure(model),
];
