import {
  exampleCohort,
  format,
  nameOf,
  type PredictorChoice,
  type Recipe,
  type Table,
  validate,
  validationSections,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { download } from "../../components/shared/download.ts";
import { findingsView, qualityView, subsetView } from "../../components/workbench/columns.ts";
import { fileButton, rowsText } from "../../components/workbench/controls.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { openTable, tableChooser } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { Recalibrator } from "../../components/workbench/recalibrator.ts";
import { showResults } from "../../components/workbench/reports.ts";
import { SampleSize } from "../../components/workbench/sample-size.ts";
import { Steps } from "../../components/workbench/steps.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import { optionsView } from "./options.ts";
import { predictorsOf, predictorsView } from "./predictors.ts";
import { FollowedProtocol } from "./protocol.ts";
import { Results } from "./results.ts";
import { Sharing } from "./sharing.ts";

const fileTypes = {
  csv: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** A cut-off that these rows chose comes first. It replaces only another of its kind. */
const withDraggedCutOff = (choice: PredictorChoice, cutOff: number): PredictorChoice => ({
  ...choice,
  cut_off: [cutOff, ...[choice.cut_off ?? []].flat().slice(choice.cut_off_apparent ? 1 : 0)],
  cut_off_apparent: true,
});

export class ValidatePage extends WorkbenchPage {
  readonly #source: TableSource = new TableSource(this, () => this.#changed());
  readonly #steps = new Steps<"table" | "columns" | "plan" | "share">();
  readonly #protocol = new FollowedProtocol(this.#source);
  readonly #sharing = new Sharing(this.#source);
  readonly #recalibrator: Recalibrator = new Recalibrator(this);
  readonly #sampleSize: SampleSize = new SampleSize(this);
  #table?: Table;
  #results?: Results;

  constructor() {
    super();
    this.#source.takesProtocols = true;
  }

  /** A choice has changed, so the results no longer hold. Recalibrated models go with their table. */
  #changed() {
    this.#results = undefined;
    this.#sharing.clear();
    const { open } = this.#source;
    if (open?.table === this.#table) return;
    this.#table = open?.table;
    this.#recalibrator.made = [];
    this.#steps.unfold("table", "columns", "plan");
  }

  /** Opens a table that is handed over with its choices, as the register's is. */
  open(file: File, recipe: Recipe): Promise<void> {
    return this.#source.openFile(file, recipe);
  }

  protected override unsavedWork() {
    return [
      ...(this.#source.unsaved ? ["the recipe"] : []),
      ...(this.#results?.saved === false ? ["the report"] : []),
      ...(this.#sharing.unsaved ? ["the summary"] : []),
      ...(this.#recalibrator.unsaved ? ["the recalibrated model"] : []),
    ];
  }

  protected override render() {
    const source = this.#source;
    const results = this.#results;
    return html`${this.#tableStep()}
    ${source.open || !source.recipe.validate?.protocol ? misfitView(source) : html`<section class="panel">${this.#protocol.view()}</section>`}
    ${source.ready ? [this.#columnsStep(), this.#planStep()] : nothing}
    ${source.ready && source.recipe.validate?.protocol ? this.#shareStep() : nothing}
    ${results ? keyed(results, results.view(this.#recalibrator)) : this.#recalibrator.madeAloneView()}
    ${results && !source.recipe.validate?.protocol && !source.recipe.validate?.centre ? this.#shareSection() : nothing}
    ${results || !source.open ? this.#sampleSize.view() : nothing} ${this.jobView()}`;
  }

  #tableStep() {
    const source = this.#source;
    const example = () => this.#example();
    const protocol = fileButton("Open a protocol", (file) => source.openJson(file));
    if (!source.open || source.question) return openTable(source, example, protocol);
    const { file, table, synthetic } = source.open;
    const { sheet, rows, columns, notes } = table.layout;
    const chosen = [
      `${file.name}${sheet ? `, sheet “${sheet}”` : ""}: ${rowsText(rows)}, ${columns.length} columns.`,
      ...notes,
      ...(synthetic ? ["These patients are synthetic, and say nothing about any model."] : []),
    ];
    return this.#steps.view(
      "table",
      "1. Open a table",
      chosen.join(" "),
      tableChooser(source, example, protocol),
    );
  }

  #columnsStep() {
    const source = this.#source;
    const { outcome } = source.recipe;
    const { sources = [], models = [], kept } = source.inspection ?? {};
    const settings = models.flatMap((one) => (one.needs_only_settings && one.needs) ?? []);
    const events = [outcome?.event ?? []].flat().map(format.quoted);
    const event = events.length > 3 ? `one of ${events.length} values` : events.join(" or ");
    const chosen = `${outcome && event ? `The event is ${event} in “${outcome.column}”.` : "No event is marked yet."} ${sources.length} findings are matched, in ${rowsText(kept ?? 0)}.`;
    const done = () => {
      this.#steps.fold("table", "columns");
      this.#steps.unfold("plan");
      this.requestUpdate();
      void showResults(this, "#step-plan summary");
    };
    return this.#steps.view(
      "columns",
      "2. Confirm the columns",
      chosen,
      html`${outcomeView(source)}
        ${findingsView(source, [...settings, ...this.#protocol.unmatched])} ${gateView(source)}
        ${subsetView(source)} ${qualityView(source)}
        <button @click=${done}>The columns are right</button>`,
    );
  }

  #planStep() {
    const source = this.#source;
    const { protocol, by, centre, impute } = source.recipe.validate ?? {};
    const names = predictorsOf(source).map(
      (one) => source.inspection?.models.find(({ id }) => id === nameOf(one))?.name ?? nameOf(one),
    );
    const chosen = protocol
      ? [`Protocol ${this.#protocol.checked?.code ?? ""}`, protocol.title]
      : [
          names.length > 6 ? `${names.length} predictors` : format.listed(names),
          by && `by ${by}`,
          centre && `pooled over ${centre}`,
          impute && `${impute} imputations`,
        ];
    return this.#steps.view(
      "plan",
      protocol ? "3. Follow the protocol" : "3. Choose what to validate",
      `${chosen.filter(Boolean).join("; ")}.`,
      html`${protocol ? this.#protocol.view() : predictorsView(source)} ${optionsView(source)}`,
      html`<div class="buttons">
        <button class=${this.#results ? "" : "primary"} @click=${() => this.#validate()}>
          Validate
        </button>
        <button @click=${() => this.#export("xlsx")}>Save scores as xlsx</button>
        <button @click=${() => this.#export("csv")}>Save scores as CSV</button>
        <button @click=${() => this.#saveRecipe()}>Save the recipe</button>
      </div>`,
    );
  }

  /** A centre with no events has no results of its own, so this step does not wait for them. */
  #shareStep() {
    const recipe = () => {
      if (!this.#source.recipe.outcome?.no_event) requireEvent(this.#source.recipe);
      return this.#chosen();
    };
    return this.#steps.view(
      "share",
      "Share a summary",
      "Counts and estimates for the coordinator, and no row.",
      this.#sharing.view(recipe),
    );
  }

  #shareSection() {
    return html`<section class="panel" id="share">
      <details>
        <summary>
          <h3>Share a summary</h3>
          <span class="muted">Pool these results with other hospitals’, without sharing a row</span>
        </summary>
        ${this.#sharing.view(() => this.#chosen())}
      </details>
    </section>`;
  }

  async #example() {
    const { csv, recipe } = exampleCohort();
    const file = new File([csv], "synthetic-cohort.csv");
    await this.#source.openFile(file, recipe, true);
    if (this.#source.open?.file !== file) return;
    await this.#validate();
  }

  #chosen(): Recipe {
    const { recipe } = this.#source;
    const predictors =
      recipe.validate?.protocol?.predictors.filter((one) => "model" in one) ??
      predictorsOf(this.#source);
    if (predictors.length === 0 && !recipe.validate?.protocol)
      throw new Error("Choose a model, a marker or a column of risks.");
    return { ...recipe, predictors };
  }

  #saveRecipe() {
    this.#source.recipe.predictors = predictorsOf(this.#source);
    return this.#source.saveRecipe();
  }

  async #validate(focus?: string) {
    const source = this.#source;
    const before = this.#results;
    await this.run("Validating", async (control) => {
      if (!source.open) return;
      requireEvent(source.recipe);
      const { table } = source.open;
      const recipe = this.#chosen();
      const result = await validate(table, recipe, control);
      const run = { table, recipe, result, sections: validationSections(result, 20) };
      this.#results = new Results(source, run, {
        withCutOff: (name, cutOff) => {
          source.change({
            predictors: recipe.predictors?.map((one) =>
              nameOf(one) === name ? withDraggedCutOff(one, cutOff) : one,
            ),
          });
          void this.#validate("#accuracy .grid");
        },
        withImputations: (impute) => {
          source.change({ validate: { ...recipe.validate, impute } });
          void this.#validate();
        },
      });
      this.#steps.fold("table", "columns", "plan");
    });
    if (!this.#results || this.#results === before) return;
    await showResults(this, focus);
    // The folded steps are short, so they stay in view above the results.
    if (!focus && innerHeight > 700) this.scrollIntoView();
  }

  #export(kind: keyof typeof fileTypes) {
    return this.run("Scoring every row", async (control) => {
      const recipe = this.#chosen();
      const file = await this.#source.open?.table.exportScores(recipe, kind, control);
      if (file) download(this.#source.named(`scores.${kind}`), file, fileTypes[kind]);
    });
  }
}

customElements.define("gyn-validate", ValidatePage);
