import * as api from "gynrisk/workbench";
import type { Case, Conflict, Region } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { download } from "../../components/shared/download.ts";
import { fileButton } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { isAsThen, type Snapshot, snapshotOf } from "./snapshot.ts";
import { nameOf } from "./viewer-state.ts";

/** What the file of regions needs of its study. */
export interface Study {
  cases: () => Case[];
  /** Settles once the cases hold all that has been drawn. */
  finish: () => Promise<void>;
  /** Puts changed cases in place, and returns whether it did. */
  adopt: (cases: Case[]) => Promise<boolean>;
}

function sizeOf(regions: (Region | undefined)[]): string {
  const numbers = regions.flatMap((region) => [...(region ?? [])]);
  const voxels = numbers.reduce((sum, value, at) => (at % 3 === 2 ? sum + value : sum), 0);
  const { size } = new Set(numbers.filter((_, at) => at % 3 === 0));
  return voxels === 0
    ? "nothing"
    : `${voxels.toLocaleString("en-GB")} voxels on ${size} ${size === 1 ? "slice" : "slices"}`;
}

/** Saving a study's regions, and opening a file of them without losing any that are here. */
export class SavedRegions {
  readonly #page: WorkbenchPage;
  readonly #study: Study;
  /** By id, the regions that some file holds. */
  #inFiles = new Map<string, Snapshot>();
  /** The cases that a file has and the study lacks. Their regions are saved again with the rest. */
  #absent: Case[] = [];
  /** What the last search for their scans found. */
  #searched?: string;
  #opened?: {
    name: string;
    content: Uint8Array;
    changed: number;
    notes: string[];
    conflicts: (Conflict & { theirs: string })[];
  };

  constructor(page: WorkbenchPage, study: Study) {
    this.#page = page;
    this.#study = study;
  }

  get unsaved(): boolean {
    return this.#study
      .cases()
      .some((one) => snapshotOf(one).some(Boolean) && !isAsThen(one, this.#inFiles.get(one.id)));
  }

  forget(): void {
    this.#inFiles.clear();
    this.#absent = [];
    this.#opened = this.#searched = undefined;
  }

  /** The study's cases, and then the absent ones. */
  get #all(): Case[] {
    return [...this.#study.cases(), ...this.#absent];
  }

  /** Adopts what a file gives. A case that had nothing unsaved has nothing unsaved after it. */
  async #take(all: Case[]): Promise<boolean> {
    const cases = all.slice(0, this.#study.cases().length);
    const wereSaved = this.#study.cases().map((one) => isAsThen(one, this.#inFiles.get(one.id)));
    if (!(await this.#study.adopt(cases))) return false;
    this.#absent = all.slice(cases.length);
    for (const [at, one] of cases.entries())
      if (wereSaved[at]) this.#inFiles.set(one.id, snapshotOf(one));
    return true;
  }

  async open(file: File): Promise<void> {
    await this.#study.finish();
    const before = this.#all;
    const isAlone = before[0]?.name !== undefined;
    let read: (ReturnType<typeof api.withRegions> & { content: Uint8Array }) | undefined;
    await this.#page.run(`Reading ${file.name}`, async () => {
      if (before.length === 0) throw new Error("Open the scans first, and then their regions.");
      const content = new Uint8Array(await file.arrayBuffer());
      read = { ...api.withRegions(before, content), content };
      if (isAlone && read.conflicts.some(({ reader }) => reader === undefined)) {
        read = undefined;
        throw new Error(`The regions in “${file.name}” were drawn on another scan.`);
      }
    });
    if (!read) return;
    const { content, cases, unknown, notes } = read;
    const absent = isAlone ? [] : read.absent.filter((one) => snapshotOf(one).some(Boolean));
    if (!(await this.#take([...cases, ...absent]))) return;
    if (isAlone && unknown.length > 0)
      notes.push(`The file also has regions for cases that are not here: ${unknown.join(", ")}.`);
    const replaced =
      read.conflicts.length > 0 ? api.withRegions(before, content, () => true).cases : [];
    const conflicts = read.conflicts.map((conflict) => ({
      ...conflict,
      theirs: this.#sizeIn(replaced, conflict),
    }));
    const changed = this.#study.cases().filter((one, at) => one !== before[at]).length;
    this.#searched = undefined;
    this.#opened = { name: file.name, content, changed, notes, conflicts };
    this.#page.requestUpdate();
  }

  #sizeIn(cases: Case[], { id, reader }: Conflict): string {
    const regions = cases.find((one) => one.id === id)?.drawn?.regions ?? [];
    return sizeOf(reader === undefined ? regions : [regions[reader]]);
  }

  async #settle(settled: Conflict[], takesTheirs: boolean): Promise<void> {
    const opened = this.#opened;
    if (!opened) return;
    const isSettled = ({ id, reader }: Conflict) =>
      settled.some((one) => one.id === id && one.reader === reader);
    if (takesTheirs) {
      await this.#study.finish();
      const withTheirs = (one: Case) =>
        settled.some(({ id }) => id === one.id)
          ? api.withRegions([one], opened.content, isSettled).cases
          : one;
      if (!(await this.#take(this.#all.flatMap(withTheirs)))) return;
    }
    opened.conflicts = opened.conflicts.filter((one) => !isSettled(one));
    this.#page.requestUpdate();
  }

  /** Gives absent cases' regions to the cases that have their scans under other names. */
  async #findRenamed(): Promise<void> {
    let found: Awaited<ReturnType<typeof api.findRenamed>> | undefined;
    await this.#page.run("Looking for the scans", async (control) => {
      const workbench = await this.#page.workbench();
      found = await api.findRenamed(workbench, this.#study.cases(), this.#absent, control);
    });
    await this.#study.finish();
    if (!found) return;
    const [cases, absent] = [[...this.#study.cases()], new Set(this.#absent)];
    const moved = found.flatMap(({ from, to }) => {
      const at = cases.findIndex(({ id }) => id === to);
      const [one, was] = [cases[at], this.#absent.find(({ id }) => id === from)];
      // A case may have been drawn during the search.
      if (!one || !was || snapshotOf(one).some(Boolean)) return [];
      cases[at] = { ...one, series: was.series, spacing: was.spacing, drawn: was.drawn };
      absent.delete(was);
      return `${from} is now ${to}`;
    });
    await this.#take([...cases, ...absent]);
    this.#searched = `${moved.join(", ") || "No case that is still to be drawn has their scans"}.`;
    this.#dropConflictsOfGone();
  }

  #discardAbsent(): void {
    if (!confirm("The next file of regions will not have these cases. Go on?")) return;
    [this.#absent, this.#searched] = [[], undefined];
    this.#dropConflictsOfGone();
  }

  #dropConflictsOfGone(): void {
    const ids = new Set(this.#all.map(({ id }) => id));
    if (this.#opened)
      this.#opened.conflicts = this.#opened.conflicts.filter(({ id }) => ids.has(id));
    this.#page.requestUpdate();
  }

  async #save(): Promise<void> {
    await this.#study.finish();
    const cases = this.#all;
    download("regions.json", api.writeRegions(cases), "application/json");
    this.#inFiles = new Map(cases.map((one) => [one.id, snapshotOf(one)]));
    this.#page.requestUpdate();
  }

  buttonsView() {
    const hasAny = this.#all.some(
      (one) => snapshotOf(one).some(Boolean) || (one.series ?? one.spacing),
    );
    return html`<button ?disabled=${!hasAny} @click=${() => this.#save()}>Save the regions</button>
      ${fileButton("Open regions", (file) => this.open(file))}`;
  }

  #conflictView(conflict: Conflict & { theirs: string }) {
    const cases = this.#all;
    const one = cases.find(({ id }) => id === conflict.id);
    const what =
      conflict.reader === undefined ? "on another series or scan" : `reader ${conflict.reader + 1}`;
    return html`<li>
      <span
        ><b>${one ? nameOf(one) : conflict.id}</b>, ${what}. Here: ${this.#sizeIn(cases, conflict)}.
        In the file: ${conflict.theirs}.</span
      >
      <button @click=${() => this.#settle([conflict], false)}>Keep this one</button>
      <button @click=${() => this.#settle([conflict], true)}>Use the file’s</button>
    </li>`;
  }

  #absentView() {
    const searched = this.#searched
      ? html`<p class="note found" role="status">${this.#searched}</p>`
      : nothing;
    if (this.#absent.length === 0) return searched;
    return html`${searched}
      <p class="message found" data-level="intermediate">
        These cases have regions but no folder here: ${this.#absent.map(nameOf).join(", ")}. Their
        regions are kept when you save.
      </p>
      <div class="buttons">
        <button @click=${() => this.#findRenamed()}>Look for them under other names</button>
        <button @click=${() => this.#discardAbsent()}>Discard their regions</button>
      </div>`;
  }

  /** What the last file brought. */
  view() {
    if (!this.#opened) return nothing;
    const { name, changed, notes, conflicts } = this.#opened;
    return html`<p class="note" role="status">
        “${name}”
        ${changed === 0 ? "added no region" : `added regions to ${changed} ${changed === 1 ? "case" : "cases"}`}.
      </p>
      ${notes.map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}
      ${this.#absentView()}
      ${
        conflicts.length > 0
          ? html`<div class="conflicts">
              <p class="message" data-level="intermediate" role="alert">
                The file differs from what is drawn here. Nothing is replaced until you choose.
              </p>
              <ul>
                ${conflicts.map((conflict) => this.#conflictView(conflict))}
              </ul>
              ${
                conflicts.length > 1
                  ? html`<div class="buttons">
                      <button @click=${() => this.#settle(conflicts, false)}>
                        Keep all that are here
                      </button>
                      <button @click=${() => this.#settle(conflicts, true)}>
                        Use all of the file’s
                      </button>
                    </div>`
                  : nothing
              }
            </div>`
          : nothing
      }`;
  }
}
