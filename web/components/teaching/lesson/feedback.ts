// What every kind of feedback shares.
import { html, nothing } from "lit";
import type { Session } from "../../calculator/session.ts";

export const noSingleAnswer = "These findings settle no single answer.";

/** Not by `data-level`: green and red are for what a result means to the patient. */
export const verdictLine = (title: string, agrees: boolean) =>
  html`<p class="mark"><span aria-hidden="true">${agrees ? "✓" : "≠"}</span>${title}</p>`;

/** Beside a mark against the lead model, whose low result must not be taught as reassuring. */
export const safeguardLine = ({ lead, assessment: { conclusion } }: Session) =>
  lead?.outranked && conclusion
    ? html`<p class="message" data-level=${conclusion.display.level}>
        The model does not decide this case. The conclusion is: <b>${conclusion.display.title}</b>.
      </p>`
    : nothing;

export const reasonList = (reasons: string[] = []) =>
  reasons.length > 0 ? html`<p>${reasons.join(" ")}</p>` : nothing;
