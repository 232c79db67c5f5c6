// How much a model would differ had other patients, or other centres, been drawn.
import type { CentresLeftOut, Instability } from "../../generated/replies/develop.ts";
import { type Block, type Figure, paragraph } from "./document.ts";
import { chosenPercent, count, decimals, estimate, listed, percent } from "./format.ts";
import type { Axis, Point } from "./plot.ts";
import { centresForest, centreText, type Measure, predictionText } from "./pool-figures.ts";

const riskAxis: Axis = { label: "Risk by the model", domain: [0, 1] };
const points = (share: number) => decimals(1)(100 * share);

export function instabilityParagraph({ models, thresholds, mean }: Instability): Block[] {
  const crossings = thresholds.map(
    (at, i) => `${percent(mean.crossings[i])} for the threshold of ${chosenPercent(at)}`,
  );
  return paragraph(
    `Under the models of ${count(models)} bootstrap samples, a patient’s risk moved by ${points(mean.index)} percentage points on average (the instability index).`,
    crossings.length > 0 &&
      `The chance that such a model puts her in another class was ${listed(crossings)}.`,
  );
}

export function instabilityFigures({ thresholds, groups }: Instability): Figure[] {
  const numbers = () => ({
    caption: "Instability, in groups of equal size by risk",
    head: [
      "Risk",
      "2.5th percentile",
      "97.5th percentile",
      "Instability index",
      ...thresholds.map((at) => `Crosses ${chosenPercent(at)}`),
    ],
    rows: groups.map(({ risk, low, high, index, crossings }) =>
      [risk, low, high, index, ...crossings].map((value) => percent(value)),
    ),
  });
  const line = (of: (group: (typeof groups)[number]) => number | undefined) =>
    groups.map((group): Point => [group.risk, of(group) ?? NaN]);
  const spread: Figure = {
    plot: {
      title: "Instability of the risks",
      x: riskAxis,
      y: { label: "Risk by a bootstrap sample’s model", domain: [0, 1] },
      series: [
        { line: [0, 1].map((risk): Point => [risk, risk]) },
        {
          label: "Where 95% of the models put her",
          style: 0,
          band: groups.map(({ risk, low, high }) => [risk, low, high]),
        },
        { style: 0, thin: true, line: line(({ low }) => low) },
        { style: 0, thin: true, line: line(({ high }) => high) },
      ],
    },
    note: "Each point is the mean of a group of patients with like risks.",
    numbers,
  };
  const index: Figure = {
    plot: {
      title: "Instability index, and changes of class",
      x: riskAxis,
      y: {
        label: "Index, or share of the models",
        domain: [0, Math.max(0.5, ...groups.flatMap((one) => [one.index, ...one.crossings]))],
      },
      series: [
        { label: "Mean absolute change in her risk", style: 0, line: line((one) => one.index) },
        ...thresholds.map((at, i) => ({
          label: `Models that move her across ${chosenPercent(at)}`,
          style: i + 1,
          line: line(({ crossings }) => crossings[i]),
        })),
      ],
    },
    numbers,
  };
  return [spread, index];
}

const measures = {
  auc: { name: "AUC", write: decimals(3), limits: [0, 1] },
  observed_expected: { name: "O:E", write: decimals(2), reference: 1, log: true },
  slope: { name: "Calibration slope", write: decimals(2), reference: 1 },
} satisfies Record<string, Measure>;

const forestsOf = (centres: CentresLeftOut) =>
  Object.entries(measures).map(([key, measure]) => ({
    measure,
    forest: centres[key as keyof typeof measures],
  }));

export const centresParagraph = (centres: CentresLeftOut): Block[] =>
  paragraph(
    `Each of the ${centres.patients.length} centres in turn judged a model that was built without it.`,
    ...forestsOf(centres).map(
      ({ measure: { name, write }, forest }) =>
        forest.pooled &&
        `${name}: ${estimate(forest.pooled, write)}${forest.prediction ? `; in a new centre, ${predictionText(forest, write)}` : ""}.`,
    ),
  );

export function centresBlocks(centres: CentresLeftOut): Block[] {
  const forests = forestsOf(centres);
  return [
    {
      caption: "Each centre, under a model that was built without it",
      head: ["Centre", "Patients", "Events", ...forests.map(({ measure }) => measure.name)],
      rows: centres.patients.map(({ centre, n, events }, at) => [
        centre,
        count(n),
        count(events),
        ...forests.map(({ measure, forest }) =>
          centreText(forest.centres[at] ?? { centre }, measure.write),
        ),
      ]),
    },
    ...forests.map(({ measure, forest }) =>
      centresForest(`${measure.name} in the centre that was left out`, forest, measure),
    ),
  ];
}
