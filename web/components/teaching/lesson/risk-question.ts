import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import type { OddsGap, Result } from "../../../../wasm/src/index.ts";
import type { Session } from "../../calculator/session.ts";
import { noSingleAnswer, reasonList, safeguardLine, verdictLine } from "./feedback.ts";
import type { Choice, Marked, Question } from "./question.ts";

/** The slider's stops, in per cent. They are closer at the ends, where the thresholds lie. */
const stops = [
  0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50,
  55, 60, 65, 70, 75, 80, 85, 90, 95, 97, 98, 99, 99.5, 99.8, 99.9,
];
const labelledStops = [0.1, 1, 10, 50, 99];

/** The risk in words, whether or not the model's own number is a score. */
const riskText = ({ display, illustrative }: Result) =>
  `${display.risk ?? display.number ?? ""}${illustrative ? ", on assumed figures" : ""}`;

export const gapText = ({ gap, factor }: OddsGap) =>
  gap === "close"
    ? "within a factor of 2 of the model’s"
    : `${factor} times ${gap} than the model’s`;

/** The findings that pull the risk away from her estimate, or if she is close the strongest. */
function weightyFindings({ glossary }: Session, lead: Result, { gap }: OddsGap) {
  // A score's contributions are points, which say nothing of its risk.
  const all = lead.score === undefined ? (lead.explanation?.contributions ?? []) : [];
  const against = all.filter(({ effect }) => effect > 0 === (gap === "lower"));
  const explains = gap !== "close" && against.length > 0;
  const shown = (explains ? against : all).slice(0, 3);
  if (shown.length === 0) return nothing;
  const pull = gap === "lower" ? "raises" : "lowers";
  return html`<p>${explains ? `What ${pull} the risk here:` : "What weighs most here:"}</p>
    <ul>
      ${shown.map(
        ({ finding, value, reference, otherwise_text }) =>
          html`<li>
            ${glossary.label(finding)}: <b>${value}</b>.
            ${reference ? `With “${reference}”` : "Without it"}, the risk would be
            <b>${otherwise_text}</b>.
          </li>`,
      )}
    </ul>`;
}

function markRisk(session: Session, percent: number): Marked {
  const { lead, engine, glossary } = session;
  const given = Number(`${percent}e-2`);
  const hers = { kind: "risk", given, given_text: `${percent}%`, model: lead?.model } as const;
  const said = html`Your estimate was <b>${percent}%</b>.`;
  if (lead?.risk === undefined)
    return { answer: hers, feedback: html`<p>${said} ${noSingleAnswer}</p>` };

  const { risk, score, display } = lead;
  const edges = score === undefined ? (display.thresholds ?? []) : [];
  const compared = engine.compareEstimates([
    { estimate: given, risk, thresholds: edges.map(({ at }) => at) },
  ]);
  const between = [
    ...new Set(edges.filter((_, at) => compared.each[0]?.straddles?.[at]).map(({ text }) => text)),
  ];
  const { gap, odds_ratio } = compared;
  const agrees = gap === "close";
  const title = { lower: "Below the model", close: "Close", higher: "Above the model" }[gap];
  return {
    answer: { ...hers, expected: risk, expected_text: riskText(lead), odds_ratio, agrees },
    feedback: html`${verdictLine(title, agrees)}
      <p>
        ${said} ${glossary.model(lead.model).name} gives <b>${riskText(lead)}</b>. Your odds are
        ${gapText(compared)}.
        ${between.length > 0 ? `${between.length > 1 ? "The thresholds" : "The threshold"} of ${between.join(" and ")} ${between.length > 1 ? "lie" : "lies"} between the two.` : nothing}
      </p>
      ${safeguardLine(session)}${reasonList(lead.explanation?.reasons)}${weightyFindings(session, lead, compared)}`,
  };
}

export function riskQuestion(session: Session, { value, choose }: Choice): Question {
  const { lead, glossary } = session;
  const given = typeof value === "number" ? value : undefined;
  const slide = ({ target }: Event) =>
    choose(stops[Number((target as HTMLInputElement).value)] ?? 50);
  const place = (stop: number) => `${(100 * stops.indexOf(stop)) / (stops.length - 1)}%`;
  return {
    heading: "Your estimate",
    prompt: `How likely is ${lead ? glossary.model(lead.model).event : "it"}`,
    controls: html`<p class="headline"><span class="number">${given ? `${given}%` : "?"}</span></p>
      <div class="risk-slider">
        <input
          type="range"
          max=${stops.length - 1}
          .value=${live(String(stops.indexOf(given ?? 10)))}
          aria-labelledby="prompt"
          aria-valuetext=${given ? `${given}%` : "not set"}
          @input=${slide}
          @click=${slide}
        />
        <svg aria-hidden="true">
          ${labelledStops.map((stop) => svg`<text x=${place(stop)} y="12">${stop}%</text>`)}
        </svg>
      </div>`,
    mark: given ? () => markRisk(session, given) : undefined,
  };
}
