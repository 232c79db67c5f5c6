import * as api from "gynrisk/workbench";
import type { Case, Extraction, NamedFile, RadiomicModel } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { type Finding, labelOf, type ModelFile } from "../../../wasm/src/model-file.ts";
import { segments } from "../../components/shared/segments.ts";
import { fileButton, labelled } from "../../components/workbench/controls.ts";
import { nomogramView } from "../../components/workbench/nomogram.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { ViewerState } from "./viewer-state.ts";
import { regionView } from "./features.ts";
import { scanButtons, zipHint } from "./pickers.ts";
import { PrintedSlice } from "./printout.ts";
import type { Reading } from "./reading.ts";
import { type Answer, riskView } from "./risk.ts";

const yesOrNo = [
  { value: "no", label: "No" },
  { value: "yes", label: "Yes" },
];
/** The first phantom number used here: past the example study's, so no model was fitted to it. */
const firstPhantom = 1001;

type PrintingPage = WorkbenchPage & { renderNow(): void };

/** A model file, one scan and its findings. */
export class Patient {
  readonly #page: PrintingPage;
  readonly #viewerState: ViewerState;
  readonly #printed: PrintedSlice;
  #model?: RadiomicModel;
  #findings: Record<string, string> = {};
  /** The open scan to which `#findings` belong. */
  #reading?: Reading;
  /** Whether a number is half typed, in which case no risk is shown. */
  #typing = false;
  #phantom = firstPhantom;
  #asked?: { model: RadiomicModel; extraction?: Extraction; findings: object };
  #answer?: Answer | string;
  /** Whether `#answer` is for an earlier region or earlier findings. */
  #isBehind = false;

  constructor(page: PrintingPage) {
    this.#page = page;
    this.#viewerState = new ViewerState(page);
    // The printout's date is that of the printing.
    addEventListener("beforeprint", () => page.renderNow());
    this.#printed = new PrintedSlice(() => page.requestUpdate());
  }

  get unsaved(): boolean {
    return this.#viewerState.reading?.can("undo") ?? false;
  }

  use(source: ModelFile | File): Promise<void> {
    return this.#page.run("Opening the model", async () => {
      const given = source instanceof File ? new Uint8Array(await source.arrayBuffer()) : source;
      const model = await api.openRadiomicModel(await this.#page.workbench(), given);
      await this.#viewerState.measureAs(0, model.file.radiomics.settings);
      [this.#model, this.#findings, this.#answer] = [model, {}, undefined];
    });
  }

  /** What was dropped: a model file, a scan or its mask. */
  async take(files: NamedFile[]): Promise<void> {
    const [first] = files;
    if (files.length === 1 && first?.name.endsWith(".json")) await this.use(first.content as File);
    else if (first) await this.#openScan(files);
  }

  async #openScan(files: api.Files) {
    let found: api.Found | undefined;
    await this.#page.run("Reading the files", async (control) => {
      const all = await api.findCases(await this.#page.workbench(), files, control);
      if (all.cases.length > 1)
        throw new Error(
          `These files are ${all.cases.length} cases, such as ${all.cases[0]?.id ?? ""} and ${all.cases[1]?.id ?? ""}. Open one patient's scan.`,
        );
      found = all;
    });
    if (found?.cases[0]) await this.#open(found.cases[0]);
    else if (found) await this.#viewerState.openMask(found.masks);
  }

  async #open(one: Case) {
    if (this.unsaved && !confirm("This replaces the region that you drew. Go on?")) return;
    if (!(await this.#viewerState.open(one))) return;
    await this.#page.updateComplete;
    this.#page.querySelector("#draw")?.scrollIntoView();
  }

  /** Recalculates the risk whenever the model, the region or a finding has changed. */
  #follow(model: RadiomicModel): void {
    const { reading } = this.#viewerState;
    if (reading !== this.#reading) {
      if (this.#reading && this.#reading.case !== reading?.case) this.#findings = {};
      this.#reading = reading;
      this.#answer = this.#asked = undefined;
    }
    const [extraction, findings, last] = [
      reading?.measured.extraction,
      this.#findings,
      this.#asked,
    ];
    if (last?.model === model && last.extraction === extraction && last.findings === findings)
      return;
    const asked = (this.#asked = { model, extraction, findings });
    this.#isBehind = true;
    const ask = async (): Promise<Answer> => ({
      ...(await api.predict(await this.#page.workbench(), model, extraction, findings)),
      mismatches: (await reading?.scan.mismatches(model.file.radiomics.scans)) ?? [],
      extraction,
    });
    void ask()
      .catch(messageOf)
      .then((answer) => {
        if (asked === this.#asked) [this.#answer, this.#isBehind] = [answer, false];
        this.#page.requestUpdate();
      });
  }

  get #isBusy(): boolean {
    return this.#isBehind || Boolean(this.#viewerState.reading?.measuring);
  }

  #field(finding: Finding) {
    const { id, type } = finding;
    const set = (value: string, typing = false) => {
      this.#findings = { ...this.#findings, [id]: value };
      this.#typing = typing;
      this.#page.requestUpdate();
    };
    const options = type === "boolean" ? yesOrNo : finding.options;
    const label = labelOf(finding);
    if (options) {
      const shown = options.map(({ value, label: text }) => ({
        value: String(value),
        label: text ?? String(value),
      }));
      return html`<fieldset class="ticks" role="radiogroup">
        <legend>${label}</legend>
        ${segments(id, shown, this.#findings[id], set)}
        <button class="quiet" aria-label="${label}: not recorded" @click=${() => set("")}>×</button>
      </fieldset>`;
    }
    const enter = (typing: boolean) => (event: Event) =>
      set((event.target as HTMLInputElement).value, typing);
    const finish = (event: Event) => this.#typing && enter(false)(event);
    const unit = finding.units?.[0]?.name;
    return labelled(
      unit ? `${label} (${unit})` : label,
      html`<input
        type="text"
        inputmode="decimal"
        autocomplete="off"
        .value=${live(this.#findings[id] ?? "")}
        @input=${enter(true)}
        @change=${finish}
        @blur=${finish}
      />`,
    );
  }

  #besideView(model: RadiomicModel, reading: Reading) {
    const answer = this.#answer;
    const { window } = this.#viewerState;
    const hasRisk =
      typeof answer === "object" && answer.result.status === "ok" && !this.#typing && !this.#isBusy;
    return html`${window ? this.#printed.view(reading, window) : nothing} ${regionView(reading)}
      <div class="fields">${model.clinical.map((finding) => this.#field(finding))}</div>
      <div class="risk" role="status" aria-busy=${this.#isBusy}>
        ${typeof answer === "string" ? html`<p class="message" data-level="high">${answer}</p>` : answer && riskView(model, answer, this.#typing)}
      </div>
      <p class="printed">
        Printed ${new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })}.
      </p>
      <button ?disabled=${!hasRisk || !this.#printed.isReady(reading)} @click=${() => print()}>
        Print
      </button>`;
  }

  view() {
    const model = this.#model;
    const opener = html`<section class="panel ${model ? "" : "drop"}">
      <h2>1. Open a model</h2>
      <p>
        ${model ? html`<b>${model.file.name}.</b> ${model.file.summary}` : "Drop a model file here that was built from a study on this page."}
      </p>
      ${model?.file.evidence === "illustrative" ? html`<p class="message" data-level="intermediate">This model is an illustration, fitted to synthetic cases. Its risks say nothing about any patient.</p>` : nothing}
      <div class="buttons">
        ${fileButton("Open a model file", (file) => this.use(file), !model)}
      </div>
    </section>`;
    if (!model) return opener;
    this.#follow(model);
    const phantom = () =>
      this.#open({ id: `phantom-${this.#phantom}`, image: this.#phantom++, masks: [] });
    const answer =
      this.#viewerState.reading && !this.#typing && typeof this.#answer === "object"
        ? this.#answer
        : undefined;
    return html`${opener}
      <section class="panel" id="draw">
        <h2>2. Open her CT, and draw</h2>
        <div class="buttons">
          ${scanButtons((files) => this.#openScan(files), !this.#viewerState.reading)}
          <button @click=${phantom}>Try a phantom</button>
        </div>
        ${this.#viewerState.reading ? nothing : zipHint}
        ${this.#viewerState.view((reading) => this.#besideView(model, reading))}
      </section>
      ${
        answer
          ? html`<section class="panel">
              <h2>3. Nomogram</h2>
              <div aria-busy=${this.#isBusy}>${nomogramView(answer.nomogram)}</div>
            </section>`
          : nothing
      }`;
  }
}
