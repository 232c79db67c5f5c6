// Results split by a column: centres, kinds of outcome, and where the errors fall.
import type { GroupAuc, Predictor, Validation } from "../../generated/replies/validate.ts";
import { basisNames } from "./discrimination.ts";
import type { Block, Grid, Section } from "./document.ts";
import { forestPlot } from "./forest.ts";
import { count, decimals, estimate, percent, pValue, range } from "./format.ts";

const nameOf = ({ group }: { group?: string }) => group ?? "Not recorded";

function forest({ label, subgroups }: Predictor, by: string): Block[] {
  if (!subgroups) return [];
  const { groups, pooled } = subgroups;
  const total = (key: "n" | "events") =>
    groups.reduce((sum, one) => sum + (one.weight === undefined ? 0 : one[key]), 0);
  const rows: GroupAuc[] = [
    ...groups,
    ...(pooled
      ? [{ group: "Pooled", n: total("n"), events: total("events"), auc: pooled.auc }]
      : []),
  ];
  const grid: Grid = {
    caption: `AUC of ${label} by ${by}`,
    head: [by, "Rows", "Events", "AUC", "Weight"],
    rows: rows.map((one) => [
      nameOf(one),
      count(one.n),
      count(one.events),
      estimate(one.auc),
      percent(one.weight),
    ]),
    note: pooled
      ? `Random effects: I² ${percent(pooled.i_squared)}, τ² ${decimals(3)(pooled.tau_squared)}, Q test p ${pValue(pooled.heterogeneity.p)}.` +
        (pooled.prediction
          ? ` A new group’s AUC is expected from ${range(...pooled.prediction, decimals(3))}.`
          : "") +
        (pooled.left_out
          ? ` Left out, having no standard error (an AUC of 1, or too few of an outcome): ${pooled.left_out.join(", ")}.`
          : "")
      : "Fewer than two groups have a standard error, so nothing is pooled.",
  };
  const plot = forestPlot(
    grid.caption,
    groups.map((one) => ({ label: nameOf(one), auc: one.auc })),
    pooled?.auc,
  );
  return [grid, { plot, numbers: () => grid }];
}

export function groupSections({ predictors, options, outcome }: Validation): Section[] {
  const classes: Grid = {
    caption: "AUC of each outcome against the rest",
    head: ["Predictor", "Outcome", "Ranked by", "Rows", "With it", "AUC"],
    rows: predictors.flatMap(({ label, classes: all = [] }) =>
      all.map((one) => [
        label,
        nameOf(one),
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
            nameOf(one),
            ...[one.fn, one.tp, one.fp, one.tn].map((n) => count(n)),
          ])
        : [],
    ),
  };
  return [
    {
      id: "subgroups",
      title: "Subgroups",
      about: `AUC by ${options.by ?? ""}, and pooled`,
      blocks: predictors.flatMap((one) => forest(one, options.by ?? "")),
    },
    {
      id: "outcomes",
      title: "Several outcomes",
      about: `Each value of ${options.classes ?? outcome.column} against the rest`,
      blocks: [classes],
    },
    {
      id: "errors",
      title: "Misses and false alarms",
      about: `By ${options.errors_by ?? ""}`,
      blocks: [errors],
    },
  ];
}
