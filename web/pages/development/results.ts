import {
  type Development,
  developmentManuscript,
  developmentReport,
  developmentSections,
  developmentTitle,
  evaluationsOf,
  externalRecipe,
  filesOf,
  type Recipe,
  type Section,
  type Validation,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { cache } from "lit/directives/cache.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { keepButton } from "../models/keep-button.ts";
import { ModelInUse } from "../models/model-in-use.ts";
import { saveModel } from "../models/store.ts";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { choose, fileButton } from "../../components/workbench/controls.ts";
import { reportButtons } from "../../components/workbench/reports.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import { ExternalTable } from "./external.ts";

const [building, trying] = ["How it was built and checked", "Calculator and nomogram"];

/** A finished development: its files, its report, and its models to try. */
export class Results {
  readonly #source: TableSource;
  readonly #result: Development;
  #external?: Validation;
  #externalName = "";
  readonly #externalTable: ExternalTable;
  readonly #unsavedFiles: Set<ModelFile>;
  #reportSaved: boolean;
  #views = new Map<string, Section[]>();
  #view = building;
  #file: ModelFile;
  #inUse: ModelInUse;

  constructor(source: TableSource, recipe: Recipe, result: Development) {
    this.#source = source;
    const { synthetic = false } = result.options;
    this.#unsavedFiles = new Set(synthetic ? [] : filesOf(result));
    this.#reportSaved = synthetic;
    this.#externalTable = new ExternalTable(
      source.page,
      externalRecipe(recipe, result),
      (found, name) => void this.#showExternal(found, name),
    );
    this.#result = result;
    this.#file = result.file;
    this.#inUse = new ModelInUse(source.page, result.file);
    this.#describe();
  }

  get unsaved(): string[] {
    const files = [...this.#unsavedFiles].map(({ name }) => `the model file “${name}”`);
    return [...files, ...(this.#reportSaved ? [] : ["the report"])];
  }

  close(): void {
    this.#externalTable.close();
  }

  #describe() {
    this.#views = new Map([
      [building, developmentSections(this.#result, this.#external)],
      ...evaluationsOf(this.#result, this.#external).map(
        ({ part, sections }) => [part, sections] as const,
      ),
    ]);
  }

  view() {
    const { page } = this.#source;
    const file = this.#file;
    const files = filesOf(this.#result);
    const sections = this.#views.get(this.#view);
    const pick = (id: string) => {
      this.#file = files.find((one) => one.id === id) ?? file;
      this.#inUse = new ModelInUse(page, this.#file);
      page.requestUpdate();
    };
    const show = (view: string) => {
      this.#view = view;
      page.requestUpdate();
    };
    const saved = () => {
      this.#unsavedFiles.delete(file);
      page.requestUpdate();
    };
    const save = () => {
      saveModel(file);
      saved();
    };
    const models = files.map(({ id, name }): [string, string] => [id, name]);
    const report = reportButtons(page, {
      name: this.#source.named("development"),
      title: developmentTitle(this.#result),
      html: () => developmentReport(this.#result, this.#external),
      manuscript: () => developmentManuscript(this.#result, this.#external),
      saved: () => (this.#reportSaved = true),
    });
    return html`<section class="panel" id="results">
        <h2 tabindex="-1">4. Results</h2>
        ${files.length > 1 ? html`<div class="fields">${choose("Model to save, keep or try", models, file.id, pick)}</div>` : nothing}
        <div class="buttons">
          <button class="primary" @click=${save}>Save the model file</button>
          ${keepButton(page, file, saved)}
          ${fileButton("Validate on an external table", (table) => this.#externalTable.open(table))}
        </div>
        ${report}
        ${this.#external ? html`<p class="muted">The external table is ${this.#externalName}.</p>` : nothing}
        ${this.#externalTable.view()}
        <div class="buttons views" role="group" aria-label="Show">
          ${[...this.#views.keys(), trying].map((view) => html`<button aria-pressed=${view === this.#view} @click=${() => show(view)}>${view}</button>`)}
        </div>
      </section>
      ${
        // `cache` keeps the case in the calculator while the user looks at the other views.
        cache(
          sections
            ? html`${keyed(
                sections,
                guard([sections], () => sectionsView(sections)),
              )}`
            : html`${this.#inUse.view()}`,
        )
      }`;
  }

  async #showExternal(found: Validation, name: string) {
    const { page } = this.#source;
    [this.#external, this.#externalName, this.#reportSaved] = [found, name, false];
    this.#describe();
    this.#view = "External table";
    page.requestUpdate();
    await page.updateComplete;
    page.querySelector<HTMLElement>("#results [aria-pressed=true]")?.focus();
  }
}
