// How to validate: subgroups, thresholds and the like.
import { optionAt, type ValidateOptions } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { columnOptions } from "../../components/workbench/columns.ts";
import { choose, tick, toggled } from "../../components/workbench/controls.ts";
import { optionFields, seedField } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";
import { chosenModels } from "./predictors.ts";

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

export function optionsView(source: TableSource) {
  const options = source.recipe.validate ?? {};
  // Choosing another column of classes resets the outcomes that were matched to the old one.
  const set = (edit: ValidateOptions) =>
    source.change({
      validate: { ...options, ...edit, ...("classes" in edit && { class_outcomes: undefined }) },
    });
  const fields = (group?: string) =>
    optionFields(optionAt("validate"), options, set, {
      group,
      columns: columnOptions(source, "None"),
    });
  const columns = source.open?.table.layout.columns ?? [];
  return html`${fields("main")}
    <details>
      <summary>Subgroups and other options</summary>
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
