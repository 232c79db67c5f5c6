import type { DefinitionBand } from "gynrisk/workbench";
import { html, nothing } from "lit";
import type { Options } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { addButton, choiceOf, entryView, problemsView, removeButton, textOf } from "./fields.ts";

const levels: Options = [
  ["", "Choose…"],
  ["low", "Reassuring"],
  ["intermediate", "In between"],
  ["high", "Worrying"],
];
const actions: Options = [
  ["", "By its level"],
  ["none", "No action"],
  ["follow_up", "Follow-up"],
  ["review", "Review"],
  ["urgent", "Urgent referral"],
];

function bandView(editor: Editor, band: DefinitionBand, at: number) {
  const { definition, made } = editor;
  const edge = made?.gives_score ? "From the score" : "From the risk (%)";
  return entryView(
    `Band ${at + 1}`,
    html`<div class="fields">
        ${textOf(editor, "Name", band, "label", { size: "words" })}
        ${at > 0 ? textOf(editor, edge, band, "from") : html`<span class="lowest muted">The lowest</span>`}
        ${choiceOf(editor, "Level", band, "level", levels)}
        ${choiceOf(editor, "Action", band, "action", actions)}
        ${textOf(editor, "Advice", band, "advice", { size: "sentence" })}
        ${definition.scale === "points" ? html`${textOf(editor, "Its risk (%)", band, "risk")} ${textOf(editor, "Or likelihood ratio", band, "likelihood_ratio")}` : nothing}
        ${removeButton(editor, band.label ?? "The band", () => definition.bands?.splice(at, 1))}
      </div>
      ${problemsView(editor, "bands", at)}`,
  );
}

export function bandsView(editor: Editor) {
  const { definition } = editor;
  const { bands = [] } = definition;
  const firstTwo: DefinitionBand[] = [
    { label: "Low risk", level: "low" },
    { label: "High risk", level: "high" },
  ];
  const add = () => (definition.bands = bands.length > 0 ? [...bands, {}] : firstTwo);
  return html`<p>
      The paper’s bands, from the lowest up. A value at an edge is in the band above it. Leave them
      out if the paper has none.
    </p>
    <div class="entries">
      ${bands.map((band, at) => bandView(editor, band, at))}
      ${bands.some((band) => band.likelihood_ratio) ? html`<div class="fields">${textOf(editor, "Prevalence (%)", definition, "prevalence")}</div>` : nothing}
      ${problemsView(editor, "bands")}
      <div class="buttons">
        ${addButton(editor, bands.length > 0 ? "Add a band" : "Add bands", add)}
      </div>
    </div>`;
}
