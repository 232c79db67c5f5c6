import { html, nothing } from "lit";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { keptModels } from "../../components/unit/kept-models.ts";
import { choose, fileButton } from "../../components/workbench/controls.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { keepButton } from "./keep-button.ts";
import { ModelInUse } from "./model-in-use.ts";
import { noteSource, removeModel, saveModel } from "./store.ts";

const published: [string, string][] = [
  ["adnex", "ADNEX"],
  ["iota-lr1", "IOTA LR1"],
  ["iota-lr2", "IOTA LR2"],
  ["simple-rules-risk", "Simple Rules risk"],
  ["tailor-1997", "Tailor 1997"],
  ["roma", "ROMA"],
  ["cph-i", "CPH-I"],
  ["he4-score", "HE4 score"],
  ["rhea", "RHEA"],
  ["li-clinical", "Li clinical nomogram"],
];

/** A stored model's name and summary. A damaged one must still be listed, so it can be removed. */
function headingOf(text: string): Partial<ModelFile> {
  try {
    const { name, summary } = JSON.parse(text) as ModelFile;
    return { name, summary };
  } catch {
    return {};
  }
}

class ModelsPage extends WorkbenchPage {
  #inUse?: ModelInUse;

  constructor() {
    super();
    addEventListener("storage", () => this.requestUpdate());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      event.preventDefault();
      if (file) void this.#open(file);
    });
  }

  protected override render() {
    const model = this.#inUse?.model;
    const kept = [...keptModels()];
    return html`<section class="panel">
        <h2>Choose a model</h2>
        <p>
          Open a model file, or <a href="./develop.html">build one</a>. Only the models that you
          keep are stored, in this browser. <a href="./unit.html">This unit</a> says on which
          calculator’s page each is, and whether it leads.
        </p>
        <div class="buttons">
          ${fileButton("Open a model file", (file) => this.#open(file), true)}
        </div>
        ${
          kept.length > 0
            ? html`<ul class="kept" aria-label="Kept models">
                ${kept.map(([id, text]) => this.#keptRow(id, text))}
              </ul>`
            : nothing
        }
        <div class="fields">
          ${choose("Or a published model", [["", "Choose…"], ...published], typeof model === "string" ? model : "", (id) => this.#use(id || undefined))}
        </div>
      </section>
      ${typeof model === "object" ? this.#fileView(model) : nothing} ${this.#inUse?.view()}
      ${this.jobView()}`;
  }

  #keptRow(id: string, text: string) {
    const { name = id, summary } = headingOf(text);
    const remove = () => {
      if (!confirm(`Remove “${name}” from this browser?`)) return;
      removeModel(id);
      this.querySelector<HTMLElement>("input[type=file]")?.focus();
      this.requestUpdate();
    };
    return html`<li class="buttons">
      <span
        ><b>${name}</b> <span class="muted">${id}<br />${summary}</span></span
      >
      <button aria-label="Use ${name}" @click=${() => this.#open(new File([text], name))}>
        Use
      </button>
      <button class="quiet" aria-label="Remove ${name}" @click=${remove}>Remove</button>
    </li>`;
  }

  #fileView(file: ModelFile) {
    return html`<section class="panel" id="model">
      <h2 tabindex="-1">${file.name}</h2>
      <p>${file.summary}</p>
      <div class="buttons">
        ${keepButton(this, file)}
        <button @click=${() => saveModel(file)}>Save the model file</button>
        <span class="muted">
          To check it on other patients, open its file under <a href="./validate.html">Validate</a>.
        </span>
      </div>
    </section>`;
  }

  #open(file: File) {
    return this.run(`Reading ${file.name}`, async () => {
      if (file.size > 32 << 20)
        throw new Error("It is larger than 32 MB, and so is no model file.");
      const bytes = new Uint8Array(await file.arrayBuffer());
      const model = await (await this.workbench()).addModel(bytes);
      noteSource(model, await file.text());
      this.#use(model);
      await this.updateComplete;
      this.querySelector<HTMLElement>("#model h2")?.focus({ preventScroll: true });
      this.querySelector("#model")?.scrollIntoView();
    });
  }

  #use(model?: string | ModelFile) {
    if (
      !this.querySelector("gyn-risk[in-use]") ||
      confirm("This clears the case that you have entered. Go on?")
    )
      this.#inUse = model === undefined ? undefined : new ModelInUse(this, model);
    this.requestUpdate();
  }
}

customElements.define("gyn-models", ModelsPage);
