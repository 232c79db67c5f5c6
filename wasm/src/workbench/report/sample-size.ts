import type { DevelopmentSize, ValidationSize } from "../../generated/replies/size.ts";
import { warningBlocks } from "./cautions.ts";
import { type Block, paragraph } from "./document.ts";
import { count, percent, significant } from "./format.ts";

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

const developmentCriteria = {
  shrinkage: "The coefficients need shrinking by a tenth at most",
  optimism: "Nagelkerke’s R² is optimistic by 0.05 at most",
  overall_risk: "The overall risk is known to within 5 points",
  individual_risk: "A patient’s risk is wrong by 5 points on average",
};

/** What building needs, and whether a table has it. */
export function developmentSizeSentence(size: DevelopmentSize): string {
  const { n, events, parameters, prevalence, r2, auc, assumed, available } = size;
  const expected =
    auc === undefined
      ? `an R² of ${significant(3)(r2)}${assumed ? ", which is assumed for want of an expected AUC" : ""}`
      : `an expected AUC of ${auc}`;
  const needs = `With ${count(parameters)} candidate parameter${parameters === 1 ? "" : "s"}, a prevalence of ${percent(prevalence)} and ${expected}, building needs ${count(n)} patients, about ${count(events)} of them with the event.`;
  if (available === undefined) return needs;
  return `${needs} There are ${count(available)}${available < n ? ": too few, which no shrinkage makes up for" : ""}.`;
}

export const developmentSizeVerdict = (size: DevelopmentSize): Block[] => [
  (size.available ?? size.n) < size.n
    ? { warning: developmentSizeSentence(size) }
    : { text: developmentSizeSentence(size) },
  ...warningBlocks(size.warnings),
];

export const developmentSizeBlocks = (size: DevelopmentSize): Block[] => [
  ...developmentSizeVerdict(size),
  {
    caption: "Patients needed for each criterion (Riley 2020)",
    head: ["Criterion", "Patients"],
    rows: size.criteria.map(({ criterion, n }) => [developmentCriteria[criterion], count(n)]),
    note:
      size.parameters > 30 ? undefined : "The package pmsampsize leaves out the last criterion.",
  },
];
