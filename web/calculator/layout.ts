import { html, nothing } from "lit";
import { intendedUse, resultLine } from "../../wasm/src/report.ts";
import type { Layout } from "../network/layout.ts";
import { apart } from "../network/panel.ts";
import { conclusionCard } from "../result/conclusion.ts";
import { results, summaryBar } from "../result/results.ts";
import { segments } from "../shared/segments.ts";
import { askForEstimate, debrief } from "../teaching/estimate.ts";
import { form } from "./form.ts";
import type { Session } from "./session.ts";

export interface Display {
  teach: boolean;
  /** Whether the teacher has written an explanation. */
  explained: boolean;
  layouts: Map<string, Layout>;
  /** For a page's first frame: on a slow tablet the form's first screen need not wait for the rest. */
  formAlone: boolean;
}

function announcement({ lead, conclusion, glossary, assessment }: Session): string {
  const { title, advice = [] } = conclusion?.display ?? {};
  const concluded = conclusion?.action && `${title ?? ""}. ${advice.join(" ")}`;
  if (lead?.unfinished) return "";
  if (!lead || (lead.status === "incomplete" && !lead.range)) return concluded ?? "";
  const higher = assessment.sheets.some((sheet) => sheet.higher) ? "Another model is higher." : "";
  return `${concluded ?? ""} ${glossary.model(lead.model).name}: ${resultLine(lead, glossary, true)}. ${conclusion ? "" : (lead.advice ?? "")} ${higher}`;
}

/** While the engine arrives. Its unseen controls have the browser ready their fonts and styles meanwhile. */
export const placeholder = html`<div class="panel">
  <h2>Starting the calculator…</h2>
  <div class="unready" inert>
    <button>×</button
    ><select>
      <option>–</option></select
    ><input type="text" />
    ${segments("unready", [{ value: "", label: "–" }], "", () => undefined)}
    <table>
      <tr>
        <th>–</th>
        <td><b class="verdict">–</b></td>
      </tr>
    </table>
  </div>
</div>`;

/** Findings on the left and results beside them; beneath both, whatever is only illustrative. */
export function layout(session: Session, { teach, explained, layouts, formAlone }: Display) {
  const { sheet, setup, draft, estimate, conclusion } = session;
  const waiting = teach && !estimate.committed;
  const networks = waiting || formAlone ? [] : apart(session, layouts);
  const { main, forNetwork } = form(session, formAlone ? 10 : undefined);
  const illustrations = networks.map(({ result }) => result);
  const beneath =
    Boolean(sheet.lead) && !waiting && sheet.results.some(({ illustrative }) => illustrative);

  return html`<slot name="vignette"></slot>
    ${teach ? nothing : html`<slot name="prompt"></slot>`}
    <div class="columns ${conclusion && conclusion.display.level !== "low" ? "guarded" : ""}">
      ${waiting ? nothing : summaryBar(session)}
      <div class="form">${main}${beneath ? nothing : forNetwork}</div>
      <div class="results">
        ${waiting ? askForEstimate(session) : html`${debrief(session, explained)}${conclusionCard(session)}${formAlone ? nothing : results(session)}${beneath ? nothing : illustrations}`}
      </div>
    </div>
    <div
      class="network"
      ?hidden=${!beneath && networks.every(({ drawing }) => drawing === nothing)}
    >
      ${
        beneath
          ? html`<div class="divider">
                <h2>For teaching only</h2>
                <p>
                  What follows rests on assumed figures. It gives no advice, and is left out of
                  reports, printouts and FHIR files.
                </p>
              </div>
              <div class="form">${formAlone ? nothing : forNetwork}</div>`
          : nothing
      }
      ${networks.map(({ drawing }) => drawing)} ${beneath ? illustrations : nothing}
    </div>
    <p class="unseen" role="status">${waiting ? "" : announcement(session)}</p>
    ${
      setup.page
        ? nothing
        : html`<div class="footnote">
            <span class="muted" part="notice"
              >${intendedUse} Version ${session.engine.version}.</span
            >
            ${draft.edited || estimate.committed ? html`<button class="quiet" @click=${() => session.restart()}>Start again</button>` : nothing}
          </div>`
    }`;
}
