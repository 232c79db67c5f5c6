import type { Engine } from "../engine.ts";
import { intendedUse } from "../intended-use.ts";
import type { Finding, ModelFile } from "../model-file.ts";
import type { Case, Comparator, Conclusion, Field, Result } from "../results.ts";
import { oneLine } from "../text.ts";
import type { Glossary } from "./glossary.ts";
import { disagreement, recordLine, remarks } from "./result-lines.ts";
import { summarise } from "./summary.ts";

interface Resource {
  resourceType: "ClinicalImpression" | "Observation" | "RiskAssessment";
  [element: string]: unknown;
}

export interface FhirBundle {
  resourceType: "Bundle";
  type: "collection";
  timestamp: string;
  entry?: { fullUrl: string; resource: Resource }[];
}

export interface FhirOptions {
  /** Who the patient is, as text. */
  subject?: string;
  date?: Date;
}

const ucum: Record<string, string> = {
  years: "a",
  days: "d",
  hours: "h",
  mm: "mm",
  "%": "%",
  "cm/s": "cm/s",
  "U/mL": "[arb'U]/mL",
  "IU/L": "[IU]/L",
  "pmol/L": "pmol/L",
  "nmol/L": "nmol/L",
};

/** A random UUID. Unlike `crypto.randomUUID`, this works on an intranet without HTTPS. */
function uuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(30)), (byte) =>
    (byte % 16).toString(16),
  );
  return `urn:uuid:${"xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => hex.pop() ?? "")}`;
}

/** A model file's names may hold spaces that FHIR's `code` cannot. */
const concept = (system: string, code: string, text: string) => ({
  coding: [{ system: `urn:gynrisk:${system}`, code: oneLine(code).replace(/\s+/g, " ") }],
  text,
});

/** FHIR allows no control character in a string, and no empty one. */
const asFhirString = (_key: string, value: unknown) =>
  typeof value === "string" ? oneLine(value).trim() || undefined : value;

/** FHIR's notes are Markdown. Only what it would act on is escaped, since many systems show them as they are. */
const markup = /[\\`*_[~]|<(?=[a-z/!?]|\S+@)|&(?=#?\w+;)|^[>#]|^[-+](?=[ -])|(?<=^\d+)[.)](?= )/gi;
const notesOf = (lines: (string | false | undefined)[]) =>
  lines.flatMap((line) => (line ? { text: oneLine(line).trim().replace(markup, "\\$&") } : []));

/**
 * A FHIR quantity. A value derived from a limit such as "<5" carries a comparator, and is reported
 * as absent if the direction of the limit is unknown.
 */
function quantity(value: number, unit: string | undefined, comparator: Comparator | undefined) {
  if (comparator === "unknown")
    return {
      dataAbsentReason: { text: "It rests on values that are known only by their limits." },
    };
  const code = unit && ucum[unit];
  return {
    valueQuantity: {
      // The core stores a limit as a number just to one side of it, so round that offset away.
      value: comparator ? Number(value.toPrecision(10)) : value,
      comparator,
      unit,
      ...(code && { system: "http://unitsofmeasure.org", code }),
    },
  };
}

const instant = (seconds: number) => new Date(1000 * seconds).toISOString();

function valueOf(finding: Finding, { value = NaN, option = "", text = "", comparator }: Field) {
  if (finding.type === "boolean") return { valueBoolean: option === "yes" };
  if (finding.options && !comparator)
    return { valueCodeableConcept: concept(`finding:${finding.id}`, option, text) };
  if (finding.type === "time") return { valueDateTime: instant(value) };
  return quantity(value, finding.units?.[0]?.name, comparator);
}

const impression = ({ action, settled, text, display }: Conclusion) => ({
  resourceType: "ClinicalImpression" as const,
  status: settled ? "completed" : "in-progress",
  description: display.title,
  summary: text,
  finding: action && [{ itemCodeableConcept: concept("action", action, display.title) }],
  note: notesOf([intendedUse]),
});

function observed(field: Field, glossary: Glossary) {
  const finding = glossary.finding(field.id);
  const code = concept("finding", field.id, glossary.label(field.id));
  if (finding.loinc) code.coding.unshift({ system: "http://loinc.org", code: finding.loinc });
  const note = notesOf([
    field.implied && `Not entered: ${field.implied}.`,
    ...(field.problems ?? []).map(({ message }) => message),
  ]);
  const disputed = field.problems?.some(({ severity }) => severity === "error");
  return {
    code,
    ...valueOf(finding, field),
    ...(disputed && { status: "preliminary" }),
    ...(note.length > 0 && { note }),
  };
}

const bandOf = ({ model, category, display }: Result) =>
  category && concept(`model:${model}`, category, display.verdict ?? category);

/** FHIR's probability is a percentage. R4's constraints fail a prediction that has none. */
const predictions = (result: Result, risk: number, { event }: ModelFile) => [
  {
    outcome: { text: event },
    probabilityDecimal: 100 * risk,
    ...(result.category && { qualitativeRisk: bandOf(result) }),
  },
  ...(result.display.outcomes ?? []).map(({ label, probability }) => ({
    outcome: { text: label },
    probabilityDecimal: 100 * probability,
  })),
];

/**
 * A FHIR R4 collection: the conclusion as a ClinicalImpression, an Observation for each finding, score
 * and category, and a RiskAssessment for each result.
 */
export function fhirBundle(engine: Engine, patient: Case, options: FhirOptions = {}): FhirBundle {
  const { question, conclusion, glossary, fields, parts, visits } = summarise(engine, patient);
  const date = (options.date ?? new Date()).toISOString();
  const label = options.subject?.trim() ?? "";
  const common = {
    status: "final",
    subject: { display: label || "Unidentified patient" },
  } as const;
  const entry: NonNullable<FhirBundle["entry"]> = [];
  const add = (resource: Resource) => {
    const fullUrl = uuid();
    entry.push({ fullUrl, resource });
    return { reference: fullUrl };
  };
  const observe = (content: object, site = "") =>
    add({
      resourceType: "Observation",
      ...common,
      issued: date,
      ...content,
      ...(site && { bodySite: { text: site } }),
    });
  const taken = ({ id }: Field) => {
    const time = fields.find((field) => field.id === question?.sample_times?.[id])?.value;
    return time === undefined ? {} : { effectiveDateTime: instant(time) };
  };
  const observeAll = (some: Field[], site?: string) =>
    some
      .filter(({ value }) => value !== undefined)
      .map((field) => ({
        id: field.id,
        basis: observe({ ...observed(field, glossary), ...taken(field) }, site),
      }));

  if (conclusion) add({ ...impression(conclusion), subject: common.subject, date });
  const shared = observeAll(fields);
  for (const { hcg, time } of visits) {
    if (hcg.value === undefined || fields.some(({ id }) => id === hcg.id)) continue;
    const when = time.value === undefined ? undefined : instant(time.value);
    observe({ ...observed(hcg, glossary), effectiveDateTime: when });
  }
  for (const { title, sheet, fields: own, lead } of parts) {
    const observations = [...shared, ...observeAll(own, title)];
    // Record the leading result even without a number: it may be an emergency, or high either way.
    for (const result of sheet.results.filter((one) => one.status === "ok" || one === lead)) {
      const { file, findings } = engine.describe(result.model);
      const method = concept("model", file.id, `${file.name} ${file.version}`);
      const read = new Set(findings.map(({ id }) => id));
      const basis = observations.filter(({ id }) => read.has(id)).map((one) => one.basis);
      if (result.score !== undefined) {
        const score = quantity(result.score, file.result?.unit?.trim(), result.comparator);
        basis.push(observe({ code: method, ...score }, title));
      }
      if (result.category && result.risk === undefined) {
        basis.push(
          observe(
            {
              code: concept("category", file.id, `${file.name} category`),
              valueCodeableConcept: bandOf(result),
            },
            title,
          ),
        );
      }
      const note = notesOf([
        `${file.name}: ${recordLine(result, glossary)}`,
        title,
        result.outranked && result.safeguard?.text,
        ...remarks(result),
        result === lead && disagreement(sheet, glossary),
        intendedUse,
      ]);
      const unsettled = result.status === "invalid" || Boolean(result.missing ?? result.comparator);
      add({
        resourceType: "RiskAssessment",
        ...common,
        ...(unsettled && { status: "preliminary" }),
        occurrenceDateTime: date,
        method,
        ...(basis.length > 0 && { basis }),
        ...(result.risk !== undefined && { prediction: predictions(result, result.risk, file) }),
        mitigation: result.advice,
        note,
      });
    }
  }
  const bundle: FhirBundle = {
    resourceType: "Bundle",
    type: "collection",
    timestamp: date,
    ...(entry.length > 0 && { entry }),
  };
  return JSON.parse(JSON.stringify(bundle, asFhirString)) as FhirBundle;
}
