import { html, nothing } from "lit";
import type { Conclusion, Field } from "../../../wasm/src/index.ts";
import {
  disagreement,
  entriesOf,
  type Entry,
  type Glossary,
  intendedUse,
  nothingToRecord,
  type Part,
  qualifier,
  summarise,
  type Summary,
  versionsLine,
} from "../../../wasm/src/report.ts";
import type { Session } from "../calculator/session.ts";
import { iconArray } from "../result/icon-array.ts";

export type Printout = "notes" | "patient";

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
    <div class="parts">${summary.parts.map((part) => partForNotes(part, summary))}</div>`;

/** The leading model's result in plain words, for the patient. */
function answerForPatient({ parts: [part, other], glossary }: Summary) {
  if (!part?.lead) return nothing;
  const { sentence, verdict = "", in_100 } = part.lead.display;
  const { event, name } = glossary.model(part.lead.model);
  return html`<h2>What your results suggest</h2>
    <p>${sentence ?? `${verdict}.`}</p>
    ${
      in_100 === undefined
        ? nothing
        : html`${iconArray(in_100, sentence ?? "")}
            <p>
              The picture shows 100 women like you. A filled figure has ${event}, and an outlined
              one does not. It cannot tell which of them you are.
            </p>`
    }
    <p>
      This comes from a calculation called ${name}.
      ${other ? `Two masses were assessed. This is about the one that needs more attention: ${part.title.toLowerCase()}.` : ""}
    </p>`;
}

function forPatient(summary: Summary) {
  const { patient: [next, ...more] = [], number_for_patient } = summary.conclusion?.display ?? {};
  return html`<div class="plain">
    <h2>What happens next</h2>
    <p class="large">${next}</p>
    ${more.map((line) => html`<p>${line}</p>`)}
    ${number_for_patient ? answerForPatient(summary) : nothing}
    <h2>Whom to call</h2>
    <p>By day: ${"_".repeat(22)} At night: ${"_".repeat(22)}</p>
    <h2>Good to know</h2>
    <p>
      This page is not a diagnosis. Your doctor or nurse will weigh it with everything else that
      they know about you.
    </p>
  </div>`;
}

/** The one-page printout, which replaces the calculator when the page is printed. */
export function printout({ engine, patient, draft }: Session, kind: Printout) {
  const summary = summarise(engine, patient);
  const lead = summary.parts[0]?.lead;
  if (!lead && !summary.conclusion) return html`<p class="printout">${nothingToRecord}</p>`;
  const models = summary.models.filter(({ id }) => kind === "notes" || id === lead?.model);
  return html`<div class="printout ${kind === "notes" && summary.parts.length > 1 ? "two" : ""}">
    <div class="letterhead">
      <h2>${summary.title}</h2>
      <p>${new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })}</p>
      <p>Patient: <b>${draft.label || "_".repeat(48)}</b></p>
    </div>
    ${kind === "notes" ? forNotes(summary) : forPatient(summary)}
    <p class="colophon">${versionsLine(engine, models)} ${intendedUse}</p>
  </div>`;
}
