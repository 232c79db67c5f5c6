import type { Validation } from "../../generated/replies/validate.ts";
import { cautionsSection } from "./cautions.ts";
import { accuracySection, comparisonSection, discriminationSection } from "./discrimination.ts";
import { type Block, reportHtml, type Section, withContent } from "./document.ts";
import { count } from "./format.ts";
import { groupSections } from "./groups.ts";
import { overviewSection } from "./overview.ts";
import { calibrationSection, decisionSection } from "./risks.ts";
import { baselineSection, flowSection } from "./sample.ts";

function methodsSection({
  predictors,
  comparisons,
  replicates,
  seed,
  version,
  options,
}: Validation): Section {
  const sentences = [
    `The analysis used gynrisk ${version} with seed ${seed}. No value was imputed: each predictor was judged on the rows that had both its result and an outcome, and values given as a limit were read at that limit.`,
    `The area under the ROC curve (AUC) has intervals by DeLong’s method and by Hanley and McNeil’s (1982)${replicates > 0 ? `, and from ${count(replicates)} stratified percentile bootstrap samples` : ""}. Its direction was fixed beforehand.`,
    comparisons.length > 0 &&
      `AUCs were compared on shared rows by DeLong’s test and by Hanley and McNeil’s (1983, with ${options.correlation === "kendall" ? "Kendall’s" : "Pearson’s"} correlation); the net reclassification improvement has Wald intervals.`,
    "A result at a cut-off is positive. Proportions have Clopper-Pearson intervals, and likelihood ratios log intervals.",
    predictors.some((one) => one.calibration) &&
      "Calibration was assessed by logistic regression on the log odds of the risk (the slope, and calibration-in-the-large with the slope held at 1), a restricted cubic spline, the ratio of observed to expected events, the Brier score and the Hosmer-Lemeshow test; clinical usefulness by net benefit.",
    predictors.some((one) => one.subgroups?.pooled) &&
      "Subgroups’ AUCs were pooled on the logit scale with random effects (REML).",
    "Tests are two-sided, and intervals are at 95%.",
  ];
  const rows = predictors.flatMap(({ label, version: its, citation = "" }) =>
    its ? [[label, its, citation]] : [],
  );
  return {
    id: "methods",
    title: "Methods",
    about: "A paragraph for your paper, and the models’ sources",
    blocks: [
      { text: sentences.filter(Boolean).join(" ") },
      { caption: "Models", head: ["Model", "Version", "Source"], rows },
    ],
  };
}

/** `lines` is how many row numbers the data-quality table gives of each flaw. */
export function validationSections(result: Validation, lines = 0): Section[] {
  return withContent([
    cautionsSection(result.warnings),
    overviewSection(result),
    discriminationSection(result),
    comparisonSection(result),
    accuracySection(result),
    calibrationSection(result),
    decisionSection(result),
    ...groupSections(result),
    baselineSection(result),
    flowSection(result, lines),
    methodsSection(result),
  ]);
}

/** One self-contained HTML file, with no patient's row in it. */
export function validationReport(result: Validation, title = "Validation report"): string {
  const sections = validationSections(result);
  const isDetail = (block: Block) => "rows" in block && block.detail;
  const detail = sections.flatMap(({ blocks }) => blocks.filter(isDetail));
  return reportHtml(
    title,
    withContent([
      ...sections.map((one) => ({
        ...one,
        blocks: one.blocks.filter((block) => !isDetail(block)),
      })),
      { id: "appendix", title: "Appendix: tables in detail", blocks: detail },
    ]),
  );
}
