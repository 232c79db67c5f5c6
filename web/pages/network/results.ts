import {
  editNetwork,
  type FittedNetwork,
  type LearnedNetwork,
  type NetworkModel,
  networkSections,
  reportHtml,
  type Section,
  writeNetwork,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { download } from "../../components/shared/download.ts";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { choose, type Options } from "../../components/workbench/controls.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { field } from "./fields.ts";

export interface Result {
  made: FittedNetwork | LearnedNetwork;
  sections: Section[];
  /** The name of the table's file. */
  table: string;
  /** The table or a choice about it has changed since. */
  outdated: boolean;
  saved: boolean;
  reportSaved: boolean;
}

/** Every result of this visit. No later choice, table or job removes one. */
export class Results {
  readonly #page: WorkbenchPage;
  readonly #explore: (result: Result) => unknown;
  readonly #all: Result[] = [];
  #shown?: Result;
  #renaming: Promise<unknown> = Promise.resolve();

  constructor(page: WorkbenchPage, explore: (result: Result) => unknown) {
    this.#page = page;
    this.#explore = explore;
  }

  get unsaved(): string[] {
    return [
      ...(this.#all.some(({ saved }) => !saved) ? ["a learned network"] : []),
      ...(this.#all.some(({ reportSaved }) => !reportSaved) ? ["a report"] : []),
    ];
  }

  /** A name that no result has yet. */
  unusedName(stem: string): string {
    const taken = this.#all.map(({ made }) => made.network.name);
    let name = stem;
    for (let copy = 2; taken.includes(name); copy++) name = `${stem} ${copy}`;
    return name;
  }

  /** A result on synthetic patients is not worth asking about before it is lost. */
  add(made: Result["made"], table: string, synthetic: boolean): void {
    const sections = networkSections(made);
    this.#shown = {
      made,
      sections,
      table,
      outdated: false,
      saved: synthetic,
      reportSaved: synthetic,
    };
    this.#all.push(this.#shown);
  }

  /** Hears that a result was saved from the editor, perhaps with changes. */
  noteSaved(network?: NetworkModel): void {
    for (const result of this.#all) result.saved ||= result.made.network === network;
  }

  outdate(): void {
    for (const result of this.#all) result.outdated = true;
  }

  /** Runs after any renaming, which leaving the name's field to press a button sets off. */
  #act(label: string, work: () => unknown) {
    const renaming = this.#renaming;
    return this.#page.runInTurn(label, async () => {
      await renaming;
      await work();
    });
  }

  #rename(result: Result, name: string) {
    this.#renaming = this.#act("Renaming the network", async () => {
      const edit = { kind: "name", name } as const;
      const network = await editNetwork(await this.#page.workbench(), result.made.network, edit);
      result.made = { ...result.made, network };
    });
  }

  #buttons(result: Result) {
    const saveModel = async () => {
      const { network } = result.made;
      const text = await writeNetwork(await this.#page.workbench(), network);
      download(`${network.name}.json`, text, "application/json");
      result.saved = true;
    };
    const saveReport = () => {
      const { name } = result.made.network;
      download(`${name} report.html`, reportHtml(name, result.sections), "text/html");
      result.reportSaved = true;
    };
    return html`<div class="buttons">
      <button
        class="primary"
        @click=${() => this.#act("Opening the network", () => this.#explore(result))}
      >
        Explore this network
      </button>
      <button @click=${() => this.#act("Saving the model file", saveModel)}>
        Save the model file
      </button>
      <button @click=${() => this.#act("Saving the report", saveReport)}>Save the report</button>
    </div>`;
  }

  view() {
    const shown = this.#shown;
    if (!shown) return nothing;
    const options: Options = this.#all.map(({ made }, at) => [String(at), made.network.name]);
    const pick = (at: string) => {
      this.#shown = this.#all[Number(at)];
      this.#page.requestUpdate();
    };
    return html`<section class="panel" id="results">
        <h2 tabindex="-1">5. Results</h2>
        <div class="fields">
          ${options.length > 1 ? choose("Result", options, String(this.#all.indexOf(shown)), pick) : nothing}
          ${keyed(
            shown,
            field("Name of the network", shown.made.network.name, (name) =>
              this.#rename(shown, name),
            ),
          )}
        </div>
        ${shown.outdated ? html`<p class="message" data-level="intermediate">This result is from ${shown.table}, before the table or the choices above were changed.</p>` : nothing}
        ${this.#buttons(shown)}
        <p class="note">
          The model file opens as a calculator under <a href="./models.html">My models</a>. On the
          <a href="./pul.html">PUL page</a>, it takes the place of the teaching network.
        </p>
      </section>
      ${keyed(shown, sectionsView(shown.sections))}`;
  }
}
