import {
  ChoiceNeeded,
  editNetwork,
  type NetworkFormat,
  type NetworkModel,
  openNetwork,
  writeNetwork,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type Finding, type ModelFile, shareableModel } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";
import { fileButton, select } from "../../components/workbench/controls.ts";
import { choicesView } from "../../components/workbench/open-table.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { canvas } from "./canvas.ts";
import { EditorState } from "./editor-state.ts";
import { editPanel } from "./edit.ts";
import { embedView } from "./embed.ts";
import { explorePanel, lookUpPanel, sensitivityPanel } from "./explore.ts";
import { Learner } from "./learn.ts";
import { editTables, unfinishedView } from "./tables.ts";
import { requireFinished, unfinished, type Version } from "./version.ts";

const tabLabels = { explore: "Explore", edit: "Edit", learn: "Learn", embed: "Embed" };
type Tab = keyof typeof tabLabels;

type Format = NetworkFormat | "shared";
const formats: Record<Format, [label: string, ending: string]> = {
  model: ["Model file", "json"],
  shared: ["Model file, to share", "shared.json"],
  bif: ["BIF", "bif"],
  net: ["Hugin NET", "net"],
  xdsl: ["GeNIe XDSL", "xdsl"],
  xmlbif: ["XMLBIF", "xml"],
};
const endings = [".json", ".bif", ".net", ".xdsl", ".xml", ".xmlbif", ".xbif"];

const blank: NetworkModel = {
  name: "New network",
  target: "Outcome",
  event: "yes",
  nodes: [{ name: "Outcome", states: ["no", "yes"], table: [[0.5, 0.5]], basis: "assumed" }],
};

class NetworkPage extends WorkbenchPage {
  readonly #editor: EditorState = new EditorState(this);
  readonly #learner: Learner = new Learner(this.#editor, () => void this.#show("explore"));
  #tab: Tab = "explore";
  #format: Format = "model";
  #findings: Finding[] = [];
  #embedded?: { version: Version; file: string };
  /** A file that waits to be told its encoding. */
  #undecoded?: { file: File; need: ChoiceNeeded };

  constructor() {
    super();
    // Capture drops before the table's own listener, which takes every file that this one leaves.
    addEventListener("drop", (event) => this.#drop(event), { capture: true });
    addEventListener("keydown", (event) => this.#undoKey(event));
  }

  #drop(event: DragEvent) {
    const [file] = event.dataTransfer?.files ?? [];
    const name = file?.name.toLowerCase().replace(/\.gz$/, "");
    const ending = endings.find((one) => name?.endsWith(one));
    if (!file || (ending === ".json" && this.#tab === "learn")) return;
    if (!ending) return void this.#show("learn");
    event.preventDefault();
    event.stopImmediatePropagation();
    void this.#open(file);
  }

  #undoKey(event: KeyboardEvent) {
    const typing = (event.target as Element).matches("input[type=text], textarea");
    if (
      typing ||
      this.#tab !== "edit" ||
      !(event.ctrlKey || event.metaKey) ||
      event.key.toLowerCase() !== "z"
    )
      return;
    event.preventDefault();
    void this.#editor.step(event.shiftKey ? 1 : -1);
  }

  /** Opening a table replaces neither the network nor a result. */
  override mayDiscard(): boolean {
    return super.mayDiscard(this.#learner.unsavedRecipe);
  }

  protected override unsavedWork() {
    return [
      ...(this.#editor.unsaved ? ["the network"] : []),
      ...this.#learner.unsavedRecipe,
      ...this.#learner.results.unsaved,
    ];
  }

  async #show(tab: Tab) {
    this.#tab = tab;
    this.requestUpdate();
    scrollTo(0, 0);
    if (tab === "edit" && this.#findings.length === 0) {
      const { value } = await (await this.workbench()).pool.ask({ operation: "findings" });
      this.#findings = (value as { findings: Finding[] }).findings;
      this.requestUpdate();
    }
    if (tab !== "embed") return;
    await this.runInTurn("Making the calculator", async () => {
      await this.#editor.settled();
      const { version } = this.#editor;
      if (!version) return;
      const file = await this.#written(version, "shared");
      await import("../../components/calculator/gyn-risk.ts");
      this.#embedded = { version, file };
    });
  }

  async #written(version: Version, format: Format): Promise<string> {
    requireFinished(version);
    if (format !== "shared") return writeNetwork(await this.workbench(), version.network, format);
    const file = JSON.parse(await this.#written(version, "model")) as ModelFile;
    return `${JSON.stringify(shareableModel(file))}\n`;
  }

  #open(file?: File, encoding?: string) {
    this.#undecoded = undefined;
    return this.runInTurn(`Reading ${file?.name ?? "the teaching network"}`, async ({ signal }) => {
      if (file && file.size > 64e6) throw new Error("The file is larger than the limit of 64 MB.");
      const source = file
        ? new Uint8Array(await file.arrayBuffer())
        : { model: "pul-teaching-network" };
      const network = await openNetwork(await this.workbench(), source, { encoding }).catch(
        (need: unknown) => {
          if (!file || !(need instanceof ChoiceNeeded)) throw need;
          this.#undecoded = { file, need };
        },
      );
      if (!network) return;
      // Only a model file names its network. For other formats, use the file's name.
      const name = network.checked ? undefined : file?.name.replace(/(.)\.[^.]*(\.gz)?$/i, "$1");
      signal.throwIfAborted();
      await this.#editor.open(
        name ? await editNetwork(await this.workbench(), network, { kind: "name", name }) : network,
        { saved: true },
      );
      if (this.#tab === "embed") this.#tab = "explore";
    });
  }

  async #step(by: number) {
    await this.#editor.step(by);
    if (this.#tab === "embed") await this.#show("embed");
  }

  async #new() {
    await this.#editor.open(blank, { saved: true });
    await this.#show("edit");
  }

  #save() {
    return this.runInTurn("Saving the network", async () => {
      // Clicking Save may have committed an edit in a field, so wait for it.
      await this.#editor.settled();
      const { version, origin } = this.#editor;
      if (!version) return;
      const format = this.#format;
      const text = await this.#written(version, format);
      download(`${version.network.name}.${formats[format][1]}`, text, "application/octet-stream");
      // Only a model file counts as saved: others lose counts, cut points or the threshold.
      if (format !== "model") return;
      version.saved = true;
      this.#learner.results.noteSaved(origin);
    });
  }

  #starts(primary: boolean) {
    return html`${fileButton(primary ? "Open a network" : "Open", (file) => this.#open(file), primary)}
      <button @click=${() => this.#new()}>${primary ? "New network" : "New"}</button>
      <button @click=${() => this.#open()}>
        ${primary ? "Try the teaching network" : "Teaching network"}
      </button>`;
  }

  #encodingView() {
    if (!this.#undecoded) return nothing;
    const { file, need } = this.#undecoded;
    return html`<section class="panel">
      ${choicesView(file, need, (value) => this.#open(file, value))}
    </section>`;
  }

  async #finishTable(name: string) {
    await Promise.all([this.#editor.reveal(name), this.#show("edit")]);
    await this.updateComplete;
    this.querySelector<HTMLElement>("#table :is(input, textarea)")?.focus();
  }

  #toolbar(version: Version) {
    const editor = this.#editor;
    const choices = Object.entries(formats).map(([id, [label]]): [string, string] => [id, label]);
    const step = (label: string, by: number) =>
      html`<button ?disabled=${!editor.canStep(by)} @click=${() => this.#step(by)}>
        ${label}
      </button>`;
    return html`<div class="bar">
        <h2>${version.network.name}</h2>
        <div class="buttons">
          <span class="buttons starts">${this.#starts(false)}</span>
          ${step("Undo", -1)}${step("Redo", 1)}
          <span class="buttons saving"
            >${select("Format", choices, this.#format, (id) => (this.#format = id as Format))}<button
              @click=${() => this.#save()}
            >
              Save
            </button></span
          >
        </div>
      </div>
      ${version.network.origin ? html`<p class="message">${version.network.origin.join(" ")}</p>` : nothing}`;
  }

  #content(version: Version) {
    const editor = this.#editor;
    const { network } = version;
    if (this.#tab === "embed")
      return this.#embedded?.version === version ? embedView(this.#embedded.file) : nothing;
    const exploring = this.#tab === "explore";
    const isFinished = unfinished(version).every(({ key }) => key === "edges");
    const analyses = () =>
      isFinished ? [sensitivityPanel(editor, network), lookUpPanel(editor, version)] : nothing;
    return html`${exploring ? unfinishedView(version, (name) => this.#finishTable(name)) : nothing}
      <div class="editor">
        ${canvas(editor, version, exploring)}${exploring ? explorePanel(editor, network) : editPanel(editor, network, this.#findings)}
      </div>
      ${exploring ? analyses() : editTables(editor, version)}`;
  }

  protected override render() {
    const { version, problem } = this.#editor;
    const tab = (name: Tab) =>
      html`<label
        ><input
          type="radio"
          name="tab"
          .checked=${live(name === this.#tab)}
          @change=${() => this.#show(name)}
        /><span>${tabLabels[name]}</span></label
      >`;
    const body = () => {
      if (this.#tab === "learn") return this.#learner.view();
      if (version) {
        return html`${this.#toolbar(version)}${this.#content(version)}
        ${
          problem
            ? html`<div class="job panel">
                <p class="message" data-level="high" role="alert">${problem}</p>
                <button @click=${() => this.#editor.dismiss()}>Close</button>
              </div>`
            : nothing
        }`;
      }
      return html`<section class="panel drop">
        <h2>Open a network</h2>
        <p>
          Drop a BIF, Hugin NET, GeNIe XDSL, XMLBIF or model file here. It is read on this device,
          and nothing is sent or stored.
        </p>
        <div class="buttons">${this.#starts(true)}</div>
      </section>`;
    };
    return html`<div class="segments tabs" role="radiogroup" aria-label="Task">
        ${(Object.keys(tabLabels) as Tab[]).map(tab)}
      </div>
      ${this.#encodingView()}${body()}${this.jobView()}`;
  }
}

customElements.define("gyn-network", NetworkPage);
