import {
  exampleNetworkStudy,
  type FittedNetwork,
  type LearnedNetwork,
  learnNetwork,
  networkSections,
  reportHtml,
  type Section,
  studyNetwork,
  updateNetwork,
  writeNetwork,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { download } from "../../components/shared/download.ts";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { findingsView, qualityView, subsetView } from "../../components/workbench/columns.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { openTable } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import { Choices } from "./choices.ts";
import type { EditorState } from "./editor-state.ts";

/** From a table to a network: the three jobs and their results. */
export class Learner {
  readonly #editor: EditorState;
  readonly #source: TableSource;
  readonly #choices: Choices;
  readonly #explore: () => void;
  #shown?: {
    result: FittedNetwork | LearnedNetwork;
    sections: Section[];
    saved: boolean;
    reportSaved: boolean;
  };

  constructor(editor: EditorState, explore: () => void) {
    this.#editor = editor;
    this.#explore = explore;
    this.#source = new TableSource(editor.page, () => (this.#shown = undefined));
    this.#choices = new Choices(editor, this.#source);
  }

  get unsaved(): string[] {
    return [
      ...(this.#source.unsaved && !this.#source.open?.synthetic ? ["the recipe"] : []),
      ...(this.#shown?.saved === false ? ["the learned network"] : []),
      ...(this.#shown?.reportSaved === false ? ["the report"] : []),
    ];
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

  #resultsView() {
    const shown = this.#shown;
    if (!shown) return nothing;
    const { page } = this.#editor;
    const { result, sections } = shown;
    const saveModel = () =>
      page.run("Saving the model file", async () => {
        download(
          this.#source.named("network.json"),
          await writeNetwork(await page.workbench(), result.network),
          "application/json",
        );
        shown.saved = true;
      });
    const saveReport = () => {
      const text = reportHtml(result.network.name, sections);
      download(this.#source.named("network-report.html"), text, "text/html");
      shown.reportSaved = true;
      page.requestUpdate();
    };
    const explore = async () => {
      // Fix the prior first, or the learned network would become the prior for its own training
      // rows.
      this.#choices.holdPrior();
      await this.#editor.open(result.network, {
        saved: shown.saved,
        confidence: "confidence" in result ? result.confidence : undefined,
      });
      shown.saved = true;
      this.#explore();
    };
    return keyed(
      shown,
      html`<section class="panel" id="results">
          <h2 tabindex="-1">5. Results</h2>
          <div class="buttons">
            <button class="primary" @click=${explore}>Explore this network</button>
            <button @click=${saveModel}>Save the model file</button>
            <button @click=${saveReport}>Save the report</button>
          </div>
          <p class="note">
            The model file opens as a calculator under <a href="./models.html">My models</a>. On the
            <a href="./pul.html">PUL page</a>, it takes the place of the teaching network.
          </p>
        </section>
        ${sectionsView(sections)}`,
    );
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
    return html`${openTable(source, () => this.example())}${misfitView(source)}${source.ready ? steps() : nothing}${this.#resultsView()}`;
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
    const { open, recipe } = this.#source;
    const before = this.#shown;
    await page.run(label, async (control) => {
      if (!open) return;
      requireEvent(recipe);
      const network = await this.#choices.settled();
      const result = await job(open.table, { ...recipe, network }, control);
      this.#shown = {
        result,
        sections: networkSections(result),
        saved: open.synthetic,
        reportSaved: open.synthetic,
      };
    });
    if (this.#shown === before) return;
    await page.updateComplete;
    page.querySelector<HTMLElement>("#results h2")?.focus({ preventScroll: true });
    page.querySelector("#results")?.scrollIntoView();
  }
}
