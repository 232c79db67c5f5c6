import type { ValidationSize } from "../../generated/replies/size.ts";
import { warningBlocks } from "./cautions.ts";
import { type Block, paragraph } from "./document.ts";
import { count, percent } from "./format.ts";

const criterionNames = {
  observed_expected: "O:E",
  slope: "Calibration slope",
  auc: "AUC",
  net_benefit: "Net benefit over prevalence",
};

export const validationSizeBlocks = (size: ValidationSize): Block[] => [
  ...paragraph(
    `The validation needs ${count(size.n)} patients, about ${count(size.events)} of them with the event.`,
  ),
  ...warningBlocks(size.warnings),
  {
    caption: "Patients needed for each 95% interval to be narrow enough (Riley 2021)",
    head: ["Measure", "Width of the interval", "Patients"],
    rows: size.criteria.map(({ criterion, width, n }) => [
      criterionNames[criterion],
      String(width),
      count(n),
    ]),
    note:
      size.sensitivity === undefined
        ? undefined
        : `Net benefit assumes a sensitivity of ${percent(size.sensitivity)} and a specificity of ${percent(size.specificity)}.`,
  },
];
