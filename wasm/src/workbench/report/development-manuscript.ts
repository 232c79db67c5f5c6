// A development laid out as a paper, as manuscript.ts lays out a validation.
import { GynriskError } from "../../error.ts";
import type { Development } from "../../generated/replies/develop.ts";
import type { Validation } from "../../generated/replies/validate.ts";
import {
  buildingParagraphs,
  candidatesOf,
  checksSentence,
  missingValuesSentence,
  shrinkageSentence,
} from "./development-methods.ts";
import { developmentSections, evaluationsOf } from "./development.ts";
import { paragraph, type Section, withAppendix } from "./document.ts";
import { flowDiagram, patients } from "./flow-diagram.ts";
import { chosenPercent, count, decimals, listed, quoted } from "./format.ts";
import { measuresMethod } from "./methods.ts";
import { developmentSizeSentence } from "./sample-size.ts";
import { conditionsOf, tableOne } from "./sample.ts";
import { tripodSection } from "./tripod.ts";

function patientFlow({ survey, training, imputation }: Development, rows: number) {
  const { used, left_out } = survey ?? {};
  const reasons = {
    "Outside the subset, or a repeated patient": rows - (used?.rows ?? 0) - (left_out?.rows ?? 0),
    "Outcome not known": left_out?.unknown ?? 0,
    [imputation ? "A candidate unreadable" : "A candidate missing or unreadable"]:
      (left_out?.events ?? 0) + (left_out?.non_events ?? 0),
  };
  const leaving = Object.entries(reasons).flatMap(([why, n]) =>
    n > 0 ? `${why}: ${count(n)}` : [],
  );
  const tested = (used?.rows ?? 0) - training.n;
  return flowDiagram("Flow of patients", [
    { lines: [`Rows in the table: ${count(rows)}`] },
    {
      lines: [
        "Analysed",
        `To build the model: ${patients(training.n, training.events)}`,
        ...(imputation
          ? [`Of those, with an imputed value: ${count(imputation.incomplete.rows)}`]
          : []),
        ...(tested > 0
          ? [`To test it: ${patients(tested, (used?.events ?? 0) - training.events)}`]
          : []),
      ],
      leaving: leaving.length > 0 ? ["Left out", ...leaving] : [],
    },
  ]);
}

/** The result must have been evaluated, as it is by default. */
export function developmentManuscript(result: Development, external?: Validation): Section[] {
  const { models, apparent, training, size, options, version } = result;
  const [model] = models;
  if (!model || !apparent)
    throw new GynriskError("invalid_argument", "A manuscript needs a result that was evaluated.");
  const { outcome } = apparent;
  const { corrected, centres } = model.checks;
  const three = decimals(3);
  const conditions = conditionsOf(apparent);
  const subset = conditions.length > 0 ? `Only rows where ${listed(conditions)} were kept.` : "";
  const event = `The event was ${outcome.event.map(quoted).join(" or ")} in the column ${quoted(outcome.column)}.`;
  const built = developmentSections(result, external);
  const evaluations = evaluationsOf(result, external);
  const aucIn = (part?: Validation) =>
    part?.predictors.find(({ name }) => name === model.file.id)?.auc;
  return withAppendix([
    ...built.filter(({ id }) => id === "cautions"),
    {
      id: "methods",
      title: "Methods",
      blocks: [
        ...paragraph(
          "[Authors: give the design, the setting, the dates and who was eligible.]",
          subset,
          event,
          "[Authors: define it, and say how it was established.]",
        ),
        ...buildingParagraphs(result, model),
        ...paragraph(measuresMethod(apparent)),
      ],
    },
    {
      id: "results",
      title: "Results",
      blocks: [
        ...paragraph(
          `The model was built on ${count(training.n)} patients, ${count(training.events)} of them with the event (Figure 1).`,
          apparent.baseline.length > 0 && "Table 1 describes them.",
          `Its apparent AUC was ${three(model.checks.apparent.c)}${corrected ? `, and ${three(corrected.auc)} after correction` : ""}.`,
          result.test && `In the test part it was ${three(aucIn(result.test))}.`,
          external && `In the external table it was ${three(aucIn(external))}.`,
        ),
        patientFlow(result, apparent.rows),
        tableOne(apparent),
      ],
    },
    ...built.filter(({ id }) => id !== "cautions"),
    ...evaluations.flatMap(({ part, sections }) =>
      sections
        .filter(({ id }) =>
          ["cautions", "overview", "imputation", "comparison"].some((one) => id.startsWith(one)),
        )
        .map((section) => ({ ...section, title: `${part}: ${section.title}` })),
    ),
    tripodSection({
      "6a":
        centres &&
        `${centres.patients.length} centres: ${listed(centres.patients.map(({ centre }) => centre))}.`,
      "7": subset,
      "8a": event,
      "9a, 9b": `${count(candidatesOf(result).length)} candidates: see Methods.`,
      "10": size
        ? developmentSizeSentence(size)
        : `There were ${patients(training.n, training.events)}.`,
      "11": missingValuesSentence(result),
      "12a to 12c": ["See Methods.", shrinkageSentence(model), checksSentence(model)]
        .filter(Boolean)
        .join(" "),
      "12d, 23b": centres ? "See “Leaving out one centre at a time”." : "No centre was left out.",
      "12e": "AUC, calibration and net benefit, with sensitivity and specificity. See Methods.",
      "12f, 24": "No model was updated.",
      "12g":
        "gynrisk worked out each risk from the model’s file, which gave the fit’s own risk in every complete row.",
      "13": "No method for class imbalance was used.",
      "15": options.bands?.length
        ? `The model gives a risk, with bands from ${listed(options.bands.map((at) => chosenPercent(at)))}.`
        : "The model gives a risk.",
      "16, 20c": external ? "" : "No other table was used.",
      "18f": `gynrisk ${version}. The saved recipe repeats this analysis.`,
      "20a": "Figure 1.",
      "20b": apparent.baseline.length > 0 ? "Table 1." : "",
      "21": "Figure 1, and each table.",
      "22": "“The multivariable model” has the coefficients. The model file has the whole formula, with any knots.",
      "23a": "Summary, and the evaluation of each part.",
      "27a": "The model gives no risk while a predictor is missing or impossible.",
    }),
  ]);
}
