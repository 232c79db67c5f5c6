// How to validate: subgroups, thresholds and the like.
import { format, optionAt, type ValidateOptions } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { columnOptions } from "../../components/workbench/columns.ts";
import { choose, tick, toggled } from "../../components/workbench/controls.ts";
import { optionFields, seedField } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import { chosenModels, predictorsOf } from "./predictors.ts";

/** Which of the chosen models' outcomes each class stands for. */
function classOutcomesView(source: TableSource, set: (edit: ValidateOptions) => void) {
  const { classes, class_outcomes: given = {} } = source.recipe.validate ?? {};
  const outcomes = new Map(
    chosenModels(source)
      .flatMap((model) => model.outcomes ?? [])
      .map(({ value, label }) => [value, label]),
  );
  const found = classes && outcomes.size > 0 ? source.values(classes) : undefined;
  if (!found || found.distinct > found.values.length) return nothing;
  const match = (value: string, outcome: string) =>
    set({
      class_outcomes: Object.fromEntries(
        Object.entries({ ...given, [value]: outcome }).filter(([, to]) => to),
      ),
    });
  return html`<fieldset class="ticks">
    <legend>The model’s outcome that each value of ${classes} stands for</legend>
    <div class="fields">
      ${found.values.map(({ value }) => choose(`“${value}”`, [["", "The one of that name, if any"], ...outcomes], given[value], (outcome) => match(value, outcome)))}
    </div>
  </fieldset>`;
}

/** It is offered wherever a column that is read has blank cells. */
function imputationView(
  source: TableSource,
  set: (edit: ValidateOptions) => void,
  fields: unknown,
) {
  const { impute, impute_with: helpers } = source.recipe.validate ?? {};
  const isOn = impute !== undefined;
  const blank = (source.inspection?.quality ?? [])
    .filter(({ kind }) => kind === "missing")
    .flatMap(({ columns }) => columns);
  const hasColumns = predictorsOf(source).some((one) => !("model" in one));
  if (!isOn && blank.length === 0 && !hasColumns) return nothing;
  const turn = (on: boolean) => set({ impute: on ? 50 : undefined });
  const help = (name: string, on: boolean) => set({ impute_with: toggled(helpers, name, on) });
  return html`${tick(`Impute blank cells${blank.length > 0 && blank.length <= 4 ? `, as in ${format.listed(blank)}` : ""}, so that their rows are not lost`, isOn, turn)}
  ${
    isOn
      ? html`<div class="fields">${fields}</div>
          <details>
            <summary>Further columns that help to predict them</summary>
            <fieldset class="ticks">
              <legend>
                The outcome and the table’s findings are used already. Never tick an id.
              </legend>
              ${source.open?.table.layout.columns.map((name) => tick(name, helpers?.includes(name), (on) => help(name, on)))}
            </fieldset>
          </details>`
      : nothing
  }`;
}

export function optionsView(source: TableSource) {
  const options = source.recipe.validate ?? {};
  // Choosing another column of classes resets the outcomes that were matched to the old one.
  const set = (edit: ValidateOptions) =>
    source.change({
      validate: {
        ...options,
        ...edit,
        ...("classes" in edit && { class_outcomes: undefined }),
        ...("impute" in edit && edit.impute === undefined && { impute_with: undefined }),
      },
    });
  const fields = (group?: string) =>
    optionFields(optionAt("validate"), options, set, {
      group,
      columns: columnOptions(source, "None"),
    });
  const columns = source.open?.table.layout.columns ?? [];
  if (options.protocol) return fields("main");
  return html`<div class="fields">${fields("groups")}</div>
    ${imputationView(source, set, fields("imputation"))} ${fields("main")}
    <details>
      <summary>Other options</summary>
      <div class="fields">${fields()} ${seedField(source)}</div>
      ${classOutcomesView(source, set)}
      ${tick("Choose the baseline table’s columns", options.baseline !== undefined, (on) => set({ baseline: on ? [] : undefined }))}
      ${
        options.baseline
          ? html`<fieldset class="ticks">
              <legend>Baseline columns</legend>
              ${columns.map((name) => tick(name, options.baseline?.includes(name), (on) => set({ baseline: toggled(options.baseline, name, on) })))}
            </fieldset>`
          : nothing
      }
    </details>`;
}
