import {
  exampleCohort,
  nameOf,
  type Recipe,
  validate,
  validationReport,
  validationSections,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { download } from "../../components/shared/download.ts";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { findingsView, qualityView, subsetView } from "../../components/workbench/columns.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { openTable } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import { Explorer } from "./explorer.ts";
import { Recalibrator } from "./recalibrator.ts";
import type { Run } from "./run.ts";
import { optionsView } from "./options.ts";
import { predictorsOf, predictorsView } from "./predictors.ts";

const fileTypes = {
  csv: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

export class ValidatePage extends WorkbenchPage {
  readonly #source: TableSource = new TableSource(this, () => (this.#shown = undefined));
  #shown?: { run: Run; explorer: Explorer; recalibrator: Recalibrator; saved: boolean };

  /** Opens a table that is handed over with its choices, as the register's is. */
  open(file: File, recipe: Recipe): Promise<void> {
    return this.#source.openFile(file, recipe);
  }

  protected override unsavedWork() {
    const shown = this.#shown;
    return [
      ...(this.#source.unsaved ? ["the recipe"] : []),
      ...(shown?.saved === false ? ["the report"] : []),
      ...(shown?.recalibrator.unsaved ? ["the recalibrated model"] : []),
    ];
  }

  protected override render() {
    const source = this.#source;
    return html`${openTable(source, () => this.#example())} ${misfitView(source)}
    ${
      source.ready
        ? html`<section class="panel">
              <h2>2. Confirm the columns</h2>
              ${outcomeView(source)} ${findingsView(source)} ${gateView(source)}
              ${subsetView(source)} ${qualityView(source)}
            </section>
            <section class="panel">
              <h2>3. Choose what to validate</h2>
              ${predictorsView(source)} ${optionsView(source)}
              <div class="buttons">
                <button class="primary" @click=${() => this.#validate()}>Validate</button>
                <button @click=${() => this.#export("xlsx")}>Save scores as xlsx</button>
                <button @click=${() => this.#export("csv")}>Save scores as CSV</button>
                <button @click=${() => this.#saveRecipe()}>Save the recipe</button>
              </div>
            </section>`
        : nothing
    }
    ${this.#results()} ${this.jobView()}`;
  }

  #results() {
    const shown = this.#shown;
    if (!shown) return nothing;
    const { run, explorer, recalibrator } = shown;
    const save = () => {
      const title = this.#source.open?.synthetic
        ? "Validation report on synthetic patients"
        : undefined;
      download(this.#source.named("report.html"), validationReport(run.result, title), "text/html");
      shown.saved = true;
      this.requestUpdate();
    };
    return keyed(
      run,
      html`<section class="panel" id="results">
          <h2 tabindex="-1">4. Results</h2>
          <div class="buttons">
            <button class="primary" @click=${save}>Save the report</button>
            <span class="muted">One printable file, with no patient’s row in it.</span>
          </div>
        </section>
        ${sectionsView(run.sections, { accuracy: explorer.view(), calibration: recalibrator.view() })}`,
    );
  }

  async #example() {
    const { csv, recipe } = exampleCohort();
    const file = new File([csv], "synthetic-cohort.csv");
    await this.#source.openFile(file, recipe, true);
    if (this.#source.open?.file !== file) return;
    await this.#validate();
  }

  #chosen() {
    const predictors = predictorsOf(this.#source);
    if (predictors.length === 0) throw new Error("Choose a model, a marker or a column of risks.");
    return { ...this.#source.recipe, predictors };
  }

  #saveRecipe() {
    this.#source.recipe.predictors = predictorsOf(this.#source);
    return this.#source.saveRecipe();
  }

  async #validate(focus = "#results h2") {
    const source = this.#source;
    await this.run("Validating", async (control) => {
      if (!source.open) return;
      requireEvent(source.recipe);
      const { table } = source.open;
      const recipe = this.#chosen();
      const result = await validate(table, recipe, control);
      const run = { table, recipe, result, sections: validationSections(result, 20) };
      const keep = (name: string, cut_off: number) => {
        source.change({
          predictors: recipe.predictors.map((one) =>
            nameOf(one) === name ? { ...one, cut_off, cut_off_apparent: true } : one,
          ),
        });
        void this.#validate("#accuracy .grid");
      };
      this.#shown = {
        run,
        explorer: new Explorer(source, run, keep),
        recalibrator: new Recalibrator(source, run),
        saved: source.open.synthetic,
      };
    });
    await this.updateComplete;
    const start = this.querySelector<HTMLElement>(focus);
    start?.closest("details")?.toggleAttribute("open", true);
    start?.focus({ preventScroll: true });
    start?.closest("section")?.scrollIntoView();
  }

  #export(format: keyof typeof fileTypes) {
    return this.run("Scoring every row", async (control) => {
      const recipe = this.#chosen();
      const file = await this.#source.open?.table.exportScores(recipe, format, control);
      if (file) download(this.#source.named(`scores.${format}`), file, fileTypes[format]);
    });
  }
}

customElements.define("gyn-validate", ValidatePage);
