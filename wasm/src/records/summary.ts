import type { Engine } from "../engine.ts";
import { type ModelFile, modelsWithin, type Question } from "../model-file.ts";
import type {
  Case,
  Conclusion,
  Field,
  Narrative,
  Passages,
  Result,
  Sheet,
  Visit,
} from "../results.ts";
import { Glossary } from "./glossary.ts";

/** One mass, or the woman. `title` is empty unless there are two. */
export interface Part {
  title: string;
  /** Among the case's masses. */
  position: number;
  sheet: Sheet;
  fields: Field[];
  lead?: Result;
  passages: Passages;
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
  narrative?: Narrative;
  /** Those of an episode's visits that have a sample. */
  visits: Visit[];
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
    lead: models.find((id) => id === patient.lead),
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
  const assessment = engine.assess(ids.length > 0 ? caseFor(engine, patient, ids) : patient, {
    narrate: true,
  });
  const { sheets, worst, conclusion, narrative, episode } = assessment;
  const visits = episode?.visits.filter(({ hcg, change }) => hcg.entered ?? change) ?? [];
  const question = named(assessment.question);
  const glossary = new Glossary(engine, ids);
  const title = named(patient.question)?.title ?? models.map(({ name }) => name).join(", ");
  if (ids.length === 0) {
    // Safeguards do not depend on any model, so an alarm is recorded even with no model to record.
    return {
      title,
      ...(conclusion?.alarmed && { question, conclusion, narrative }),
      visits: [],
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
    position: index,
    sheet,
    fields: shown(sheet, true),
    lead: sheet.results.find(({ model }) => model === sheet.lead),
    passages: narrative?.sheets[index] ?? {},
  }));
  parts.unshift(...parts.splice(worst, 1));
  const fields = new Map(
    sheets.flatMap((sheet) => shown(sheet, false)).map((one) => [one.id, one]),
  );
  return {
    title,
    question,
    conclusion,
    glossary,
    fields: [...fields.values()],
    parts,
    models,
    narrative,
    visits,
  };
}

export function massTitle(sheet: Sheet, index: number): string {
  const side = sheet.fields.find(({ id }) => id === "side")?.option;
  return `Mass ${index + 1}${side ? ` (${side})` : ""}`;
}

const versionOf = ({ name, version, evidence }: ModelFile) =>
  `${name} ${version}${evidence === "published" ? "" : ` (${evidence})`}`;

export const versionsLine = (engine: Engine, models: ModelFile[]) =>
  `${[`gynrisk ${engine.version}`, models.map(versionOf).join(", ")].filter(Boolean).join("; ")}.`;

export const nothingToRecord = "An illustrative model has no place in a record.";

/** A time as it was written, in words. */
export const timeInWords = ({ text = "" }: Field) =>
  new Date(`${text.slice(0, 16).replace(" ", "T")}Z`).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: "UTC",
  });

/** "+21% in 48 hours", since the sample before. The hours are never rounded up to 48. */
export function changeInWords({ change, hours }: Visit): string {
  const interval =
    hours !== undefined && `${change ? "in" : "after"} ${Math.floor(10 * hours) / 10} hours`;
  return [change, interval].filter(Boolean).join(" ");
}

/** "Sample 2, 6 Jan 2027, 09:30: hCG 510 IU/L, +21% in 48 hours." */
export function sampleLine(visit: Visit, at: number): string {
  const { hcg, time } = visit;
  const taken = time.value === undefined ? "" : `, ${timeInWords(time)}`;
  const value = hcg.text ?? (hcg.entered ? "not accepted" : "not recorded");
  return `Sample ${at + 1}${taken}: hCG ${[value, changeInWords(visit)].filter(Boolean).join(", ")}.`;
}
