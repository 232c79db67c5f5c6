// How well each predictor ranks, and how it does at a cut-off.
import type { Accuracy, Basis, Predictor, Validation } from "../../generated/replies/validate.ts";
import type { Figure, Grid, Section } from "./document.ts";
import {
  absent,
  count,
  decimals,
  estimate,
  percent,
  pValue,
  range,
  significant,
} from "./format.ts";
import type { Plot, Point } from "./plot.ts";

const three = decimals(3);
const two = decimals(2);

export const labelOf = ({ label, apparent }: Predictor) =>
  apparent ? `${label} (apparent)` : label;

export const basisNames: Record<Basis, string> = {
  published: "Model’s own",
  conclusive: "Model’s own, conclusive only",
  chosen: "Chosen",
  youden: "Youden’s",
};

function cutOffText({ ranks, is_risk, low }: Predictor, cutOff: number): string {
  if (ranks) return `${ranks[Math.ceil(cutOff) - 1] ?? cutOff} or above`;
  return `${low ? "≤" : "≥"} ${significant(7)(is_risk ? 100 * cutOff : cutOff)}${is_risk ? "%" : ""}`;
}

export function rocPlot(predictors: Predictor[], title = "ROC curves"): Plot {
  const curves = predictors.flatMap((one, style) => {
    const line = one.roc?.map(({ specificity, sensitivity }): Point => [
      1 - specificity,
      sensitivity,
    ]);
    return line
      ? { label: `${labelOf(one)}: AUC ${three(one.auc)}`, style, line: [...line, [0, 0] as Point] }
      : [];
  });
  return {
    title,
    x: { label: "1 − specificity", domain: [0, 1] },
    y: { label: "Sensitivity", domain: [0, 1] },
    series: [
      {
        line: [
          [0, 0],
          [1, 1],
        ],
      },
      ...curves,
    ],
  };
}

export const rocFigure = (predictors: Predictor[]): Figure => ({
  plot: rocPlot(predictors),
  numbers: () => ({
    caption: "Points of the ROC curves",
    head: ["Predictor", "Positive", "Sensitivity", "Specificity"],
    rows: predictors.flatMap((one) =>
      (one.roc ?? []).map((at) => [
        one.label,
        cutOffText(one, at.printed),
        percent(at.sensitivity),
        percent(at.specificity),
      ]),
    ),
  }),
});

export function discriminationSection({ predictors, replicates }: Validation): Section {
  const aucs: Grid = {
    caption: "Area under the ROC curve, with 95% intervals",
    head: [
      "Predictor",
      "Rows",
      "Events",
      "Not used",
      "AUC",
      "SE",
      "DeLong",
      "Hanley-McNeil",
      ...(replicates > 0 ? ["Bootstrap"] : []),
    ],
    rows: predictors.map((one) => [
      labelOf(one),
      count(one.n),
      count(one.events),
      count(one.left_out.reduce((sum, { rows }) => sum + rows, 0)),
      three(one.auc),
      three(one.auc_se),
      ...[one.delong, one.hanley_mcneil, ...(replicates > 0 ? [one.bootstrap] : [])].map((by) =>
        range(by?.low, by?.high, three),
      ),
    ]),
    note: "The last columns are the interval by each method.",
  };
  return {
    id: "discrimination",
    title: "Discrimination",
    about: "Each AUC with its standard error and intervals",
    blocks: [aucs],
  };
}

export function ruleOf(predictor: Predictor, at: Accuracy): string {
  const rule =
    at.printed === undefined ? (at.positive ?? []).join(", ") : cutOffText(predictor, at.printed);
  return `${basisNames[at.basis ?? "chosen"]}${at.apparent ? " (apparent)" : ""}: ${rule}`;
}

/** Measures down the side, and a column for each cut-off. */
export function accuracyTable(predictor: Predictor, cutOffs = predictor.accuracy ?? []): Grid {
  const share =
    (
      key:
        | "sensitivity"
        | "specificity"
        | "accuracy"
        | "ppv"
        | "npv"
        | "post_test_positive"
        | "post_test_negative",
    ) =>
    (at: Accuracy) =>
      estimate(at[key], percent);
  const measures: [string, (at: Accuracy) => string][] = [
    ["True positives; false negatives", (at) => `${count(at.tp)}; ${count(at.fn)}`],
    ["False positives; true negatives", (at) => `${count(at.fp)}; ${count(at.tn)}`],
    ["Sensitivity", share("sensitivity")],
    ["Specificity", share("specificity")],
    ["Accuracy", share("accuracy")],
    ["Positive predictive value", share("ppv")],
    ["Negative predictive value", share("npv")],
    ["Likelihood ratio, positive", (at) => estimate(at.lr_positive, two)],
    ["Likelihood ratio, negative", (at) => estimate(at.lr_negative, two)],
    ["Pre-test probability", (at) => percent(at.pre_test)],
    ["After a positive result", share("post_test_positive")],
    ["After a negative result", share("post_test_negative")],
  ];
  const undecided = cutOffs.find((at) => at.inconclusive)?.inconclusive;
  return {
    caption: `Every measure of ${predictor.label}, on ${count(predictor.n)} rows`,
    head: ["Measure", ...cutOffs.map((at) => ruleOf(predictor, at))],
    rows: measures
      .map(([name, of]) => [name, ...cutOffs.map(of)])
      .filter((row) => row.slice(1).some((cell) => cell !== absent)),
    note:
      undecided &&
      `${count(undecided.rows)} results are inconclusive, ${count(undecided.events)} of them with the event. They count as positive under “${basisNames.published}”.`,
  };
}

export function accuracySection({ predictors }: Validation): Section {
  const overview: Grid = {
    caption: "Sensitivity and specificity, with 95% intervals",
    head: [
      "Predictor",
      "Positive",
      "TP",
      "FP",
      "FN",
      "TN",
      "Inconclusive",
      "Sensitivity",
      "Specificity",
    ],
    rows: predictors.flatMap((one) =>
      (one.accuracy ?? []).map((at) => [
        one.label,
        ruleOf(one, at),
        ...[at.tp, at.fp, at.fn, at.tn, at.inconclusive?.rows].map((n) => count(n)),
        estimate(at.sensitivity, percent),
        estimate(at.specificity, percent),
      ]),
    ),
    note: "Inconclusive results count as positive, except under “conclusive only”. A cut-off that these rows chose is apparent: it will do less well in new patients.",
  };
  const fixed: Grid = {
    caption: "Sensitivity at a fixed specificity",
    head: [
      "Predictor",
      "Specificity",
      "Sensitivity on the curve",
      "First cut-off to reach it (apparent)",
      "Its sensitivity",
    ],
    rows: predictors.flatMap(({ fixed_specificity: at, ...one }) =>
      at
        ? [
            [
              one.label,
              percent(at.specificity),
              percent(at.sensitivity),
              at.reached_at?.printed === undefined
                ? absent
                : cutOffText(one, at.reached_at.printed),
              estimate(at.reached_at?.sensitivity, percent),
            ],
          ]
        : [],
    ),
  };
  const each = predictors.map((one) => ({ ...accuracyTable(one), detail: true }));
  return {
    id: "accuracy",
    title: "At a cut-off",
    about: "Sensitivity, specificity and predictive values; try a cut-off of your own",
    blocks: [overview, ...each, fixed],
  };
}

export function comparisonSection({ comparisons, predictors, options }: Validation): Section {
  const pairs = comparisons.map((one) => {
    const [first = "", second = ""] = one.pair.map((at) => predictors[at]?.label);
    return { ...one, first, second, name: `${first} against ${second}` };
  });
  const tests: Grid = {
    caption: "Paired comparison of AUCs, on the rows that both have",
    head: [
      "Pair",
      "Rows",
      "AUCs",
      "Difference",
      "DeLong z",
      "p",
      "Hanley-McNeil z",
      "p",
      "Patients needed",
    ],
    rows: pairs.map(({ hanley_mcneil: other, sample_size: size, ...one }) => [
      one.name,
      count(one.n),
      `${three(one.first_auc)}; ${three(one.second_auc)}`,
      estimate(one.difference),
      two(one.z),
      pValue(one.p),
      two(other?.statistic),
      pValue(other?.p),
      size ? `${count(size.events)} + ${count(size.non_events)}` : absent,
    ]),
    note: `Patients needed, with and without the event, to show ${options.difference ? `a difference of ${options.difference}` : "the observed difference"} with 80% power at p < 0.05. No p is adjusted for the number of pairs.`,
  };
  const moved = pairs.flatMap(({ reclassification, ...one }) =>
    reclassification ? { ...reclassification, ...one, events: reclassification.events } : [],
  );
  const nri: Grid = {
    caption: "Net reclassification improvement of the first over the second",
    head: ["Pair", "Categories", "With the event", "Without", "NRI"],
    rows: moved.map((one) => [
      one.name,
      one.edges ? `From ${one.edges.map((edge) => percent(edge)).join(", ")}` : "Quartiles",
      ...[one.nri_events, one.nri_non_events, one.nri].map((part) => estimate(part)),
    ]),
  };
  const tables = moved.map(({ name, first, second, edges, events, non_events }): Grid => {
    const names = edges
      ? [`Under ${percent(edges[0])}`, ...edges.map((edge) => `From ${percent(edge)}`)]
      : ["Q1", "Q2", "Q3", "Q4"];
    const part = (who: string, table: number[][]) =>
      table.map((row, at) => [who, names[at] ?? "", ...row.map((n) => count(n))]);
    return {
      caption: `Reclassification: ${name}`,
      head: ["Outcome", second, ...names.map((one) => `${first}: ${one}`)],
      rows: [...part("Event", events), ...part("No event", non_events)],
      detail: true,
    };
  });
  return {
    id: "comparisons",
    title: "Comparisons",
    about: "Paired tests of AUCs, sample sizes and reclassification",
    blocks: [tests, nri, ...tables],
  };
}
