import type { DefinitionExample, DefinableFinding } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { choose, withEntry } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { addButton, entryView, removeButton, textOf, typedField, withText } from "./fields.ts";

function findingField(editor: Editor, example: DefinitionExample, finding: DefinableFinding) {
  const { key, label, options, units, derived } = finding;
  const value = example.findings?.[key];
  const enter = (text: string) =>
    (example.findings = withEntry(example.findings, key, text || undefined));
  const blank = derived ? "Worked out" : "";
  if (!options)
    return typedField(editor, units ? `${label} (${units[0] ?? ""})` : label, value, enter, {
      placeholder: blank,
    });
  // The command line takes other spellings, which stay as they were given.
  const all = value && !options.includes(value) ? [...options, value] : options;
  return choose(label, [["", blank], ...all], value, (text) => editor.change(() => enter(text)));
}

function verdictView({ made, isStale }: Editor, at: number) {
  const { agrees, message = "It will be run once the faults above are mended." } =
    made?.examples?.[at] ?? {};
  const level = isStale || agrees === undefined ? "none" : agrees ? "low" : "high";
  return html`<p class="message" role="status" data-level=${level}>
    ${isStale ? "Checking…" : message}
  </p>`;
}

function exampleView(editor: Editor, example: DefinitionExample, at: number) {
  const { definition, made } = editor;
  const inputs = made?.inputs.flatMap((key) => editor.finding(key) ?? []) ?? [];
  const share = (place: number) => (text: string) =>
    (example.outcomes = withText(example.outcomes, place, text));
  return entryView(
    `Example ${at + 1}`,
    html`<div class="fields patient">
        ${inputs.map((finding) => findingField(editor, example, finding))}
      </div>
      <h3>The paper’s answer, with all its digits</h3>
      <div class="fields patient">
        ${made?.gives_score ? textOf(editor, "Score", example, "score") : nothing}
        ${made?.gives_risk ? textOf(editor, "Risk (%)", example, "risk") : nothing}
        ${definition.outcomes?.map(({ label = "Unnamed" }, place) => typedField(editor, `${label} (%)`, example.outcomes?.[place], share(place)))}
        ${textOf(editor, "Where the paper gives it", example, "source", { size: "words" })}
        ${removeButton(editor, `Example ${at + 1}`, () => definition.examples?.splice(at, 1))}
      </div>
      ${verdictView(editor, at)}`,
  );
}

export function examplesView(editor: Editor) {
  const { examples = [] } = editor.definition;
  return html`<p>
      Enter a case that the paper works through, or one from its authors’ calculator. It shows that
      the model was typed in rightly. It is saved with the model, so never use a patient of yours.
    </p>
    <div class="entries">
      ${examples.map((example, at) => exampleView(editor, example, at))}
      <div class="buttons">
        ${addButton(editor, "Add a worked example", () => (editor.definition.examples = [...examples, {}]))}
      </div>
    </div>`;
}
