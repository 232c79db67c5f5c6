import { html } from "lit";
import type { ModelFile, Question } from "../../../wasm/src/model-file.ts";
import { type Block, type Cell, reference } from "../../../wasm/src/reference.ts";

const cell = (content: Cell) =>
  typeof content === "string" ? content : html`<code>${content.code}</code>`;

function block(content: Block) {
  if ("text" in content) return html`<p>${content.text.map(cell)}</p>`;
  if ("list" in content)
    return html`<ul>
      ${content.list.map((line) => html`<li>${line}</li>`)}
    </ul>`;
  return html`<div class="scrolls" tabindex="0">
    <table>
      <thead>
        <tr>
          ${content.head.map((title) => html`<th>${title}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${content.rows.map(
          (row) =>
            html`<tr>
              ${row.map((one) => html`<td>${cell(one)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

export const about = (file: ModelFile, questions: Question[]) =>
  html`<div class="about">
    <p>${file.summary}</p>
    ${reference(file, questions).map(
      ({ title, blocks }) =>
        html`<h3>${title}</h3>
          ${blocks.map(block)}`,
    )}
  </div>`;
