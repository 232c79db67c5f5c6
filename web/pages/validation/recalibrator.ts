import {
  format,
  recalibrate,
  type RecalibrateOptions,
  recalibrateSchema,
  type Recalibration,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { download } from "../../components/shared/download.ts";
import { choose } from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import type { Run } from "./run.ts";

/** Refits one of a run's models, and offers the new file to save or to calculate with. */
export class Recalibrator {
  readonly #source: TableSource;
  readonly #run: Run;
  readonly #models: [id: string, label: string][];
  #choice: RecalibrateOptions & { model: string };
  #made?: Recalibration;
  #calculating = false;
  #saved?: Recalibration;

  constructor(source: TableSource, run: Run) {
    this.#source = source;
    this.#run = run;
    this.#models = run.result.predictors
      .filter((one) => one.kind === "model" && one.calibration)
      .map(({ name, label }) => [name, label]);
    this.#choice = { model: this.#models[0]?.[0] ?? "" };
  }

  get unsaved(): boolean {
    return this.#made !== undefined && this.#made !== this.#saved && !this.#source.open?.synthetic;
  }

  view() {
    if (this.#models.length === 0) return nothing;
    const pick = (edit: RecalibrateOptions & { model?: string }) => {
      this.#choice = { ...this.#choice, ...edit };
      this.#made = undefined;
      this.#source.page.requestUpdate();
    };
    const doubtful = this.#run.result.warnings.some(({ code }) => code === "maybe_case_control");
    return html`<h4>Recalibrate to these patients</h4>
      ${doubtful ? html`<p class="message" data-level="intermediate">These rows look like a case-control sample. If they are one, a model refitted to them gives wrong risks.</p>` : nothing}
      <div class="fields">
        ${choose("Model", this.#models, this.#choice.model, (model) => pick({ model }))}
        ${optionFields(recalibrateSchema, this.#choice, pick, { only: "method" })}
        <button @click=${() => this.#fit()}>Recalibrate</button>
      </div>
      ${this.#made ? this.#madeView(this.#made) : nothing}`;
  }

  #madeView(made: Recalibration) {
    const { file, intercept, slope } = made;
    const save = () => {
      download(`${file.id}.json`, `${JSON.stringify(file, null, 2)}\n`, "application/json");
      this.#saved = made;
      this.#source.page.requestUpdate();
    };
    const calculate = () =>
      this.#source.page.run("Opening the calculator", async () => {
        await import("../../components/calculator/gyn-risk.ts");
        this.#calculating = true;
      });
    return html`<p class="message">
        ${file.summary} Intercept ${format.estimate(intercept)}, slope ${format.estimate(slope)}.
        Its calibration on these rows is apparent: validate it on other patients.
      </p>
      <div class="buttons">
        <button class="primary" @click=${save}>Save the model file</button>
        <button @click=${calculate}>Open as a calculator</button>
      </div>
      ${this.#calculating ? keyed(file, html`<gyn-risk .modelFile=${file}></gyn-risk>`) : nothing}`;
  }

  #fit() {
    const choice = this.#choice;
    return this.#source.page.run("Recalibrating", async () => {
      const made = await recalibrate(this.#run.table, this.#run.recipe, choice.model, {
        method: choice.method,
        synthetic: this.#source.open?.synthetic,
      });
      if (choice === this.#choice) this.#made = made;
      // The new model is offered beside the others, unticked.
      const { table, recipe } = this.#run;
      const before = this.#source.recipe;
      const inspection = await table.inspect(recipe);
      if (before !== this.#source.recipe) return;
      before.predictors ??= recipe.predictors;
      this.#source.inspection = inspection;
    });
  }
}
