import * as api from "gynrisk/workbench";
import type { Case, ExtractionSettings, NamedFile } from "gynrisk/workbench";
import { html, nothing } from "lit";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";
import { segments } from "../../components/shared/segments.ts";
import { fileButton, labelled } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { ViewerState } from "./viewer-state.ts";
import { featuresView, regionView, settingsView } from "./features.ts";
import { Measurement } from "./measurement.ts";
import { filesButton } from "./pickers.ts";
import type { Reading } from "./reading.ts";
import { Signature } from "./signature.ts";
import { worklistView } from "./worklist.ts";

const readers = [0, 1].map((at) => ({ value: String(at), label: `Reader ${at + 1}` }));

/** From a folder of cases to their regions and their table of features. */
export class StudyBuilder {
  readonly #page: WorkbenchPage;
  readonly #viewerState: ViewerState;
  readonly #signature: Signature;
  readonly #measurement: Measurement;
  #cases: Case[] = [];
  /** The current position in the worklist, even if that case failed to open. */
  #at = 0;
  #presets: Record<string, ExtractionSettings> = {};
  #settings?: ExtractionSettings;
  #filter = "";
  #strangers: string[] = [];
  #regionsUnsaved = false;

  constructor(page: WorkbenchPage, use: (model: ModelFile) => Promise<void>) {
    this.#page = page;
    this.#signature = new Signature(page, use);
    this.#measurement = new Measurement(page);
    this.#viewerState = new ViewerState(page, (one) => {
      this.#regionsUnsaved ||= Boolean(one.drawn);
      this.#outdate(one);
    });
  }

  get unsaved(): boolean {
    const tookLong = this.#cases.length > 1 && !this.#isExample;
    return (
      this.#regionsUnsaved ||
      this.unsavedModel.length > 0 ||
      (tookLong && this.#measurement.unsaved)
    );
  }

  get unsavedModel(): string[] {
    return [...this.#signature.unsaved];
  }

  get #isExample(): boolean {
    return typeof this.#cases[0]?.image === "number";
  }

  /** What was dropped: a file of regions, a folder of several cases' folders, or one scan. */
  async take(files: NamedFile[]): Promise<void> {
    const [first] = files;
    if (files.length === 1 && first?.name.endsWith(".json"))
      return this.#openRegions(first.content as File);
    const folders = new Set(files.flatMap(({ name }) => name.split("/").slice(1, -1)[0] ?? []));
    if (first) await (folders.size > 1 ? this.#openStudy(files) : this.#openScan(files));
  }

  /** Discards the features and the model after a change to the regions or the settings. */
  #outdate(one?: Case): void {
    this.#measurement.outdate(one);
    this.#signature.outdate();
  }

  /**
   * Opens a case. If that fails, closes the previous scan so it is not shown under this case's id.
   */
  async #show(one: Case): Promise<void> {
    this.#at = this.#cases.indexOf(one);
    const opened = await this.#viewerState.open(one);
    if (!opened && this.#cases[this.#at] === one) this.#viewerState.putAway();
    this.#page.requestUpdate();
  }

  /** Replaces the study's cases with those that `find` gives, and returns whether it did. */
  async #begin(label: string, find: () => Promise<Case[]>): Promise<boolean> {
    if (this.unsaved && !confirm("This replaces work that you have not saved. Go on?"))
      return false;
    let cases: Case[] = [];
    await this.#page.run(label, async ({ signal }) => {
      this.#presets = await api.extractionPresets(await this.#page.workbench());
      const found = await find();
      if (!signal.aborted) cases = found;
    });
    const next = cases.find((one) => !api.isDrawn(one, this.#viewerState.reader)) ?? cases[0];
    if (!next) return false;
    // A single scan must open successfully before the previous work is discarded.
    const isAlone = cases.length === 1;
    this.#settings ??= this.#presets["li-2d"];
    if (isAlone && !(await this.#viewerState.open(next))) return false;
    if (!isAlone) this.#viewerState.putAway();
    if (this.#isExample) this.#signature.forget();
    [this.#cases, this.#at, this.#strangers, this.#regionsUnsaved] = [cases, 0, [], false];
    this.#outdate();
    this.#page.requestUpdate();
    if (!isAlone) await this.#show(next);
    await this.#page.updateComplete;
    this.#page.querySelector("#draw")?.scrollIntoView();
    return true;
  }

  #openStudy(files: api.Files) {
    return this.#begin("Reading the folder", () => api.casesIn(files));
  }

  #openScan(files: api.Files) {
    return this.#begin("Reading the files", async () => [await api.caseOf("Scan", files)]);
  }

  async #example() {
    let csv = "";
    const began = await this.#begin("Making phantoms", async () => {
      const made = await api.phantomStudy(await this.#page.workbench());
      csv = made.csv;
      return made.cases;
    });
    if (began) await this.#signature.openExample(csv);
  }

  async #openRegions(file: File) {
    if (
      this.#regionsUnsaved &&
      !confirm("Its regions replace any of yours for the same cases. Go on?")
    )
      return;
    let again: Case | undefined;
    await this.#page.run(`Reading ${file.name}`, async () => {
      if (this.#cases.length === 0)
        throw new Error("Open the scans first, and then their regions.");
      const read = api.withRegions(this.#cases, new Uint8Array(await file.arrayBuffer()));
      [this.#cases, this.#strangers] = [read.cases, read.unknown];
      this.#viewerState.putAway();
      again = read.cases[this.#at];
    });
    if (!again) return;
    this.#outdate();
    await this.#show(again);
  }

  #saveRegions(): void {
    download("regions.json", api.writeRegions(this.#cases), "application/json");
    this.#regionsUnsaved = false;
    this.#page.requestUpdate();
  }

  #openView() {
    const isEmpty = this.#cases.length === 0;
    return html`<section class="panel ${isEmpty ? "drop" : ""}">
      <h2>1. Open the scans</h2>
      ${
        isEmpty
          ? html`<p>
              Drop one CT here, as DICOM, zip, NIfTI or NRRD, or a study’s folder with
              <a href="docs/radiomics.html#a-study">a folder for each case</a>. All is read on this
              device, and nothing is sent or stored.
            </p>`
          : nothing
      }
      <div class="buttons">
        ${filesButton("Open a study", "folder", (files) => this.#openStudy(files), isEmpty)}
        ${filesButton("Open a DICOM folder", "folder", (files) => this.#openScan(files))}
        ${filesButton("Open image files", "files", (files) => this.#openScan(files))}
        <button @click=${() => this.#example()}>Try a synthetic example</button>
      </div>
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
    ${reading.measured.extraction ? labelled("Find a feature", html`<input type="text" autocomplete="off" .value=${this.#filter} @input=${search} />`) : nothing}
    ${featuresView(reading, this.#filter)}`;
  }

  #drawView(settings: ExtractionSettings) {
    const viewerState = this.#viewerState;
    const change = (changed: ExtractionSettings) => {
      this.#settings = changed;
      this.#outdate();
      void viewerState.measureAs(viewerState.reader, changed);
    };
    return html`<section class="panel" id="draw">
      <h2>2. Draw</h2>
      ${this.#isExample ? html`<p class="message">These scans are generated phantoms, and their patients are invented. The results say nothing about any tumour.</p>` : nothing}
      ${this.#cases.length > 1 ? worklistView(this.#cases, this.#at, viewerState.reader, (one) => this.#show(one)) : nothing}
      <div class="buttons">
        <div role="radiogroup" aria-label="Reader">
          ${segments("reader", readers, String(viewerState.reader), (reader) => void viewerState.measureAs(Number(reader)))}
        </div>
        <button
          ?disabled=${!this.#cases.some(({ drawn }) => drawn)}
          @click=${() => this.#saveRegions()}
        >
          Save the regions
        </button>
        ${fileButton("Open regions", (file) => this.#openRegions(file))}
      </div>
      ${this.#strangers.length > 0 ? html`<p class="message" data-level="intermediate">The file also has regions for cases that are not here: ${this.#strangers.join(", ")}.</p>` : nothing}
      ${viewerState.view((reading) => this.#besideView(reading))}
      ${settingsView(this.#presets, settings, change)}
    </section>`;
  }

  view() {
    const settings = this.#cases.length > 0 ? this.#settings : undefined;
    if (!settings) return this.#openView();
    const name = this.#isExample ? "phantom-features.csv" : "features.csv";
    return html`${this.#openView()} ${this.#drawView(settings)}
    ${this.#measurement.view(this.#cases, settings, name)}
    ${this.#cases.length > 1 ? this.#signature.view(this.#measurement.table, this.#isExample) : nothing}`;
  }
}
