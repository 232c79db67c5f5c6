// A result laid out as a paper: methods, a flow diagram, Table 1, results in prose, and TRIPOD+AI.
import type { Validation } from "../../generated/replies/validate.ts";
import type { Pooled } from "../studies/pooling.ts";
import { type About, aboutBlocks, codingsSentence, recalibrationSentence } from "./about.ts";
import { cautionsSection } from "./cautions.ts";
import { paragraph, type Section, withAppendix } from "./document.ts";
import { flowDiagram, patients } from "./flow-diagram.ts";
import { chosenPercent, count, listed, percent, quoted } from "./format.ts";
import { imputationBlocks, imputationParagraph } from "./imputation.ts";
import { methodsBlocks, missingValuesMethod, modelsTable } from "./methods.ts";
import { essentialBlocks } from "./overview.ts";
import {
  aboutPool,
  centresTable,
  pooledParagraph,
  pooledTable,
  poolingMethod,
  predictorBlocks,
  sharingMethod,
} from "./pool.ts";
import { conditionsOf, tableOne } from "./sample.ts";
import { comparisonParagraph, predictorParagraph, subgroupParagraph } from "./sentences.ts";
import { type TripodAnswers, tripodSection } from "./tripod.ts";
import { validationSections } from "./validation.ts";

const labelsOf = (predictors: { label: string; version?: string }[]) =>
  listed(
    predictors.map(({ label, version }) => (version ? `${label} (model file ${version})` : label)),
  );

/** What any validation can say, of one table or of several centres. */
const validationAnswers = (
  predictors: { label: string; version?: string }[],
  thresholds: number[],
  about: About,
): TripodAnswers => ({
  "9a, 9b": `${labelsOf(predictors)}.`,
  "12a to 12c": "Not applicable: no model was built.",
  "12e": "AUC, calibration and net benefit, with sensitivity and specificity. See Methods.",
  "12f, 24": about.recalibrations?.map(recalibrationSentence).join(" ") || "No model was updated.",
  "12g": "gynrisk worked out each model’s result from its model file, for each patient.",
  "13": "No method for class imbalance was used.",
  "15":
    thresholds.length > 0
      ? `Decision thresholds were ${listed(thresholds.map((at) => chosenPercent(at)))}. Each table names its cut-offs.`
      : "",
  "20a": "Figure 1.",
  "21": "Figure 1, and each table.",
  "22": "Not applicable: no model was built. Each model file has its whole formula.",
  "23a": "Results, with 95% intervals.",
});

function patientFlow(result: Validation) {
  const { rows, outcome, predictors } = result;
  const known = outcome.events + outcome.non_events;
  const lost = predictors.flatMap(({ label, left_out }) =>
    left_out.flatMap(({ reason, events, non_events }) =>
      events + non_events > 0 ? `${label}: ${count(events + non_events)}. ${reason}` : [],
    ),
  );
  const before = [
    ...(rows > outcome.rows
      ? [`Outside the subset, or a repeated patient: ${count(rows - outcome.rows)}`]
      : []),
    ...(outcome.unknown > 0 ? [`Outcome not known: ${count(outcome.unknown)}`] : []),
  ];
  const shown =
    lost.length > 16
      ? [...lost.slice(0, 15), `And ${lost.length - 15} more: see “Rows and data quality”`]
      : lost;
  return flowDiagram("Flow of patients", [
    { lines: [`Rows in the table: ${count(rows)}`] },
    {
      lines: [`With an outcome: ${patients(known, outcome.events)}`],
      leaving: before.length > 0 ? ["Left out", ...before] : [],
    },
    {
      lines: [
        result.imputation ? "Analysed, with imputation" : "Analysed",
        ...predictors.map((one) => `${one.label}: ${patients(one.n, one.events)}`),
      ],
      leaving: lost.length > 0 ? ["No result", ...shown] : [],
    },
  ]);
}

export function validationManuscript(result: Validation, about: About = {}): Section[] {
  const { outcome, predictors, centres, by, version } = result;
  const known = outcome.events + outcome.non_events;
  const conditions = conditionsOf(result);
  const event = `The event was ${outcome.event.map(quoted).join(" or ")} in the column ${quoted(outcome.column)}.`;
  const subset = conditions.length > 0 && `Only rows where ${listed(conditions)} were kept.`;
  const hasTableOne = result.baseline.length > 0;
  const placed = ["cautions", "overview", "imputation", "methods"];
  return withAppendix([
    { id: "about", title: "About this report", blocks: aboutBlocks(result, about) },
    cautionsSection(result.warnings),
    {
      id: "methods",
      title: "Methods",
      blocks: [
        ...paragraph(
          "[Authors: give the design, the setting, the dates and who was eligible.]",
          `We validated ${labelsOf(predictors)}.`,
          subset,
          event,
          "[Authors: define it, and say how it was established.]",
        ),
        ...methodsBlocks(result),
        ...(centres ? poolingMethod(centres) : []),
      ],
    },
    {
      id: "results",
      title: "Results",
      blocks: [
        ...paragraph(
          `Of ${count(result.rows)} rows, ${count(known)} were kept and had an outcome (Figure 1), and ${count(outcome.events)} of those (${percent(outcome.events / known)}) had the event.`,
          hasTableOne && "Table 1 describes them.",
        ),
        ...predictors.flatMap(predictorParagraph),
        ...comparisonParagraph(result),
        ...subgroupParagraph(result),
        ...imputationParagraph(result),
        patientFlow(result),
        tableOne(result),
        ...essentialBlocks(result),
        ...imputationBlocks(result),
      ],
    },
    ...validationSections(result).filter(({ id }) => !placed.includes(id)),
    { id: "sources", title: "The models’ sources", blocks: [modelsTable(result)] },
    tripodSection({
      ...validationAnswers(predictors, result.thresholds, about),
      "6a":
        centres &&
        `${centres.centres.length} centres: ${listed(centres.centres.map(({ centre }) => centre))}.`,
      "7": [codingsSentence(result), subset, "See “Rows and data quality”."]
        .filter(Boolean)
        .join(" "),
      "8a": event,
      "10": `There were ${patients(known, outcome.events)}.`,
      "11": result.imputation
        ? `Imputed ${result.imputation.imputations} times. See Methods.`
        : missingValuesMethod(result),
      "12d, 23b": centres
        ? "See Methods, and “Across the centres”."
        : "No column of centres was analysed.",
      "14": by && `Performance is given by ${by}.`,
      "18f": `gynrisk ${version}. The saved recipe repeats this analysis.`,
      "20b": hasTableOne ? "Table 1." : "",
      "27a": "A row with an unreadable or contradictory value got no result.",
    }),
  ]);
}

export function poolManuscript(result: Pooled, about: About = {}): Section[] {
  const { protocol, predictors, centres, subgroups, version, code } = result;
  const names = listed(centres.map(({ centre }) => centre));
  const flow = flowDiagram("Flow of patients", [
    {
      lines: [
        `Patients with an outcome at ${centres.length} centres`,
        ...centres.map(
          ({ centre, patients: { events, non_events } = {} }) =>
            `${centre}: ${events === undefined || non_events === undefined ? "withheld" : patients(events + non_events, events)}`,
        ),
      ],
    },
    {
      lines: [
        "With a result, and pooled",
        ...predictors.map((one) => `${one.label}: ${patients(one.n, one.events)}`),
      ],
    },
  ]);
  const event = protocol.outcome && `The event was: ${protocol.outcome.replace(/\.$/, "")}.`;
  const [most] = predictors.toSorted((a, b) => b.n - a.n);
  return withAppendix([
    aboutPool(result, about),
    cautionsSection(result.warnings),
    {
      id: "methods",
      title: "Methods",
      blocks: [
        ...paragraph(
          "[Authors: give the design, the setting, the dates and who was eligible.]",
          `We validated ${labelsOf(predictors)} at ${names}.`,
          event ?? "[Authors: define the event, and say how it was established.]",
          sharingMethod(result),
        ),
        ...poolingMethod(result),
      ],
    },
    {
      id: "results",
      title: "Results",
      blocks: [
        ...paragraph(
          `Figure 1 and Table 1 give the patients of the ${centres.length} centres, and Table 2 the pooled performance.`,
        ),
        ...predictors.flatMap(pooledParagraph),
        flow,
        centresTable(result),
        pooledTable(result),
      ],
    },
    ...predictors.map((one, at) => ({
      id: `centres-${at + 1}`,
      title: one.label,
      blocks: predictorBlocks(one, result),
    })),
    tripodSection({
      ...validationAnswers(predictors, protocol.thresholds ?? [], about),
      "6a": `${centres.length} centres: ${names}.`,
      "7": "Each centre matched and checked its own columns.",
      "8a": event,
      "10": most && `${most.label} was validated in ${patients(most.n, most.events)}.`,
      "11": protocol.impute
        ? `Imputed ${protocol.impute} times within each centre.`
        : "No value was imputed.",
      "12d, 23b":
        "Random-effects pooling with prediction intervals. See Methods and the forest plots.",
      "14": subgroups.length > 0 ? `Performance is given by ${listed(subgroups)}.` : "",
      "18f": `gynrisk ${version}, with the file of protocol ${code}.`,
      "20b":
        "Table 1 has the counts. [Authors: add the characteristics from each centre’s own report.]",
    }),
  ]);
}
