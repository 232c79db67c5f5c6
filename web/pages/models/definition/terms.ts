// The terms of each equation, and the findings that the catalogue lacks.
import type { DefinitionFinding, DefinitionTerm, EquationPart } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { choose, type Options, tick } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { factorFields, findingChoice, makePlain } from "./factor.ts";
import {
  addButton,
  choiceOf,
  entryView,
  problemsView,
  removeButton,
  textOf,
  typedField,
  withText,
} from "./fields.ts";
import { pasteView, scales } from "./table.ts";

const numberLabels = { coefficient: "Coefficient", odds_ratio: "Odds ratio", points: "Points" };
const types: Options = [
  ["number", "A number"],
  ["integer", "A count"],
  ["boolean", "Yes or no"],
  ["choice", "One of several"],
];

/** The terms whose details are showing. */
const opened = new WeakSet<DefinitionTerm>();

function numbersView(editor: Editor, term: DefinitionTerm) {
  const { outcomes, scale } = editor.definition;
  const own = term.scale ?? scale;
  const labels = outcomes?.slice(1).map(({ label }, at) => label ?? `Outcome ${at + 2}`) ?? [
    own ? numberLabels[own] : "Number",
  ];
  const mayDiffer = term.scale ?? (term.intercept && scale === "odds_ratio");
  return html`${labels.map((label, at) =>
    typedField(
      editor,
      label,
      term.values?.[at],
      (text) => (term.values = withText(term.values, at, text)),
    ),
  )}
  ${mayDiffer ? choiceOf(editor, "Given as", term, "scale", [["", "The others are"], ...scales.slice(0, 2)]) : nothing}`;
}

function detailsView(editor: Editor, term: DefinitionTerm) {
  const { factors = [] } = term;
  return html`${factors.map(
      (factor, at) =>
        html`<div class="fields factor" role="group" aria-label="Factor ${at + 1}">
          ${at > 0 ? html`<b class="times">×</b>${findingChoice(editor, factor)}` : nothing}
          ${factorFields(editor, factor)}
          ${at > 0 ? removeButton(editor, "The factor", () => factors.splice(at, 1)) : nothing}
        </div>`,
    )}
    <button class="quiet" @click=${() => editor.change(() => factors.push({}))}>
      Multiply by another finding
    </button>`;
}

function termView(editor: Editor, part: EquationPart, term: DefinitionTerm, at: number) {
  const name = term.label ?? `Term ${at + 1}`;
  const [first] = term.factors ?? [];
  const formula = editor.made?.[part === "terms" ? "formulas" : "fallback_formulas"]?.[at];
  // One that is not understood opens by itself, and stays open while it is mended.
  if (formula === "" && !editor.isStale && (first?.finding ?? first?.formula) !== undefined)
    opened.add(term);
  if (first?.formula === "") opened.add(term);
  const toggle = () => {
    if (!opened.delete(term)) opened.add(term);
    editor.page.requestUpdate();
  };
  return entryView(
    name,
    html`<div class="fields">
        ${term.intercept ? html`<b class="intercept">Intercept</b>` : textOf(editor, "Term", term, "label", { size: "words" })}
        ${numbersView(editor, term)} ${first ? findingChoice(editor, first, term.label) : nothing}
        ${
          first
            ? html`<button class="quiet read-as" aria-expanded=${opened.has(term)} @click=${toggle}>
                <code>${formula}</code><span>Adjust</span>
              </button>`
            : nothing
        }
        ${removeButton(editor, name, () => editor.definition[part]?.splice(at, 1))}
      </div>
      ${first && opened.has(term) ? detailsView(editor, term) : nothing}
      ${problemsView(editor, part, at)}`,
  );
}

function equationView(editor: Editor, part: EquationPart) {
  const terms = editor.definition[part] ?? [];
  const add = (term: DefinitionTerm) => () => (editor.definition[part] = [...terms, term]);
  return html`<div class="entries" id=${part}>
    ${repeat(
      terms,
      (term) => term,
      (term, at) => termView(editor, part, term, at),
    )}
    ${terms.length > 0 || part !== "terms" ? problemsView(editor, part) : nothing}
    <div class="buttons">
      ${addButton(editor, "Add a term", add({ factors: [{}] }))}
      ${terms.some(({ intercept }) => intercept) ? nothing : addButton(editor, "Add the intercept", add({ label: "Intercept", intercept: true }))}
    </div>
  </div>`;
}

function findingView(editor: Editor, finding: DefinitionFinding, at: number) {
  const { type = "number", label = "Unnamed", options, key } = finding;
  const enterOptions = (text: string) => (finding.options = text.split(";"));
  const retype = (chosen: string) =>
    editor.change(() => {
      const isNumber = (one: string) => one === "number" || one === "integer";
      // Its terms would otherwise keep settings that their fields no longer show.
      if (!isNumber(type) || !isNumber(chosen))
        for (const factor of editor.factors()) if (factor.finding === key) makePlain(factor);
      Object.assign(finding, { type: chosen });
    });
  const id = editor.finding(key)?.id;
  return entryView(
    `New finding: ${label}`,
    html`<div class="fields">
        ${textOf(editor, "Name", finding, "label", { size: "words" })}
        ${choose("It is", types, type, retype)}
        ${type === "choice" ? typedField(editor, "Its values, parted by semicolons", options?.join(";"), enterOptions, { size: "sentence" }) : nothing}
        ${
          type === "number" || type === "integer"
            ? html`${textOf(editor, "Unit", finding, "unit")}
              ${textOf(editor, "Lowest possible", finding, "lowest")}
              ${textOf(editor, "Highest possible", finding, "highest")}`
            : nothing
        }
        ${tick("Asked of each mass", finding.of_mass, (on) => editor.change(() => (finding.of_mass = on)))}
        ${editor.isUsed(key) ? nothing : removeButton(editor, label, () => editor.definition.findings?.splice(at, 1))}
      </div>
      <p class="note">In a formula: <code>${id}</code></p>
      ${problemsView(editor, "findings", at)}`,
  );
}

function fallbackView(editor: Editor) {
  const { definition } = editor;
  if (!definition.fallback_terms) {
    return html`<button
      class="quiet"
      @click=${() => editor.change(() => (definition.fallback_terms = []))}
    >
      Add a second equation, for when a finding is not measured
    </button>`;
  }
  return html`<div role="group" aria-label="The second equation">
    <h3>The second equation</h3>
    <p>
      It is used where a finding that only the first one needs is not recorded.
      ${removeButton(editor, "The second equation", () => (definition.fallback_terms = undefined))}
    </p>
    ${pasteView(editor, "fallback_terms")} ${equationView(editor, "fallback_terms")}
  </div>`;
}

export function termsView(editor: Editor) {
  const { findings = [] } = editor.definition;
  return html`<p>
      Check each term against the paper. A built-in finding brings its units and checks, and is
      asked only once on a clinic page.
    </p>
    ${equationView(editor, "terms")} ${fallbackView(editor)}
    ${findings.length > 0 ? html`<h3>New findings</h3>` : nothing}
    <div class="entries">
      ${findings.map((finding, at) => findingView(editor, finding, at))}
      <div class="buttons">
        ${addButton(editor, "Add a new finding", () => editor.addFinding())}
      </div>
    </div>`;
}
