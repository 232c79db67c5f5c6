// The headline: the four things that every validation should show (Van Calster 2025).
import type { Predictor, Validation } from "../../generated/replies/validate.ts";
import { decisionFigure } from "./decisions.ts";
import { labelOf, mainAccuracy, rocFigure, ruleOf } from "./discrimination.ts";
import { type Block, type Grid, type Section, withoutEmptyColumns } from "./document.ts";
import { absent, chosenPercent, count, decimals, estimate, percent, quoted } from "./format.ts";
import { calibrated, calibrationCurves, calibrationFigure, riskSpreadFigure } from "./risks.ts";
import { leadParagraphs, subgroupParagraph } from "./sentences.ts";

function atCutOff(predictor: Predictor): string[] {
  const at = mainAccuracy(predictor);
  if (!at) return [absent, absent, absent];
  const undecided = at.inconclusive ? `, and ${count(at.inconclusive.rows)} inconclusive` : "";
  return [
    ruleOf(predictor, at) + undecided,
    estimate(at.sensitivity, percent),
    estimate(at.specificity, percent),
  ];
}

export function essentialBlocks({
  predictors,
  outcome,
  thresholds,
  imputation,
}: Validation): Block[] {
  const event = outcome.event.map(quoted).join(" or ");
  const grid: Grid = {
    caption: `Predicting ${event} in “${outcome.column}”, with 95% intervals`,
    head: [
      "Predictor",
      "Rows",
      "Events",
      "AUC",
      "O:E",
      "Slope",
      `Net benefit at ${chosenPercent(thresholds[0])}`,
      "Positive",
      "Sensitivity",
      "Specificity",
    ],
    rows: predictors.map((one) => [
      labelOf(one),
      count(one.n),
      count(one.events),
      estimate(one.delong),
      estimate(one.calibration?.observed_expected, decimals(2)),
      estimate(one.calibration?.slope, decimals(2)),
      decimals(3)(one.net_benefit?.[0]?.net_benefit),
      ...atCutOff(one),
    ]),
    note: `${imputation ? `Pooled over ${imputation.imputations} imputations. ` : ""}Each predictor is judged on its own rows. To compare two, read the paired comparison.`,
  };
  const risks = calibrated(predictors);
  const [lone] = risks;
  if (!lone) return [withoutEmptyColumns(grid), rocFigure(predictors)];
  return [
    withoutEmptyColumns(grid),
    rocFigure(predictors),
    risks.length > 1 ? calibrationCurves("Calibration curves", risks) : calibrationFigure(lone),
    decisionFigure(predictors),
    riskSpreadFigure(risks),
  ];
}

export const overviewSection = (result: Validation): Section => ({
  id: "overview",
  title: result.predictors.some((one) => one.calibration)
    ? "Discrimination, calibration, net benefit and the spread of risks"
    : "Side by side",
  blocks: [
    ...leadParagraphs(result),
    ...(result.predictors.length <= 6 ? subgroupParagraph(result) : []),
    ...essentialBlocks(result),
  ],
});
