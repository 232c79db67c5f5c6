import {
  type Choice,
  ChoiceNeeded,
  type Files,
  type MaskOptions,
  type OpenCase,
  type Region,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { download } from "../../components/shared/download.ts";
import { fileButton } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import type { Reading } from "./reading.ts";

/** A mask that holds several regions, or several masks, with the answers so far. */
interface Question {
  files: Files;
  answers: MaskOptions;
  need: ChoiceNeeded;
}

/** The mask files of the case on the screen: what became of each reader's, and opening and saving. */
export class Masks {
  readonly #page: WorkbenchPage;
  readonly #readers: { notes: string[]; failure?: string; question?: Question }[] = [];

  constructor(page: WorkbenchPage) {
    this.#page = page;
  }

  /** A reader's region on opening. Where the file is refused it is empty, and can be drawn. */
  async first({ mask, masks }: OpenCase, reader: number): Promise<Region> {
    try {
      const { region, notes } = await mask(reader);
      this.#readers[reader] = { notes };
      return region;
    } catch (need) {
      this.#readers[reader] =
        need instanceof ChoiceNeeded
          ? { notes: [], question: { files: masks[reader] ?? [], answers: {}, need } }
          : { notes: [], failure: `Reader ${reader + 1}'s mask was not used. ${messageOf(need)}` };
      return new Uint32Array();
    }
  }

  /** Makes a file's region the current reader's, which can be undone. Returns whether it did. */
  async open(reading: Reading, files: Files, answers: MaskOptions = {}): Promise<boolean> {
    const { reader } = reading;
    let isRead = false;
    await this.#page.run("Reading the mask", async (control) => {
      try {
        const { region, notes } = await reading.scan.readMask(files, { ...answers, ...control });
        if (reader !== reading.reader) return;
        await reading.replace(region);
        this.#readers[reader] = { notes };
        reading.notice = `The mask is now reader ${reader + 1}'s region.`;
        isRead = true;
      } catch (need) {
        if (!(need instanceof ChoiceNeeded)) throw need;
        this.#readers[reader] = { notes: [], question: { files, answers, need } };
      }
    });
    return isRead;
  }

  #save({ scan, region, reader }: Reading) {
    return this.#page.runInTurn("Saving the mask", async (control) => {
      const file = await scan.exportMask(region, control);
      download(reader ? "mask2.nii.gz" : "mask.nii.gz", file, "application/gzip");
    });
  }

  /** `open` is called with a file or an answer that the user chose. */
  view(reading: Reading, open: (files: Files, answers?: MaskOptions) => unknown) {
    const { notes = [], question } = this.#readers[reading.reader] ?? {};
    const isEmpty = reading.region.length === 0;
    const failures = this.#readers.flatMap(({ failure }, reader) =>
      failure && !reading.case.drawn?.regions[reader] ? failure : [],
    );
    const choice = ({ files, answers, need }: Question, { value, preview }: Choice) =>
      html`<button @click=${() => open(files, { ...answers, [need.option]: value })}>
        ${need.option === "label" ? `Label ${value}${preview ? ": " : ""}` : ""}${preview}
      </button>`;
    return html`<div class="buttons">
        ${fileButton("Open a mask", (file) => open(file))}
        <button ?disabled=${isEmpty} @click=${() => this.#save(reading)}>Save the mask</button>
        <button ?disabled=${isEmpty} @click=${() => reading.replace()}>Clear</button>
      </div>
      ${failures.map((text) => html`<p class="message" data-level="intermediate">${text}</p>`)}
      ${isEmpty ? nothing : notes.map((text) => html`<p class="message">${text}</p>`)}
      ${
        question
          ? html`<div class="question" role="alert">
              <p class="message" data-level="intermediate">${question.need.message}</p>
              ${question.need.choices.map((one) => choice(question, one))}
            </div>`
          : nothing
      }`;
  }
}
