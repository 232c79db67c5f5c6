// How well each predictor ranks, and how it does at a cut-off.
import type { Accuracy, Basis, Predictor, Validation } from "../../generated/replies/validate.ts";
import { type Figure, type Grid, type Section, withoutEmptyColumns } from "./document.ts";
import { absent, count, decimals, estimate, percent, range, significant } from "./format.ts";
import { performanceTable } from "./performance.ts";
import type { Plot, Point } from "./plot.ts";

const three = decimals(3);
const two = decimals(2);

export const labelOf = ({ label, apparent }: Predictor) =>
  apparent ? `${label} (apparent)` : label;

export const basisNames: Record<Basis, string> = {
  published: "Model’s own",
  conclusive: "Model’s own, conclusive only",
  chosen: "Chosen",
  clinical: "Clinical",
  threshold: "Threshold",
  youden: "Youden’s",
};

export function cutOffText(
  { ranks, is_risk, low }: Pick<Predictor, "ranks" | "is_risk" | "low">,
  cutOff: number,
): string {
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

export function discriminationSection({
  predictors,
  replicates,
  common = [],
}: Validation): Section {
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
      ...(replicates > 0 ? ["Bootstrap"] : []),
    ],
    rows: predictors.map((one) => [
      labelOf(one),
      count(one.n),
      count(one.events),
      count(one.left_out.reduce((sum, { rows }) => sum + rows, 0)),
      three(one.auc),
      three(one.auc_se),
      ...[one.delong, ...(replicates > 0 ? [one.bootstrap] : [])].map((by) =>
        range(by?.low, by?.high, three),
      ),
    ]),
    note: "The last columns are the interval by each method.",
  };
  const shared = common.find(({ n }) => n > 0);
  const onCommonRows = performanceTable(
    `Every predictor on the ${count(shared?.n)} rows that all have, ${count(shared?.events)} with the event`,
    ["Predictor"],
    predictors.flatMap((one, at) =>
      common[at]?.n ? [{ names: [labelOf(one)], found: common[at] }] : [],
    ),
    { counts: false },
  );
  return {
    id: "discrimination",
    title: "Discrimination",
    about: "Each AUC with its standard error and intervals, and on the rows that all have",
    blocks: [aucs, onCommonRows],
  };
}

export function ruleOf(predictor: Predictor, at: Accuracy): string {
  const rule =
    at.printed === undefined ? (at.positive ?? []).join(", ") : cutOffText(predictor, at.printed);
  return `${basisNames[at.basis ?? "chosen"]}${at.apparent ? " (apparent)" : ""}: ${rule}`;
}

/** The accuracy at the user's cut-off, else the model's own or the clinical one, else Youden's. */
export const mainAccuracy = ({ accuracy, main_accuracy = 0 }: Predictor) =>
  accuracy?.[main_accuracy];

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
    blocks: [withoutEmptyColumns(overview), ...each, fixed],
  };
}
