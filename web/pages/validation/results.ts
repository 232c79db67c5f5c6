// A finished validation on the page: its report, the offer to impute, and its sections.
import {
  format,
  recalibrate,
  recalibrateCentres,
  validationManuscript,
  validationReport,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { rowsText } from "../../components/workbench/controls.ts";
import type { Recalibrator, Refittable } from "../../components/workbench/recalibrator.ts";
import { reportButtons } from "../../components/workbench/reports.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import { Explorer } from "./explorer.ts";
import type { Run } from "./run.ts";

/** What the results can ask of the page. Each changes a choice and validates again. */
export interface Again {
  withCutOff(name: string, cutOff: number): void;
  withImputations(count: number): void;
}

export class Results {
  readonly run: Run;
  saved: boolean;
  readonly #source: TableSource;
  readonly #again: Again;
  readonly #explorer: Explorer;

  constructor(source: TableSource, run: Run, again: Again) {
    [this.#source, this.run, this.#again] = [source, run, again];
    this.saved = source.open?.synthetic ?? false;
    this.#explorer = new Explorer(source, run, (name, cutOff) => again.withCutOff(name, cutOff));
  }

  view(recalibrator: Recalibrator) {
    const source = this.#source;
    const { result, sections } = this.run;
    const about = () => ({
      files: source.open && [source.open.file.name],
      recalibrations: recalibrator.made,
    });
    const refittable = this.#refittable();
    return html`<section class="panel" id="results">
        <h2 tabindex="-1">4. Results</h2>
        ${this.#imputationOffer()}
        ${reportButtons(source.page, {
          name: source.named("report"),
          title: source.open?.synthetic
            ? "Validation report on synthetic patients"
            : "Validation report",
          html: (title) => validationReport(result, title, about()),
          manuscript: () => validationManuscript(result, about()),
          saved: () => (this.saved = true),
        })}
      </section>
      ${sectionsView(sections, {
        accuracy: this.#explorer.view(),
        calibration:
          refittable.models.length > 0
            ? html`<h4>Recalibrate to these patients</h4>
                ${recalibrator.view(refittable)}`
            : nothing,
      })}`;
  }

  #imputationOffer() {
    const { lost_to_blanks: lost, options } = this.run.result;
    if (!lost || options.protocol) return nothing;
    return html`<div
      class=${lost.recommended ? "ask" : "fields"}
      role="group"
      aria-label="Imputation"
    >
      <p>
        Blank cells leave ${rowsText(lost.rows)} (${format.count(lost.events)} with the event) out
        of at least one analysis.
        ${lost.recommended ? html`<b>The loss goes with the outcome, so imputation is recommended.</b>` : nothing}
      </p>
      <button @click=${() => this.#again.withImputations(lost.imputations)}>
        Impute them ${lost.imputations} times
      </button>
    </div>`;
  }

  #refittable(): Refittable {
    const source = this.#source;
    const { table, recipe, result } = this.run;
    const doubtful = result.warnings.some(({ code }) => code === "maybe_case_control");
    return {
      models: result.predictors
        .filter((one) => one.kind === "model" && one.calibration)
        .map(({ name, label }) => [name, label]),
      centres: result.centres?.centres.map(({ centre }) => centre),
      caution: doubtful
        ? "These rows look like a case-control sample. If they are one, a model refitted to them gives wrong risks."
        : undefined,
      async fit(model, options) {
        const refit = result.centres ? recalibrateCentres : recalibrate;
        const made = await refit(table, recipe, model, {
          ...options,
          synthetic: source.open?.synthetic,
        });
        // The new model is offered beside the others, unticked.
        const before = source.recipe;
        const inspection = await table.inspect(recipe);
        if (before === source.recipe) {
          before.predictors ??= recipe.predictors;
          source.inspection = inspection;
        }
        return made;
      },
    };
  }
}
