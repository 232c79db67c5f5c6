import type { Validation } from "../../generated/replies/validate.ts";
import { type About, aboutBlocks } from "./about.ts";
import { cautionsSection } from "./cautions.ts";
import { comparisonSection } from "./comparisons.ts";
import { decisionSection } from "./decisions.ts";
import { accuracySection, discriminationSection } from "./discrimination.ts";
import { reportHtml, type Section, withAppendix, withContent } from "./document.ts";
import { groupSections } from "./groups.ts";
import { imputationSection } from "./imputation.ts";
import { methodsBlocks, modelsTable } from "./methods.ts";
import { olderSection } from "./older.ts";
import { overviewSection } from "./overview.ts";
import { centresSections, poolingMethod } from "./pool.ts";
import { calibrationSection } from "./risks.ts";
import { baselineSection, flowSection } from "./sample.ts";

/** `lines` is how many row numbers the data-quality table gives of each flaw. */
export function validationSections(result: Validation, lines = 0): Section[] {
  const { centres } = result;
  return withContent([
    cautionsSection(result.warnings),
    overviewSection(result),
    imputationSection(result),
    ...(centres ? centresSections(centres) : []),
    discriminationSection(result),
    calibrationSection(result),
    decisionSection(result),
    accuracySection(result),
    comparisonSection(result),
    ...groupSections(result),
    baselineSection(result),
    flowSection(result, lines),
    olderSection(result),
    {
      id: "methods",
      title: "Methods",
      about: "Paragraphs for your paper, and the models’ sources",
      blocks: [
        ...methodsBlocks(result),
        ...(centres ? poolingMethod(centres) : []),
        modelsTable(result),
      ],
    },
  ]);
}

/** One self-contained HTML file, with no patient's row in it. */
export const validationReport = (
  result: Validation,
  title = "Validation report",
  about: About = {},
) =>
  reportHtml(
    title,
    withAppendix([
      { id: "about", title: "About this report", blocks: aboutBlocks(result, about) },
      ...validationSections(result),
    ]),
  );
