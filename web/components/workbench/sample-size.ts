import {
  type Block,
  validationSize,
  validationSizeBlocks,
  type ValidationSizeOptions,
  validationSizeSchema,
} from "gynrisk/workbench";
import { html } from "lit";
import { block } from "./blocks.ts";
import { optionFields } from "./option-fields.ts";
import type { WorkbenchPage } from "./page.ts";

/** How many patients a validation needs. It answers once it has a prevalence and an AUC. */
export class SampleSize {
  readonly #page: WorkbenchPage;
  #options: Partial<ValidationSizeOptions> = {};
  #blocks: Block[] = [];

  constructor(page: WorkbenchPage) {
    this.#page = page;
  }

  view() {
    const fields = (group?: string) =>
      optionFields(validationSizeSchema, this.#options, (edit) => void this.#change(edit), {
        group,
      });
    return html`<section class="panel" id="sample-size">
      <details>
        <summary>
          <h3>Sample size</h3>
          <span class="muted">How many patients a validation needs</span>
        </summary>
        <div class="fields">${fields("main")}</div>
        <details>
          <summary>Widths of the intervals, and the spread of the risks</summary>
          <div class="fields">${fields()}</div>
        </details>
        <div role="status">${this.#blocks.map(block)}</div>
      </details>
    </section>`;
  }

  #change(edit: Partial<ValidationSizeOptions>) {
    const options = (this.#options = { ...this.#options, ...edit });
    this.#blocks = [];
    return this.#page.run("Working out the sample size", async () => {
      const { prevalence, auc } = options;
      if (prevalence === undefined || auc === undefined) return;
      const size = await validationSize(await this.#page.workbench(), {
        ...options,
        prevalence,
        auc,
      });
      if (options === this.#options) this.#blocks = validationSizeBlocks(size);
    });
  }
}
