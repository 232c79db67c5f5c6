// What every kind of feedback shares.
import { html, nothing } from "lit";

export const noSingleAnswer = "These findings settle no single answer.";

/** Not by `data-level`: green and red are for what a result means to the patient. */
export const verdictLine = (title: string, agrees: boolean) =>
  html`<p class="mark"><span aria-hidden="true">${agrees ? "✓" : "≠"}</span>${title}</p>`;

export const reasonList = (reasons: string[] = []) =>
  reasons.length > 0 ? html`<p>${reasons.join(" ")}</p>` : nothing;
