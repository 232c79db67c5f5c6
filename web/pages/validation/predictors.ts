// What to validate: models, markers and columns of risks.
import { format, nameOf, type OfferedModel, type PredictorChoice } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keptFiles, keptModels } from "../../components/unit/kept-models.ts";
import { columnOptions } from "../../components/workbench/columns.ts";
import {
  choose,
  fileButton,
  numbersField,
  tick,
  toggled,
} from "../../components/workbench/controls.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";

const markersOf = (models: OfferedModel[]) => [
  ...new Map(
    models.flatMap(({ markers = [] }) => markers).map((one) => [one.marker, one]),
  ).values(),
];

const isModel = (id: string) => (choice: PredictorChoice) =>
  "model" in choice && choice.model === id;

const isColumn = (name: string) => (choice: PredictorChoice) =>
  !("model" in choice) && nameOf(choice) === name;

/** Until the user chooses, every model that can score most rows, and the markers that they read. */
export function predictorsOf({ recipe, inspection }: TableSource): PredictorChoice[] {
  const usual = (inspection?.models ?? []).filter((one) => one.usual);
  return recipe.predictors ?? [...usual.map(({ id }) => ({ model: id })), ...markersOf(usual)];
}

export function chosenModels(source: TableSource): OfferedModel[] {
  const all = predictorsOf(source);
  return (source.inspection?.models ?? []).filter(({ id }) => all.some(isModel(id)));
}

type Replace = (by: PredictorChoice) => void;

const cutOffFields = (choice: PredictorChoice, isRisk: boolean, replace: Replace) => [
  numbersField(
    isRisk ? "Cut-offs, %" : "Cut-offs",
    choice.cut_off,
    (cut_off) =>
      replace({
        ...choice,
        cut_off,
        ...(cut_off === undefined && { cut_off_apparent: undefined }),
      }),
    isRisk ? 100 : 1,
    isRisk ? "10; 20" : "35; 200",
  ),
  choice.cut_off === undefined
    ? nothing
    : tick("Chosen on these rows", choice.cut_off_apparent, (cut_off_apparent) =>
        replace({ ...choice, cut_off_apparent }),
      ),
];

const apparentTick = (choice: PredictorChoice, replace: Replace) =>
  tick("Fitted to these rows", choice.apparent, (apparent) => replace({ ...choice, apparent }));

/** Most built-in models have nothing to set. `isAdded` is for one from a file. */
function modelRow(
  model: OfferedModel | undefined,
  choice: PredictorChoice,
  replace: Replace,
  isAdded: boolean,
) {
  if (!model || (!isAdded && !model.undirected && choice.cut_off === undefined)) return nothing;
  const direction = () => [
    choose(
      "Its score is",
      [
        ["", "High in the event"],
        ["low", "Low in the event"],
      ],
      choice.low ? "low" : "",
      (value) => replace({ ...choice, low: value === "low" || undefined }),
    ),
    html`<fieldset class="ticks">
      <legend>Counts as positive</legend>
      ${model.bands?.map(({ value, label }) => tick(label, choice.positive?.includes(value), (on) => replace({ ...choice, positive: toggled(choice.positive, value, on) })))}
    </fieldset>`,
  ];
  return html`<div class="fields predictor" role="group" aria-label=${model.name}>
    <b>${model.name}</b>
    ${model.undirected ? direction() : nothing}
    ${choice.cut_off === undefined ? nothing : cutOffFields(choice, model.is_risk ?? false, replace)}
    ${isAdded ? apparentTick(choice, replace) : nothing}
  </div>`;
}

/** A marker that the models read has a tick of its own, and so no `remove`. */
function columnRow(choice: PredictorChoice, replace: Replace, remove?: () => void) {
  const name = nameOf(choice);
  const kinds: Record<string, PredictorChoice> = {
    marker: { marker: name },
    low: { marker: name, low: true },
    risk: { risk: name },
    percent: { risk: name, percent: true },
  };
  const isRisk = "risk" in choice;
  const [riskKind, markerKind] = [
    choice.percent ? "percent" : "risk",
    choice.low ? "low" : "marker",
  ];
  return html`<div class="fields predictor" role="group" aria-label=${name}>
    <b>${name}</b>
    ${choose(
      "Kind",
      [
        ["marker", "Marker, high in the event"],
        ["low", "Marker, low in the event"],
        ["risk", "Risk, from 0 to 1"],
        ["percent", "Risk, in per cent"],
      ],
      isRisk ? riskKind : markerKind,
      (value) => replace(kinds[value] ?? choice),
    )}
    ${cutOffFields(choice, isRisk, replace)}
    ${remove || choice.apparent ? apparentTick(choice, replace) : nothing}
    ${remove ? html`<button @click=${remove}>Remove<span class="unseen"> ${name}</span></button>` : nothing}
  </div>`;
}

/** A model's label: its name, and any reason why it is not ticked by default. */
function titleOf({ name, illustrative, usual, share = 0 }: OfferedModel): string {
  if (illustrative) return `${name} (illustrative)`;
  return usual ? name : `${name} (scores ${format.percent(share)} of the rows)`;
}

function keptChooser(source: TableSource) {
  const kept = keptFiles();
  if (kept.length === 0) return nothing;
  const add = (id: string) =>
    id &&
    void source.page.run("Adding the model", (control) =>
      source.addModel(keptModels().get(id) ?? "", control),
    );
  const options = kept.map(({ id, name }): [string, string] => [id, name]);
  return choose("Add one of My models", [["", "Choose…"], ...options], "", add);
}

export function predictorsView(source: TableSource) {
  const all = predictorsOf(source);
  const { models = [], findings = [] } = source.inspection ?? {};
  const offered = models.filter(({ id, ready }) => ready || all.some(isModel(id)));
  const markers = markersOf(chosenModels(source));
  const change = (predictors: PredictorChoice[]) => void source.reread({ predictors });
  const offer = (label: string, choice: PredictorChoice, is: (one: PredictorChoice) => boolean) =>
    tick(label, all.some(is), (on) =>
      change(on ? [...all, choice] : all.filter((one) => !is(one))),
    );
  const row = (choice: PredictorChoice, at: number) => {
    const replace: Replace = (by) => change(all.with(at, by));
    return "model" in choice
      ? modelRow(
          models.find(({ id }) => id === choice.model),
          choice,
          replace,
          source.recipe.models?.some(({ id }) => id === choice.model) ?? false,
        )
      : columnRow(
          choice,
          replace,
          markers.some(isColumn(nameOf(choice))) ? undefined : () => change(all.toSpliced(at, 1)),
        );
  };
  const labels = (ids: string[] = []) =>
    ids.map((id) => findings.find((finding) => finding.id === id)?.label ?? id).join(", ");
  const add = (marker: string) =>
    marker && !all.some(isColumn(marker)) && change([...all, { marker }]);
  return html`<fieldset class="ticks">
      <legend>
        ${offered.length > 0 ? "Models whose findings are there" : "No model has its findings yet"}
      </legend>
      ${offered.map((one) => offer(titleOf(one), { model: one.id }, isModel(one.id)))}
    </fieldset>
    ${
      markers.length > 0
        ? html`<fieldset class="ticks">
            <legend>Markers that they read, each on its own</legend>
            ${markers.map((one) => offer(one.marker, one, isColumn(one.marker)))}
          </fieldset>`
        : nothing
    }
    <details>
      <summary>What the other models need</summary>
      <ul>
        ${models.filter((model) => !offered.includes(model)).map(({ name, needs }) => html`<li><b>${name}</b>: ${labels(needs) || "a row that it applies to, with a value in each of its columns"}</li>`)}
      </ul>
    </details>
    ${all.map(row)}
    <div class="fields">
      ${choose("Add a marker or a column of risks", columnOptions(source, "Choose…"), "", add)}
      ${keptChooser(source)} ${fileButton("Add a model file", (file) => source.openJson(file))}
    </div>`;
}
