import {
  exampleNetworkStudy,
  learnNetwork,
  optionAt,
  studyNetwork,
  updateNetwork,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { findingsView, qualityView, subsetView } from "../../components/workbench/columns.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { openTable } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import { Choices } from "./choices.ts";
import type { EditorState } from "./editor-state.ts";
import { type Result, Results } from "./results.ts";

/** From a table to a network: the three jobs. */
export class Learner {
  readonly results: Results;
  readonly #editor: EditorState;
  readonly #source: TableSource;
  readonly #choices: Choices;

  constructor(editor: EditorState, showExplorer: () => void) {
    this.#editor = editor;
    this.results = new Results(editor.page, (result) => this.#open(result).then(showExplorer));
    this.#source = new TableSource(editor.page, () => this.results.outdate());
    this.#choices = new Choices(editor, this.#source);
  }

  get unsavedRecipe(): string[] {
    return this.#source.unsaved && !this.#source.open?.synthetic ? ["the recipe"] : [];
  }

  async #open(result: Result) {
    // Fix the prior first, or the learned network would become the prior for its own training rows.
    this.#choices.holdPrior();
    const { made } = result;
    const confidence = "confidence" in made ? made.confidence : undefined;
    // The result itself counts as unsaved, since Undo may take it out of the editor again.
    await this.#editor.open(made.network, { saved: true, confidence });
  }

  #jobsView() {
    return html`<div class="jobs">
        <div>
          <button class="primary" @click=${() => this.#run("Running the study", studyNetwork)}>
            Run the whole study
          </button>
          <p>
            As Gevaert 2006: set rows aside, compare the priors on splits of the rest, train with
            the best, set the threshold, and only then validate beside M1.
          </p>
        </div>
        <div>
          <button @click=${() => this.#run("Learning", learnNetwork)}>Learn one network</button>
          <p>From every row, with each edge’s confidence by bootstrap.</p>
        </div>
        <div>
          <button
            ?disabled=${!this.#choices.options.prior}
            @click=${() => this.#run("Updating", updateNetwork)}
          >
            Update the prior network
          </button>
          <p>Keep its edges, and add these cases to its tables.</p>
        </div>
      </div>
      ${this.#choices.settingsView()}`;
  }

  view() {
    const source = this.#source;
    const steps = () =>
      html`<section class="panel">
          <h2>2. Confirm the columns</h2>
          ${outcomeView(source)} ${findingsView(source)} ${gateView(source)} ${subsetView(source)}
          ${qualityView(source)}
        </section>
        <section class="panel">
          <h2>3. Say what is known already</h2>
          ${this.#choices.knowledgeView()}
        </section>
        <section class="panel">
          <h2>4. Learn</h2>
          ${this.#jobsView()}
        </section>`;
    return html`${openTable(source, () => this.example())}${misfitView(source)}${source.ready ? steps() : nothing}${this.results.view()}`;
  }

  async example() {
    const { page } = this.#editor;
    let example: Awaited<ReturnType<typeof exampleNetworkStudy>> | undefined;
    await page.run(
      "Drawing synthetic patients",
      async () => void (example = await exampleNetworkStudy(await page.workbench())),
    );
    if (!example) return;
    const file = new File([example.csv], "synthetic-pul.csv");
    await this.#source.openFile(file, { outcome: example.recipe.outcome }, true);
    if (this.#source.open?.file !== file) return;
    await this.#editor.open(example.recipe.network.prior, { saved: true });
    this.#choices.followOpenNetwork();
    await this.#run("Running the study", studyNetwork);
  }

  async #run(label: string, job: typeof updateNetwork) {
    const { page } = this.#editor;
    const source = this.#source;
    await page.run(label, async (control) => {
      requireEvent(source.recipe);
      const options = await this.#choices.settled();
      const { open, recipe } = source;
      if (!open) return;
      const usualName =
        job === updateNetwork && options.prior
          ? `${options.prior.name.replace(/, updated( \d+)?$/, "")}, updated`
          : (optionAt("network.name").default as string);
      const name = this.results.unusedName(options.name ?? usualName);
      const result = await job(open.table, { ...recipe, network: { ...options, name } }, control);
      this.results.add(result, open.file.name, open.synthetic);
      page.requestUpdate();
      await page.updateComplete;
      page.querySelector<HTMLElement>("#results h2")?.focus({ preventScroll: true });
      page.querySelector("#results")?.scrollIntoView();
    });
  }
}
