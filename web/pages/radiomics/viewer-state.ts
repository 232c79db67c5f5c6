import {
  type Case,
  ChoiceNeeded,
  type ExtractionSettings,
  type Files,
  GynriskError,
  type MaskOptions,
  openCase,
  type OpenCase,
  type Region,
  type Triple,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { labelled, numberOf } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { Masks } from "./masks.ts";
import { Reading } from "./reading.ts";
import { Viewer } from "./viewer.ts";

/** The slice to open on: this reader's largest, or the middle one; never the other reader's. */
const firstSlice = async ({ scan, region }: Reading) =>
  (await scan.largestSlice(region))?.slice ?? Math.floor(scan.layout.geometry.size[2] / 2);

export const nameOf = ({ name, id }: Case) => name ?? id;

const isOnOtherScan = (error: unknown) =>
  error instanceof GynriskError && ["different_scan", "different_grids"].includes(error.code);

/** The one case that is open for drawing. A case that fails to open leaves the last as it was. */
export class ViewerState {
  reading?: Reading;
  reader = 0;
  #settings?: ExtractionSettings;
  #viewer?: Viewer;
  #masks?: Masks;
  /** A case that waits for its series or its spacing, or whose regions are another scan's. */
  #question?: { one: Case; need: unknown; change?: Partial<Case> };
  readonly #page: WorkbenchPage;
  readonly #rescanned: (one: Case) => void;

  /** `rescanned` hears of a case whose scan has been chosen anew. */
  constructor(page: WorkbenchPage, rescanned: (one: Case) => void = () => undefined) {
    this.#page = page;
    this.#rescanned = rescanned;
  }

  get window() {
    return this.#viewer?.window;
  }

  /** Settles once the case has all that has been drawn, an unfinished polygon too. */
  async finish(): Promise<void> {
    if (this.reading) await this.#viewer?.finish();
  }

  /**
   * Opens a case, and returns whether it opened or only has a question. `change` is tried, and the
   * case takes it only if it then opens.
   */
  async open(one: Case, change?: Partial<Case>): Promise<boolean> {
    await this.finish();
    const last = [this.reading, this.#question];
    await this.#page.run(`Opening ${nameOf(one)}`, async (control) => {
      const opened = await openCase(
        await this.#page.workbench(),
        { ...one, ...change },
        control,
      ).catch((need: unknown) => {
        const asks =
          need instanceof ChoiceNeeded || (isOnOtherScan(need) && one.name === undefined);
        if (!asks && isOnOtherScan(need)) throw need;
        if (!asks)
          throw new Error(`${nameOf(one)} did not open. ${messageOf(need)}`, { cause: need });
        if (this.reading?.case !== one) this.putAway();
        this.#question = { one, need, change };
      });
      if (!opened) return;
      const [{ scan }, masks] = [opened, new Masks(this.#page)];
      const regions = [await masks.first(opened, 0), await masks.first(opened, 1)];
      const isCancelled = () => control.signal.aborted;
      if (isCancelled()) return scan.close();
      Object.assign(one, change);
      this.#record(one, opened, regions);
      if (change) this.#rescanned(one);
      const reading = new Reading(one, scan, regions, () => {
        this.#viewer?.requestUpdate();
        this.#page.requestUpdate();
      });
      await reading.measureAs(this.reader, this.#settings);
      // Ignore a region that does not fit the scan here; measuring it reports the error.
      const slice = await firstSlice(reading).catch(() => 0);
      if (isCancelled()) return scan.close();
      this.putAway();
      [this.reading, this.#masks] = [reading, masks];
      this.#viewer = new Viewer(reading, slice, this.#viewer);
    });
    return [
      this.reading?.case === one && this.reading,
      this.#question?.one === one && this.#question,
    ].some((now, at) => now && now !== last[at]);
  }

  /** Notes in a case which scan it is, and whose masks turned out to hold a region. */
  #record(one: Case, { scan }: OpenCase, regions: Region[]): void {
    const { geometry, fingerprint, series, in_doubt } = scan.layout;
    one.series = series;
    one.hasMask = regions.map((region, reader) =>
      one.drawn?.regions[reader] ? one.hasMask?.[reader] : region.length > 0,
    );
    if (one.name !== undefined) one.id = `scan-${fingerprint.slice(0, 8)}`;
    if (!in_doubt && (one.drawn ?? series ?? one.spacing ?? one.name) !== undefined)
      one.drawn = { geometry, fingerprint, regions: one.drawn?.regions ?? [] };
  }

  putAway(): void {
    void this.reading?.scan.close();
    this.reading = this.#question = undefined;
  }

  async measureAs(reader: number, settings = this.#settings): Promise<void> {
    const [{ reading }, isOther] = [this, reader !== this.reader];
    [this.reader, this.#settings] = [reader, settings];
    this.#page.requestUpdate();
    await this.finish();
    await reading?.measureAs(reader, settings);
    if (reading && isOther) this.#viewer?.goTo(await firstSlice(reading));
  }

  /** Makes a mask or contours the current reader's region. */
  async openMask(files: Files, answers?: MaskOptions): Promise<void> {
    const { reading } = this;
    if (!reading) {
      return this.#page.run("Reading the mask", () => {
        throw new Error("This is a mask or contours, with no image. Open its scan first.");
      });
    }
    await this.finish();
    if (await this.#masks?.open(reading, files, answers))
      this.#viewer?.goTo(await firstSlice(reading));
  }

  /** Regions stay only if they never said which of the series they were drawn on. */
  async #chooseSeries(one: Case, series: string) {
    const isOpen = this.reading?.case === one;
    const hasWork = one.drawn?.regions.some((region) => region?.length);
    if (isOpen && series === one.series) this.#question = undefined;
    else if (hasWork && !one.drawn?.fingerprint) await this.open(one, { series });
    else if (!hasWork || confirm("This removes the regions that were drawn on this series. Go on?"))
      await this.open(one, { series, drawn: undefined });
    this.#page.requestUpdate();
  }

  #spacingView(one: Case) {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      const typed = [...new FormData(event.target as HTMLFormElement).values()];
      void this.open(one, {
        ...this.#question?.change,
        spacing: typed.map((text) => numberOf(text as string)) as Triple,
      });
    };
    const field = (label: string) =>
      labelled(
        label,
        html`<input
          type="text"
          name="size"
          inputmode="decimal"
          autocomplete="off"
          required
          pattern="\\s*\\d{0,3}[.,]?\\d{1,}\\s*"
          title="A number of millimetres"
        />`,
      );
    return html`<form class="fields" @submit=${submit}>
      ${["Between columns (mm)", "Between rows (mm)", "Between slices (mm)"].map(field)}
      <button class="primary">Open it</button>
    </form>`;
  }

  #questionView() {
    if (!this.#question) return nothing;
    const { one, need } = this.#question;
    const discard = () =>
      confirm(`This discards the drawn regions of ${nameOf(one)}. Go on?`) &&
      this.open(one, { series: undefined, drawn: undefined });
    let answers: unknown = html`<button @click=${discard}>
      Discard the regions, and open the scan
    </button>`;
    if (need instanceof ChoiceNeeded) {
      answers =
        need.option === "spacing"
          ? this.#spacingView(one)
          : need.choices.map(
              ({ value, preview }) =>
                html`<button @click=${() => this.#chooseSeries(one, value)}>
                  Series ${value}: ${preview}
                </button>`,
            );
    }
    return html`<div class="question" role="alert">
      <p class="message" data-level="intermediate">${nameOf(one)}: ${messageOf(need)}</p>
      ${answers}
    </div>`;
  }

  /** `beside` is what the page shows of the region. */
  view(beside: (reading: Reading) => unknown) {
    const { reading } = this;
    if (!reading) return this.#questionView();
    const { geometry, series, description, notes = [] } = reading.scan.layout;
    const change = () => this.open(reading.case, { series: "", drawn: undefined });
    return html`<p class="case">
        <b>${nameOf(reading.case)}</b>
        <span class="muted">
          ${description ? `${description}.` : nothing} ${geometry.size.join(" × ")} voxels of
          ${geometry.spacing.map((one) => +one.toFixed(2)).join(" × ")} mm
        </span>
        ${series ? html`<button class="quiet" @click=${change}>Series ${series}: change</button>` : nothing}
      </p>
      ${this.#questionView()}
      ${notes.map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}
      <div class="viewer-layout">
        ${this.#viewer}
        <div>
          ${this.#masks?.view(reading, (files, answers) => this.openMask(files, answers))}
          ${beside(reading)}
        </div>
      </div>`;
  }
}
