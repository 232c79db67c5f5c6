import type { Engine } from "./engine.ts";
import { labelOf, modelsWithin } from "./model-file.ts";
import type { Finding, ModelFile, Question } from "./model-file.ts";
import type { Case, Conclusion, Field, Result, Sheet } from "./results.ts";
import { oneLine } from "./text.ts";

export const intendedUse =
  "For teaching, audit and research. gynrisk is not a certified medical device.";

/** Names for the ids in a case's results. */
export class Glossary {
  readonly #engine: Engine;
  readonly #findings: Map<string, Finding>;

  constructor(engine: Engine, models: string[]) {
    const own = models.flatMap((model) => engine.describe(model).findings);
    this.#engine = engine;
    this.#findings = new Map([...engine.catalogue.findings, ...own].map((one) => [one.id, one]));
  }

  knows = (id: string): boolean => this.#findings.has(id);
  finding = (id: string): Finding => this.#findings.get(id) ?? { id };
  label = (id: string): string => labelOf(this.finding(id));
  model = (id: string): ModelFile => this.#engine.describe(id).file;
  band = (model: string, id: string) => this.model(model).bands?.find((band) => band.id === id);
}

/** "12.4%, Intermediate risk"; empty while there is neither. */
export const headline = ({ display }: Result) =>
  [display.number, display.verdict].filter(Boolean).join(", ");

/** An emergency is still named when a mistyped value stops the calculation. */
const withoutResult = (result: Result) =>
  [headline(result), "no result"].filter(Boolean).join("; ");

/** A result in one line, which says so if it is only a range, or why there is none. */
export function resultLine(result: Result, glossary: Glossary, brief = false): string {
  const { status, display, missing, problems = [] } = result;
  const labels = missing?.map(glossary.label);
  const needs =
    labels &&
    `needs ${brief && labels.length > 2 ? `${labels.length} more findings` : labels.join(", ")}`;
  if (status === "invalid") {
    const causes = problems.filter(({ severity }) => severity === "error");
    const why = causes.map(({ message }) => message).join(" ");
    return `${withoutResult(result)} (${why.replace(/\.$/, "")})`;
  }
  if (status === "incomplete") {
    const possible = headline(result) && `whatever the answers, ${headline(result)}`;
    return ["incomplete", possible, needs].filter(Boolean).join("; ");
  }
  return [headline(result), display.risk && `risk ${display.risk}`, needs]
    .filter(Boolean)
    .join("; ");
}

/** `resultLine` for a record, where the causes of an invalid result follow among the `remarks`. */
export const recordLine = (result: Result, glossary: Glossary, brief = false) =>
  result.status === "invalid" ? withoutResult(result) : resultLine(result, glossary, brief);

export const outcomesLine = ({ display }: Result) =>
  display.outcomes?.map(({ label, text }) => `${label} ${text}`).join("; ");

/** What else must be read with a result, or why there is none. */
export const remarks = (result: Result): string[] => [
  ...(result.problems ?? []).map(({ message }) => message),
  ...(result.notes ?? []),
];

/** A model's advice. Low-risk advice is withheld while the conclusion is not settled. */
export const adviceOf = ({ advice, display }: Result, conclusion: Conclusion | undefined) =>
  conclusion?.settled === false && display.level === "low" ? undefined : advice;

export function disagreement(sheet: Sheet, glossary: Glossary): string | undefined {
  const named = (ids: string[]) =>
    sheet.results
      .filter(({ model }) => ids.includes(model))
      .map((result) => `${glossary.model(result.model).name} (${headline(result)})`)
      .join("; ");
  if (sheet.higher) return `Not every model is reassuring: ${named(sheet.higher)}.`;
  if (sheet.lower) return `The models disagree. Lower risk by ${named(sheet.lower)}.`;
  return undefined;
}

/** A result as a record gives it, for one model or for several that have the same reason to give none. */
export interface Entry {
  names: string[];
  /** Whether `line` holds a result, or the range of one. */
  answers: boolean;
  line: string;
  outcomes?: string;
  advice?: string;
  remarks: string[];
}

/** One mass, or the woman. `title` is empty unless there are two. */
export interface Part {
  title: string;
  sheet: Sheet;
  fields: Field[];
  lead?: Result;
}

/** What goes into a record: nothing illustrative, and no finding that only such a model reads. */
export interface Summary {
  title: string;
  question?: Question;
  conclusion?: Conclusion;
  glossary: Glossary;
  /** The woman's findings. */
  fields: Field[];
  /** The worst first. */
  parts: Part[];
  models: ModelFile[];
}

/** The case for some of its models. A finding that only the others declare would be refused as unknown. */
export function caseFor(engine: Engine, patient: Case, models: string[]): Case {
  const declaredBy = (ids: string[]) =>
    ids
      .flatMap((id) => modelsWithin(engine.describe(id).file))
      .flatMap(({ findings = [] }) => findings.map(({ id }) => id));
  const foreign = new Set(declaredBy(patient.models ?? []));
  for (const id of declaredBy(models)) foreign.delete(id);
  for (const { id } of engine.catalogue.findings) foreign.delete(id);
  const kept = <Value>(values?: Record<string, Value>) =>
    Object.fromEntries(Object.entries(values ?? {}).filter(([id]) => !foreign.has(id)));
  const { findings, masses, units } = patient;
  return {
    ...patient,
    models,
    findings: kept(findings),
    masses: masses?.map(kept),
    units: kept(units),
  };
}

const formOrder = (question: Question | undefined) =>
  (question?.sections ?? [])
    .flatMap(({ findings }) => findings)
    .flatMap((id) => [...(question?.alternatives?.[id]?.findings ?? []), id]);

export function inFormOrder<Item>(
  question: Question | undefined,
  items: Item[],
  findingOf: (item: Item) => string,
): Item[] {
  const order = formOrder(question);
  const place = (item: Item) => {
    const at = order.indexOf(findingOf(item));
    return at < 0 ? order.length : at;
  };
  return items.toSorted((a, b) => place(a) - place(b));
}

export function summarise(engine: Engine, patient: Case): Summary {
  const named = (wanted: string | undefined) => engine.questions.find(({ id }) => id === wanted);
  const models = (patient.models ?? named(patient.question)?.models ?? [])
    .map((id) => engine.describe(id).file)
    .filter(({ evidence }) => evidence !== "illustrative");
  const ids = models.map(({ id }) => id);
  // With nothing to record, the engine must still refuse a misspelt question.
  const assessment = engine.assess(ids.length > 0 ? caseFor(engine, patient, ids) : patient);
  const { sheets, worst, conclusion } = assessment;
  const question = named(assessment.question);
  const glossary = new Glossary(engine, ids);
  const title = named(patient.question)?.title ?? models.map(({ name }) => name).join(", ");
  if (ids.length === 0) {
    // Safeguards do not depend on any model, so an alarm is recorded even with no model to record.
    return {
      title,
      ...(conclusion?.alarmed && { conclusion }),
      glossary,
      fields: [],
      parts: [],
      models,
    };
  }

  const order = formOrder(question);
  const shown = (sheet: Sheet, ofMass: boolean) =>
    inFormOrder(question, sheet.fields, ({ id }) => id)
      .filter(({ id, asked, implied, text }) => asked ?? implied ?? (order.includes(id) && text))
      .filter(({ id, entered }) => entered ?? !question?.optional?.includes(id))
      .filter(({ id }) => (glossary.finding(id).of === "mass") === ofMass);
  const parts = sheets.map((sheet, index) => ({
    title: sheets.length > 1 ? massTitle(sheet, index) : "",
    sheet,
    fields: shown(sheet, true),
    lead: sheet.results.find(({ model }) => model === sheet.lead),
  }));
  parts.unshift(...parts.splice(worst, 1));
  const fields = new Map(
    sheets.flatMap((sheet) => shown(sheet, false)).map((one) => [one.id, one]),
  );
  return { title, question, conclusion, glossary, fields: [...fields.values()], parts, models };
}

/** A part's results, the leading one first. Each remark appears only with its first model. */
export function entriesOf(
  { sheet, lead }: Part,
  { glossary, conclusion }: Summary,
  brief = false,
): Entry[] {
  const said = new Set<string>();
  const entries: Entry[] = [];
  for (const result of new Set(lead ? [lead, ...sheet.results] : sheet.results)) {
    const { name } = glossary.model(result.model);
    const answers =
      result.status === "ok" || (result.status === "incomplete" && Boolean(headline(result)));
    const line = recordLine(result, glossary, brief && result !== lead);
    const fresh = remarks(result).filter((remark) => !said.has(remark) && said.add(remark));
    const same =
      !answers && fresh.length === 0 && entries.slice(1).find((entry) => entry.line === line);
    if (same) {
      same.names.push(name);
      continue;
    }
    const advice = adviceOf(result, conclusion);
    const outcomes = outcomesLine(result);
    entries.push({ names: [name], answers, line, outcomes, advice, remarks: fresh });
  }
  return entries;
}

export function massTitle(sheet: Sheet, index: number): string {
  const side = sheet.fields.find(({ id }) => id === "side")?.option;
  return `Mass ${index + 1}${side ? ` (${side})` : ""}`;
}

/** What must be read with a finding's value, or in place of one. */
export function qualifier({ text, entered, implied, problems }: Field): string | undefined {
  if (problems?.some(({ severity }) => severity === "error")) return "not accepted";
  if (text === undefined) return entered ? "not accepted" : "not recorded";
  return implied && `not entered: ${implied}`;
}

const versionOf = ({ name, version, evidence }: ModelFile) =>
  `${name} ${version}${evidence === "local" ? " (local)" : ""}`;

export const versionsLine = (engine: Engine, models: ModelFile[]) =>
  `${[`gynrisk ${engine.version}`, models.map(versionOf).join(", ")].filter(Boolean).join("; ")}.`;

export const nothingToRecord = "An illustrative model has no place in a record.";

function findingLines(fields: Field[], { label }: Glossary): string[] {
  const isBlank = ({ text, entered }: Field) => text === undefined && !entered;
  const blank = fields.filter(isBlank).map(({ id }) => label(id));
  const line = (field: Field) => {
    const note = qualifier(field);
    const value = field.text && note ? `${field.text} (${note})` : (field.text ?? note);
    return `- ${label(field.id)}: ${value ?? ""}`;
  };
  return [
    ...fields.filter((field) => !isBlank(field)).map(line),
    ...(blank.length > 0 ? [`- Not recorded: ${blank.join("; ")}`] : []),
  ];
}

const entryLines = ({ names, line, outcomes, advice, remarks }: Entry) => [
  `- ${names.join(", ")}: ${line}`,
  ...[outcomes, advice, ...remarks].flatMap((remark) => (remark ? `  ${remark}` : [])),
];

/** Plain text for the examination's report. */
export function reportText(engine: Engine, patient: Case): string {
  const summary = summarise(engine, patient);
  const { title, conclusion, glossary, fields, parts, models } = summary;
  if (parts.length === 0 && !conclusion) return `${nothingToRecord}\n`;
  const blocks = [
    ["Conclusion", conclusion?.text ?? []].flat(),
    ["Findings", ...findingLines(fields, glossary)],
  ];
  for (const part of parts) {
    const [lead = [], ...others] = entriesOf(part, summary).map(entryLines);
    const caution = disagreement(part.sheet, glossary) ?? [];
    blocks.push(
      [part.title || "The mass", ...findingLines(part.fields, glossary)],
      [part.title ? `${part.title}: result` : "Result", lead, caution].flat(),
      [part.title ? `${part.title}: other models` : "Other models", ...others.flat()],
    );
  }
  const filled = blocks.filter((block) => block.length > 1);
  return `${[[title], ...filled, [versionsLine(engine, models), intendedUse]]
    .map((block) => block.map(oneLine).join("\n"))
    .join("\n\n")}\n`;
}
