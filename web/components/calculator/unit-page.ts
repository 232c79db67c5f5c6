// What a calculator's page of the site takes from the unit's profile.
import { type CatalogueFiles, filesOfQuestion } from "../../../wasm/src/catalogue.ts";
import { messageOf } from "../../../wasm/src/error.ts";
import type { Engine, Finding, ModelFile, Question } from "../../../wasm/src/index.ts";
import { load, startEngine } from "../../../wasm/src/load.ts";
import { isOnPage } from "../../../wasm/src/unit-profile.ts";
import { keptFiles } from "../unit/kept-models.ts";
import { storedProfile } from "../unit/profile.ts";
import type { FetchPart, Setup } from "./setup.ts";

export interface UnitPage {
  files: CatalogueFiles;
  question: Question;
  findings: Finding[];
  kept: ModelFile[];
  setup: Pick<Setup, "models" | "own" | "lead" | "unitName" | "episodeView">;
}

export async function unitPage(id: string, fetchPart: FetchPart): Promise<UnitPage> {
  const files = await filesOfQuestion(id);
  const [, source] = files.questions.find(([known]) => known === id) ?? [];
  if (!source) throw new Error(`“${id}” is not a question.`);
  const question = JSON.parse(source) as Question;
  const { findings } = JSON.parse(files.findings) as { findings: Finding[] };
  const profile = storedProfile();
  const kept = keptFiles().filter((file) => isOnPage(file, question, profile));
  const hasEpisodes = question.sections.some(({ kind }) => kind === "episode");
  const setup = {
    models: profile.models[id]?.filter((model) => question.models.includes(model)) ?? [],
    own: kept.map((file) => file.id),
    lead: profile.leads[id],
    unitName: profile.name,
    episodeView: hasEpisodes
      ? (await fetchPart(import("../episode/samples.ts"))).episodeView
      : undefined,
  };
  return { files, question, findings, kept, setup };
}

/**
 * The page's engine, with the kept models that open. `faults` says what is left out, and why: a
 * damaged model must not take the page's other models with it.
 */
export async function engineOf({ files, question, kept, setup }: UnitPage) {
  // A kept model may use any built-in finding or model.
  const engine: Engine = await (kept.length > 0 ? load() : startEngine(Promise.resolve(files)));
  const faults: string[] = [];
  const works = (what: string, attempt: () => unknown) => {
    try {
      return Boolean(attempt());
    } catch (error) {
      faults.push(`${what} ${messageOf(error)}`);
      return false;
    }
  };
  const own = kept
    .filter((file) =>
      works(`The kept model “${file.name}” is left out.`, () => engine.addModel(file)),
    )
    .map(({ id }) => id);
  const models = [...(setup.models.length > 0 ? setup.models : question.models), ...own];
  const patient = { question: question.id, models, lead: setup.lead };
  const leads =
    !setup.lead ||
    works(`“${setup.lead}” cannot lead, so the usual model does.`, () => engine.assess(patient));
  return { engine, faults, setup: { ...setup, own, lead: leads ? setup.lead : undefined } };
}
