import { html, nothing } from "lit";
import type { Conclusion, Field } from "../../../wasm/src/index.ts";
import { intendedUse } from "../../../wasm/src/intended-use.ts";
import {
  entriesOf,
  type Entry,
  qualifier,
  visitLines,
} from "../../../wasm/src/records/full-record.ts";
import { type Glossary } from "../../../wasm/src/records/glossary.ts";
import { disagreement } from "../../../wasm/src/records/result-lines.ts";
import {
  nothingToRecord,
  type Part,
  summarise,
  type Summary,
  versionsLine,
} from "../../../wasm/src/records/summary.ts";
import type { Session } from "../calculator/session.ts";

function findings(title: string, fields: Field[], { label }: Glossary) {
  if (fields.length === 0) return nothing;
  const line = (field: Field) => {
    const note = qualifier(field);
    return html`<p>
      ${label(field.id)}: <b>${field.text}</b> ${field.text && note ? `(${note})` : note}
    </p>`;
  };
  return html`<h2>${title}</h2>
    <div class="inputs">${fields.map(line)}</div>`;
}

function row({ names, answers, line, outcomes, advice, remarks }: Entry) {
  const result = html`${answers ? html`<b>${line}</b>` : line}. ${outcomes && `${outcomes}.`}
  ${advice} ${remarks.join(" ")}`;
  return names.length > 2
    ? html`<tr>
        <td colspan="2">${names.join(", ")}: ${result}</td>
      </tr>`
    : html`<tr>
        <th scope="row">${names.join(", ")}</th>
        <td>${result}</td>
      </tr>`;
}

function partForNotes(part: Part, summary: Summary) {
  const { glossary } = summary;
  const [lead, ...others] = entriesOf(part, summary, true);
  return html`<div>
    ${findings(part.title || "The mass", part.fields, glossary)}
    <h2>Result</h2>
    <div class="leading">
      <p><b>${lead?.names}: ${lead?.line}</b></p>
      <p>${lead?.outcomes}</p>
      <p><b>${lead?.advice}</b> ${lead?.remarks.join(" ")}</p>
      <p><b>${disagreement(part.sheet, glossary)}</b></p>
    </div>
    <table>
      ${others.map(row)}
    </table>
  </div>`;
}

const conclusionBox = ({ text, display: { title } }: Conclusion) =>
  html`<p class="concluded"><b>${title}</b>${text.slice(title.length)}</p>`;

const forNotes = (summary: Summary) =>
  html`${summary.conclusion && conclusionBox(summary.conclusion)}
    ${findings("Findings", summary.fields, summary.glossary)}
    ${
      summary.visits.length > 0
        ? html`<h2>Visits</h2>
            <div class="inputs">${visitLines(summary).map((line) => html`<p>${line}</p>`)}</div>`
        : nothing
    }
    <div class="parts">${summary.parts.map((part) => partForNotes(part, summary))}</div>`;

/** A page with its title, the date and the patient label. */
export const letter = (
  { draft, setup }: Session,
  title: string,
  body: unknown,
  notice: string,
  kind = "",
) =>
  html`<div class="printout ${kind}">
    <div class="letterhead">
      <h2>${title}</h2>
      <p>
        ${[setup.unitName, new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })].filter(Boolean).join(" · ")}
      </p>
      <p>Patient: <b>${draft.label || "_".repeat(48)}</b></p>
    </div>
    ${body}
    <p class="colophon">${notice}</p>
  </div>`;

/** The full record on one page, which replaces the calculator when the page is printed. */
export function notesPrintout(session: Session) {
  const { engine, patient } = session;
  const summary = summarise(engine, patient);
  const { parts, conclusion, title, models } = summary;
  if (!parts[0]?.lead && !conclusion) return html`<p class="printout">${nothingToRecord}</p>`;
  const notice = `${versionsLine(engine, models)} ${intendedUse}`;
  return letter(session, title, forNotes(summary), notice, parts.length > 1 ? "two" : "");
}
