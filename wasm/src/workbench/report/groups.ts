// Results split by a column: subgroups, kinds of outcome, and where the errors fall.
import type { Predictor, Validation } from "../../generated/replies/validate.ts";
import { basisNames, labelOf, mainAccuracy, ruleOf } from "./discrimination.ts";
import type { Block, Grid, Section } from "./document.ts";
import { forestPlot } from "./forest.ts";
import { count, estimate } from "./format.ts";
import { performanceTable } from "./performance.ts";
import { subtypeBlocks } from "./subtypes.ts";

export const groupName = ({ group }: { group?: string }) => group ?? "Not recorded";

function subgroupBlocks(predictor: Predictor, by: string): Block[] {
  const { subgroups } = predictor;
  const main = mainAccuracy(predictor);
  if (!subgroups || !main) return [];
  const grid: Grid = {
    ...performanceTable(
      `${labelOf(predictor)} by ${by}`,
      [by],
      subgroups.groups.map((found) => ({ names: [groupName(found)], found })),
      { p: subgroups.p },
    ),
    note: `Cut-off: ${ruleOf(predictor, main)}. A p value tests for any difference between the subgroups, and none is adjusted for their number.`,
  };
  const plot = forestPlot(
    `AUC of ${predictor.label} by ${by}`,
    subgroups.groups.map((one) => ({ label: groupName(one), auc: one.auc })),
  );
  return [grid, { plot, numbers: () => grid }];
}

export function groupSections(result: Validation): Section[] {
  const { predictors, options, outcome } = result;
  const classes: Grid = {
    caption: "AUC of each outcome against the rest",
    head: ["Predictor", "Outcome", "Ranked by", "Rows", "With it", "AUC"],
    rows: predictors.flatMap(({ label, classes: all = [] }) =>
      all.map((one) => [
        label,
        groupName(one),
        one.probability_of ? `Probability of ${one.probability_of}` : "Overall result",
        count(one.n),
        count(one.events),
        estimate(one.auc),
      ]),
    ),
  };
  const errors: Grid = {
    caption: `Misses and false alarms by ${options.errors_by ?? ""}`,
    head: [
      "Predictor",
      "Cut-off",
      options.errors_by ?? "",
      "Missed",
      "Found",
      "False alarms",
      "Rightly negative",
    ],
    rows: predictors.flatMap(({ label, errors: found }) =>
      found
        ? found.groups.map((one) => [
            label,
            basisNames[found.basis] + (found.basis === "youden" ? " (apparent)" : ""),
            groupName(one),
            ...[one.fn, one.tp, one.fp, one.tn].map((n) => count(n)),
          ])
        : [],
    ),
  };
  const by = result.by ?? "";
  const bySubgroup = predictors.flatMap((one) => subgroupBlocks(one, by));
  return [
    {
      id: "subgroups",
      title: "Subgroups",
      about: `Discrimination, calibration and accuracy by ${by}`,
      blocks: [
        ...bySubgroup.filter((one) => "rows" in one),
        ...bySubgroup.filter((one) => "plot" in one),
      ],
    },
    {
      id: "outcomes",
      title: "Several outcomes",
      about: `Each value of ${options.classes ?? outcome.column} against the rest, and a model’s own subtypes`,
      blocks: [classes, ...predictors.flatMap(subtypeBlocks)],
    },
    {
      id: "errors",
      title: "Misses and false alarms",
      about: `By ${options.errors_by ?? ""}`,
      blocks: [errors],
    },
  ];
}
