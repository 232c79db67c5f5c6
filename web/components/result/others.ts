import { html, nothing } from "lit";
import type { Result, Sheet } from "../../../wasm/src/index.ts";
import { inFormOrder } from "../../../wasm/src/records/summary.ts";
import type { Session } from "../calculator/session.ts";
import { details, number, verdict } from "./result.ts";

/** What a result lacks, what is at fault, and its first note if it has several. */
export function inBrief(
  { model, display, missing = [], problems = [], notes = [], status }: Result,
  { glossary: { label }, question }: Session,
) {
  const [first = "", ...rest] = inFormOrder(question, missing, String);
  const lacks =
    rest.length > 1
      ? `${label(first)} and ${rest.length} more`
      : [first, ...rest].map(label).join(", ");
  const faults = problems.filter(({ severity }) => severity !== "exclusion");
  const named = [...new Set(faults.flatMap(({ findings }) => findings))].map(label);
  return [
    display.interval,
    lacks && `Needs: ${lacks}`,
    named.length > 0 && `${status === "invalid" ? "Correct" : "Check"}: ${named.join(", ")}`,
    notes.length > 1 && notes[0]?.replace(/\.$/, ""),
    question?.remarks?.[model],
  ]
    .filter(Boolean)
    .join(". ");
}

const opener = (session: Session, key: string, label: string) =>
  html`<button
    class="opener"
    aria-expanded=${session.opened.has(key)}
    @click=${() => session.toggle(key)}
  >
    ${label}
  </button>`;

function row(session: Session, result: Result) {
  const { name } = session.glossary.model(result.model);
  // The roles are spelt out because the rows are not laid out as a table's, and Safari then drops them.
  return html`<tr role="row" data-model=${result.model}>
    <th role="rowheader">${opener(session, result.model, name)}</th>
    <td role="cell">${number(result)}</td>
    <td role="cell">${verdict(result)}<span class="muted">${inBrief(result, session)}</span></td>
  </tr>`;
}

const across = (content: unknown) =>
  html`<tr role="row" class="across">
    <td role="cell" colspan="3">${content}</td>
  </tr>`;

function rows(session: Session, result: Result, mass: number) {
  const isOpen = session.opened.has(result.model);
  return [
    row(session, result),
    isOpen ? across(html`<div class="details">${details(session, result, mass)}</div>`) : nothing,
  ];
}

/** Every model but the lead, a row each, which opens to its whole result. */
export function others(session: Session, sheet: Sheet, mass: number) {
  const results = sheet.results.filter(
    ({ model, illustrative }) => model !== sheet.lead && !illustrative,
  );
  if (results.length === 0) return nothing;
  const { title = "", models = [] } = session.question?.folded ?? {};
  const folded =
    results.length > models.length ? results.filter(({ model }) => models.includes(model)) : [];
  const list = (some: Result[]) => some.map((result) => rows(session, result, mass));
  return html`<div class="panel others">
    <h2>Other models${session.assessment.sheets.length > 1 ? ` for mass ${mass + 1}` : ""}</h2>
    <table role="table" aria-label="Results of the others">
      <tbody role="rowgroup">
        ${list(results.filter((result) => !folded.includes(result)))}
        ${folded.length > 0 ? across(opener(session, title, title)) : nothing}
        ${session.opened.has(title) ? list(folded) : nothing}
      </tbody>
    </table>
  </div>`;
}
