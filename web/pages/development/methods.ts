import { type DevelopOptions, type Method, optionAt, valueInForce } from "gynrisk/workbench";
import { html, nothing } from "lit";
import {
  choose,
  labelled,
  type Options,
  textField,
  tick,
  toggled,
} from "../../components/workbench/controls.ts";
import { columnOptions } from "../../components/workbench/columns.ts";
import { optionFields, seedField } from "../../components/workbench/option-fields.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";

export const descriptions: Record<Method, [title: string, steps: string]> = {
  recommended: [
    "Recommended",
    "Today’s standard: the sample size first, imputation, logarithms and splines, shrinkage, instability, and each centre left out in turn. Every candidate is kept, so choose them beforehand.",
  ],
  timmerman: [
    "Timmerman 2005",
    "A 70/30 split by outcome and centre, stepwise selection, a full and a reduced model, and DeLong’s test against existing models.",
  ],
  wilailak: [
    "Wilailak 2015",
    "A screen at p < 0.15, likelihood-ratio selection, one competing model for each marker, 200 bootstraps, bands and reclassification.",
  ],
  giannella: [
    "Giannella 2014",
    "Cut points from ROC curves, a screen and stepwise selection at 0.05, split halves, and a points score.",
  ],
  li: [
    "Li 2021",
    "From a table of radiomic features: a 70/30 split, fences and z-scores, agreement between readers, mRMR, the LASSO, and a nomogram with the Radscore.",
  ],
  logistic: [
    "Logistic regression",
    "Your own predictors, with or without selection, corrected by 200 bootstraps.",
  ],
  multinomial: [
    "Multinomial regression",
    "A probability for each value of the outcome. The risk is the sum of those ticked as the event.",
  ],
  lasso: [
    "LASSO",
    "Penalised logistic regression for many candidates, checked by cross-validation.",
  ],
};

export const setOptions = (source: TableSource, edit: DevelopOptions) =>
  source.change({ develop: { ...source.recipe.develop, ...edit } });

export function methodView(source: TableSource) {
  const given = source.recipe.develop ?? {};
  const method = valueInForce(optionAt("develop"), "method", given) as Method;
  const { predictors, markers, interactions, centre } = given;
  const { bands, expected_auc, id, name, event, limits, synthetic } = given;
  // Each method has its own defaults for selection and checks, so those start again.
  const pick = (value: string) =>
    source.change({
      develop: {
        method: value as Method,
        ...{ predictors, centre, bands, expected_auc, id, name, event, limits, synthetic },
        ...(value === "li" ? {} : { markers, interactions }),
        // It builds one model, in which the markers are predictors like the others.
        ...(value === "recommended" &&
          markers && { markers: undefined, predictors: predictors && [...predictors, ...markers] }),
      },
    });
  const options: Options = Object.entries(descriptions).map(([value, [title]]) => [value, title]);
  return html`<div class="fields">${choose("Method", options, method, pick)}</div>
    <p class="muted">${descriptions[method][1]}</p>`;
}

export function settingsView(source: TableSource) {
  const given = source.recipe.develop ?? {};
  const set = (edit: DevelopOptions) => setOptions(source, edit);
  const compared = source.recipe.predictors ?? [];
  const ready =
    source.inspection?.models.filter((model) => model.ready && !model.illustrative) ?? [];
  const compare = (id: string, on: boolean) =>
    source.change({
      predictors: toggled(
        compared.filter((one) => !("model" in one) || one.model !== id),
        { model: id },
        on,
      ),
    });
  // The text field trims its input, so restore the suffix's leading space if the headers have one.
  const enterSuffix = (text: string) => {
    const spaced = source.open?.table.layout.columns.some((header) => header.endsWith(` ${text}`));
    set({ second_reader: text ? (spaced ? " " : "") + text : undefined });
  };
  const fields = (group?: string) =>
    optionFields(optionAt("develop"), given, set, {
      group,
      columns: columnOptions(
        source,
        given.method === "recommended" ? "Found by its header" : "None",
      ),
      own: {
        second_reader: (label) =>
          labelled(label, textField(label, given.second_reader, enterSuffix)),
      },
    });
  return html`<div class="fields">${fields("main")}</div>
    <details>
      <summary>
        ${given.method === "recommended" ? "Imputation, shrinkage and checks" : "Selection and checks"}
      </summary>
      <p class="muted">An empty field takes the method’s own value, which it shows in grey.</p>
      <div class="fields">${fields()} ${seedField(source)}</div>
    </details>
    ${
      ready.length > 0
        ? html`<fieldset class="ticks">
            <legend>Compare with</legend>
            ${ready.map(({ id, name }) =>
              tick(
                name,
                compared.some((one) => "model" in one && one.model === id),
                (on) => compare(id, on),
              ),
            )}
          </fieldset>`
        : nothing
    }`;
}
