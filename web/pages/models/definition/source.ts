// The model's name, its paper, and whom it is for.
import type { DefinitionExclusion } from "gynrisk/workbench";
import { html } from "lit";
import type { Options } from "../../../components/workbench/controls.ts";
import type { Editor } from "./editor.ts";
import { factorFields, findingChoice } from "./factor.ts";
import { addButton, choiceOf, entryView, problemsView, removeButton, textOf } from "./fields.ts";

function exclusionView(editor: Editor, exclusion: DefinitionExclusion, at: number) {
  const when = (exclusion.when ??= {});
  return entryView(
    `Exclusion ${at + 1}`,
    html`<div class="fields">
        ${findingChoice(editor, when)} ${factorFields(editor, when, true)}
        ${textOf(editor, "No result, because", exclusion, "reason", { size: "sentence" })}
        ${removeButton(editor, `Exclusion ${at + 1}`, () => editor.definition.exclusions?.splice(at, 1))}
      </div>
      ${problemsView(editor, "exclusions", at)}`,
  );
}

export function sourceView(editor: Editor) {
  const { definition, made } = editor;
  const { exclusions = [] } = definition;
  const questions = made?.questions ?? [];
  const usual = definition.question ? undefined : questions.find(({ id }) => id === made?.question);
  const pages: Options = [
    ["", usual ? `By its findings: ${usual.title}` : "By its findings"],
    ...questions.map(({ id, title }): [string, string] => [id, title]),
    ["none", "None"],
  ];
  return html`<div class="fields">
      ${textOf(editor, "The model’s name", definition, "name", { size: "words" })}
      ${textOf(editor, "“12 in 100 women with these findings have …”", definition, "event", { size: "sentence", placeholder: "an ectopic pregnancy" })}
      ${choiceOf(editor, "Its clinic page", definition, "question", pages)}
    </div>
    ${definition.terms?.length ? problemsView(editor, "name") : []}
    ${problemsView(editor, "question")}
    <div class="fields">
      ${textOf(editor, "Citation", definition, "citation", { size: "sentence", placeholder: "Authors, title, journal and year" })}
      ${textOf(editor, "Population", definition, "population", { size: "sentence", placeholder: "Whom it was built on, and where" })}
    </div>
    <div class="entries">
      ${exclusions.map((exclusion, at) => exclusionView(editor, exclusion, at))}
      <div class="buttons">
        ${addButton(editor, "Add an exclusion", () => (definition.exclusions = [...exclusions, { when: {} }]))}
      </div>
    </div>`;
}
