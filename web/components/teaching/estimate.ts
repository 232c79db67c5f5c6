import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Session } from "../calculator/session.ts";
import { segments } from "../shared/segments.ts";

/**
 * A student estimates the risk where the lead gives one, and otherwise chooses its band.
 * Where the model does not apply no band is right, so its exclusions are offered too.
 */
function answersToChoose({ lead, glossary, question }: Session): string[] {
  if (!lead || lead.risk !== undefined) return [];
  const { bands = [], population } = glossary.model(lead.model);
  const exclusions =
    lead.status === "not_applicable"
      ? [...(question?.exclusions ?? []), ...(population.exclusions ?? [])]
      : [];
  const answers = [...bands.map(({ label }) => label), ...exclusions.map(({ title }) => title)];
  if (lead.status === "not_applicable") answers.push(lead.display.verdict);
  return [...new Set(answers.flatMap((answer) => answer ?? []))];
}

export function askForEstimate(session: Session) {
  const { estimate, lead, glossary } = session;
  const set = (value: string) => {
    estimate.value = value;
    session.update();
  };
  const commit = async (event: Event) => {
    const root = (event.target as Element).getRootNode() as ShadowRoot;
    estimate.committed = true;
    session.update();
    await Promise.resolve();
    root.querySelector<HTMLElement>(".committed")?.focus();
  };
  const answers = answersToChoose(session);
  const bands = answers.length > 0 && answers.map((label) => ({ value: label, label }));
  // An edit may switch the question between a percentage and a band. Ignore an answer that is of
  // the other kind.
  const { value = "" } = estimate;
  const given = (bands ? answers.includes(value) : /^\d+%$/.test(value)) ? value : undefined;
  const which = session.assessment.sheets.length > 1 ? ", for the worse of the two masses" : "";
  return html`<div class="panel details estimate">
    <h2>Your estimate</h2>
    <div id="prompt">
      <slot name="prompt"
        ><p>
          ${bands ? "Which will it be" : `How likely is ${lead ? glossary.model(lead.model).event : "it"}`}${which}?
        </p></slot
      >
    </div>
    ${
      bands
        ? html`<div role="radiogroup" aria-labelledby="prompt">
            ${segments("estimate", bands, given, set)}
          </div>`
        : html`<p class="headline"><span class="number">${given ?? "?"}</span></p>
            <input
              type="range"
              min="1"
              max="99"
              .value=${live(given?.slice(0, -1) ?? "50")}
              aria-labelledby="prompt"
              aria-valuetext=${given ?? "not set"}
              @input=${(event: Event) => set(`${(event.target as HTMLInputElement).value}%`)}
              @click=${(event: Event) => set(`${(event.target as HTMLInputElement).value}%`)}
            />`
    }
    <button class="primary" ?disabled=${!given} @click=${commit}>Commit and see the result</button>
  </div>`;
}

/** The teacher's explanation, after the student's estimate if there was one. */
export const debrief = ({ estimate }: Session, explained: boolean) =>
  estimate.committed || explained
    ? html`<div class="panel details committed" tabindex="-1">
        ${estimate.committed ? html`<p>Your estimate was <b>${estimate.value}</b>.</p>` : nothing}<slot
          name="explanation"
        ></slot>
      </div>`
    : nothing;
