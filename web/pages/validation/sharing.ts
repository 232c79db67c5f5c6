// This hospital's summary for a coordinator: seen in full, and then saved.
import {
  type Block,
  type CentreSummary,
  type Recipe,
  summarise,
  summaryBlocks,
  warningBlocks,
  writeProtocol,
  writeSummary,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { download } from "../../components/shared/download.ts";
import { block } from "../../components/workbench/blocks.ts";
import { folded, labelled, textField } from "../../components/workbench/controls.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";

export class Sharing {
  readonly #source: TableSource;
  #name = "";
  #shown?: { summary: CentreSummary; blocks: Block[]; saved: boolean };

  constructor(source: TableSource) {
    this.#source = source;
  }

  get unsaved(): boolean {
    return this.#shown?.saved === false;
  }

  /** Call it when the summary that is shown no longer holds. */
  clear(): void {
    this.#shown = undefined;
  }

  /** `recipe` gives the choices as they stand when the summary is asked for. */
  view(recipe: () => Recipe) {
    const rename = (name: string) => {
      this.#name = name;
      this.clear();
      this.#source.page.requestUpdate();
    };
    return html`<div class="fields">
        ${labelled("This centre’s name", textField("This centre’s name", this.#name, rename))}
        <button @click=${() => this.#summarise(recipe)}>Show what will leave</button>
      </div>
      ${this.#summaryView()}`;
  }

  #summaryView() {
    const shown = this.#shown;
    if (!shown) return nothing;
    const { file } = shown.summary;
    const text = writeSummary(file);
    const save = () => {
      download(
        `${file.centre.replace(/[^\p{L}\p{N}]+/gu, "-")}-summary.json`,
        text,
        "application/json",
      );
      shown.saved = true;
      this.#source.page.requestUpdate();
    };
    const saveProtocol = () =>
      download("protocol.json", writeProtocol(file.protocol), "application/json");
    return html`${shown.blocks.map(block)}
      ${folded("The file itself", () => html`<pre class="leaving" tabindex="0">${text}</pre>`)}
      <div class="buttons">
        <button class="primary" @click=${save}>Save the summary</button>
        ${this.#source.recipe.validate?.protocol ? nothing : html`<button @click=${saveProtocol}>Save its protocol, for the other centres</button>`}
        <span class="muted">The coordinator opens it under <a href="./pool.html">Pool</a>.</span>
      </div>`;
  }

  #summarise(recipeOf: () => Recipe) {
    return this.#source.page.run("Summarising", async (control) => {
      const { open } = this.#source;
      if (!open) return;
      const centre_name = this.#name;
      if (!centre_name) throw new Error("Give this centre’s name.");
      const summary = await summarise(open.table, recipeOf(), {
        centre_name,
        synthetic: open.synthetic,
        ...control,
      });
      // A summary can be made without the validation's own results, so it gives their cautions too.
      const blocks = [...warningBlocks(summary.warnings), ...summaryBlocks(summary)];
      if (centre_name === this.#name) this.#shown = { summary, blocks, saved: open.synthetic };
    });
  }
}
