import type {
  Assessment,
  Case,
  Conclusion,
  Engine,
  Finding,
  Question,
  Result,
  Sheet,
  Units,
} from "../../wasm/src/index.ts";
import { networkOf } from "../../wasm/src/model-file.ts";
import { caseFor, Glossary } from "../../wasm/src/report.ts";
import { Draft } from "./draft.ts";
import { readSettings, saveSetting } from "./settings.ts";

export interface Setup {
  question?: string;
  models: string[];
  /** The models that have been added to the engine. */
  own: string[];
  preset: Case;
  /** Finding ids, or `all`. */
  locked: string[];
  sliders: string[];
  /** A page of the site: it keeps the unit's settings, and takes two masses. */
  page: boolean;
}

function modelsOnOffer(engine: Engine, { question, models, own }: Setup): string[] {
  if (models.length > 0) return [...new Set([...models, ...own])];
  const usual = engine.questions.find(({ id }) => id === question)?.models ?? [];
  // A network of the user's own takes the place of the teaching network.
  const isNetwork = (id: string) => Boolean(networkOf(engine.describe(id).file));
  const replaces = own.some((id) => !usual.includes(id) && isNetwork(id));
  return [...new Set([...usual.filter((id) => !(replaces && isNetwork(id))), ...own])];
}

/** One element's state. Every change ends in a fresh assessment, so no result can be stale. */
export class Session {
  readonly engine: Engine;
  readonly setup: Setup;
  readonly question: Question | undefined;
  readonly offered: string[];
  readonly glossary: Glossary;
  readonly #changed: () => void;

  draft!: Draft;
  assessment!: Assessment;
  /** The units with which every new patient starts, where they are not the usual ones. */
  standingUnits: Units = {};
  /** The one model to which the form is trimmed. */
  only: string | undefined;
  /** What the user has opened: a model's row, a folded group, a finding's alternative. */
  readonly opened = new Set<string>();
  /** By model, the view of its result that is showing. */
  readonly views = new Map<string, string>();
  /** What the last action has to say. Any edit removes it. */
  notice: { text: string; failed?: boolean } | undefined;
  /** In teaching mode, the student's estimate, and whether she has committed to it. */
  estimate: { value?: string; committed?: boolean } = {};

  constructor(engine: Engine, setup: Setup, changed: () => void) {
    this.engine = engine;
    this.setup = setup;
    this.#changed = changed;
    this.offered = modelsOnOffer(engine, setup);
    this.question = engine.questions.find(({ id, models }) =>
      setup.question ? id === setup.question : models.includes(this.offered[0] ?? ""),
    );
    // Let the engine refuse a question that it does not have.
    if (setup.question && !this.question) engine.assess({ question: setup.question });
    this.glossary = new Glossary(engine, this.offered);
    this.restart();
  }

  get models(): string[] {
    return this.only ? [this.only] : this.offered;
  }

  /** All that was entered, whichever model the form is trimmed to. */
  get whole(): Case {
    return this.draft.toCase(this.question, this.offered);
  }

  get patient(): Case {
    return this.only ? caseFor(this.engine, this.whole, [this.only]) : this.whole;
  }

  /** The sheet of the mass in the form. */
  get sheet(): Sheet {
    return this.sheetAt(this.draft.mass);
  }

  sheetAt(mass: number): Sheet {
    return this.assessment.sheets[mass] ?? { fields: [], results: [] };
  }

  /** The result that leads the page; an illustrative one only where there is no other. */
  get lead(): Result | undefined {
    const { results, lead } = this.sheetAt(this.assessment.worst);
    return results.find(({ model }) => model === lead) ?? results[0];
  }

  /** A teaching case that names one model, and so shows only the safeguards that fire. */
  get isOneModelLesson(): boolean {
    return !this.setup.page && this.offered.length === 1;
  }

  /** The conclusion, where it is to be shown. */
  get conclusion(): Conclusion | undefined {
    const { conclusion } = this.assessment;
    return this.isOneModelLesson && !conclusion?.alarmed ? undefined : conclusion;
  }

  isLocked(id: string): boolean {
    const { locked, sliders } = this.setup;
    return locked.includes(id) || (locked.includes("all") && !sliders.includes(id));
  }

  /** Starts again from the preset and the unit's settings, or from a saved case. */
  restart(saved?: Case): void {
    const { page, preset } = this.setup;
    const settings = page ? readSettings() : undefined;
    this.standingUnits = settings?.units ?? {};
    const start = saved ?? {
      ...preset,
      findings: { ...settings?.findings, ...preset.findings },
      units: settings?.units,
    };
    const byMass = page && Boolean(this.question?.sections.some(({ kind }) => kind === "mass"));
    this.draft = new Draft(start, this.glossary.finding, byMass);
    this.draft.edited = Boolean(saved);
    this.only =
      saved?.models?.length === 1 && this.offered.length > 1 ? saved.models[0] : undefined;
    this.estimate = {};
    this.opened.clear();
    this.update();
    // The form opens on the mass whose result leads.
    this.draft.mass = this.assessment.worst;
  }

  set(finding: Finding, text: string, typing = false): void {
    this.draft.set(finding, text);
    this.draft.unfinished = typing ? finding.id : undefined;
    if (this.setup.page && finding.of === "unit") saveSetting("findings", finding.id, text);
    this.update();
  }

  setUnit(finding: Finding, unit: string): void {
    this.draft.setUnit(finding, unit);
    this.draft.unfinished = undefined;
    this.update();
  }

  /** Makes a unit the one with which every new patient starts. */
  keepUnit(finding: Finding, unit: string): void {
    saveSetting("units", finding.id, unit);
    this.standingUnits = readSettings().units;
    this.update();
  }

  finish(id = this.draft.unfinished): void {
    if (!id || id !== this.draft.unfinished) return;
    this.draft.unfinished = undefined;
    this.update();
  }

  toggle(key: string): void {
    if (!this.opened.delete(key)) this.opened.add(key);
    this.update();
  }

  update(notice?: Session["notice"]): void {
    this.notice = notice;
    const whatIf = [...this.views].flatMap(([model, view]) => (view === "What if" ? model : []));
    this.assessment = this.engine.assess(this.patient, {
      unfinished: this.draft.unfinished,
      explain: [...this.opened, ...whatIf],
      since: this.assessment,
    });
    this.#changed();
  }
}
