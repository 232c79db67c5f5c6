import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

/** A labelled field for a teacher's words, which reports every key. With no `rows` it is one line. */
export function writing(
  label: string,
  value: string | undefined,
  write: (text: string | undefined) => void,
  { rows = 0, hint = "" } = {},
) {
  const input = ({ target }: Event) => write((target as HTMLInputElement).value || undefined);
  const placeholder = hint || nothing;
  return html`<label class="stacked"
    >${label}${
      rows
        ? html`<textarea
            rows=${rows}
            autocomplete="off"
            spellcheck="false"
            placeholder=${placeholder}
            .value=${live(value ?? "")}
            @input=${input}
          ></textarea>`
        : html`<input
            type="text"
            autocomplete="off"
            spellcheck="false"
            placeholder=${placeholder}
            .value=${live(value ?? "")}
            @input=${input}
          />`
    }</label
  >`;
}

type Words = Partial<Record<"vignette" | "prompt" | "explanation", string>>;

/** The three texts of a case. */
export function caseWriting(words: Words, rows: number, changed: () => void) {
  const field = (key: keyof Words, label: string, height: number, hint = "") => {
    const write = (text: string | undefined) => {
      words[key] = text;
      changed();
    };
    return writing(label, words[key], write, { rows: height, hint });
  };
  return html`${field("vignette", "Vignette", rows)}
  ${field("prompt", "Question", 1, "Leave it blank for the usual one")}
  ${field("explanation", "Explanation, shown with the result", rows)}`;
}
