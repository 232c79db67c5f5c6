// Forest plots of centres, and their calibration curves.
import type { Forest, PooledPredictor } from "../../generated/replies/pool.ts";
import type { Figure } from "./document.ts";
import { estimate, type Format, percent, range } from "./format.ts";
import type { Point, Series } from "./plot.ts";
import { calibrationPlot } from "./risks.ts";
import { pText } from "./sentences.ts";

const reasons = {
  withheld: "Withheld",
  no_result: "No result",
  one_outcome: "One outcome only",
  no_estimate: "No estimate",
  no_variance: "no variance",
};

export function centreText(
  { estimate: own, left_out }: Forest["centres"][number],
  write: Format,
): string {
  if (!left_out) return estimate(own, write);
  return own ? `${write(own.value)}: ${reasons[left_out].toLowerCase()}` : reasons[left_out];
}

export const predictionText = ({ prediction }: Pick<Forest, "prediction">, write: Format) =>
  range(prediction?.[0], prediction?.[1], write);

export interface Measure {
  name: string;
  write: Format;
  /** The value of a perfect model, or of a useless one, which gets a line. */
  reference?: number;
  log?: boolean;
  /** What it cannot go beyond. */
  limits?: [number, number];
}

/** Wide enough for every centre and the pooled interval. A far wider prediction runs off the edge. */
function domainOf(
  { centres, pooled, prediction }: Forest,
  { reference, log, limits }: Measure,
): [number, number] {
  const [to, from] = log ? [Math.log, Math.exp] : [Number, Number];
  const scaled = (values: (number | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : to(value))).filter(Number.isFinite);
  const ends = [...centres.map((one) => one.estimate), pooled].flatMap((one) => [
    one?.value,
    one?.low,
    one?.high,
  ]);
  const known = scaled([reference, ...ends]);
  const [low, high] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 1];
  const span = high - low || 0.1;
  const all = [low, high, ...scaled(prediction ?? [])];
  return [
    Math.max(limits?.[0] ?? -Infinity, from(Math.max(Math.min(...all), low - span) - span / 20)),
    Math.min(limits?.[1] ?? Infinity, from(Math.min(Math.max(...all), high + span) + span / 20)),
  ];
}

export function centresForest(title: string, forest: Forest, measure: Measure): Figure {
  const { centres, pooled, prediction, i_squared, heterogeneity, chance_useful } = forest;
  const { name, write, reference, log } = measure;
  const rows = [
    ...centres.map((one) => [one.centre, centreText(one, write), percent(one.weight)]),
    ...(pooled ? [["Pooled", estimate(pooled, write), ""]] : []),
    ...(prediction ? [["A new centre", predictionText(forest, write), ""]] : []),
  ];
  const marks = centres.flatMap(({ estimate: own }, row): Series[] =>
    own && !(log && own.value <= 0)
      ? [
          {
            dots: [[own.value, row]],
            bars: [
              [
                [own.low ?? own.value, row],
                [own.high ?? own.value, row],
              ],
            ],
          },
        ]
      : [],
  );
  const row = centres.length;
  if (pooled) {
    const { value, low = value, high = value } = pooled;
    marks.push({ style: 0, diamond: { low, value, high, row } });
  }
  if (prediction)
    marks.push({
      style: 1,
      boxes: [
        [
          [prediction[0], row + 1],
          [prediction[1], row + 1],
        ],
      ],
    });
  const line =
    reference === undefined ? undefined : [-1, rows.length].map((at): Point => [reference, at]);
  const note = [
    "With 95% intervals.",
    prediction && "The last bar is the 95% prediction interval.",
    heterogeneity && `I² ${percent(i_squared)}; Q test ${pText(heterogeneity.p)}.`,
    chance_useful !== undefined &&
      `The chance of beating treating all and none in a new centre is ${percent(chance_useful)}.`,
    !pooled && "Fewer than two centres have it, so it is not pooled.",
  ];
  return {
    plot: {
      title,
      x: { label: name, domain: domainOf(forest, measure), log },
      y: { rows: rows.map(([label = ""]) => label), values: rows.map(([, value = ""]) => value) },
      series: [{ line }, ...marks],
    },
    note: note.filter(Boolean).join(" "),
    numbers: () => ({ caption: title, head: ["Centre", name, "Weight"], rows }),
  };
}

export function centreCurves({ label, curves }: PooledPredictor): Figure[] {
  const drawn = curves?.centres.filter(({ points }) => points.length > 0) ?? [];
  if (!curves || drawn.length === 0) return [];
  const { pooled } = curves;
  const title = `Calibration of ${label} by centre`;
  const series: Series[] = drawn.map(({ centre, points }, style) => ({
    label: drawn.length <= 12 ? centre : undefined,
    style,
    thin: true,
    line: points.map(({ risk, observed }) => [risk, observed]),
  }));
  const average: Series[] = [
    {
      label: "95% prediction for a new centre",
      style: 1,
      band: pooled.flatMap(({ risk, prediction }) =>
        prediction ? [[risk, ...prediction] as [number, number, number]] : [],
      ),
    },
    {
      label: "The average centre, with 95% band",
      style: 0,
      line: pooled.map(({ risk, observed }) => [risk, observed.value]),
      band: pooled.map(({ risk, observed: { value, low = value, high = value } }) => [
        risk,
        low,
        high,
      ]),
    },
  ];
  const byCentre: Figure = {
    plot: calibrationPlot(title, series),
    note: "Each centre’s own curve, drawn where it has patients.",
    numbers: () => ({
      caption: title,
      head: ["Centre", "Predicted", "Observed", "Shrunken towards the average"],
      rows: drawn.flatMap(({ centre, points }) =>
        points.map(({ risk, observed, shrunken }) => [
          centre,
          ...[risk, observed, shrunken].map((one) => percent(one)),
        ]),
      ),
    }),
  };
  const overall: Figure = {
    plot: calibrationPlot(
      `Pooled calibration of ${label}`,
      average.filter(({ band }) => band?.length),
    ),
    note: "The centres’ curves, pooled at each risk with random effects.",
    numbers: () => ({
      caption: `Pooled calibration of ${label}`,
      head: ["Predicted", "Observed", "A new centre"],
      rows: pooled.map((at) => [
        percent(at.risk),
        estimate(at.observed, percent),
        predictionText(at, percent),
      ]),
    }),
  };
  return pooled.length > 0 ? [byCentre, overall] : [byCentre];
}
