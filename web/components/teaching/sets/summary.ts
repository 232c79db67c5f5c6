// What a student sees at the end of a set: how her first answers compare with the models'.
import { html, nothing } from "lit";
import type { Answer } from "../../../../wasm/src/element.ts";
import type { Engine, Gap } from "../../../../wasm/src/index.ts";
import { Glossary } from "../../../../wasm/src/records/glossary.ts";
import { gapText } from "../lesson/risk-question.ts";
import { calibrationPlot } from "./calibration-plot.ts";
import { type CaseSet, caseTitle } from "./case-set.ts";

interface Row {
  id: string;
  number: number;
  title: string;
  answer: Answer;
}

const tendencies: Record<Gap, string> = {
  lower: "You tend to underestimate.",
  close: "You lean neither high nor low.",
  higher: "You tend to overestimate.",
};

const spreads: Record<Gap, string> = {
  lower: "Your estimates vary less than the risks do: let the findings move you further.",
  close: "Your estimates rise and fall about as much as the risks do.",
  higher:
    "Your estimates are more extreme than the risks: low ones too low, and high ones too high.",
};

const agreeing = (rows: Row[]) =>
  `${rows.filter(({ answer }) => answer.agrees).length} of ${rows.length}`;

function calibrationView(engine: Engine, rows: Row[]) {
  const points = rows.flatMap(({ number, answer }) =>
    answer.kind === "risk" && answer.expected !== undefined
      ? { number, estimate: answer.given, risk: answer.expected }
      : [],
  );
  if (points.length === 0) return nothing;
  const compared = engine.compareEstimates(points);
  const { gap, spread } = compared;
  return html`<div class="panel risks">
    <div>
      <h3>Your calibration</h3>
      <p class="score">${agreeing(rows)} estimates were close</p>
      <p>
        ${points.length < 3 ? "These are too few to show a habit." : tendencies[gap]} On average
        your odds were ${gapText(compared)}.
      </p>
      ${spread ? html`<p>${spreads[spread]}</p>` : nothing}
      <p class="muted">
        Close is within a factor of 2 on the odds: the shaded band. You are compared with the
        models, not with what happened to real women.
      </p>
    </div>
    ${calibrationPlot(points)}
  </div>`;
}

function descriptionsView(engine: Engine, rows: Row[]) {
  const all = rows.flatMap(({ answer }) => (answer.kind === "description" ? answer : []));
  if (all.length === 0) return nothing;
  const { label } = new Glossary(engine, []);
  const [compared, differing] = [
    all.flatMap((one) => one.compared),
    all.flatMap((one) => one.differing),
  ];
  const times = (ids: string[], id: string) => ids.filter((one) => one === id).length;
  const slips = [...new Set(differing)]
    .sort((a, b) => times(differing, b) - times(differing, a))
    .map((id) => `${label(id)} (${times(differing, id)} of ${times(compared, id)})`);
  return html`<div class="panel">
    <h3>Your descriptions</h3>
    <p class="score">${compared.length - differing.length} of ${compared.length} findings agreed</p>
    ${slips.length > 0 ? html`<p>You differed on: ${slips.join(", ")}.</p>` : nothing}
  </div>`;
}

const choicesView = (heading: string, rows: Row[]) =>
  rows.length > 0
    ? html`<div class="panel">
        <h3>${heading}</h3>
        <p class="score">${agreeing(rows)} agreed</p>
      </div>`
    : nothing;

export function summaryView(
  engine: Engine,
  { cases }: CaseSet,
  answers: Map<string, Answer>,
  go: (at: string) => void,
) {
  const rows = cases.flatMap((one, at): Row[] => {
    const answer = answers.get(one.id);
    return answer ? [{ id: one.id, number: at + 1, title: caseTitle(one, at), answer }] : [];
  });
  const marked = (kind: Answer["kind"]) =>
    rows.filter(({ answer }) => answer.kind === kind && answer.agrees !== undefined);
  const row = ({ id, number, title, answer }: Row) =>
    html`<tr>
      <th scope="row"><button class="quiet" @click=${() => go(id)}>${number}. ${title}</button></th>
      <td>${answer.given_text}</td>
      <td>${answer.expected_text ?? "No single answer"}</td>
      <td>${answer.agrees === undefined ? "" : answer.agrees ? "Yes" : "No"}</td>
    </tr>`;
  const count = html`<p class="introduction">
    You have answered ${rows.length} of ${cases.length}. Your first answer to each counts, and none
    is kept once you leave this page.
  </p>`;
  if (rows.length === 0) return count;
  return html`${count}${calibrationView(engine, marked("risk"))}
    <div class="tracks">
      ${descriptionsView(engine, marked("description"))}${choicesView("Your bands", marked("band"))}${choicesView("What happens next", marked("action"))}
    </div>
    <div class="panel scrolls answers" tabindex="0">
      <table>
        <thead>
          <tr>
            <th>Case</th>
            <th>Yours</th>
            <th>Expected</th>
            <th>Agrees</th>
          </tr>
        </thead>
        <tbody>
          ${rows.map(row)}
        </tbody>
      </table>
    </div>`;
}
