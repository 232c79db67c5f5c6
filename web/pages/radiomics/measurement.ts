import * as api from "gynrisk/workbench";
import type {
  Case,
  ExtractionSettings,
  FeatureStability,
  FeatureTable,
  MeasuredCase,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { download } from "../../components/shared/download.ts";
import { grid } from "../../components/workbench/blocks.ts";
import { folded, tick } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { isAsThen, type Snapshot, snapshotOf } from "./snapshot.ts";
import { nameOf } from "./viewer-state.ts";

/** What a result rests on. It counts again when an edit is undone. */
interface Basis {
  settings: string;
  regions: Snapshot;
}

/**
 * A study's table of features. It may take minutes, so it runs beside the page's own job, which any
 * click would cancel, and it measures no case twice.
 */
export class Measurement {
  unsaved = false;
  readonly #page: WorkbenchPage;
  readonly #finish: () => Promise<void>;
  readonly #rows = new Map<Case, Basis & { row: MeasuredCase }>();
  #whole?: { table: FeatureTable; bases: Map<Case, Basis> };
  #testsStability = false;
  #job?: { stop: AbortController; fraction: number };
  #failure?: string;

  /** `finish` settles once the cases hold all that has been drawn. */
  constructor(page: WorkbenchPage, finish: () => Promise<void>) {
    this.#page = page;
    this.#finish = finish;
  }

  /** Forgets what was measured of one case, or else of all. */
  forget(one?: Case): void {
    this.#cancel();
    if (one) this.#rows.delete(one);
    else this.#rows.clear();
    this.unsaved &&= this.#rows.size > 0;
    this.#whole = undefined;
  }

  /** The table of features, if it is up to date for every case. */
  table(cases: Case[], settings?: ExtractionSettings): FeatureTable | undefined {
    const { table, bases } = this.#whole ?? {};
    const isCurrent = cases.every((one) => this.#holds(one, settings, bases?.get(one)));
    return isCurrent && Boolean(table?.stability) === this.#testsStability ? table : undefined;
  }

  #holds(one: Case, settings?: ExtractionSettings, basis?: Basis): boolean {
    return (
      basis !== undefined &&
      basis.settings === JSON.stringify(settings) &&
      isAsThen(one, basis.regions)
    );
  }

  #isMeasured(one: Case, settings?: ExtractionSettings): boolean {
    const known = this.#rows.get(one);
    return (
      this.#holds(one, settings, known) && (!this.#testsStability || Boolean(known?.row.perturbed))
    );
  }

  #cancel(): void {
    this.#job?.stop.abort();
    this.#job = undefined;
    this.#page.requestUpdate();
  }

  async #measure(cases: Case[], settings: ExtractionSettings) {
    await this.#finish();
    if (this.#job) return;
    const job = (this.#job = { stop: new AbortController(), fraction: 0 });
    const [{ signal }, stability] = [job.stop, this.#testsStability];
    const bases = new Map(
      cases.map((one) => [one, { settings: JSON.stringify(settings), regions: snapshotOf(one) }]),
    );
    const left = cases.filter((one) => !this.#isMeasured(one, settings));
    const onProgress = (fraction: number) => {
      job.fraction = fraction;
      this.#page.requestUpdate();
    };
    const onMeasured = (row: MeasuredCase) => {
      const one = left.find(({ id }) => id === row.id);
      const basis = one && bases.get(one);
      if (signal.aborted || !one || !basis) return;
      this.#rows.set(one, { ...basis, row });
      one.hasMask = basis.regions.map((drawn, reader) =>
        drawn ? one.hasMask?.[reader] : Boolean(row.readers[reader]),
      );
      this.unsaved = true;
    };
    for (const one of left) this.#rows.delete(one);
    this.#failure = undefined;
    this.#page.requestUpdate();
    try {
      const workbench = await this.#page.workbench();
      // Copies, since the drawing may go on meanwhile.
      const copies = left.map((one) => ({ ...one }));
      const made = await api.featureTable(workbench, copies, settings, {
        signal,
        onProgress,
        onMeasured,
        stability,
      });
      const rows = cases.flatMap((one) => this.#rows.get(one)?.row ?? []);
      const table = {
        ...made,
        rows,
        stability: stability ? await api.featureStability(workbench, rows) : undefined,
      };
      if (signal.aborted) return;
      // A model rests on the table itself, so one that has not changed stays the same object.
      const last = this.#whole?.table;
      const isSame =
        last?.rows.length === rows.length &&
        rows.every((row, at) => row === last.rows[at]) &&
        Boolean(last.stability) === stability;
      this.#whole = { table: isSame ? Object.assign(last, table) : table, bases };
    } catch (error) {
      if (signal.aborted) return;
      this.#failure = messageOf(error);
    }
    this.#job = undefined;
    this.#page.requestUpdate();
  }

  #status(cases: Case[], settings?: ExtractionSettings): string {
    if (this.#job) return "Measuring…";
    if (!settings) return "Correct the feature settings first.";
    const { length } = cases.filter((one) => this.#isMeasured(one, settings));
    if (this.table(cases, settings)) return `${length} of ${cases.length} measured.`;
    return length > 0
      ? `Measured already: ${length}. Still to measure: ${cases.length - length}.`
      : "";
  }

  #stabilityView(stability: FeatureStability, cases: number) {
    const { threshold, least_cases, features } = stability;
    const all = Object.entries(features);
    const unstable = api.unstableFeatures(stability).length;
    const rows = () =>
      all.map(([name, { icc, stable, change }]) => [
        name,
        icc?.toFixed(3) ?? "",
        stable === undefined ? "Not known" : stable ? "Yes" : "No",
        change === undefined ? "" : `${(100 * change).toFixed(1)}%`,
      ]);
    const summary =
      cases < least_cases
        ? `It takes ${least_cases} cases to say which features are stable.`
        : `${unstable} of ${all.length} features are not stable (an intraclass correlation of ${threshold} or less), and will be left out of the model.`;
    return html`<p class="buttons">
        ${summary}
        <button
          class="quiet"
          @click=${() => download("stability.csv", api.stabilityCsv(stability), "text/csv")}
        >
          Save the stability
        </button>
      </p>
      ${keyed(
        stability,
        folded(
          "Each feature’s stability",
          () =>
            html`<div class="stability">
              ${grid({ caption: "Stability", head: ["Feature", "ICC", "Stable", "Largest change"], rows: rows() })}
            </div>`,
        ),
      )}`;
  }

  /** `settings` are absent while one is refused. `name` is that of the file to be saved. */
  view(cases: Case[], settings: ExtractionSettings | undefined, name: string) {
    const [table, job] = [this.table(cases, settings), this.#job];
    const shown = (id: string) => (cases.length === 1 && cases[0] ? nameOf(cases[0]) : id);
    const remarks = [
      ...(table?.failures ?? []).map(({ id, message }) => [shown(id), "Left out", message]),
      ...(table ? api.remarksOn(table) : []).map(({ id, message }) => [
        shown(id),
        "Measured",
        message,
      ]),
    ];
    const save = (whole: FeatureTable) => {
      download(name, api.featureCsv(whole), "text/csv");
      this.unsaved = false;
      this.#page.requestUpdate();
    };
    const test = (on: boolean) => {
      this.#testsStability = on;
      this.#cancel();
    };
    return html`<section class="panel" id="measure">
      <h2>3. Measure</h2>
      ${tick("Test stability: measure each region grown, shrunk and shifted too", this.#testsStability, test)}
      <div class="buttons">
        <button
          class=${table || job ? "" : "primary"}
          ?disabled=${!settings}
          @click=${() => settings && this.#measure(cases, settings)}
        >
          Measure every case
        </button>
        ${table?.rows.length ? html`<button @click=${() => save(table)}>Save the features</button>` : nothing}
        <span role="status">${this.#status(cases, settings)}</span>
        ${
          job
            ? html`<progress aria-label="Cases measured" value=${job.fraction}></progress>
                <button @click=${() => this.#cancel()}>Cancel</button>`
            : nothing
        }
      </div>
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      ${table?.stability && table.rows.length > 0 ? this.#stabilityView(table.stability, table.rows.length) : nothing}
      ${remarks.length > 0 ? grid({ caption: "Cases to look at", head: ["Case", "Result", "Cause"], rows: remarks }) : nothing}
    </section>`;
  }
}
