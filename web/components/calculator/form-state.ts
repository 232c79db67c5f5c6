import type { Case, Finding, Question, Sheet, Units } from "../../../wasm/src/index.ts";
import { Draft } from "./draft.ts";
import { readSettings, saveSetting } from "./settings.ts";
import type { Setup } from "./setup.ts";

/** What a form needs in order to be drawn and edited. */
export abstract class FormState {
  readonly setup: Setup;
  abstract readonly question: Question | undefined;
  draft!: Draft;
  /** The units with which every new patient starts, where they are not the usual ones. */
  standingUnits: Units = {};
  /** What the user has opened: a model's row, a folded group, a finding's alternative. */
  opened = new Set<string>();

  constructor(setup: Setup) {
    this.setup = setup;
  }

  abstract finding(id: string): Finding;
  /** The sheet of the mass in the form. */
  abstract get sheet(): Sheet;
  abstract get sheets(): Sheet[];
  /** A teaching case that names one model, and so shows only the safeguards that fire. */
  abstract get isOneModelLesson(): boolean;
  /** Called after every change. */
  abstract update(): void;

  isLocked(id: string): boolean {
    const { locked, sliders } = this.setup;
    return locked.includes(id) || (locked.includes("all") && !sliders.includes(id));
  }

  /** Starts a new draft from a saved case, or else from the preset and the clinic's settings. */
  protected begin(saved?: Case): void {
    const { page, preset } = this.setup;
    const settings = page ? readSettings() : undefined;
    this.standingUnits = settings?.units ?? {};
    const start = saved ?? {
      ...preset,
      findings: { ...settings?.findings, ...preset.findings },
      units: settings?.units,
    };
    const byMass = page && Boolean(this.question?.sections.some(({ kind }) => kind === "mass"));
    this.draft = new Draft(start, (id) => this.finding(id), byMass);
    this.draft.edited = Boolean(saved);
    this.opened.clear();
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
}
