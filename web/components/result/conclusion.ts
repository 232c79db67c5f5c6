import { html, nothing } from "lit";
import type { Conclusion } from "../../../wasm/src/index.ts";
import { inFormOrder, massTitle } from "../../../wasm/src/records/summary.ts";
import type { Session } from "../calculator/session.ts";
import { findingButton } from "./finding-button.ts";

const mostButtons = 5;

/** Buttons for the first few findings that the conclusion waits for, in the order of the form. */
function awaited(session: Session, { awaited: all = [] }: Conclusion, named?: number) {
  const first = inFormOrder(session.question, all, ({ finding }) => finding).slice(0, mostButtons);
  const twoMasses = session.assessment.sheets.length > 1;
  if (first.length === 0) return nothing;
  return html`<div class="needs">
    <span class="muted">Waits for</span>
    ${first.map(({ finding, mass }) =>
      findingButton(
        session,
        finding,
        mass,
        twoMasses && mass !== undefined && mass !== named ? `mass ${mass + 1}` : "",
      ),
    )}
    ${all.length > first.length ? html`<span class="muted">and ${all.length - first.length} more</span>` : nothing}
  </div>`;
}

/** The card that says what happens to the patient next, shown above the models' results. */
export function conclusionCard(session: Session) {
  const { conclusion, assessment } = session;
  if (!conclusion) return nothing;
  const { action, mass = 0, alarmed, display } = conclusion;
  const { level, title, advice, reasons, cautions = [], bases } = display;
  const namesMass =
    assessment.sheets.length > 1 && !alarmed && (conclusion.settled || level !== "none");
  return html`<div
    role="group"
    class="panel details conclusion"
    aria-label="Conclusion"
    data-level=${level}
    data-action=${action ?? nothing}
    ?data-settled=${conclusion.settled}
  >
    <h2>Conclusion${namesMass ? ` · ${massTitle(session.sheetAt(mass), mass)}` : ""}</h2>
    <p class="verdict" data-level=${level}>${title}</p>
    ${advice ? html`<p class="advice">${advice.join(" ")}</p>` : nothing}
    ${reasons ? html`<p>${reasons.join(" ")}</p>` : nothing}
    ${session.isOneModelLesson ? nothing : awaited(session, conclusion, namesMass ? mass : undefined)}
    ${cautions.map((caution) => html`<p class="caution">${caution}</p>`)}
    ${bases ? html`<p class="muted basis">${bases.join(" ")}</p>` : nothing}
  </div>`;
}
