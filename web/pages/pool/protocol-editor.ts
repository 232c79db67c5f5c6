// The coordinator's form for a protocol.
import {
  checkProtocol,
  type CheckedProtocol,
  nameOf,
  optionAt,
  type PredictorChoice,
  type Protocol,
  protocolTable,
  readProtocol,
  writeProtocol,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import type { Finding, ModelFile } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";
import { grid } from "../../components/workbench/blocks.ts";
import {
  choose,
  fileButton,
  labelled,
  numbersField,
  type Options,
  textField,
  tick,
  toggled,
} from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";

const questions: [id: string, label: string][] = [
  ["adnexal", "Adnexal mass"],
  ["mri", "Adnexal mass on MRI"],
  ["bleeding", "Postmenopausal bleeding"],
  ["pul", "Pregnancy of unknown location"],
];

const byLabel = (findings: Finding[]): Options => [
  ["", "Choose…"],
  ...findings
    .map(({ id, label = id }): [string, string] => [id, label])
    .sort((a, b) => a[1].localeCompare(b[1])),
];

export class ProtocolEditor {
  readonly #page: WorkbenchPage;
  #draft: Protocol = { predictors: [], impute: 50 };
  #question = "adnexal";
  #builtIn: ModelFile[] = [];
  #findings: Finding[] = [];
  /** The draft as it was last saved or opened; nothing once it has been changed. */
  saved?: CheckedProtocol;

  constructor(page: WorkbenchPage) {
    this.#page = page;
    void page.run("Loading the models", async () => {
      const { pool } = await page.workbench();
      this.#builtIn = (await pool.ask({ operation: "models" })).value.filter(
        ({ evidence }) => evidence !== "illustrative",
      );
      this.#findings = (await pool.ask({ operation: "findings" })).value.findings.filter(
        ({ of }) => of !== "unit",
      );
    });
  }

  get unsaved(): boolean {
    return !this.saved && this.#draft.predictors.length > 0;
  }

  async open(content: Uint8Array) {
    const checked = await readProtocol(await this.#page.workbench(), content);
    if (!this.#page.mayDiscard(this.unsaved ? ["the protocol"] : [])) return;
    [this.saved, this.#draft] = [checked, checked.protocol];
  }

  async addModel(content: Uint8Array) {
    const file = await (await this.#page.workbench()).addModel(content);
    const { models = [], predictors } = this.#draft;
    this.#edit({
      models: [...models.filter(({ id }) => id !== file.id), file],
      predictors: [...predictors.filter((one) => nameOf(one) !== file.id), { model: file.id }],
    });
  }

  #edit(edit: Partial<Protocol>) {
    [this.#draft, this.saved] = [{ ...this.#draft, ...edit }, undefined];
    this.#page.requestUpdate();
  }

  #label(name: string) {
    return this.#findings.find(({ id }) => id === name)?.label ?? name;
  }

  view(openFiles: (...files: File[]) => unknown) {
    const draft = this.#draft;
    const fields = (group?: string) =>
      optionFields(optionAt("validate.protocol"), draft, (edit) => this.#edit(edit), { group });
    const save = () =>
      this.#page.run("Saving the protocol", async () => {
        const checked = await checkProtocol(await this.#page.workbench(), this.#draft);
        download(
          `protocol-${checked.code}.json`,
          writeProtocol(checked.protocol),
          "application/json",
        );
        this.saved = checked;
      });
    return html`<p>
        Every hospital opens the same protocol under <a href="./validate.html">Validate</a>, with
        its own spreadsheet, and sends back a summary that holds no patient’s row.
      </p>
      <div class="fields wide">${fields("main")}</div>
      ${this.#modelsView(openFiles)} ${this.#markersView()} ${this.#subgroupsView()}
      <div class="fields">${fields()}</div>
      <div class="buttons">
        <button class="primary" @click=${save}>Save the protocol</button>
        ${fileButton("Open a protocol", openFiles)}
      </div>
      ${this.saved ? grid(protocolTable(this.saved)) : nothing}`;
  }

  #modelsView(openFiles: (...files: File[]) => unknown) {
    const { predictors, models = [] } = this.#draft;
    const choiceOf = (id: string) => predictors.find((one) => "model" in one && one.model === id);
    const offered = [
      ...this.#builtIn.filter(({ id, question }) => question === this.#question || choiceOf(id)),
      ...models,
    ];
    const turn = (id: string, on: boolean) =>
      this.#edit({ predictors: toggled(predictors, choiceOf(id) ?? { model: id }, on) });
    const ask = (question: string) => {
      this.#question = question;
      this.#page.requestUpdate();
    };
    return html`<div class="fields">
        ${choose("Models for", questions, this.#question, ask)}
        ${fileButton("Add a model file", openFiles)}
      </div>
      <fieldset class="ticks">
        <legend>Models, of which the first that you tick leads the report</legend>
        ${offered.map(({ id, name }) => tick(name, choiceOf(id) !== undefined, (on) => turn(id, on)))}
      </fieldset>`;
  }

  #markersView() {
    const { predictors } = this.#draft;
    const add = (marker: string) =>
      marker &&
      !predictors.some((one) => nameOf(one) === marker) &&
      this.#edit({ predictors: [...predictors, { marker }] });
    const row = (choice: PredictorChoice, at: number) => {
      if (!("marker" in choice)) return nothing;
      const label = this.#label(choice.marker);
      const unit = this.#findings.find(({ id }) => id === choice.marker)?.units?.[0]?.name;
      const set = (edit: object) =>
        this.#edit({ predictors: predictors.with(at, { ...choice, ...edit }) });
      return html`<div class="fields predictor" role="group" aria-label=${label}>
        <b>${label}</b>
        ${numbersField(unit ? `Cut-offs, ${unit}` : "Cut-offs", choice.cut_off, (cut_off) => set({ cut_off }))}
        ${tick("Low in the event", choice.low, (low) => set({ low }))}
        <button @click=${() => this.#edit({ predictors: predictors.toSpliced(at, 1) })}>
          Remove<span class="unseen"> ${label}</span>
        </button>
      </div>`;
    };
    const measured = this.#findings.filter(({ type = "number" }) => type === "number");
    return html`${predictors.map(row)}
      <div class="fields">
        ${choose("Add a marker", byLabel(measured), "", add)}
        ${this.#otherName("Or a marker of another name", add)}
      </div>`;
  }

  #subgroupsView() {
    const { subgroups = [] } = this.#draft;
    const turn = (name: string, on = true) =>
      name && this.#edit({ subgroups: toggled(subgroups, name, on) });
    const counted = this.#findings.filter(({ type }) => type === "boolean" || type === "choice");
    return html`<div class="fields">
      ${choose("Add subgroups by", byLabel(counted), "", turn)}
      ${this.#otherName("Or by a column of another name", turn)}
      ${subgroups.map((name) => tick(`By ${this.#label(name)}`, true, (on) => turn(name, on)))}
    </div>`;
  }

  /** A field that empties once its name has been added. */
  #otherName(label: string, add: (name: string) => unknown) {
    const clear = ({ target }: Event) => ((target as HTMLInputElement).value = "");
    return html`<div @change=${clear}>${labelled(label, textField(label, "", add))}</div>`;
  }
}
