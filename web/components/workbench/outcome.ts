// Which of the outcome's values is the event, which is not, and which is not known.
import {
  format,
  type Meaning,
  meaningIn,
  meanings,
  type OutcomeValues,
  type Recipe,
  withEveryMeaning,
  withMeaning,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { segments } from "../shared/segments.ts";
import { columnOptions } from "./columns.ts";
import { choose, labelled, rowsText } from "./controls.ts";
import type { TableSource } from "./table-source.ts";

type Outcome = NonNullable<Recipe["outcome"]>;
type Value = OutcomeValues["values"][number];

const labels: Record<Meaning, string> = {
  event: "Event",
  no_event: "No event",
  unknown: "Not known",
};
/**
 * A list of over `mostUnsearched` values gets a search box, and shows at most `mostShown` at once.
 */
const [mostUnsearched, mostShown] = [10, 120];

/** Throws unless the user has chosen the outcome's column and the value that is the event. */
export function requireEvent({ outcome }: Recipe): void {
  if (!outcome || outcome.event.length === 0)
    throw new Error("Choose the outcome’s column, and mark which value is the event.");
}

function mark(source: TableSource, found: OutcomeValues, values: Value[], meaning: Meaning) {
  const { outcome } = source.recipe;
  if (!outcome) return;
  // Listing any value as "no event" ends that default for the rest, so list them all first.
  const whole = meaning === "no_event" ? withEveryMeaning(outcome, found) : outcome;
  const names = values.map(({ value }) => value);
  void source.reread({ outcome: withMeaning(whole, names, meaning) });
}

function valueRow(source: TableSource, found: OutcomeValues, one: Value, asked: boolean) {
  const name = `${one.value} (${rowsText(one.rows)})`;
  const options = meanings.map((value) => ({
    value,
    label: html`${value === "event" ? html`<b class="unseen">${name}: </b>` : nothing}${labels[value]}`,
  }));
  const group = `outcome ${source.number} ${one.value}`;
  return html`<fieldset role="radiogroup" class="value" ?data-asked=${asked && !one.meaning}>
    <legend><b>${one.value}</b> <span class="muted">(${rowsText(one.rows)})</span></legend>
    ${segments(group, options, one.meaning, (to) => mark(source, found, [one], to as Meaning))}
  </fieldset>`;
}

function markAll(source: TableSource, found: OutcomeValues, lead: string, values: Value[]) {
  return html`<div class="buttons" role="group" aria-label=${lead}>
    <span class="muted">${lead}</span>
    ${meanings.map((to) => html`<button @click=${() => mark(source, found, values, to)}>${labels[to]}</button>`)}
  </div>`;
}

function searchView(source: TableSource, found: OutcomeValues, matching: Value[]) {
  const search = ({ target }: Event) => {
    source.outcomeSearch = (target as HTMLInputElement).value;
    source.page.requestUpdate();
  };
  return html`<div class="fields">
    ${labelled(
      `Find among ${format.count(found.distinct)} values`,
      html`<input
        type="text"
        autocomplete="off"
        .value=${live(source.outcomeSearch)}
        @input=${search}
      />`,
    )}
    ${source.outcomeSearch.trim() && matching.length > 1 ? markAll(source, found, `Mark these ${matching.length} as`, matching) : nothing}
  </div>`;
}

function valuesView(source: TableSource, outcome: Outcome, found: OutcomeValues) {
  if (found.distinct > found.values.length)
    return html`<p class="muted">
      “${outcome.column}” has ${format.count(found.distinct)} different values, which are too many
      to choose from. Choose another column, or group them in the spreadsheet.
    </p>`;
  const listed = meaningIn(outcome);
  const all = found.values.map((one) => ({ ...one, meaning: listed(one.value) ?? one.meaning }));
  const sought = source.outcomeSearch.trim().toLowerCase();
  const matching = all.filter(({ value }) => value.toLowerCase().includes(sought));
  const question = source.inspection?.questions.find(({ kind }) => kind === "outcome");
  const open = question ? all.filter(({ meaning }) => !meaning) : [];
  const rows = (meaning: Meaning) =>
    format.count(all.reduce((sum, one) => sum + (one.meaning === meaning ? one.rows : 0), 0));
  const shown = matching.slice(0, mostShown);
  return html`${all.length > mostUnsearched ? searchView(source, found, matching) : nothing}
    <fieldset class="outcome">
      <legend>The event, such as cancer, and any value that is not known</legend>
      <div class="values">
        ${repeat(
          shown,
          ({ value }) => value,
          (one) => valueRow(source, found, one, open.length > 0),
        )}
      </div>
    </fieldset>
    <p class="note" role="status">
      ${matching.length === 0 ? "No value matches." : nothing}
      ${shown.length < matching.length ? `These are the first ${mostShown} of ${format.count(matching.length)}. Find the others by name.` : nothing}
      ${
        outcome.event.length === 0
          ? "Mark the event. The other values then count as no event, unless they say that it is not known."
          : `Rows with the event: ${rows("event")}. Without it: ${rows("no_event")}. Not known: ${rows("unknown")}. Those, and any blanks, are left out.`
      }
    </p>
    ${
      question && open.length > 0
        ? html`<div class="ask" tabindex="-1">
            <p>${question.message}</p>
            ${markAll(source, found, open.length === 1 ? "Mark it as" : "Mark each above, or all of them as", open)}
          </div>`
        : nothing
    }`;
}

/** Nothing is preselected as the event: only the user knows which value it is. */
export function outcomeView(source: TableSource) {
  const { outcome } = source.recipe;
  const pick = (column: string) => {
    source.outcomeSearch = "";
    void source.reread({ outcome: column ? { column, event: [] } : undefined });
  };
  const isRead = outcome && source.inspectedRecipe.outcome?.column === outcome.column;
  const found = isRead ? source.inspection?.outcomes : undefined;
  return html`<div class="fields">
      ${choose("Outcome column", columnOptions(source, "Choose…"), outcome?.column, pick)}
    </div>
    ${outcome && found ? valuesView(source, outcome, found) : nothing}`;
}
