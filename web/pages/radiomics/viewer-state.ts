import {
  type Case,
  ChoiceNeeded,
  type ExtractionSettings,
  GynriskError,
  openCase,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { download } from "../../components/shared/download.ts";
import { fileButton, numberField } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { Reading } from "./reading.ts";
import { Viewer } from "./viewer.ts";

/** The slice to open on: this reader's largest, or the middle one; never the other reader's. */
const firstSlice = async ({ scan, region }: Reading) =>
  (await scan.largestSlice(region))?.slice ?? Math.floor(scan.layout.geometry.size[2] / 2);

/** The one case that is open for drawing. A case that fails to open leaves the last as it was. */
export class ViewerState {
  reading?: Reading;
  reader = 0;
  #settings?: ExtractionSettings;
  #viewer?: Viewer;
  #notes: string[] = [];
  #question?: { one: Case; need: ChoiceNeeded };
  /** A mask that waits to be told which of its labels is the lesion. */
  #labelled?: File;
  readonly #page: WorkbenchPage;
  readonly #edited: (one: Case) => void;

  constructor(page: WorkbenchPage, edited: (one: Case) => void) {
    this.#page = page;
    this.#edited = edited;
  }

  /** Opens a case. Returns true if it opened, or only needs its DICOM series to be chosen. */
  async open(one: Case): Promise<boolean> {
    await this.#page.run(`Opening ${one.id}`, async (control) => {
      const opened = await openCase(await this.#page.workbench(), one, control).catch(
        (error: unknown) => {
          if (!(error instanceof ChoiceNeeded))
            throw new Error(`${one.id} did not open. ${messageOf(error)}`, { cause: error });
          this.putAway();
          this.#question = { one, need: error };
        },
      );
      if (!opened) return;
      const { scan, region } = opened;
      const notes = [...(scan.layout.notes ?? [])];
      // If a mask file is refused, note why and open the case anyway, so the region can be drawn.
      const regionOf = (reader: number) =>
        region(reader).catch((error: unknown) => {
          notes.push(`Reader ${reader + 1}'s mask was not used. ${messageOf(error)}`);
          return new Uint32Array();
        });
      const reading = new Reading(one, scan, [await regionOf(0), await regionOf(1)], (edited) => {
        if (edited) this.#edited(one);
        this.#viewer?.requestUpdate();
        this.#page.requestUpdate();
      });
      await reading.measureAs(this.reader, this.#settings);
      // Ignore a region that does not fit the scan here; measuring it reports the error.
      const slice = await firstSlice(reading).catch(() => 0);
      if (control.signal.aborted) return scan.close();
      this.putAway();
      [this.reading, this.#notes] = [reading, notes];
      this.#viewer = new Viewer(reading, slice, this.#viewer);
    });
    return this.reading?.case === one || this.#question?.one === one;
  }

  putAway(): void {
    void this.reading?.scan.close();
    this.reading = this.#labelled = this.#question = undefined;
  }

  async measureAs(reader: number, settings = this.#settings): Promise<void> {
    const [{ reading }, isOther] = [this, reader !== this.reader];
    [this.reader, this.#settings] = [reader, settings];
    this.#page.requestUpdate();
    await reading?.measureAs(reader, settings);
    if (reading && isOther) this.#viewer?.goTo(await firstSlice(reading));
  }

  #openMask(reading: Reading, file: File, label?: number) {
    return this.#page.run(`Reading ${file.name}`, async (control) => {
      const region = await reading.scan
        .openMask(file, { ...control, label })
        .catch((error: unknown) => {
          if (error instanceof GynriskError && error.code === "several_labels")
            this.#labelled = file;
          throw error;
        });
      this.#labelled = undefined;
      await reading.replace(region);
      this.#viewer?.goTo(await firstSlice(reading));
    });
  }

  #saveMask({ scan, region, reader }: Reading) {
    return this.#page.run("Saving the mask", async (control) => {
      const file = await scan.exportMask(region, control);
      download(reader ? "mask2.nii.gz" : "mask.nii.gz", file, "application/gzip");
    });
  }

  /**
   * Switches a case to a DICOM series, or without `series` asks the user to choose again. The
   * regions drawn on the old series are discarded.
   */
  async #chooseSeries(one: Case, series?: string) {
    const hasWork = one.drawn?.regions.some((region) => region?.length);
    if (hasWork && !confirm("This removes the regions that were drawn on this series. Go on?"))
      return;
    Object.assign(one, { series, drawn: undefined });
    this.#edited(one);
    if (series === undefined) this.putAway();
    await this.open(one);
    if (this.reading?.case === one)
      one.drawn ??= { geometry: this.reading.scan.layout.geometry, regions: [] };
    else one.series = undefined;
    this.#page.requestUpdate();
  }

  #questionView() {
    if (!this.#question) return nothing;
    const { one, need } = this.#question;
    return html`<div class="question" role="alert">
      <p class="message" data-level="intermediate">${one.id}: ${need.message}</p>
      ${need.choices.map(
        ({ value, preview }) =>
          html`<button @click=${() => this.#chooseSeries(one, value)}>
            Series ${value}: ${preview}
          </button>`,
      )}
    </div>`;
  }

  /** `beside` is what the page shows of the region. */
  view(beside: (reading: Reading) => unknown) {
    const { reading } = this;
    if (!reading) return this.#questionView();
    const { size, spacing } = reading.scan.layout.geometry;
    const [labelled, { series }] = [this.#labelled, reading.case];
    const isEmpty = reading.region.length === 0;
    return html`<p class="case">
        <b>${reading.case.id}</b>
        <span class="muted">
          ${size.join(" × ")} voxels of ${spacing.map((one) => +one.toFixed(2)).join(" × ")} mm
        </span>
        ${series ? html`<button class="quiet" @click=${() => this.#chooseSeries(reading.case)}>Series ${series}: change</button>` : nothing}
      </p>
      ${this.#notes.map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}
      <div class="viewer-layout">
        ${this.#viewer}
        <div>
          <div class="buttons">
            ${fileButton("Open a mask", (file) => this.#openMask(reading, file))}
            <button ?disabled=${isEmpty} @click=${() => this.#saveMask(reading)}>
              Save the mask
            </button>
            <button ?disabled=${isEmpty} @click=${() => reading.replace()}>Clear</button>
          </div>
          ${labelled ? numberField("The lesion’s label", undefined, (label) => void this.#openMask(reading, labelled, label)) : nothing}
          ${beside(reading)}
        </div>
      </div>`;
  }
}
