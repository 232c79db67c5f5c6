import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { resultLine } from "../../../wasm/src/records/result-lines.ts";
import type { NetworkViews } from "../network/panel.ts";
import type { Host } from "../record/host.ts";
import { actions, copyButton } from "../record/toolbar.ts";
import { conclusionCard } from "../result/conclusion.ts";
import { illustration, results, summaryBar } from "../result/results.ts";
import type { Lesson } from "../teaching/lesson/lesson.ts";
import type { FormState } from "./form-state.ts";
import { formView } from "./form.ts";
import { Session } from "./session.ts";

export interface Display {
  /** Absent where no model is a network. */
  networks?: NetworkViews;
  /** Absent on the site's own pages. */
  lesson?: Lesson;
}

function announcement({ lead, conclusion, glossary, assessment }: Session): string {
  const { title, advice = [] } = conclusion?.display ?? {};
  const concluded = conclusion?.action && `${title ?? ""}. ${advice.join(" ")}`;
  if (lead?.unfinished) return "";
  if (!lead || (lead.status === "incomplete" && !lead.range)) return concluded ?? "";
  const higher = assessment.sheets.some((sheet) => sheet.higher) ? "Another model is higher." : "";
  return `${concluded ?? ""} ${glossary.model(lead.model).name}: ${resultLine(lead, glossary, true)}. ${conclusion ? "" : (lead.advice ?? "")} ${higher}`;
}

export const starting = html`<div class="panel"><h2>Starting the calculator…</h2></div>`;

const teachingOnly = html`<div class="divider">
  <h2>For teaching only</h2>
  <p>
    What follows rests on assumed figures. It gives no advice, and is left out of reports, printouts
    and FHIR files.
  </p>
</div>`;

/** Findings on the left and results beside them; beneath both, whatever is only illustrative. */
export function layout(form: FormState, host: Host, { networks, lesson }: Display = {}) {
  const session = form instanceof Session ? form : undefined;
  const answered = lesson?.isAsking ? undefined : session;
  const { main, forNetwork } = formView(form);
  const { lead, results: all } = form.sheet;
  const drawings = answered ? all.flatMap((result) => networks?.(answered, result) ?? []) : [];
  const illustrations = answered
    ? all.filter(({ illustrative }) => illustrative).map((one) => illustration(answered, one))
    : [];
  const beneath = Boolean(lead) && illustrations.length > 0;
  const level = session?.conclusion?.display.level ?? "low";
  const beside = answered
    ? html`${conclusionCard(answered)}${results(answered)}${beneath ? nothing : illustrations}`
    : session
      ? nothing
      : starting;

  return html`${lesson?.introduction()}
    <div class="columns ${level === "low" ? "" : "guarded"}">
      <div class="in-view">
        ${answered ? (lesson?.riskBar() ?? summaryBar(answered)) : session ? nothing : html`<button class="summary" disabled>Starting the calculator…</button>`}
        ${form.setup.page ? copyButton(session, host) : nothing}
      </div>
      ${lesson?.pictures()}
      <div class="form">${main}${beneath || !session ? nothing : forNetwork}</div>
      ${keyed(form.draft, html`<div class="results">${lesson ? lesson.panel() : actions(session, host)}${beside}</div>`)}
    </div>
    <div class="network" ?hidden=${!beneath && drawings.length === 0}>
      ${
        beneath
          ? html`${teachingOnly}
              <div class="form">${forNetwork}</div>`
          : nothing
      }
      ${drawings} ${beneath ? illustrations : nothing}
    </div>
    <p class="unseen" role="status">${answered ? announcement(answered) : ""}</p>
    ${lesson?.footnote()}`;
}
