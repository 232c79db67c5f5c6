import {
  type Block,
  developmentSize,
  developmentSizeBlocks,
  type DevelopmentSizeOptions,
  developmentSizeSchema,
  type OptionSchema,
  validationSize,
  validationSizeBlocks,
  type ValidationSizeOptions,
  validationSizeSchema,
  type Workbench,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { block } from "./blocks.ts";
import { optionFields } from "./option-fields.ts";
import type { WorkbenchPage } from "./page.ts";

/** One kind of study whose size can be worked out. */
interface Sizing {
  about: string;
  schema: OptionSchema;
  /** The heading of its folded fields, if it has any. */
  more?: string;
  blocks(workbench: Workbench, options: object): Promise<Block[]>;
}

const validationSizing: Sizing = {
  about: "How many patients a validation needs",
  schema: validationSizeSchema,
  more: "Widths of the intervals, and the spread of the risks",
  blocks: async (workbench, options) =>
    validationSizeBlocks(await validationSize(workbench, options as ValidationSizeOptions)),
};

export const developmentSizing: Sizing = {
  about: "How many patients to collect for a new model",
  schema: developmentSizeSchema,
  blocks: async (workbench, options) =>
    developmentSizeBlocks(await developmentSize(workbench, options as DevelopmentSizeOptions)),
};

/** How many patients a study needs. It answers once it has every option that is required. */
export class SampleSize {
  readonly #page: WorkbenchPage;
  readonly #sizing: Sizing;
  #options: Record<string, unknown> = {};
  #blocks: Block[] = [];

  constructor(page: WorkbenchPage, sizing = validationSizing) {
    this.#page = page;
    this.#sizing = sizing;
  }

  view() {
    const { about, schema, more } = this.#sizing;
    const fields = (group?: string) =>
      html`<div class="fields">
        ${optionFields(schema, this.#options, (edit) => void this.#change(edit), { group })}
      </div>`;
    return html`<section class="panel" id="sample-size">
      <details>
        <summary>
          <h3>Sample size</h3>
          <span class="muted">${about}</span>
        </summary>
        ${fields("main")}
        ${
          more
            ? html`<details>
                <summary>${more}</summary>
                ${fields()}
              </details>`
            : nothing
        }
        <div role="status">${this.#blocks.map(block)}</div>
      </details>
    </section>`;
  }

  #change(edit: Record<string, unknown>) {
    const options = (this.#options = { ...this.#options, ...edit });
    this.#blocks = [];
    return this.#page.run("Working out the sample size", async () => {
      if (this.#sizing.schema.required?.some((key) => options[key] === undefined)) return;
      const blocks = await this.#sizing.blocks(await this.#page.workbench(), options);
      if (options === this.#options) this.#blocks = blocks;
    });
  }
}
