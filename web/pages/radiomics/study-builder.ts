import * as api from "gynrisk/workbench";
import type { Case, Found, NamedFile } from "gynrisk/workbench";
import { html, nothing } from "lit";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { segments } from "../../components/shared/segments.ts";
import { labelled } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { featuresView, regionView } from "./features.ts";
import { Measurement } from "./measurement.ts";
import { filesButton, scanButtons, zipHint } from "./pickers.ts";
import type { Reading } from "./reading.ts";
import { SavedRegions } from "./saved-regions.ts";
import { Settings } from "./settings.ts";
import { Signature } from "./signature.ts";
import { nameOf, ViewerState } from "./viewer-state.ts";
import { worklistView } from "./worklist.ts";

const readers = [0, 1].map((at) => ({ value: String(at), label: `Reader ${at + 1}` }));

/** From a folder of cases to their regions and their table of features. */
export class StudyBuilder {
  readonly #page: WorkbenchPage;
  readonly #viewerState: ViewerState;
  readonly #signature: Signature;
  readonly #measurement: Measurement;
  readonly #regions: SavedRegions;
  readonly #settings: Settings;
  #cases: Case[] = [];
  /** What there is to say about how the files were divided into cases. */
  #notes: string[] = [];
  /** The current position in the worklist, even if that case failed to open. */
  #at = 0;
  #openings = 0;
  /** The last case, if it failed to open or was cancelled. */
  #unopened?: Case;
  #filter = "";

  constructor(page: WorkbenchPage, use: (model: ModelFile) => Promise<void>) {
    const viewerState = new ViewerState(page, (one) => this.#measurement.forget(one));
    const finish = () => viewerState.finish();
    this.#page = page;
    this.#viewerState = viewerState;
    this.#signature = new Signature(page, use);
    this.#measurement = new Measurement(page, finish);
    this.#regions = new SavedRegions(page, {
      cases: () => this.#cases,
      finish,
      adopt: (cases) => this.#adopt(cases),
    });
    this.#settings = new Settings(
      page,
      (settings) => void viewerState.measureAs(viewerState.reader, settings),
    );
  }

  get unsaved(): boolean {
    const tookLong = this.#cases.length > 1 && !this.#isExample;
    return (
      this.#regions.unsaved || this.#signature.unsaved || (tookLong && this.#measurement.unsaved)
    );
  }

  get #isExample(): boolean {
    return typeof this.#cases[0]?.image === "number";
  }

  /** What was dropped: a file of regions, a mask, one scan or several. */
  async take(files: NamedFile[]): Promise<void> {
    const [first] = files;
    if (files.length === 1 && first?.name.endsWith(".json"))
      await this.#regions.open(first.content as File);
    else if (first) await this.#open(files);
  }

  /**
   * Opens a case. If that fails, closes the previous scan so it is not shown under this case's id.
   */
  async #show(one: Case): Promise<void> {
    this.#at = this.#cases.indexOf(one);
    this.#unopened = undefined;
    const opening = ++this.#openings;
    const opened = await this.#viewerState.open(one);
    if (!opened && opening === this.#openings && this.#cases[this.#at] === one) {
      this.#viewerState.putAway();
      this.#unopened = one;
    }
    this.#page.requestUpdate();
  }

  /** Takes the cases as a file of regions changed them. A lone scan must first open with them. */
  async #adopt(cases: Case[]): Promise<boolean> {
    const [before, current] = [this.#cases[this.#at], cases[this.#at]];
    const reopens = current && current !== before;
    if (reopens && current.name !== undefined && !(await this.#viewerState.open(current)))
      return false;
    this.#cases = cases;
    if (reopens && current.name === undefined) {
      this.#viewerState.putAway();
      await this.#show(current);
    }
    return true;
  }

  /** Replaces the study's cases with those that `find` gives, and returns whether it did. */
  async #begin(label: string, find: (control: api.Control) => Promise<Found>): Promise<boolean> {
    let found: Found | undefined;
    await this.#viewerState.finish();
    await this.#page.run(label, async (control) => {
      await this.#settings.load(await this.#page.workbench());
      found = await find(control);
      if (control.signal.aborted) found = undefined;
    });
    const { cases = [], masks = [], notes = [] } = found ?? {};
    if (masks.length > 0) await this.#viewerState.openMask(masks);
    const next = cases.find((one) => !api.isDrawn(one, this.#viewerState.reader)) ?? cases[0];
    if (!next || (this.unsaved && !confirm("This replaces work that you have not saved. Go on?")))
      return false;
    // A single scan must open successfully before the previous work is discarded.
    const isAlone = cases.length === 1;
    if (isAlone && !(await this.#viewerState.open(next))) return false;
    if (!isAlone) this.#viewerState.putAway();
    this.#signature.forget(this.#isExample);
    [this.#cases, this.#at, this.#notes] = [cases, 0, notes];
    this.#regions.forget();
    this.#measurement.forget();
    if (!isAlone) await this.#show(next);
    await this.#page.updateComplete;
    this.#page.querySelector("#draw")?.scrollIntoView();
    return true;
  }

  #open(files: api.Files, study = false) {
    return this.#begin("Reading the files", async (control) =>
      api.findCases(await this.#page.workbench(), files, { ...control, study }),
    );
  }

  async #example() {
    let csv = "";
    const began = await this.#begin("Making phantoms", async () => {
      const made = await api.phantomStudy(await this.#page.workbench());
      csv = made.csv;
      return { cases: made.cases, masks: [], notes: [] };
    });
    if (began) await this.#signature.openExample(csv);
  }

  #openView() {
    const isEmpty = this.#cases.length === 0;
    const names =
      this.#cases.slice(0, 5).map(nameOf).join(", ") + (this.#cases.length > 5 ? "…" : ".");
    const found = this.#cases.length === 1 ? "one scan" : `${this.#cases.length} cases`;
    return html`<section class="panel ${isEmpty ? "drop" : ""}">
      <h2>1. Open the scans</h2>
      ${
        isEmpty
          ? html`<p>
              Drop one CT here, as DICOM, zip, NIfTI or NRRD, or a study’s folder or zip with
              <a href="docs/radiomics.html#a-study">a folder for each case</a>. All is read on this
              device, and nothing is sent or stored.
            </p>`
          : html`<p class="found" role="status">Found ${found}: ${names}</p>`
      }
      <div class="buttons">
        ${filesButton("Open a study", "folder", (files) => this.#open(files, true), isEmpty)}
        ${filesButton("Open a zipped study", "files", (files) => this.#open(files, true))}
        ${scanButtons((files) => this.#open(files))}
        <button @click=${() => this.#example()}>Try a synthetic example</button>
      </div>
      ${isEmpty ? zipHint : nothing}
    </section>`;
  }

  #besideView(reading: Reading) {
    const { dice } = reading.measured;
    const search = ({ target }: Event) => {
      this.#filter = (target as HTMLInputElement).value;
      this.#page.requestUpdate();
    };
    return html`${regionView(reading)}
    ${
      dice === undefined
        ? nothing
        : html`<details>
            <summary>The readers’ overlap</summary>
            <p>Dice ${dice.toFixed(3)}</p>
          </details>`
    }
    ${this.#settings.refusal ? html`<p class="message">A feature setting is refused. These values are of the settings before it.</p>` : nothing}
    ${reading.measured.extraction ? labelled("Find a feature", html`<input type="text" autocomplete="off" .value=${this.#filter} @input=${search} />`) : nothing}
    ${featuresView(reading, this.#filter)}`;
  }

  #drawView() {
    const viewerState = this.#viewerState;
    const unopened = this.#unopened === this.#cases[this.#at] ? this.#unopened : undefined;
    return html`<section class="panel" id="draw">
      <h2>2. Draw</h2>
      ${this.#isExample ? html`<p class="message">These scans are generated phantoms, and their patients are invented. The results say nothing about any tumour.</p>` : nothing}
      ${this.#notes.map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}
      ${this.#cases.length > 1 ? worklistView(this.#cases, this.#at, viewerState.reader, (one) => this.#show(one)) : nothing}
      <div class="buttons">
        <div role="radiogroup" aria-label="Reader">
          ${segments("reader", readers, String(viewerState.reader), (reader) => void viewerState.measureAs(Number(reader)))}
        </div>
        ${this.#regions.buttonsView()}
        ${unopened ? html`<button @click=${() => this.#show(unopened)}>Open ${nameOf(unopened)}</button>` : nothing}
      </div>
      ${this.#regions.view()} ${viewerState.view((reading) => this.#besideView(reading))}
      ${this.#settings.view(viewerState.reading?.measured.problem)}
    </section>`;
  }

  view() {
    if (this.#cases.length === 0) return this.#openView();
    const settings = this.#settings.refusal ? undefined : this.#settings.accepted;
    const name = this.#isExample ? "phantom-features.csv" : "features.csv";
    return html`${this.#openView()} ${this.#drawView()}
    ${this.#measurement.view(this.#cases, settings, name)}
    ${this.#cases.length > 1 ? this.#signature.view(this.#measurement.table(this.#cases, settings), this.#isExample) : nothing}`;
  }
}
