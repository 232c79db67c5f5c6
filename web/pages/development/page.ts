import {
  develop,
  developmentSizeVerdict,
  exampleStudy,
  type GuidedMethod,
  type Recipe,
  type Survey,
  survey,
  warningBlocks,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import { block } from "../../components/workbench/blocks.ts";
import { findingsView, subsetView } from "../../components/workbench/columns.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { openTable } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { showResults } from "../../components/workbench/reports.ts";
import { developmentSizing, SampleSize } from "../../components/workbench/sample-size.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import { Candidates, startAgain } from "./candidates.ts";
import { descriptions, methodView, settingsView } from "./methods.ts";
import { Results } from "./results.ts";

const guided: GuidedMethod[] = ["recommended", "timmerman", "wilailak", "giannella", "li"];

const hasEvent = ({ outcome }: Recipe) => outcome !== undefined && outcome.event.length > 0;

/** A placeholder for outdated results, so that the page does not jump under the user's click. */
const withdrawn = html`<div class="withdrawn">
  <section class="panel">
    <h2>4. Results</h2>
    <p class="muted">The choices have changed. Build the model again.</p>
  </section>
</div>`;

class DevelopPage extends WorkbenchPage {
  readonly #source: TableSource = new TableSource(this, () => void this.#changed());
  readonly #candidates = new Candidates(this.#source);
  readonly #sampleSize: SampleSize = new SampleSize(this, developmentSizing);
  #survey?: Survey;
  #surveyed?: TableSource["open"];
  #fault?: string;
  #results?: Results;
  #withdrawn = false;

  protected override unsavedWork() {
    return [...(this.#source.unsaved ? ["the recipe"] : []), ...(this.#results?.unsaved ?? [])];
  }

  protected override render() {
    const source = this.#source;
    return html`${openTable(source, () => this.#example("recommended"))} ${misfitView(source)}
    ${this.#recipes()}
    ${
      source.ready
        ? html`<section class="panel">
              <h2>2. Choose the outcome and the method</h2>
              ${outcomeView(source)} ${methodView(source)} ${subsetView(source)}
            </section>
            <section class="panel">
              <h2>3. Choose the predictors</h2>
              ${this.#fault ? html`<p class="message" data-level="high" role="alert">${this.#fault}</p>` : nothing}
              ${this.#candidatesView()} ${this.#survey ? gateView(source, this.#survey) : nothing}
              ${settingsView(source)}
              <details>
                <summary>Findings and their units</summary>
                ${findingsView(source)}
              </details>
              ${this.#beforeBuilding()}
              <div class="buttons">
                <button class="primary" @click=${() => this.#build()}>Build the model</button>
                <button @click=${() => source.saveRecipe()}>Save the recipe</button>
              </div>
            </section>`
        : nothing
    }
    ${this.#results?.view() ?? (this.#withdrawn ? withdrawn : nothing)}
    ${source.open ? nothing : this.#sampleSize.view()} ${this.jobView()}`;
  }

  #candidatesView() {
    if (this.#survey) return this.#candidates.view(this.#survey);
    if (this.#fault) return html`<div class="buttons">${startAgain(this.#source)}</div>`;
    return html`<p class="muted">
      ${hasEvent(this.#source.recipe) ? "Reading the columns…" : "Choose the outcome’s column, and mark the event."}
    </p>`;
  }

  #beforeBuilding() {
    const { size, outliers = [] } = this.#survey ?? {};
    const blocks = [...warningBlocks(outliers), ...(size ? developmentSizeVerdict(size) : [])];
    return html`<div id="before-building" role="status">${blocks.map(block)}</div>`;
  }

  #recipes() {
    if (this.#source.open && !this.#source.open.synthetic) return nothing;
    return html`<section class="panel">
      <h2>Five guided recipes, on synthetic patients</h2>
      <ul class="recipes">
        ${guided.map(
          (method) =>
            html`<li>
              <button @click=${() => this.#example(method)}>Try ${descriptions[method][0]}</button>
              <p class="muted">${descriptions[method][1]}</p>
            </li>`,
        )}
      </ul>
    </section>`;
  }

  async #changed() {
    // A saved recipe that names no method means a plain regression, so only a new one gets this.
    if (this.#source.open && !this.#source.recipe.outcome && !this.#source.recipe.develop)
      this.#source.recipe = { ...this.#source.recipe, develop: { method: "recommended" } };
    const { open, recipe } = this.#source;
    this.#withdrawn = open === this.#surveyed && (this.#withdrawn || this.#results !== undefined);
    this.#results?.close();
    this.#results = this.#fault = undefined;
    if (!hasEvent(recipe) || open !== this.#surveyed) this.#survey = undefined;
    if (!open || !hasEvent(recipe)) return;
    this.#surveyed = open;
    const found = await survey(open.table, recipe).catch(messageOf);
    if (recipe !== this.#source.recipe) return;
    if (typeof found === "string") this.#fault = found;
    else this.#survey = found;
    this.requestUpdate();
  }

  async #example(method: GuidedMethod) {
    const { csv, recipe } = exampleStudy(method);
    const file = new File([csv], `synthetic-${method}.csv`);
    await this.#source.openFile(file, recipe, true);
    if (this.#source.open?.file !== file) return;
    await this.#build();
  }

  async #build() {
    const source = this.#source;
    await this.run("Building the model", async (control) => {
      if (!source.open) return;
      requireEvent(source.recipe);
      const recipe = {
        ...source.recipe,
        develop: { ...source.recipe.develop, synthetic: source.open.synthetic },
      };
      const result = await develop(source.open.table, recipe, control);
      this.#results?.close();
      this.#results = new Results(source, recipe, result);
    });
    await showResults(this);
  }
}

customElements.define("gyn-develop", DevelopPage);
