import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Result, Sheet } from "../../wasm/src/index.ts";
import { disagreement, massTitle } from "../../wasm/src/report.ts";
import type { Session } from "../calculator/session.ts";
import { inBrief, others } from "./others.ts";
import { details, number, verdict } from "./result.ts";

const leadOf = ({ results, lead }: Sheet) => results.find(({ model }) => model === lead);

const caution = (text: string | undefined, { higher }: Sheet) =>
  text
    ? html`<p class="message disagreement" data-level=${higher ? "high" : "none"}>${text}</p>`
    : undefined;

function leadCard(session: Session, lead: Result, mass: number) {
  const { assessment, glossary, views } = session;
  const sheet = session.sheetAt(mass);
  const which = assessment.sheets.length > 1 ? `${massTitle(sheet, mass)} · ` : "";
  const dissent = disagreement(sheet, glossary);
  return guard(
    [session, lead, mass, which, dissent, views.get(lead.model)],
    () =>
      html`<div class="panel lead details" data-model=${lead.model} data-edge=${lead.display.level}>
        <h2>${which}${glossary.model(lead.model).name}</h2>
        <p class="headline">${number(lead)}${verdict(lead, true)}</p>
        ${details(session, lead, mass, caution(dissent, sheet))}
      </div>`,
  );
}

/** The mass that does not lead, in brief; its own lead and any disagreement are never hidden. */
function otherMass(session: Session, sheet: Sheet, mass: number) {
  const lead = leadOf(sheet);
  if (!lead) return nothing;
  const key = `mass ${mass}`;
  return html`<div class="panel details" data-mass=${mass}>
    <h2>${massTitle(sheet, mass)} · ${session.glossary.model(lead.model).name}</h2>
    <p>${number(lead)} ${verdict(lead)} <span class="muted">${inBrief(lead, session)}</span></p>
    ${caution(disagreement(sheet, session.glossary), sheet)}
    <button class="quiet" @click=${() => session.toggle(key)}>Show this mass in full</button>
  </div>`;
}

/** The mass whose results are shown in full: the worse, unless the user has asked for the other. */
const inFull = ({ assessment: { sheets, worst }, opened }: Session) =>
  sheets.length > 1 && opened.has("mass 0") !== opened.has("mass 1") ? 1 - worst : worst;

export function results(session: Session) {
  const { sheets, worst } = session.assessment;
  const mass = inFull(session);
  const sheet = session.sheetAt(mass);
  const lead = leadOf(sheet);
  if (!lead) return nothing;
  const rest = sheets.map((other, at) => (at === mass ? nothing : otherMass(session, other, at)));
  return html`${mass === worst ? nothing : rest} ${leadCard(session, lead, mass)}
  ${mass === worst ? rest : nothing} ${others(session, sheet, mass)}`;
}

/** On a narrow screen, the lead in one line that stays in view. */
export function summaryBar(session: Session) {
  const { lead, assessment, glossary } = session;
  if (!lead) return nothing;
  const show = (event: Event) =>
    ((event.currentTarget as Element).getRootNode() as ShadowRoot)
      .querySelector(".results, .network")
      ?.scrollIntoView();
  return html`<button class="summary" data-level=${lead.display.level} @click=${show}>
    <span class="muted">${glossary.model(lead.model).name}</span>${number(lead)}${verdict(lead)}
    ${lead.missing ? html`<span class="muted">needs ${lead.missing.length} more</span>` : nothing}
    ${assessment.sheets.some(({ higher }) => higher) ? html`<span class="verdict" data-level="high">Another model is higher</span>` : nothing}
  </button>`;
}
