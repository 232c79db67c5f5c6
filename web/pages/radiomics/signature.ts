import * as api from "gynrisk/workbench";
import type { Candidate, FeatureTable, Joined } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { columnOptions } from "../../components/workbench/columns.ts";
import {
  choose,
  fileButton,
  labelled,
  textField,
  tick,
  toggled,
} from "../../components/workbench/controls.ts";
import { gateView, misfitView } from "../../components/workbench/gate.ts";
import { nomogramView } from "../../components/workbench/nomogram.ts";
import { tableView } from "../../components/workbench/open-table.ts";
import { outcomeView, requireEvent } from "../../components/workbench/outcome.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { TableSource } from "../../components/workbench/table-source.ts";
import {
  type Built,
  earlierModelsView,
  isCurrent,
  saveModel,
  saveReport,
  type Words,
} from "./built-model.ts";

const roles = {
  id: "Id column",
  age: "Age column",
  ca125: "CA-125 column",
  ascites: "Ascites column",
};
type Role = keyof typeof roles;

/** The levels of Li et al. (2021), as the model `li-clinical` has them. */
const levels = {
  age: [18, 30, 50],
  ca125: [35, 200, 500],
  ascites: ["none", "little", "middle", "large"],
};

const codes = ["0", "1", "2", "3"];

/** From the features and a clinical spreadsheet to a model. */
export class Signature {
  readonly #page: WorkbenchPage;
  readonly #source: TableSource;
  readonly #use: (model: ModelFile) => Promise<void>;
  #roles: Partial<Record<Role, string>> = {};
  #others: string[] = [];
  #words: Words = {};
  /** The build that is under way. */
  #building?: Promise<void>;
  #joined?: Omit<Joined, "table">;
  #built?: Built;
  /** Those that a later build took the place of, the latest first. */
  #earlier: Built[] = [];
  /** The spreadsheet and its choices at their last change. */
  #last?: { table?: api.Table; recipe: api.Recipe };

  constructor(page: WorkbenchPage, use: (model: ModelFile) => Promise<void>) {
    this.#page = page;
    this.#use = use;
    this.#source = new TableSource(page, () => this.#followSpreadsheet());
    this.#source.alsoRead = () => [this.#roles.ascites ?? [], this.#others].flat().filter(Boolean);
  }

  get unsaved(): boolean {
    return [this.#built, ...this.#earlier].some((one) => one?.unsaved.size);
  }

  /** A corrected spreadsheet keeps the choices, so long as it has every column that they name. */
  #followSpreadsheet(): void {
    const [{ open, recipe }, last] = [this.#source, this.#last];
    this.#last = { table: open?.table, recipe };
    this.#outdate();
    if (open?.table === last?.table) return;
    const { outcome, id_column, columns, codings, units, as_written, repeated_ids } =
      last?.recipe ?? {};
    const named = [...Object.values(this.#roles), ...this.#others, outcome?.column].filter(
      (one) => one !== undefined,
    );
    const fits = named.length > 0 && named.every((one) => open?.table.layout.columns.includes(one));
    if (fits && !open?.synthetic)
      void this.#source.reread({
        outcome,
        id_column,
        columns,
        codings,
        units,
        as_written,
        repeated_ids,
      });
    else [this.#roles, this.#others] = [{}, []];
  }

  #outdate(): void {
    if (this.#building) this.#page.cancel();
    if (this.#built) this.#built.isOutdated = true;
    this.#joined = undefined;
    this.#page.requestUpdate();
  }

  /** Discards the models, and with `all` the spreadsheet too. */
  forget(all = false): void {
    this.#outdate();
    [this.#built, this.#earlier] = [undefined, []];
    if (!all) return;
    this.#source.close();
    [this.#words, this.#roles, this.#others, this.#last] = [{}, {}, [], undefined];
  }

  async openExample(csv: string): Promise<void> {
    const outcome = { column: "Outcome", event: ["malignant"] };
    await this.#source.read(new File([csv], "phantom-patients.csv"), { outcome }, true);
    this.#words = { name: "Phantom model", event: "a malignant mass" };
    this.#cast({ id: "Id", age: "Age (years)", ca125: "CA-125 (U/mL)", ascites: "Ascites" });
  }

  async #predictors(table: api.Table): Promise<Candidate[]> {
    const { age, ca125, ascites } = this.#roles;
    const all: Candidate[] = [];
    if (age) all.push({ column: age, as: "levels", cuts: levels.age });
    if (ca125) all.push({ column: ca125, as: "levels", cuts: levels.ca125 });
    if (ascites) {
      const { values } = await table.values(ascites);
      const words = values.map(({ value }) => value.toLowerCase());
      const order = [levels.ascites, codes].find(
        (four) => words.toSorted().join() === four.toSorted().join(),
      );
      all.push({ column: ascites, ...(order ? { as: "levels", order } : { as: "category" }) });
    }
    return [...all, ...this.#others.map((column) => ({ column }))];
  }

  async #build(features: FeatureTable, synthetic: boolean) {
    const building: Promise<void> = this.#fit(features, synthetic).then(() => {
      if (building === this.#building) this.#building = undefined;
    });
    await (this.#building = building);
  }

  #fit(features: FeatureTable, synthetic: boolean) {
    return this.#page.run("Building the model", async (control) => {
      const { open, recipe } = this.#source;
      if (!open || !this.#roles.id) throw new Error("Choose the column that holds the cases’ ids.");
      requireEvent(recipe);
      const joined = await api.joinFeatures(features, open.table, this.#roles.id, recipe);
      this.#joined = joined;
      try {
        const words = this.#words;
        const develop = { predictors: await this.#predictors(joined.table), synthetic, ...words };
        const result = await api.buildSignature(
          features,
          joined,
          { ...recipe, predictors: undefined, develop },
          control,
        );
        const [evaluation] = api.evaluationsOf(result);
        const checked = (evaluation?.sections ?? []).map((section) => ({
          ...section,
          id: `test-${section.id}`,
          title: `${evaluation?.part ?? ""}: ${section.title}`,
        }));
        const nomogram = await api.nomogram(joined.table.workbench, result.file);
        control.signal.throwIfAborted();
        const sections = [...api.developmentSections(result), ...checked];
        if (this.#built && !isCurrent(this.#built, features)) this.#earlier.unshift(this.#built);
        const unsaved: Built["unsaved"] = new Set(
          synthetic ? [] : ["the model file", "the report"],
        );
        const time = new Date();
        this.#built = { result, nomogram, sections, features, synthetic, words, time, unsaved };
      } catch (error) {
        if (!(error instanceof api.GynriskError) || error.code !== "too_few_events") throw error;
        const message = `The study needs more cases of its rarer outcome. In its training part: ${error.message}`;
        throw new Error(message, { cause: error });
      } finally {
        void joined.table.close();
      }
    });
  }

  async #buildAndShow(features: FeatureTable, synthetic: boolean) {
    await this.#build(features, synthetic);
    await this.#page.updateComplete;
    // Taking the focus from a name that is being typed would cut it short.
    if (!document.activeElement?.matches("input[type=text]"))
      this.#page.querySelector<HTMLElement>("#model h2")?.focus();
  }

  #rename(key: keyof Words, text: string): void {
    this.#words = { ...this.#words, [key]: text || undefined };
    void this.#followWords();
  }

  /** The words are all through the model's file, so it is built again: the numbers stay the same. */
  async #followWords(): Promise<void> {
    while (this.#building) await this.#building;
    const built = this.#built;
    if (built && !built.isOutdated && built.words !== this.#words)
      await this.#build(built.features, built.synthetic);
  }

  /**
   * Sets the id, age and CA-125 columns, whatever their headers. Ascites is graded here, so its
   * column is matched to no built-in finding, such as free fluid.
   */
  #cast(given: Partial<Record<Role, string>>): void {
    const { id, age, ca125, ascites } = (this.#roles = given);
    const { recipe, inspection } = this.#source;
    const unmatched = [
      "ascites",
      ...Object.keys(recipe.columns ?? {}).filter((finding) => !recipe.columns?.[finding]),
      ...(inspection?.sources ?? []).flatMap(({ column, finding }) =>
        ascites && column === ascites ? finding : [],
      ),
    ];
    const columns = {
      ...Object.fromEntries(unmatched.map((finding) => [finding, ""])),
      ...(age && { age }),
      ...(ca125 && { ca125 }),
    };
    void this.#source.reread({ id_column: id, columns });
  }

  /** The unanswered questions about the columns that the model will read. */
  #gateView() {
    const { inspection } = this.#source;
    if (!inspection) return nothing;
    const used = [...Object.values(this.#roles), ...this.#others];
    const isUsed = ({ column }: { column: string }) => used.includes(column);
    return gateView(this.#source, {
      warnings: inspection.warnings,
      questions: inspection.questions.filter(isUsed),
      words: inspection.words.filter(isUsed),
    });
  }

  #columnsView() {
    const source = this.#source;
    const taken = [...Object.values(this.#roles), source.recipe.outcome?.column];
    this.#others = this.#others.filter((column) => !taken.includes(column));
    const free = (source.open?.table.layout.columns ?? []).filter((one) => !taken.includes(one));
    const role = (key: Role) =>
      choose(
        roles[key],
        columnOptions(source, key === "id" ? "Choose…" : "None"),
        this.#roles[key],
        (column) => this.#cast({ ...this.#roles, [key]: column || undefined }),
      );
    const other = (column: string) =>
      tick(column, this.#others.includes(column), (on) => {
        this.#others = toggled(this.#others, column, on);
        this.#cast(this.#roles);
      });
    const words = (key: keyof Words, label: string) =>
      labelled(
        label,
        textField(label, this.#words[key], (text) => this.#rename(key, text)),
      );
    return html`<div class="fields">${role("id")}</div>
      ${outcomeView(source)}
      <div class="fields">${role("age")} ${role("ca125")} ${role("ascites")}</div>
      <p class="note">
        As in the paper, each enters as a level from 0 to 3: age up to ${levels.age.join(", ")}
        years and over; CA-125 up to ${levels.ca125.join(", ")} U/mL and over; ascites
        ${levels.ascites.join(", ")}, or their codes 0 to 3. Ascites with any other set of values
        enters as categories.
      </p>
      ${
        free.length > 0
          ? html`<details>
              <summary>Other predictors</summary>
              <div class="ticks">${free.slice(0, 200).map(other)}</div>
            </details>`
          : nothing
      }
      ${this.#gateView()}
      <div class="fields">
        ${words("name", "The model’s name")}
        ${words("event", "The event, as in “a malignant mass”")}
      </div>`;
  }

  #joinView() {
    if (!this.#joined) return nothing;
    const { matched, cases_without_row, rows_without_case, rows_without_id, csv } = this.#joined;
    const warn = (text: string) => html`<p class="message" data-level="intermediate">${text}.</p>`;
    const named = (what: string, ids: string[]) =>
      ids.length > 0 ? warn(`${what}: ${ids.join(", ")}`) : nothing;
    return html`<p class="buttons">
        ${matched.length} cases joined.
        <button class="quiet" @click=${() => download("joined.csv", csv, "text/csv")}>
          Save the joined table
        </button>
      </p>
      ${named("Cases with no row in the spreadsheet", cases_without_row)}
      ${named("Rows with no measured case", rows_without_case)}
      ${rows_without_id > 0 ? warn(`Rows with no id: ${rows_without_id}`) : nothing}`;
  }

  #resultView(built: Built) {
    const { result, nomogram, sections } = built;
    const { file, undefined_features: gaps, unstable_features: unstable } = result;
    // A click that ends the typing of a name waits for the model of that name.
    const latest = (act: (made: Built) => unknown) => async () => {
      await this.#followWords();
      await act(this.#built ?? built);
      this.#page.requestUpdate();
    };
    return keyed(
      result,
      html`<section class="panel" id="model">
          <h2 tabindex="-1">5. The model</h2>
          <div class="buttons">
            <button class="primary" @click=${latest(saveModel)}>Save the model file</button>
            <button
              ?disabled=${!file.radiomics}
              @click=${latest((made) => this.#use(made.result.file))}
            >
              Use it for a new patient
            </button>
            <button @click=${latest(saveReport)}>Save the report</button>
          </div>
          ${file.radiomics ? nothing : html`<p class="message" data-level="intermediate">No feature entered this model, so it needs no scan.</p>`}
          ${
            gaps.length > 0
              ? html`<details>
                  <summary>
                    Features left out, as some case has no value for them: ${gaps.length}
                  </summary>
                  <p class="case">${gaps.join(", ")}</p>
                </details>`
              : nothing
          }
          ${
            unstable.length > 0
              ? html`<details>
                  <summary>Features left out, as they are not stable: ${unstable.length}</summary>
                  <p class="case">${unstable.join(", ")}</p>
                </details>`
              : nothing
          }
          ${nomogramView(nomogram)}
        </section>
        ${sectionsView(sections)}`,
    );
  }

  view(features: FeatureTable | undefined, synthetic: boolean) {
    const source = this.#source;
    const current = this.#built && isCurrent(this.#built, features) ? this.#built : undefined;
    const earlier = [this.#built ?? [], this.#earlier].flat().filter((one) => one !== current);
    const ready = features?.rows.length ? features : undefined;
    return html`<section class="panel" id="join">
        <h2>4. Join the clinical data</h2>
        <div class="buttons">
          ${fileButton(source.open ? "Open another spreadsheet" : "Open a spreadsheet", (file) => source.openFile(file))}
        </div>
        ${tableView(source)} ${misfitView(source)}
        ${
          source.ready
            ? html`${this.#columnsView()}
                <div class="buttons">
                  <button
                    class="primary"
                    ?disabled=${!ready}
                    @click=${() => ready && this.#buildAndShow(ready, synthetic)}
                  >
                    Build the model
                  </button>
                  ${ready ? nothing : html`<span class="muted">Measure the cases first.</span>`}
                </div>
                ${ready ? this.#joinView() : nothing}`
            : nothing
        }
      </section>
      ${current ? this.#resultView(current) : nothing}
      ${earlierModelsView(earlier, () => this.#page.requestUpdate())}`;
  }
}
