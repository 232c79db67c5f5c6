// A unit's profile as a file, for its other tablets and for the command line.
import type { Engine } from "./engine.ts";
import { GynriskError } from "./error.ts";
import { type ModelFile, modelsWithin, type Question } from "./model-file.ts";
import type { Case, Findings } from "./results.ts";
import { openSavedFile } from "./saved-file.ts";
import { blankProfile, isOnPage, type Profile } from "./unit-profile.ts";

const kind = { kind: "gynrisk-unit", format: 1, name: "a unit’s profile", code: "invalid_profile" };
const texts = ["name", "day_phone", "night_phone"] as const;

const refusal = (cause: string) => new GynriskError(kind.code, cause);
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value: unknown) => typeof value === "string";

export const writeProfile = (profile: Profile, modelFiles: ModelFile[] = []): string =>
  `${JSON.stringify({ kind: kind.kind, format: kind.format, ...profile, model_files: modelFiles })}\n`;

/** The dates that a sentence of the leaflet has, which a unit's own must have too. */
export const datesIn = (sentence = "") =>
  [...new Set(sentence.match(/\{(due|day)\}/g))].sort().join(" and ");

function checkShape(profile: Profile): void {
  const members: Record<string, (value: unknown) => boolean> = {
    findings: (value) => !isObject(value) && !Array.isArray(value),
    units: isText,
    models: (value) => Array.isArray(value) && value.length > 0 && value.every(isText),
    leads: isText,
    pages: isText,
    wording: (value) => isObject(value) && Object.values(value).every(isText),
  };
  const fits = ([key, value]: [string, unknown]) =>
    key in members
      ? isObject(value) && Object.values(value).every((one) => members[key]?.(one))
      : isText(value);
  const [damaged] = Object.entries(profile).find((member) => !fits(member)) ?? [];
  if (damaged) throw refusal(`The profile’s “${damaged}” is damaged.`);
}

function checkNames({ catalogue }: Engine, { findings, units }: Profile): void {
  const named = (id: string) => catalogue.findings.find((finding) => finding.id === id);
  const stranger = Object.keys(findings).find((id) => named(id) && named(id)?.of !== "unit");
  if (stranger) throw refusal(`“${stranger}” is not one of a unit’s settings.`);
  for (const [id, unit] of Object.entries(units)) {
    if (named(id)?.units?.every(({ name }) => name !== unit))
      throw refusal(`“${unit}” is not a unit of “${id}”.`);
  }
}

/** The unit's settings that a question reads, or that some model files declare. */
function settingsFor({ sections }: Question, { findings }: Profile, files: ModelFile[]): Findings {
  const own = files.flatMap(modelsWithin).flatMap((model) => model.findings ?? []);
  const read = [
    ...sections.filter(({ kind }) => kind === "unit").flatMap((one) => one.findings),
    ...own.map(({ id }) => id),
  ];
  return Object.fromEntries(Object.entries(findings).filter(([id]) => read.includes(id)));
}

/** The case as the unit would see it. What the case itself gives outranks the profile. */
export function caseInUnit(
  engine: Engine,
  patient: Case,
  profile: Profile,
  modelFiles: ModelFile[] = [],
): Case {
  const question = engine.questions.find(({ id }) => id === patient.question);
  if (!question) return patient;
  const own = modelFiles.filter((file) => isOnPage(file, question, profile)).map(({ id }) => id);
  const models = patient.models ?? [...(profile.models[question.id] ?? question.models), ...own];
  return {
    ...patient,
    models,
    lead: patient.lead ?? models.find((id) => id === profile.leads[question.id]),
    findings: {
      ...settingsFor(
        question,
        profile,
        models.map((id) => engine.describe(id).file),
      ),
      ...patient.findings,
    },
    units: { ...profile.units, ...patient.units },
  };
}

/** Opens a profile whole, or throws. Its model files are added to the engine. */
export function readProfile(
  engine: Engine,
  content: string | Uint8Array,
): { profile: Profile; modelFiles: ModelFile[] } {
  const keys = [...texts, ...Object.keys(blankProfile()), "model_files"];
  const { model_files = [], ...given } = openSavedFile(content, kind, keys);
  const profile = { ...blankProfile(), ...given };
  checkShape(profile);
  checkNames(engine, profile);
  const modelFiles = ([model_files].flat() as ModelFile[]).map(
    (file) => engine.addModel(file).file,
  );
  for (const question of engine.questions) {
    const { sheets } = engine.assess(
      caseInUnit(engine, { question: question.id }, profile, modelFiles),
    );
    const problems = sheets.flatMap(({ fields }) =>
      fields.flatMap((field) => field.problems ?? []),
    );
    const refused = problems.find(({ severity }) => severity === "error");
    if (refused) throw refusal(refused.message);
    for (const [id, own] of Object.entries(profile.wording[question.id] ?? {})) {
      const needed = datesIn(question.conclusion.lay[id]);
      if (datesIn(own) !== needed)
        throw refusal(`The leaflet’s sentence “${own ?? ""}” must have ${needed || "no date"}.`);
    }
  }
  return { profile, modelFiles };
}
