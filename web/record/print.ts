import { html, nothing } from "lit";
import type { Field, Result } from "../../wasm/src/index.ts";
import {
  disagreement,
  entriesOf,
  type Entry,
  type Glossary,
  headline,
  intendedUse,
  nothingToRecord,
  outcomesLine,
  type Part,
  qualifier,
  summarise,
  type Summary,
  versionsLine,
} from "../../wasm/src/report.ts";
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

function partForNotes(part: Part, glossary: Glossary) {
  const [lead, ...others] = entriesOf(part, glossary, true);
  return html`<div>
    ${findings(part.title || "The mass", part.fields, glossary)}
    <h2>Result</h2>
    <div class="conclusion">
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

const forNotes = ({ fields, glossary, parts }: Summary) =>
  html`${findings("Findings", fields, glossary)}
    <div class="parts">${parts.map((part) => partForNotes(part, glossary))}</div>`;

/** The mass that leads, in plain words. */
function forPatient({ parts, glossary }: Summary, lead: Result) {
  const { display, advice, status, category, missing, problems = [], notes = [] } = lead;
  const { event, name, bands } = glossary.model(lead.model);
  const messages = (wanted: string) =>
    problems.filter(({ severity }) => severity === wanted).map(({ message }) => message);
  const steps = [advice ?? [], messages("exclusion")].flat();
  const said = (when: unknown, text: string) => (when ? html`<p>${text}</p>` : nothing);
  const stressed = (when: unknown, text: string) => (when ? html`<p><b>${text}</b></p>` : nothing);
  const finding =
    status === "ok" || messages("exclusion").length > 0
      ? (display.sentence ?? display.verdict ?? headline(lead))
      : "There is no estimate yet, because some information is missing or has to be checked.";
  return html`<div class="plain">
    <h2>What your results suggest</h2>
    <p class="large">${finding}</p>
    ${
      display.in_100 === undefined
        ? nothing
        : html`${iconArray(display.in_100, finding)}
            <p>
              The picture shows 100 women like you. A filled figure has ${event}, and an outlined
              one does not. It cannot tell which of them you are.
            </p>`
    }
    ${said(display.outcomes, `In more detail: ${outcomesLine(lead) ?? ""}.`)}
    ${said(parts.length > 1, `Two masses were assessed. This page is about the one that needs more attention: ${parts[0]?.title.toLowerCase() ?? ""}.`)}
    ${stressed(status === "ok" && (missing ?? (bands && !category)), "This is not the whole answer: your team still needs some information.")}
    ${stressed(
      parts.some(({ sheet }) => sheet.higher),
      "Another way of assessing your results is less reassuring. Ask your doctor or nurse about it.",
    )}
    ${
      steps.length > 0
        ? html`<h2>${advice ? "What your team is usually advised to do" : "For your team"}</h2>
            <p>${steps.join(" ")}</p>`
        : nothing
    }
    <h2>Good to know</h2>
    <p>
      This page comes from a calculation called ${name}, and is not a diagnosis. Your doctor or
      nurse will weigh it with everything else that they know about you. If you feel worse, or have
      new or severe pain or bleeding, get medical help without waiting.
    </p>
    <p>${[...notes, ...messages("warning")].join(" ")}</p>
  </div>`;
}

/** One page, which takes the element's place on paper. */
export function printout({ engine, patient, draft }: Session, kind: Printout) {
  const summary = summarise(engine, patient);
  const lead = summary.parts[0]?.lead;
  if (!lead) return html`<p class="printout">${nothingToRecord}</p>`;
  const models = kind === "notes" ? summary.models : [summary.glossary.model(lead.model)];
  return html`<div class="printout ${kind === "notes" && summary.parts.length > 1 ? "two" : ""}">
    <div class="letterhead">
      <h2>${summary.title}</h2>
      <p>${new Date().toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" })}</p>
      <p>Patient: <b>${draft.label || "_".repeat(48)}</b></p>
    </div>
    ${kind === "notes" ? forNotes(summary) : forPatient(summary, lead)}
    <p class="colophon">${versionsLine(engine, models)} ${intendedUse}</p>
  </div>`;
}
