import { html } from "lit";
import { frameSnippet, scriptSnippet } from "../../components/teaching/lesson.ts";

/** Snippets that hold the whole model file, and the calculator that they make. */
export function embedView(modelFile: string) {
  const lesson = { "model-file": modelFile.trim() };
  const site = new URL(".", location.href);
  const snippet = (label: string, text: string) =>
    html`<label
      >${label}<textarea
        readonly
        rows="2"
        .value=${text}
        @focus=${(event: Event) => (event.target as HTMLTextAreaElement).select()}
      ></textarea>
    </label>`;
  return html`<section class="panel">
      <h2>Embed this network</h2>
      <p class="message" data-level="intermediate">
        <b>Its tables will be public.</b> A learned network’s counts of patients are left out. A row
        that rests on very few patients can still show in its probabilities.
      </p>
      ${snippet("Script, for a page that may run scripts", scriptSnippet(lesson, site))}
      ${snippet("Frame, for a course system that strips them", frameSnippet(lesson, site))}
    </section>
    <section class="panel">
      <h2>As it will look</h2>
      <gyn-risk .modelFile=${modelFile}></gyn-risk>
    </section>`;
}
