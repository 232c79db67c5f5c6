import { type Recipe, readOptionsIn, validate, type Validation } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { tableView } from "../../components/workbench/open-table.ts";
import { outcomeView } from "../../components/workbench/outcome.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { TableSource } from "../../components/workbench/table-source.ts";

/** Another table, on which new models are validated once the gate's questions are answered. */
export class ExternalTable {
  readonly #source: TableSource;
  readonly #recipe: Recipe;
  readonly #done: (result: Validation, name: string) => void;
  #tried?: TableSource["open"];

  constructor(
    page: WorkbenchPage,
    recipe: Recipe,
    done: (result: Validation, name: string) => void,
  ) {
    this.#recipe = { ...recipe, ...readOptionsIn({}) };
    this.#done = done;
    // The timeout defers the validation until the job that opened the table has ended.
    const opened = () => void setTimeout(() => void this.#tryOnce());
    this.#source = new TableSource(page, opened, { takesDrops: false });
  }

  open(file: File) {
    return this.#source.read(file, this.#recipe);
  }

  close(): void {
    this.#source.close();
  }

  view() {
    const source = this.#source;
    if (!source.open && !source.question) return nothing;
    const dismiss = () => {
      this.close();
      source.page.requestUpdate();
    };
    const fits = source.open && !source.misfit;
    return html`<div class="external" role="group" aria-label="External table">
      ${tableView(source)} ${misfitView(source, dismiss)}
      ${
        fits && this.#tried === source.open
          ? html`${outcomeView(source)} ${gateView(source)}
              <div class="buttons">
                <button class="primary" @click=${() => this.#validate()}>
                  Validate on this table
                </button>
                <button @click=${dismiss}>Close this table</button>
              </div>`
          : nothing
      }
    </div>`;
  }

  /** Validates a newly opened table at once, if it raises no question for the user. */
  async #tryOnce() {
    const { open, misfit, inspection, page } = this.#source;
    if (!open || misfit || open === this.#tried) return;
    if (inspection?.questions.length === 0) await this.#validate();
    this.#tried = open;
    page.requestUpdate();
  }

  #validate() {
    const { page, open, recipe } = this.#source;
    return page.run(`Validating on ${open?.file.name ?? ""}`, async (control) => {
      if (!open) return;
      const result = await validate(open.table, recipe, control);
      this.close();
      this.#done(result, open.file.name);
    });
  }
}
