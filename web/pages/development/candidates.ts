import {
  byOutcome,
  type Candidate,
  correlationTable,
  format,
  formNames,
  optionAt,
  rowsUsed,
  type Survey,
  type SurveyedColumn,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { grid } from "../../components/workbench/blocks.ts";
import {
  choose,
  labelled,
  type Options,
  select,
  textField,
  tick,
} from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import { setOptions } from "./methods.ts";

/** Beyond this many columns, only those in use and those of a search get a row. */
const mostRows = 60;

const forms: Partial<Record<SurveyedColumn["kind"], Options>> = {
  number: [...Object.entries(formNames), ["category", "Categories"]],
  boolean: [
    ["", "Yes or no"],
    ["category", "Categories"],
  ],
  category: [
    ["", "Categories"],
    ["levels", "Levels"],
  ],
};

const whole = (list: (string | Candidate)[] = []) =>
  list.map((one) => (typeof one === "string" ? { column: one } : one));

/** A button that resets the predictors to the columns that the method chooses by default. */
export const startAgain = (source: TableSource) =>
  html`<button
    @click=${() => setOptions(source, { predictors: undefined, markers: undefined, features: undefined, interactions: undefined })}
  >
    Use every suitable column
  </button>`;

/** The table of columns: each one's part in the model, its form, and the rows that it costs. */
export class Candidates {
  readonly #source: TableSource;
  readonly #kinds = new Map<string, SurveyedColumn["kind"]>();
  #search = "";
  #first = "";

  constructor(source: TableSource) {
    this.#source = source;
  }

  view(found: Survey) {
    const { page, recipe } = this.#source;
    const offered = found.columns.filter(
      ({ passed_over: why }) => !["outcome", "second reader"].includes(why ?? ""),
    );
    const features = offered.filter(({ role }) => role === "feature").length;
    const many = offered.length > mostRows;
    const sought = ({ column, role }: SurveyedColumn) =>
      this.#search ? column.toLowerCase().includes(this.#search.toLowerCase()) : role !== "feature";
    const matching = many ? offered.filter(sought) : offered;
    const shown = matching.slice(0, mostRows);
    const search = (text: string) => {
      this.#search = text;
      page.requestUpdate();
    };
    return html`<p role="status">
        ${rowsUsed(found)} ${features > 0 ? `${format.count(features)} columns are features.` : ""}
      </p>
      <div class="buttons">
        <button
          @click=${() => setOptions(this.#source, { predictors: [], markers: undefined, interactions: undefined })}
        >
          Leave every predictor out
        </button>
        ${startAgain(this.#source)}
        ${many ? labelled(`Find among all ${format.count(offered.length)} columns`, textField("Find a column", this.#search, search)) : nothing}
      </div>
      <div class="grid candidates" tabindex="0" role="group" aria-label="Candidates">
        <table>
          <thead>
            <tr>
              <th scope="col">Column</th>
              <th scope="col">Use</th>
              <th scope="col">Form</th>
              <th scope="col">Rows that it costs</th>
            </tr>
          </thead>
          <tbody>
            ${repeat(
              shown,
              ({ column }) => column,
              (column) => this.#row(found, column),
            )}
          </tbody>
        </table>
      </div>
      ${matching.length > mostRows ? html`<p class="note">These are the first ${mostRows} of ${format.count(matching.length)}. Find the others by name.</p>` : nothing}
      ${
        found.correlations.length > 0
          ? html`<details>
              <summary>Correlations between predictors</summary>
              ${grid(correlationTable(found))}
            </details>`
          : nothing
      }
      ${recipe.develop?.method === "li" ? nothing : this.#interactions(found)}`;
  }

  #row(found: Survey, surveyed: SurveyedColumn) {
    const { column, kind, role, passed_over, cost, missing, fault, levels } = surveyed;
    const given = this.#source.recipe.develop ?? {};
    const inRole = (wanted: string) =>
      found.columns.filter((one) => one.role === wanted).map((one) => one.column);
    const predictors = whole(given.predictors ?? inRole("predictor"));
    const markers = whole(given.markers);
    const own = [...predictors, ...markers].find((one) => one.column === column);
    const use = (to: string) => {
      const listed = (list: Candidate[], name: string) => [
        ...list.filter((one) => one !== own),
        ...(to === name ? [own ?? { column }] : []),
      ];
      setOptions(this.#source, {
        predictors: listed(predictors, "predictor"),
        markers: listed(markers, "marker"),
        features:
          given.method === "li"
            ? [
                ...(given.features ?? inRole("feature")).filter((other) => other !== column),
                ...(to === "feature" ? [column] : []),
              ]
            : undefined,
        interactions: given.interactions?.filter((pair) => to || !pair.includes(column)),
      });
    };
    const shape = (edit: Partial<Candidate>) => {
      const edited = (list: Candidate[]) =>
        list.map((one) => (one === own ? { ...one, ...edit } : one));
      setOptions(this.#source, { predictors: edited(predictors), markers: edited(markers) });
    };
    const roles: Options = [["", passed_over ? `Left out (${passed_over})` : "Left out"]];
    if (kind !== "text") roles.push(["predictor", "Predictor"]);
    if (kind !== "text" && given.method !== "recommended")
      roles.push(given.method === "li" ? ["feature", "Feature"] : ["marker", "Competing marker"]);
    // Remember a column's kind from before it was made a category, so that it can be changed back.
    if (own?.as !== "category") this.#kinds.set(column, kind);
    const written = this.#kinds.get(column) ?? "number";
    const measured = written === "number";
    const chosen =
      !own?.as && surveyed.form
        ? `Automatic: ${formNames[surveyed.form].toLowerCase()}`
        : "Automatic";
    const options: Options = [
      ...(measured ? [["", chosen] as [string, string]] : []),
      ...(forms[written] ?? []),
    ];
    const reform = (as: string) =>
      shape({
        as: (as || undefined) as Candidate["as"],
        cuts: undefined,
        cap: undefined,
        knots: undefined,
        order: as === "levels" && !measured ? levels : undefined,
      });
    const order = (text: string) =>
      shape({ order: text ? text.split(";").map((part) => part.trim()) : undefined });
    return html`<tr>
      <th scope="row">${column}</th>
      <td>${select(`Use of ${column}`, roles, role, use)}</td>
      <td>
        ${
          own
            ? html`<div class="form">
                ${select(`Form of ${column}`, options, written === "category" && own.as === "category" ? "" : own.as, reform)}
                <details ?open=${own.as === "levels" && kind === "category"}>
                  <summary>
                    ${own.cap === undefined ? "" : `Cap ${own.cap}. `}${own.cuts ? `Over ${own.cuts.join(", ")}. ` : ""}More<span
                      class="unseen"
                    >
                      for ${column}</span
                    >
                  </summary>
                  ${kind === "number" ? optionFields(optionAt("develop.predictors"), own, shape) : nothing}
                  ${kind === "category" ? labelled(own.as === "levels" ? "Order, the lowest first" : "Order, the reference first", textField("Order", levels?.join("; "), order)) : nothing}
                  ${optionFields(optionAt("develop.predictors"), own, shape, { group: "selection" })}
                </details>
              </div>`
            : nothing
        }
      </td>
      <td>
        ${byOutcome(cost)}${missing.rows > cost.rows ? html`<br /><span class="muted">${format.count(missing.rows)} ${found.to_impute ? "missing" : "missing in all"}</span>` : nothing}
        ${fault ? html`<br /><span class="muted">${fault}</span>` : nothing}
      </td>
    </tr>`;
  }

  #interactions(found: Survey) {
    const pairs = this.#source.recipe.develop?.interactions ?? [];
    const names = found.columns.filter(({ role }) => role).map(({ column }) => column);
    const set = (interactions: [string, string][]) => setOptions(this.#source, { interactions });
    const start = (first: string) => {
      this.#first = first;
      this.#source.page.requestUpdate();
    };
    const finish = (second: string) => {
      set([...pairs, [this.#first, second]]);
      this.#first = "";
    };
    return html`<details>
      <summary>Interactions</summary>
      ${pairs.map((pair) => tick(pair.join(" × "), true, () => set(pairs.filter((other) => other !== pair))))}
      <div class="fields">
        ${choose("Add one between", [["", "Choose…"], ...names], this.#first, start)}
        ${this.#first ? choose("and", [["", "Choose…"], ...names.filter((name) => name !== this.#first)], "", finish) : nothing}
      </div>
    </details>`;
  }
}
