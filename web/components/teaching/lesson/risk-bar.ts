import { html, nothing } from "lit";
import type { Session } from "../../calculator/session.ts";

/** The bar that stays in view on a narrow screen. Nothing unless the lead has a score and a risk. */
export function riskBar({ lead, conclusion, glossary }: Session) {
  if (!lead?.display.risk || lead.unfinished) return undefined;
  const { level } = (conclusion ?? lead).display;
  const showResults = ({ currentTarget }: Event) =>
    (currentTarget as Element).closest(".columns")?.querySelector(".results")?.scrollIntoView();
  return html`<button class="summary" data-level=${level} @click=${showResults}>
    ${conclusion ? html`<span class="whole verdict" data-level=${level}>${conclusion.display.title}</span>` : nothing}
    <span class="muted">Risk by ${glossary.model(lead.model).name}</span>
    <span class="number">${lead.display.risk}</span>
    <span class="verdict" data-level=${lead.display.level}>${lead.display.verdict}</span>
  </button>`;
}
