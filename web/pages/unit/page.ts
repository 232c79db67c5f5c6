import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import type { Engine, ModelFile, Profile } from "../../../wasm/src/index.ts";
import { load } from "../../../wasm/src/load.ts";
import { readProfile, writeProfile } from "../../../wasm/src/unit-file.ts";
import {
  blankProfile,
  distinctFrom,
  isOnPage,
  isUnchecked,
  placeModel,
} from "../../../wasm/src/unit-profile.ts";
import { download } from "../../components/shared/download.ts";
import { SitePage } from "../../components/shared/site-page.ts";
import { keptFiles } from "../../components/unit/kept-models.ts";
import { changeProfile, storedProfile } from "../../components/unit/profile.ts";
import { choose, fileButton, labelled } from "../../components/workbench/controls.ts";
import { installAdvice } from "../../offline/installing.ts";
import { keepModel } from "../models/store.ts";
import type { Editor } from "./editor.ts";
import { questionView } from "./question.ts";

const details = {
  name: "The unit’s name",
  day_phone: "Telephone by day",
  night_phone: "Telephone at night",
} as const;
const notStored =
  "This browser refuses to store the profile, so it will be lost when you leave this page.";

class UnitPage extends SitePage {
  #engine?: Engine;
  #kept: ModelFile[] = [];
  readonly #refused: Editor["refused"] = new Map();

  constructor() {
    super();
    addEventListener("storage", () => this.#readKept());
    // A field is kept when it is left, and a reload or a switch of apps does not leave it.
    document.addEventListener("visibilitychange", () =>
      this.querySelector("input[type=text]:focus")?.dispatchEvent(new Event("change")),
    );
    load().then(
      (engine) => {
        this.#engine = engine;
        this.#readKept();
      },
      (error: unknown) => this.say(messageOf(error), true),
    );
  }

  #readKept(): void {
    this.#kept = keptFiles().flatMap((file) => {
      try {
        return this.#engine?.addModel(file).file ?? [];
      } catch {
        // My models lists a damaged file, and says what is wrong with it.
        return [];
      }
    });
    this.requestUpdate();
  }

  readonly #change: Editor["change"] = (edit, entry) => {
    if (entry?.refusal)
      this.#refused.set(entry.field, { text: entry.text, message: entry.refusal });
    else {
      if (entry) this.#refused.delete(entry.field);
      this.say(changeProfile(edit) ? undefined : notStored, true);
    }
    this.requestUpdate();
  };

  /** Leaving asks first while an entry is refused, since the profile does not hold it. */
  protected override updated() {
    const isRefused = [...this.#refused.values()].some(({ text }) => text);
    this.toggleAttribute("unsaved", isRefused);
  }

  protected override render() {
    const engine = this.#engine;
    if (!engine) return this.noticeView();
    const profile = storedProfile();
    const editor = {
      engine,
      profile,
      kept: this.#kept,
      refused: this.#refused,
      change: this.#change,
    };
    const save = () =>
      download("gynrisk-unit.json", writeProfile(profile, this.#kept), "application/json");
    return html`<section class="panel">
        <p>
          Set these once. Each change is kept on this device at once, and holds from the next
          patient. For the other tablets, save the profile and open it there.
        </p>
        ${installAdvice ? html`<p class="message" data-level="intermediate">${installAdvice}</p>` : nothing}
        <div class="fields">
          ${Object.keys(details).map((key) => this.#detailView(key as keyof typeof details, profile))}
        </div>
        <div class="buttons">
          <button class="primary" @click=${save}>Save the profile</button>
          ${fileButton("Open a profile", (file) => this.#open(file))}
        </div>
      </section>
      ${engine.questions.map((question) => questionView(editor, question))}
      ${this.#keptView(editor)} ${this.noticeView()}`;
  }

  #detailView(key: keyof typeof details, profile: Profile) {
    const enter = (event: Event) =>
      this.#change(
        (changed) => (changed[key] = (event.target as HTMLInputElement).value || undefined),
      );
    return labelled(
      details[key],
      html`<input
        type="text"
        autocomplete="off"
        maxlength="80"
        .value=${profile[key] ?? ""}
        @input=${enter}
      />`,
    );
  }

  #keptView({ engine, profile, kept }: Editor) {
    const pages = engine.questions.map(({ id, title }): [string, string] => [id, title]);
    const row = (file: ModelFile) =>
      html`<li class="buttons">
        <span
          ><b>${file.name}</b> <span class="muted">${file.id}<br />${file.summary}</span></span
        >
        ${
          isUnchecked(file)
            ? html`<span class="muted"
                >On no page until it agrees with a worked example. Edit it under My models.</span
              >`
            : choose(
                `The page of ${file.name}`,
                [["", "None"], ...pages],
                engine.questions.find((question) => isOnPage(file, question, profile))?.id,
                (page) => this.#change((changed) => placeModel(changed, file.id, page)),
              )
        }
      </li>`;
    return html`<section class="panel" aria-label="The unit’s own models">
      <h2>The unit’s own models</h2>
      <p>
        A model that is kept under <a href="./models.html">My models</a> is on its calculator’s page
        at every visit, and may lead it.
      </p>
      ${
        kept.length > 0
          ? html`<ul class="kept">
              ${kept.map(row)}
            </ul>`
          : nothing
      }
      <div class="buttons">${fileButton("Keep a model file", (file) => this.#keep(file))}</div>
    </section>`;
  }

  #add(model: ModelFile): void {
    if (!this.#kept.includes(model) && keepModel(model)) this.#kept.push(model);
  }

  #keep(file: File) {
    return this.attempt(`Reading ${file.name}`, async () => {
      const checked = (await load()).addModel(await bytesOf(file)).file;
      if (this.#engine?.models().some(({ id }) => id === checked.id))
        return `${checked.name} is built in already.`;
      const model = distinctFrom(this.#kept, checked);
      this.#add(model);
      this.#readKept();
      return `“${model.name}” is kept.`;
    });
  }

  #open(file: File) {
    return this.attempt(`Reading ${file.name}`, async () => {
      const { profile, modelFiles } = readProfile(await load(), await bytesOf(file));
      const isSet = JSON.stringify(storedProfile()) !== JSON.stringify(blankProfile());
      if (
        isSet &&
        !confirm(
          "Replace this device’s profile with the file’s? The models that are kept here stay.",
        )
      )
        return undefined;
      for (const given of modelFiles) {
        const model = distinctFrom(this.#kept, given);
        this.#add(model);
        if (model.id !== given.id) follow(profile, given.id, model.id);
      }
      const blank = { name: undefined, day_phone: undefined, night_phone: undefined };
      const isStored = changeProfile((stored) => Object.assign(stored, blank, profile));
      this.#refused.clear();
      this.#readKept();
      if (!isStored) throw new Error(notStored);
      return "The profile is open, and kept on this device.";
    });
  }
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > 32 << 20) throw new Error(`${file.name} is larger than 32 MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** Gives a renamed model the place of its old id. This device's model of that id leaves the page. */
function follow(profile: Profile, from: string, to: string): void {
  for (const [question, lead] of Object.entries(profile.leads)) {
    if (lead === from) profile.leads[question] = to;
  }
  profile.pages[to] = profile.pages[from];
  profile.pages[from] = "";
}

customElements.define("gyn-unit", UnitPage);
