// The unit's own sentences for one question's leaflets.
import { html, nothing } from "lit";
import type { Question } from "../../../wasm/src/index.ts";
import { closingId } from "../../../wasm/src/records/leaflet.ts";
import { datesIn } from "../../../wasm/src/unit-file.ts";
import type { Editor } from "./editor.ts";

export function refusalView({ refused }: Editor, field: string) {
  const message = refused.get(field)?.message;
  return message
    ? html`<p class="message" data-level="high" role="alert"><b>Not kept.</b> ${message}</p>`
    : nothing;
}

function sentenceView(editor: Editor, question: Question, id: string, label: string, usual = "") {
  const field = `${question.id} ${id}`;
  const enter = (event: Event) => {
    const text = (event.target as HTMLTextAreaElement).value;
    const dates = datesIn(usual);
    const fits = !text.trim() || datesIn(text) === dates;
    const refusal = fits
      ? undefined
      : dates
        ? `It must have ${dates}, which stands for the date.`
        : "This sentence has no date to fill in.";
    editor.change(
      ({ wording }) => ((wording[question.id] ??= {})[id] = text.trim() ? text : undefined),
      { field, text, refusal },
    );
  };
  const own = editor.refused.get(field)?.text ?? editor.profile.wording[question.id]?.[id] ?? "";
  return html`<label class="sentence">
      <span>${label}</span>
      <textarea
        rows="1"
        maxlength="600"
        placeholder=${usual ? "Your own words, in its place" : ""}
        .value=${own}
        @input=${enter}
      ></textarea>
    </label>
    ${refusalView(editor, field)}`;
}

export const wordingView = (editor: Editor, question: Question) =>
  html`<details>
    <summary>The leaflet’s wording</summary>
    ${sentenceView(editor, question, closingId, "A paragraph to end every leaflet, such as how appointments are sent")}
    <p class="muted">
      Each leaflet has only those of these sentences that fit the patient. Keep their meaning, and
      their deadlines.
    </p>
    ${Object.entries(question.conclusion.lay).map(([id, usual]) => sentenceView(editor, question, id, usual, usual))}
  </details>`;
