import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import type { Engine } from "../../../wasm/src/index.ts";
import { load } from "../../../wasm/src/load.ts";
import { shareableModel } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";
import { SitePage } from "../../components/shared/site-page.ts";
import { once } from "../../components/teaching/once.ts";
import {
  type CaseSet,
  caseTitle,
  limits,
  type Picture,
  readCaseSet,
  type TeachingCase,
  writeCaseSet,
} from "../../components/teaching/sets/case-set.ts";
import "../../components/teaching/sets/gyn-cases.ts";
import { openCaseSet } from "../../components/teaching/sets/opening.ts";
import { writing } from "../../components/teaching/writing.ts";
import { fileButton, type Options, select } from "../../components/workbench/controls.ts";
import { type CaseActions, caseEditor } from "./case-editor.ts";
import { PictureCheck } from "./picture-check.ts";
import { SetDraft } from "./set-draft.ts";
import { shareDialog } from "./share-dialog.ts";
import { forgetSet, type KeptSet, keptSet, keptSets } from "./store.ts";

/** Which set and case this tab had open, for a reload. */
interface Place {
  key?: string;
  id?: string;
}

/** Where storage is refused there are none, and the draft says that it is not being kept. */
const keptOrNone = () => keptSets().catch((): KeptSet[] => []);

const times = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

class TeachPage extends SitePage implements CaseActions {
  #engine: Engine | undefined;
  #draft = new SetDraft(this, { cases: [] });
  #kept: Pick<KeptSet, "key" | "title" | "changed">[] = [];
  /** The set's text while it is being tried as a student. */
  #trial: string | undefined;
  #dialog: (() => unknown) | undefined;

  constructor() {
    super();
    const report = (error: unknown) => this.say(messageOf(error), true);
    this.#start().catch(report);
    addEventListener("focus", () => void this.#catchUp().catch(report));
  }

  async #start(): Promise<void> {
    const { key, id } = (history.state ?? {}) as Place;
    const [engine, kept] = await Promise.all([load(), keptOrNone()]);
    this.#engine = engine;
    await this.#show(kept.find((one) => one.key === key) ?? kept[0] ?? { cases: [] });
    this.#draft.selectById(id);
    this.requestUpdate();
  }

  /** Takes up another tab's changes, so that this one does not share or delete an old version. */
  async #catchUp(): Promise<boolean> {
    await this.#listKept();
    const draft = this.#draft;
    const newer = await draft.newerVersion();
    if (!newer || draft !== this.#draft) return false;
    this.#draft = new SetDraft(this, newer);
    this.#draft.selectById(draft.selected?.id);
    this.#closeDialog();
    this.say("Another tab has changed this set. It now shows those changes.");
    return true;
  }

  async #listKept(): Promise<void> {
    this.#kept = (await keptOrNone()).map(({ key, title, changed }) => ({ key, title, changed }));
    this.requestUpdate();
  }

  /** Turns to another set. This one stays among those that are kept. */
  async #show(source: CaseSet | KeptSet): Promise<undefined> {
    await this.#draft.settled;
    if (this.#draft.isUnsaved && !confirm("This set is not saved anywhere. Leave it?")) return;
    await this.#listKept();
    this.#draft = new SetDraft(this, source);
    if (!("key" in source) && source.cases.length > 0) this.#draft.changed();
  }

  #turnTo(source: () => Promise<CaseSet | KeptSet | undefined>) {
    return this.attempt("Opening the set", async () =>
      this.#show((await source()) ?? { cases: [] }),
    );
  }

  #openFile(file: File) {
    return this.#turnTo(async () => {
      const set = await openCaseSet(file);
      // One that was written by hand may hold a whole model file, which students must not get.
      for (const one of set.cases) one.model_file &&= shareableModel(one.model_file);
      return set;
    });
  }

  async #delete() {
    if (await this.#catchUp()) return;
    const draft = this.#draft;
    if (!confirm(`Delete “${draft.title}” from this browser? Its saved files and links stay.`))
      return;
    await this.#turnTo(async () => {
      await draft.settled;
      // A browser that is full still holds an earlier version; one that stores nothing has none.
      if ((await keptOrNone()).some(({ key }) => key === draft.key)) await forgetSet(draft.key);
      draft.savedAsFile();
      return (await keptOrNone())[0];
    });
  }

  #save() {
    const draft = this.#draft;
    download(`${draft.title}.json`, `${writeCaseSet(draft.set, 2)}\n`, "application/json");
    if (draft.refused) draft.savedAsFile();
  }

  #showDialog(dialog?: () => unknown): void {
    this.#dialog = dialog;
    this.requestUpdate();
  }

  readonly #closeDialog = () => {
    // Closing it gives the focus back to the button that opened it.
    this.querySelector("dialog")?.close();
    this.#showDialog();
  };

  #select(one: TeachingCase | undefined): void {
    this.#draft.selected = one;
    this.requestUpdate();
    void this.updateComplete.then(() => this.querySelector<HTMLElement>("#case-heading")?.focus());
  }

  addCase(made: Omit<TeachingCase, "id">): void {
    try {
      this.#draft.add(made);
      this.#select(this.#draft.selected);
    } catch (error) {
      this.say(messageOf(error), true);
    }
  }

  #addModelCase(engine: Engine, file: File) {
    return this.attempt(`Reading ${file.name}`, async () => {
      if (file.size > limits.megabytes << 20)
        throw new Error(`${file.name} is larger than ${limits.megabytes} MB.`);
      const model = engine.addModel(new Uint8Array(await file.arrayBuffer())).file;
      this.#draft.add({ model_file: shareableModel(model) });
      return undefined;
    });
  }

  addPicture(one: TeachingCase, picture: Picture): void {
    try {
      this.#draft.addPicture(one, picture);
    } catch (error) {
      this.say(messageOf(error), true);
    }
  }

  checkScan(file: File, one: TeachingCase) {
    const add = (image: string) => {
      this.#closeDialog();
      this.addPicture(one, { image });
    };
    return this.attempt(`Reading ${file.name}`, async () => {
      const check = await PictureCheck.of(file, () => this.requestUpdate());
      this.#showDialog(() => check.view(add));
      return undefined;
    });
  }

  #try(trial: string | undefined): void {
    this.#trial = trial;
    this.requestUpdate();
  }

  #toolbar(engine: Engine) {
    const draft = this.#draft;
    const isEmpty = draft.set.cases.length === 0;
    const others = this.#kept.filter(({ key }) => key !== draft.key);
    // A file that is opened again, or another tab's copy, has the same title.
    const sets: Options = [
      [draft.key, draft.title],
      ...others.map(({ key, title, changed }): [string, string] => [
        key,
        `${title} (changed ${times.format(changed)})`,
      ]),
    ];
    const openKept = (key: string) => this.#turnTo(() => keptSet(key));
    const share = () => this.#showDialog(shareDialog(engine, draft, () => this.requestUpdate()));
    return html`<div class="buttons set-bar">
        ${sets.length > 1 ? select("Your sets", sets, draft.key, (key) => void openKept(key)) : nothing}
        <button @click=${() => this.#turnTo(() => Promise.resolve(undefined))}>New set</button>
        ${fileButton("Open", (file) => this.#openFile(file))}
        <button @click=${() => this.#delete()}>Delete the set</button>
        <span class="buttons outputs">
          <button ?disabled=${isEmpty} @click=${() => this.#try(writeCaseSet(draft.set))}>
            Try or project
          </button>
          <button @click=${() => this.#save()}>Save</button>
          <button class="primary" ?disabled=${isEmpty} @click=${share}>Share</button>
        </span>
      </div>
      ${
        draft.refused
          ? html`<p class="message" data-level="high" role="alert">
              This browser refuses to keep the set. Save it as a file before you leave.
            </p>`
          : html`<p class="muted">
              Every change is kept in this browser, unencrypted, so write only invented cases. Save
              a file too: a browser may clear what it keeps.
            </p>`
      }`;
  }

  #setPanel(engine: Engine) {
    const draft = this.#draft;
    const { set, selected } = draft;
    const write = (key: "title" | "introduction") => (text: string | undefined) => {
      set[key] = text;
      draft.changed();
    };
    const item = (one: TeachingCase, at: number) =>
      html`<li>
        <button aria-current=${one === selected} @click=${() => this.#select(one)}>
          <span class="muted">${at + 1}</span>${caseTitle(one, at)}
        </button>
      </li>`;
    return html`<section class="panel stack set-panel" aria-label="The set">
      ${writing("Title of the set", set.title, write("title"))}
      ${writing("Introduction", set.introduction, write("introduction"), { rows: 2 })}
      <ol class="case-list">
        ${set.cases.map(item)}
      </ol>
      <div class="adders" role="group" aria-labelledby="add-label">
        <b id="add-label">Add a case</b>
        ${engine.questions.map(
          ({ id, title, models }) =>
            html`<button
              @click=${once(() => this.addCase({ question: id, models: models.slice(0, 2) }))}
            >
              ${title}
            </button>`,
        )}
        ${fileButton("On a model file of yours", (file) => this.#addModelCase(engine, file))}
      </div>
    </section>`;
  }

  #emptyView() {
    const copyLearn = () =>
      this.#turnTo(async () => readCaseSet((await import("../learn/learn.json?raw")).default));
    return html`<section class="panel drop">
      <h2>No cases yet</h2>
      <p>
        Add a case, enter its findings and say what students are to answer. They get the result and
        feedback from the calculator itself.
      </p>
      <div class="buttons"><button @click=${copyLearn}>Start from a copy of Learn</button></div>
    </section>`;
  }

  #undoView() {
    const draft = this.#draft;
    const last = draft.removals.at(-1);
    const dismiss = () => {
      draft.removals.length = 0;
      this.requestUpdate();
    };
    return html`<div role="status">
      ${
        last
          ? html`<div class="job panel">
              <p>${last.what} is removed.</p>
              <button @click=${once(() => draft.undo())}>Undo</button>
              <button @click=${dismiss}>Close</button>
            </div>`
          : nothing
      }
    </div>`;
  }

  protected override render() {
    const engine = this.#engine;
    const draft = this.#draft;
    if (!engine) return this.noticeView();
    if (this.#trial) {
      return html`<div class="buttons set-bar">
          <button class="primary" @click=${() => this.#try(undefined)}>Back to writing</button>
          <span class="muted">This is what students see.</span>
        </div>
        <gyn-cases .set=${this.#trial} .at=${draft.selected?.id}></gyn-cases>`;
    }
    return html`${this.#toolbar(engine)}
      <div class="set-editor">
        ${this.#setPanel(engine)}
        <div>
          ${draft.selected ? caseEditor(engine, draft, draft.selected, this) : this.#emptyView()}
        </div>
      </div>
      ${
        this.#dialog
          ? html`<dialog aria-labelledby="dialog-title" @close=${() => this.#showDialog()}>
              ${this.#dialog()}<button @click=${this.#closeDialog}>Close</button>
            </dialog>`
          : nothing
      }
      ${this.#undoView()}${this.noticeView()}`;
  }

  protected override updated(): void {
    const dialog = this.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    const { key, selected, isUnsaved } = this.#draft;
    this.toggleAttribute("unsaved", isUnsaved);
    this.toggleAttribute("in-use", isUnsaved);
    const place: Place = { key, id: selected?.id };
    if (this.#engine && JSON.stringify(place) !== JSON.stringify(history.state))
      history.replaceState(place, "");
  }
}

customElements.define("gyn-teach", TeachPage);
