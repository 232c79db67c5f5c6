import { type ModelFile, modelsWithin, type Question, shareableModel } from "./model-file.ts";
import type { Findings, Units } from "./results.ts";

/** What a unit sets once, for every patient. It holds nothing about any of them. */
export interface Profile {
  name?: string;
  day_phone?: string;
  night_phone?: string;
  /** Its settings and thresholds. */
  findings: Findings;
  units: Units;
  /** By question, the built-in models that it uses, where it does not use them all. */
  models: Record<string, string[] | undefined>;
  /** By question, the model that leads, where that is not the usual one. */
  leads: Record<string, string | undefined>;
  /** By model file, the question on whose page it is, or "" for none, where that is not its own. */
  pages: Record<string, string | undefined>;
  /** By question and id, its own sentences for the leaflet. */
  wording: Record<string, Record<string, string | undefined> | undefined>;
}

export const blankProfile = (): Profile => ({
  findings: {},
  units: {},
  models: {},
  leads: {},
  pages: {},
  wording: {},
});

/** The engine refuses such a model on any question's page. */
export const isUnchecked = (file: ModelFile) =>
  modelsWithin(file).some(({ evidence }) => evidence === "unchecked");

/** Whether a model file is on a question's page: by the unit's choice, or by what it is made from. */
export function isOnPage(file: ModelFile, question: Question, { pages }: Profile): boolean {
  if (isUnchecked(file)) return false;
  if (Object.hasOwn(pages, file.id)) return pages[file.id] === question.id;
  return modelsWithin(file).some(
    (model) => model.question === question.id || question.models.includes(model.id),
  );
}

/** Puts a model file on a question's page, or on none, or back on its own. It leads no other. */
export function placeModel({ pages, leads }: Profile, id: string, page: string | undefined): void {
  pages[id] = page;
  for (const [question, lead] of Object.entries(leads)) {
    if (lead === id && question !== page) leads[question] = undefined;
  }
}

/** A saved case has a model without its patients' counts, which is still the same model. */
const computation = (file: ModelFile) => JSON.stringify(shareableModel(file));

/**
 * The file under an id and a name that no different model among `others` has, so that neither
 * replaces the other; or the one among them that is the same model.
 */
export function distinctFrom(others: ModelFile[], file: ModelFile): ModelFile {
  for (let copy = 1; ; copy++) {
    const named =
      copy === 1 ? file : { ...file, id: `${file.id}-${copy}`, name: `${file.name} (${copy})` };
    const rival = others.find(({ id }) => id === named.id);
    if (!rival) return named;
    if (computation(rival) === computation(named)) return rival;
  }
}
