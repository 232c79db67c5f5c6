import { type Definition, definitionOf } from "gynrisk/workbench";
import { html, nothing } from "lit";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { isUnchecked } from "../../../wasm/src/unit-profile.ts";
import { keptModels } from "../../components/unit/kept-models.ts";
import { choose, fileButton } from "../../components/workbench/controls.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { draftKey, storedDraft, storeDraft } from "./definition/draft.ts";
import { Editor } from "./definition/editor.ts";
import { type FormActions, formView } from "./definition/form.ts";
import { keepButton } from "./keep-button.ts";
import { ModelInUse } from "./model-in-use.ts";
import { openModelFile } from "./opening.ts";
import { keepModel, removeModel, saveModel } from "./store.ts";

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

const unchecked = html`<span class="verdict unchecked" data-level="intermediate"
  >On no clinic page until a worked example agrees</span
>`;

/** What a list shows of a stored model. A damaged one must still be listed, so it can be removed. */
function headingOf(text: string) {
  try {
    const file = JSON.parse(text) as ModelFile;
    const { name, summary, extensions } = file;
    return { name, summary, waits: isUnchecked(file), editable: Boolean(extensions?.definition) };
  } catch {
    return {};
  }
}

class ModelsPage extends WorkbenchPage {
  #inUse?: ModelInUse;
  #editor?: Editor;

  constructor() {
    super();
    this.#readDraft();
    addEventListener("storage", ({ key }) => {
      // Two tabs show one draft, so that neither writes over the other's.
      if (key === draftKey) this.#readDraft();
      this.requestUpdate();
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      event.preventDefault();
      if (file) void this.#open(file);
    });
  }

  #readDraft() {
    const draft = storedDraft();
    this.#editor = draft && new Editor(this, draft);
  }

  protected override unsavedWork() {
    return this.#editor?.unstored ? ["the draft"] : [];
  }

  protected override render() {
    const editor = this.#editor;
    const model = this.#inUse?.model;
    const kept = [...keptModels()];
    return html`<section class="panel" id="choice">
        <h2 tabindex="-1">Choose a model</h2>
        <p>
          Open a model file, add one from a paper, or <a href="./develop.html">build one</a>. Only
          the models that you keep are stored, in this browser.
          <a href="./unit.html">This unit</a> says on which calculator’s page each is, and whether
          it leads.
        </p>
        <div class="buttons">
          ${fileButton("Open a model file", (file) => this.#open(file), true)}
          <button @click=${() => (editor ? this.#setAside(false) : this.#edit({}))}>
            ${editor ? "Go on with the draft" : "Add a published model"}
          </button>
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
      ${editor && !editor.draft.closed ? formView(editor, this.#formActions) : nothing}
      ${typeof model === "object" ? this.#fileView(model) : nothing} ${this.#inUse?.view()}
      ${this.jobView()}`;
  }

  #keptRow(id: string, text: string) {
    const { name = id, summary, waits, editable } = headingOf(text);
    const remove = () => {
      if (!confirm(`Remove “${name}” from this browser?`)) return;
      removeModel(id);
      this.querySelector<HTMLElement>("input[type=file]")?.focus();
      this.requestUpdate();
    };
    return html`<li class="buttons">
      <span
        ><b>${name}</b>
        <span class="muted">${id}<br />${summary}</span>${waits ? unchecked : nothing}</span
      >
      <button aria-label="Use ${name}" @click=${() => this.#open(new File([text], name))}>
        Use
      </button>
      ${editable ? this.#editButton(name, () => JSON.parse(text) as ModelFile) : nothing}
      <button class="quiet" aria-label="Remove ${name}" @click=${remove}>Remove</button>
    </li>`;
  }

  #editButton(name: string, fileOf: () => ModelFile) {
    const edit = () => this.run("Opening the form", () => this.#edit(definitionOf(fileOf()) ?? {}));
    return html`<button aria-label="Edit ${name}" @click=${edit}>Edit</button>`;
  }

  #fileView(file: ModelFile) {
    return html`<section class="panel" id="model">
      <h2 tabindex="-1">${file.name}</h2>
      <p>${file.summary}</p>
      ${isUnchecked(file) ? unchecked : nothing}
      <div class="buttons">
        ${keepButton(this, file)}
        <button @click=${() => saveModel(file)}>Save the model file</button>
        ${file.extensions?.definition ? this.#editButton("this model", () => file) : nothing}
        <span class="muted">
          To check it on other patients, open its file under <a href="./validate.html">Validate</a>.
        </span>
      </div>
    </section>`;
  }

  #open(file: File) {
    return this.run(`Reading ${file.name}`, async () => {
      await this.#show(await openModelFile(await this.workbench(), file));
    });
  }

  async #show(model: ModelFile) {
    this.#use(model);
    await this.#goTo("#model");
  }

  async #goTo(selector: string) {
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector<HTMLElement>(`${selector} h2`)?.focus({ preventScroll: true });
    this.querySelector(selector)?.scrollIntoView();
  }

  /** Opens the form on a definition, in place of any draft. */
  #edit(definition: Definition) {
    const { definition: held = {}, pasted = {} } = this.#editor?.draft ?? {};
    const { name } = held;
    const hasWork = [held, pasted].some((part) => Object.values(part).some(Boolean));
    if (hasWork && !confirm(`Replace your draft${name ? ` of “${name}”` : ""}?`)) return;
    this.#editor = new Editor(this, { definition, pasted: {} });
    this.#setAside(false);
  }

  #setAside(closed: boolean) {
    const editor = this.#editor;
    editor?.change(() => (editor.draft.closed = closed));
    void this.#goTo(closed ? "#choice" : ".definition");
  }

  #dropDraft() {
    this.#editor = undefined;
    storeDraft(undefined);
  }

  readonly #formActions: FormActions = {
    keep: (file) => {
      if (!keepModel(file)) return;
      this.#dropDraft();
      void this.#show(file);
    },
    use: (file) => void this.#show(file),
    close: () => this.#setAside(true),
    discard: () => {
      if (!confirm("Discard the draft? What you have typed will be lost.")) return;
      this.#dropDraft();
      void this.#goTo("#choice");
    },
  };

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
