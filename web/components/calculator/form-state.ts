import type { Case, Finding, Question, Sheet, Units } from "../../../wasm/src/index.ts";
import { changeProfile, storedProfile } from "../unit/profile.ts";
import { Draft, type Slot } from "./draft.ts";
import type { Setup } from "./setup.ts";

/** The message from the last action. Any edit removes it, and with it the chance to undo. */
export interface Notice {
  text: string;
  failed?: boolean;
  copied?: string;
  undo?: () => void;
}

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
  abstract update(notice?: Notice): void;

  /** Whether nobody has chosen the models, so that what only the minor ones need may be folded. */
  get hasUsualModels(): boolean {
    const { models, own, lead } = this.setup;
    return models.length + own.length === 0 && !lead;
  }

  isLocked(id: string): boolean {
    const { locked, unlocked } = this.setup;
    return locked.includes(id) || (locked.includes("all") && !unlocked.includes(id));
  }

  /** Starts a new draft from a saved case, or else from the preset and the unit's settings. */
  protected begin(saved?: Case): void {
    const { page, preset, lead } = this.setup;
    const profile = page ? storedProfile() : undefined;
    // A page knows only its own question's findings.
    const settings = Object.entries(profile?.findings ?? {}).filter(
      ([id]) => this.finding(id).of === "unit",
    );
    this.standingUnits = profile?.units ?? {};
    const start = saved ?? {
      ...preset,
      lead,
      findings: { ...Object.fromEntries(settings), ...preset.findings },
      units: profile?.units,
    };
    const byMass = page && Boolean(this.question?.sections.some(({ kind }) => kind === "mass"));
    this.draft = new Draft(start, (id) => this.finding(id), byMass);
    this.draft.edited = this.draft.reopened = Boolean(saved);
    this.opened = new Set();
  }

  set(finding: Slot, text: string, typing = false): void {
    this.draft.set(finding, text);
    this.draft.unfinished = typing ? finding.id : undefined;
    if (this.setup.page && finding.of === "unit")
      changeProfile(({ findings }) => (findings[finding.id] = text || undefined));
    this.update();
  }

  setUnit(finding: Finding, unit: string): void {
    this.draft.setUnit(finding, unit);
    this.draft.unfinished = undefined;
    this.update();
  }

  /** Makes a unit the one with which every new patient starts. */
  keepUnit(finding: Finding, unit: string): void {
    changeProfile(({ units }) => (units[finding.id] = unit));
    this.standingUnits = storedProfile().units;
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
