import { html, nothing } from "lit";
import type { Result, Sheet } from "../../../wasm/src/index.ts";
import { disagreement } from "../../../wasm/src/records/result-lines.ts";
import { massTitle } from "../../../wasm/src/records/summary.ts";
import type { Session } from "../calculator/session.ts";
import { inBrief, others } from "./others.ts";
import { details, number, verdict } from "./result.ts";

const leadOf = ({ results, lead }: Sheet) => results.find(({ model }) => model === lead);

const caution = (text: string | undefined, { higher }: Sheet) =>
  text
    ? html`<p class="message disagreement" data-level=${higher ? "high" : "none"}>${text}</p>`
    : undefined;

/** The note that models disagree, unless the conclusion already names the more worrying ones. */
const dissentIn = ({ conclusion, glossary }: Session, sheet: Sheet) =>
  sheet.higher && conclusion?.display.names_worrying_models
    ? undefined
    : disagreement(sheet, glossary);

function leadCard(session: Session, lead: Result, mass: number) {
  const { assessment, glossary } = session;
  const sheet = session.sheetAt(mass);
  const which = assessment.sheets.length > 1 ? `${massTitle(sheet, mass)} · ` : "";
  const dissent = dissentIn(session, sheet);
  return html`<div
    class="panel lead details"
    data-model=${lead.model}
    data-edge=${lead.display.level}
  >
    <h2>${which}${glossary.model(lead.model).name}</h2>
    <p class="headline">${number(lead)}${verdict(lead, true)}</p>
    ${details(session, lead, mass, caution(dissent, sheet))}
  </div>`;
}

/** A summary of the other mass, which always shows its leading result and any disagreement. */
function otherMass(session: Session, sheet: Sheet, mass: number) {
  const lead = leadOf(sheet);
  if (!lead) return nothing;
  const key = `mass ${mass}`;
  return html`<div class="panel details" data-mass=${mass}>
    <h2>${massTitle(sheet, mass)} · ${session.glossary.model(lead.model).name}</h2>
    <p>${number(lead)} ${verdict(lead)} <span class="muted">${inBrief(lead, session)}</span></p>
    ${caution(dissentIn(session, sheet), sheet)}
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

/** An illustrative model, which stands apart from every other. */
export function illustration(session: Session, result: Result) {
  const { name, event } = session.glossary.model(result.model);
  return html`<div class="panel details" data-model=${result.model}>
    <h2>${name} · illustrative</h2>
    <p class="headline">
      ${number(result)}${verdict(result)}${result.risk === undefined ? nothing : html`<span class="muted">for ${event}, on assumed figures</span>`}
    </p>
    ${details(session, result, session.draft.mass)}
  </div>`;
}

/** On a narrow screen, the conclusion and the lead in brief, which stay in view. */
export function summaryBar(session: Session) {
  const { lead, conclusion, assessment, glossary } = session;
  if (!lead) return nothing;
  const show = (event: Event) =>
    ((event.currentTarget as Element).getRootNode() as ShadowRoot)
      .querySelector(".results, .network")
      ?.scrollIntoView();
  const { level } = (conclusion ?? lead).display;
  const needs = (count = 0) =>
    count > 0 ? html`<span class="muted">needs ${count} more</span>` : nothing;
  return html`<button class="summary" data-level=${level} @click=${show}>
    ${conclusion ? html`<span class="whole"><span class="verdict" data-level=${level}>${conclusion.display.title}</span> ${needs(conclusion.awaited?.length)}</span>` : nothing}
    <span class="muted">${glossary.model(lead.model).name}</span>${number(lead)}${verdict(lead)}
    ${needs(lead.missing?.length)}
    ${assessment.sheets.some(({ higher }) => higher) ? html`<span class="verdict" data-level="high">Another model is higher</span>` : nothing}
  </button>`;
}
