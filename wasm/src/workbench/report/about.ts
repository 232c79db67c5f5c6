// What a report rests on: its file, its day, the codings and any recalibration.
import type { Recalibration, Validation } from "../../generated/replies/validate.ts";
import { type Block, paragraph } from "./document.ts";
import { estimate, listed, quoted } from "./format.ts";

/** What only the caller knows of a result. */
export interface About {
  /** The name of the table's file, or those of the summaries. */
  files?: string[];
  /** The models that were recalibrated from it. */
  recalibrations?: Recalibration[];
}

export const recalibrationSentence = ({ file, intercept, slope }: Recalibration) =>
  `“${file.name}” (${file.id}): ${file.summary} Its risk is logistic(a + b × logit(the original risk)), with a = ${estimate(intercept)} and b = ${estimate(slope)}.`;

export const recalibrationBlocks = ({ recalibrations = [] }: About): Block[] =>
  recalibrations.flatMap((one) =>
    paragraph(recalibrationSentence(one), "It has not been validated on other patients."),
  );

export function codingsSentence({ codings = {} }: Validation): string {
  const all = Object.entries(codings).flatMap(([name, coding]) => {
    const words = Object.entries(coding).map(
      ([cell, value]) => `${quoted(cell)} as ${value === "" ? "missing" : value}`,
    );
    return words.length > 0 ? `in ${name}, ${listed(words)}` : [];
  });
  return all.length > 0 ? `These cells were coded: ${all.join("; ")}.` : "No cell was recoded.";
}

export function aboutBlocks(result: Validation, about: About): Block[] {
  const { version, date, sheet, predictors } = result;
  const from = [about.files?.map(quoted).join(), sheet && `sheet ${quoted(sheet)}`]
    .filter(Boolean)
    .join(", ");
  const refitted = predictors.flatMap(({ label, recalibrated }) =>
    recalibrated ? `${label} is ${recalibrated}` : [],
  );
  const none = refitted.length === 0 && !about.recalibrations?.length;
  return [
    ...paragraph(
      `Made with gynrisk ${version}${date ? ` on ${date}` : ""}${from && `, from ${from}`}.`,
      codingsSentence(result),
      ...refitted,
      none && "No model was recalibrated.",
    ),
    ...recalibrationBlocks(about),
  ];
}
