// Pasting a paper's table, and saying what its numbers are.
import type { EquationPart } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type Options, tick, toggled } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { addButton, choiceOf, entryView, problemsView, removeButton, textOf } from "./fields.ts";

export const scales: Options = [
  ["coefficient", "Coefficients (β)"],
  ["odds_ratio", "Odds ratios"],
  ["points", "Points of a score"],
];

const placeholder = "Variable\tCoefficient\nIntercept\t…\nAge (per 10 years)\t…\nlog2 CA-125\t…";

function columnsView(editor: Editor, part: EquationPart) {
  const { columns = [], terms } = editor.tables[part] ?? {};
  if (terms && columns.length < 2) return nothing;
  const chosen = columns.filter((column) => column.chosen).map(({ position }) => position);
  const pick = (position: number, on: boolean) =>
    editor.readTable(
      part,
      toggled(chosen, position, on).sort((a, b) => a - b),
    );
  return columns.length === 0
    ? nothing
    : html`<fieldset class="ticks ${terms ? "" : "ask"}">
        <legend>
          Tick the column that holds the model; or, for several outcomes, one for each
        </legend>
        ${columns.map(({ header, sample, position, chosen: on }) =>
          tick(`${header}: ${sample}`, on, (ticked) => void pick(position, ticked)),
        )}
      </fieldset>`;
}

export function pasteView(editor: Editor, part: EquationPart) {
  const { pasted } = editor.draft;
  const { notes = [], left_out = [] } = editor.tables[part] ?? {};
  const enter = (event: InputEvent) => {
    editor.type(() => (pasted[part] = (event.target as HTMLTextAreaElement).value));
    editor.tables[part] = undefined;
    if (event.inputType === "insertFromPaste" && !editor.definition[part]?.length)
      void editor.readTable(part);
  };
  return html`<label class="pasted"
      ><span class="muted"
        >${part === "terms" ? "The paper’s table" : "The second equation’s table"}</span
      >
      <textarea
        rows="9"
        wrap="off"
        spellcheck="false"
        placeholder=${placeholder}
        .value=${live(pasted[part] ?? "")}
        @input=${enter}
      ></textarea>
    </label>
    <div class="buttons">
      <button @click=${() => editor.readTable(part)}>Read the table</button>
    </div>
    ${columnsView(editor, part)}
    ${[...notes, ...left_out.map((label) => `“${label}” has no number, and is left out.`)].map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}`;
}

function outcomesView(editor: Editor) {
  const { definition } = editor;
  const { outcomes = [], terms = [], fallback_terms = [], examples = [] } = definition;
  const remove = (at: number) => {
    definition.outcomes = outcomes.length > 3 ? outcomes.toSpliced(at, 1) : undefined;
    for (const term of [...terms, ...fallback_terms]) term.values?.splice(at - 1, 1);
    for (const example of examples) example.outcomes?.splice(at, 1);
  };
  const add = () => (definition.outcomes = [...(outcomes.length > 0 ? outcomes : [{}, {}]), {}]);
  return html`<div class="entries">
    ${outcomes.map((outcome, at) =>
      entryView(
        at === 0 ? "Reference outcome" : `Outcome ${at + 1}`,
        html`<div class="fields">
            ${textOf(editor, at === 0 ? "The reference outcome, which has no numbers" : "Outcome", outcome, "label", { size: "words" })}
            ${tick("Counts towards the risk", outcome.event, (on) => editor.change(() => (outcome.event = on)))}
            ${at > 0 ? removeButton(editor, outcome.label ?? "The outcome", () => remove(at)) : nothing}
          </div>
          ${problemsView(editor, "outcomes", at)}`,
      ),
    )}
    ${problemsView(editor, "outcomes")}
    ${definition.scale === "points" && outcomes.length === 0 ? nothing : html`<div class="buttons">${addButton(editor, outcomes.length > 0 ? "Add an outcome" : "It has several outcomes", add)}</div>`}
  </div>`;
}

export const tableView = (editor: Editor) =>
  html`<p>
      Copy the table from the paper’s web page or PDF, with its header, and paste it here. Or add
      the terms one by one below.
    </p>
    ${pasteView(editor, "terms")}
    <div class="fields">
      ${choiceOf(editor, "The numbers are", editor.definition, "scale", [["", "Choose…"], ...scales])}
    </div>
    ${editor.definition.terms?.length ? problemsView(editor, "scale") : nothing}
    ${outcomesView(editor)}`;
