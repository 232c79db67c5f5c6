// The headline: every predictor in one table.
import type { Predictor, Validation } from "../../generated/replies/validate.ts";
import { labelOf, rocFigure, ruleOf } from "./discrimination.ts";
import type { Grid, Section } from "./document.ts";
import { forestPlot } from "./forest.ts";
import { absent, count, estimate, percent } from "./format.ts";

/** At the user's cut-off, else the published one, else Youden's. */
function atCutOff(predictor: Predictor): string[] {
  const { accuracy = [] } = predictor;
  const at = accuracy.find(({ basis }) => basis === "chosen") ?? accuracy[0];
  if (!at) return [absent, absent, absent];
  const undecided = at.inconclusive ? `, and ${count(at.inconclusive.rows)} inconclusive` : "";
  return [
    ruleOf(predictor, at) + undecided,
    estimate(at.sensitivity, percent),
    estimate(at.specificity, percent),
  ];
}

export function overviewSection({ predictors, outcome }: Validation): Section {
  const event = outcome.event.map((value) => `“${value}”`).join(" or ");
  const grid: Grid = {
    caption: `Predicting ${event} in “${outcome.column}”, with 95% intervals`,
    head: ["Predictor", "Rows", "Events", "AUC", "Positive", "Sensitivity", "Specificity"],
    rows: predictors.map((one) => [
      labelOf(one),
      count(one.n),
      count(one.events),
      estimate(one.delong),
      ...atCutOff(one),
    ]),
    note: "Each predictor is judged on its own rows. To compare two, read the paired comparison.",
  };
  const aucs = predictors.map((one, style) => ({ label: labelOf(one), auc: one.delong, style }));
  return {
    id: "overview",
    title: "Side by side",
    blocks: [
      grid,
      rocFigure(predictors),
      { plot: forestPlot("Areas under the curves", aucs), numbers: () => grid },
    ],
  };
}
