// The methods of a validation, as paragraphs for a paper.
import type { Validation } from "../../generated/replies/validate.ts";
import { type Block, type Grid, paragraph } from "./document.ts";
import { chosenPercent, count, listed, quoted } from "./format.ts";

export function missingValuesMethod({ imputation }: Validation): string {
  if (!imputation)
    return "No value was imputed: each predictor was judged on the rows that had both its result and an outcome.";
  const logged = imputation.columns
    .filter(({ logarithm }) => logarithm)
    .map(({ column }) => quoted(column));
  return [
    `Missing values were imputed ${imputation.imputations} times by chained equations, with ${imputation.cycles} cycles, predictive mean matching among five donors, and multinomial draws for unordered categories.`,
    `The imputation model held ${listed(imputation.predicted_from.map(quoted))}${logged.length > 0 ? `, with the logarithm of ${listed(logged)}` : ""}. Rows without an outcome were left out.`,
    "Implied findings were filled in first, no draw could contradict another finding, and each model was then worked out from the completed findings.",
    "Estimates were pooled by Rubin’s rules with Barnard and Rubin’s degrees of freedom: AUCs and proportions on the logit, ratios on the logarithm, and the rest as they are. Chi-square tests were pooled by the D2 rule, and counts are means.",
    `The complete-case analysis is given for comparison${imputation.not_at_random.length > 0 ? ", with one in which the imputed markers were scaled, as if not missing at random" : ""}.`,
  ].join(" ");
}

export function measuresMethod({
  predictors,
  replicates,
  thresholds,
  imputation,
}: Validation): string {
  return [
    `Discrimination was measured by the area under the ROC curve (AUC), with DeLong’s variance${replicates > 0 ? ` and ${count(replicates)} stratified percentile bootstrap samples` : ""}. Its direction was fixed beforehand.`,
    predictors.some((one) => one.calibration) &&
      "Calibration was assessed by a restricted cubic spline of the log odds of the risk, by logistic regression on them (the slope, and calibration-in-the-large with the slope held at 1), and by the ratio of observed to expected events (O:E). The spread of the risks is shown for each outcome.",
    predictors.some((one) => one.net_benefit) &&
      `Clinical usefulness was measured by net benefit, with Wald intervals at ${listed(thresholds.map((at) => chosenPercent(at)))}.`,
    `A result at a cut-off is positive. ${imputation ? "Proportions that no imputation changed" : "Proportions"} have Clopper-Pearson intervals, and likelihood ratios log intervals.`,
    predictors.some((one) => one.subtypes) &&
      "Subtypes were assessed by pairwise AUCs on conditional risks, the polytomous discrimination index, and calibration against the rest and by multinomial regression.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function methodsBlocks(result: Validation): Block[] {
  const { comparisons, seed, version, options, by, imputation } = result;
  return [
    ...paragraph(
      `The analysis used gynrisk ${version} with seed ${seed}. Values given as a limit were read at that limit.`,
      missingValuesMethod(result),
    ),
    ...paragraph(measuresMethod(result)),
    ...paragraph(
      comparisons.length > 0 &&
        `Predictors were compared on the rows that they shared: AUCs by DeLong’s test, and sensitivity and specificity by McNemar’s mid-p test with Tango’s interval${imputation ? ", or by Rubin’s rules where the imputations differed" : ""}.`,
      by &&
        `Subgroups of ${quoted(by)} were compared by Wald tests of the AUC, O:E and slope, and by Fisher’s or the chi-square test of sensitivity and specificity.`,
      `For comparison with earlier papers, Hanley and McNeil’s interval (1982) and test (1983, with ${options.correlation === "kendall" ? "Kendall’s" : "Pearson’s"} correlation), the Hosmer-Lemeshow test and net reclassification are given apart.`,
      "Tests are two-sided, and intervals are at 95%.",
    ),
  ];
}

export const modelsTable = ({ predictors }: Validation): Grid => ({
  caption: "Models",
  head: ["Model", "Version", "Source"],
  rows: predictors.flatMap(({ label, version, citation = "" }) =>
    version ? [[label, version, citation]] : [],
  ),
});
