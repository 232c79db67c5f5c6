import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Result } from "../../../wasm/src/index.ts";
import type { Session, View } from "../calculator/session.ts";
import { segments } from "../shared/segments.ts";
import type { about } from "./about.ts";
import { whatIf, why } from "./explanation.ts";
import { findingButton } from "./finding-button.ts";
import { iconArray } from "./icon-array.ts";
import { outcomes } from "./outcomes.ts";
import { pathway } from "./pathway.ts";
import { scale } from "./scale.ts";

/**
 * Whether the only thing missing is the number being typed. A result that lacks other findings
 * keeps listing them, so that its text does not flicker with each number.
 */
const waitsOnlyForNumber = ({ unfinished, missing }: Result) => unfinished && !missing;

/** The risk band in words, or why there is none. `inFull` adds wording for an undecided result. */
export function verdict(result: Result, inFull = false) {
  const { status, display, range, possible_categories } = result;
  let text = display.verdict;
  if (waitsOnlyForNumber(result)) text = "Waiting for the number";
  else if (status === "invalid") text ??= "No result";
  else if (possible_categories?.length === 1 && text) text += " either way";
  else if (inFull && (range ?? possible_categories)) text ??= "Not yet settled";
  else if (inFull && !display.number) text ??= "No result yet";
  return html`<span class="verdict" data-level=${text ? display.level : "none"}>${text}</span>`;
}

export const number = ({ display, unfinished, range }: Result) =>
  html`<span
    class="number ${unfinished && display.number ? "provisional" : ""} ${range ? "range" : ""}"
    >${display.number}</span
  >`;

function needs(session: Session, result: Result, mass: number) {
  const { missing, narrowest, status, possible_categories = [], range } = result;
  if (!missing) return nothing;
  const { band } = session.glossary;
  const chip = (id: string) => {
    const note = id === narrowest && missing.length > 1 ? "narrows it most" : "";
    return findingButton(session, id, mass, note);
  };
  const bands = possible_categories.map((id) => band(result.model, id)?.label);
  const waits = result.category ? "The advice waits for" : "The band waits for";
  return html`${range ? html`<p class="muted">A range over every possible answer, not an estimate.</p>` : nothing}
    ${bands.length > 1 ? html`<p>Still possible: ${bands.join("; ")}.</p>` : nothing}
    <div class="needs">
      <span class="muted"
        >${status === "ok" && !(result.advice ?? result.held_advice ?? result.outranked ?? result.uncertain) ? waits : "Still needs"}</span
      >
      ${repeat(missing, String, chip)}
    </div>`;
}

const viewLabels: Record<View, string> = {
  outcomes: "Outcomes",
  pathway: "Pathway",
  icons: "100 women",
  why: "Why",
  what_if: "What if",
  about: "About",
};

/** Few open the "about" view, so it is fetched when it is first asked for. */
let aboutView: typeof about | undefined;

/** The views that a result has, of which one is shown at a time. */
function views(session: Session, result: Result) {
  const file = session.glossary.model(result.model);
  const { display, status } = result;
  const all: Record<View, (() => TemplateResult) | undefined | false> = {
    outcomes: display.outcomes && (() => outcomes(display.outcomes ?? [], result.unfinished)),
    pathway:
      file.advice?.[0]?.label !== undefined &&
      !result.outranked &&
      (() => pathway(file.advice ?? [], result.advice_path)),
    icons:
      display.in_100 !== undefined &&
      !result.illustrative &&
      (() => iconArray(display.in_100 ?? 0, display.sentence ?? "")),
    why: status === "ok" && (() => why(result, session.glossary)),
    what_if: Boolean(result.category) && (() => whatIf(result, session.glossary)),
    about: () => html`${aboutView?.(file, session.engine.questions)}`,
  };
  const names = (Object.keys(all) as View[]).filter((name) => all[name]);
  const wanted = session.views.get(result.model);
  // The long "about" view is never the default: it opens only when chosen.
  const shown = wanted && all[wanted] ? wanted : names.find((name) => name !== "about");
  const choose = async (name: string) => {
    if (name === "about") aboutView ??= (await import("./about.ts")).about;
    session.views.set(result.model, name as View);
    session.update();
  };
  const options = names.map((name) => ({ value: name, label: viewLabels[name] }));
  return html`<div class="views" role="radiogroup" aria-label="View of ${file.name}">
      ${segments(`view-${result.model}`, options, shown, (name) => void choose(name))}
    </div>
    ${(shown && all[shown] && all[shown]()) ?? nothing}`;
}

/** Everything below a result's number and verdict. */
export function details(session: Session, result: Result, mass: number, caution?: TemplateResult) {
  const { display, notes = [], problems = [], outranked, safeguard } = result;
  // A lesson on one model shows no conclusion, and so has none to wait for.
  const advice = session.conclusion
    ? !result.illustrative && result.advice
    : (result.advice ?? result.held_advice);
  const file = session.glossary.model(result.model);
  const levels = { error: "high", warning: "intermediate", exclusion: display.level };
  return html`${display.interval ? html`<p class="sentence">${display.interval}</p>` : nothing}
  ${scale(result, file)}
  ${display.spans ? html`<p class="message" data-level="intermediate">${display.spans}</p>` : nothing}
  ${waitsOnlyForNumber(result) ? html`<p class="muted">Press Enter or move on when it is complete. <button class="finish" @click=${() => session.finish()}>Done</button></p>` : nothing}
  ${(display.sentence ?? display.risk) && !result.illustrative ? html`<p class="sentence">${display.risk ? html`<b>Risk ${display.risk}.</b> ` : nothing}${display.sentence}</p>` : nothing}
  ${advice ? html`<p class="message advice" data-level=${display.level}>${advice}</p>` : nothing}
  ${outranked ? html`<p class="message">${safeguard?.certain ? "A safeguard outranks this result, so it gives no advice." : safeguard?.text}</p>` : nothing}
  ${problems.map(({ severity, message }) => html`<p class="message" data-level=${levels[severity]}>${message}</p>`)}
  ${caution} ${notes.length > 0 ? html`<p class="remarks">${notes.join(" ")}</p>` : nothing}
  ${display.covers ? html`<p class="muted">${display.covers}</p>` : nothing}
  ${needs(session, result, mass)} ${views(session, result)}`;
}
