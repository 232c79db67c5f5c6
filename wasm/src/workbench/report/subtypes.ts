// How a model of several outcomes, such as ADNEX, tells them apart.
import type { Predictor } from "../../generated/replies/validate.ts";
import { type Block, type Grid, withoutEmptyColumns } from "./document.ts";
import { count, decimals, estimate } from "./format.ts";
import { calibrationCurves } from "./risks.ts";

export function subtypeBlocks({ label, subtypes }: Predictor): Block[] {
  if (!subtypes) return [];
  const { n, unknown, pdi, outcomes, pairs } = subtypes;
  const index = pdi
    ? `The polytomous discrimination index of ${label} is ${estimate(pdi)} on ${count(n)} rows, where chance is ${decimals(2)(1 / outcomes.length)}.`
    : `${label} has no polytomous discrimination index, since one of its outcomes has no patient.`;
  const apart =
    unknown > 0
      ? ` ${count(unknown)} rows of unknown subtype count only in the other sections.`
      : "";
  const pairwise: Grid = {
    caption: `Pairwise AUCs of ${label}`,
    head: ["Outcomes", "Patients", "AUC"],
    rows: pairs.map((one) => [
      one.pair.map((at) => outcomes[at]?.label).join(" against "),
      `${count(one.n - one.events)}; ${count(one.events)}`,
      estimate(one.auc),
    ]),
    note: "Among the patients of two outcomes, by one’s share of the two probabilities.",
  };
  const two = decimals(2);
  const each: Grid = {
    caption: `Calibration of ${label} by subtype`,
    head: [
      "Outcome",
      "Patients",
      "Part of the index",
      "O:E",
      "In the large",
      "Slope",
      "Jointly: in the large",
      "Jointly: slope",
    ],
    rows: outcomes.map(({ calibration, ...one }) => [
      one.label,
      count(one.n),
      decimals(3)(one.pdi),
      ...[
        calibration?.observed_expected,
        calibration?.in_the_large,
        calibration?.slope,
        one.joint_in_the_large,
        one.joint_slope,
      ].map((figure) => estimate(figure, two)),
    ]),
    note: `Each outcome is set against the rest, and jointly against “${outcomes[0]?.label ?? ""}”. Subtypes are rare, so read the intervals.`,
  };
  const curves = outcomes.flatMap(({ calibration, ...one }, style) =>
    calibration?.curve ? { label: `${one.label} (${count(one.n)})`, style, calibration } : [],
  );
  return [
    { text: index + apart },
    pairwise,
    withoutEmptyColumns(each),
    ...(curves.length > 0
      ? [calibrationCurves(`Calibration curves of ${label} by subtype`, curves)]
      : []),
  ];
}
