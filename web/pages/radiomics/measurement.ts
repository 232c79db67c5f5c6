import * as api from "gynrisk/workbench";
import type { Case, ExtractionSettings, FeatureTable, MeasuredCase } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { download } from "../../components/shared/download.ts";
import { grid } from "../../components/workbench/blocks.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";

/**
 * A study's table of features. It may take minutes, so it runs beside the page's own job, which any
 * click would cancel, and it measures no case twice.
 */
export class Measurement {
  /** The table of features, present only while it is up to date for every case. */
  table?: FeatureTable;
  unsaved = false;
  readonly #page: WorkbenchPage;
  readonly #rows = new Map<string, MeasuredCase>();
  #job?: { stop: AbortController; fraction: number };
  #failure?: string;

  constructor(page: WorkbenchPage) {
    this.#page = page;
  }

  /** Forgets what was measured of one case, or else of all. */
  outdate(one?: Case): void {
    this.#cancel();
    if (one) this.#rows.delete(one.id);
    else this.#rows.clear();
    this.unsaved &&= this.#rows.size > 0;
    this.table = undefined;
  }

  #cancel(): void {
    this.#job?.stop.abort();
    this.#job = undefined;
    this.#page.requestUpdate();
  }

  async #measure(cases: Case[], settings: ExtractionSettings) {
    if (this.#job) return;
    const job = (this.#job = { stop: new AbortController(), fraction: 0 });
    const { signal } = job.stop;
    const onProgress = (fraction: number) => {
      job.fraction = fraction;
      this.#page.requestUpdate();
    };
    const onMeasured = (row: MeasuredCase) => {
      if (signal.aborted) return;
      this.#rows.set(row.id, row);
      this.unsaved = true;
    };
    this.#failure = undefined;
    this.#page.requestUpdate();
    try {
      const left = cases.filter(({ id }) => !this.#rows.has(id));
      const control = { signal, onProgress, onMeasured };
      const table = await api.featureTable(await this.#page.workbench(), left, settings, control);
      if (signal.aborted) return;
      this.table = { ...table, rows: cases.flatMap(({ id }) => this.#rows.get(id) ?? []) };
    } catch (error) {
      if (signal.aborted) return;
      this.#failure = messageOf(error);
    }
    this.#job = undefined;
    this.#page.requestUpdate();
  }

  #status(cases: number): string {
    const { size } = this.#rows;
    if (this.#job) return "Measuring…";
    if (this.table) return `${size} of ${cases} measured.`;
    return size > 0 ? `Measured already: ${size}. Still to measure: ${cases - size}.` : "";
  }

  /** `name` is that of the file to be saved. */
  view(cases: Case[], settings: ExtractionSettings, name: string) {
    const [{ table }, job] = [this, this.#job];
    const remarks = [
      ...(table?.failures ?? []).map(({ id, message }) => [id, "Left out", message]),
      ...(table?.rows ?? []).flatMap(({ id, notes }) =>
        notes.map((note) => [id, "Measured", note]),
      ),
    ];
    const save = (whole: FeatureTable) => {
      download(name, api.featureCsv(whole), "text/csv");
      this.unsaved = false;
      this.#page.requestUpdate();
    };
    return html`<section class="panel" id="measure">
      <h2>3. Measure</h2>
      <div class="buttons">
        <button
          class=${table || job ? "" : "primary"}
          @click=${() => this.#measure(cases, settings)}
        >
          Measure every case
        </button>
        ${table?.rows.length ? html`<button @click=${() => save(table)}>Save the features</button>` : nothing}
        <span role="status">${this.#status(cases.length)}</span>
        ${
          job
            ? html`<progress aria-label="Cases measured" value=${job.fraction}></progress>
                <button @click=${() => this.#cancel()}>Cancel</button>`
            : nothing
        }
      </div>
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      ${remarks.length > 0 ? grid({ caption: "Cases to look at", head: ["Case", "Result", "Cause"], rows: remarks }) : nothing}
    </section>`;
  }
}
