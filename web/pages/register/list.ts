// The register's cases, with who is due and who lacks an outcome.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Question } from "../../../wasm/src/model-file.ts";
import { segments } from "../../components/shared/segments.ts";
import { select } from "../../components/workbench/controls.ts";
import { inWords, isDueByTonight, timeOf } from "./dates.ts";
import {
  dueOf,
  type Entry,
  examinationOf,
  type ExaminationRevision,
  type FollowUp,
  isDisputed,
  lacksOutcome,
  outcomeOf,
  type Revision,
  type Row,
  strayOutcomes,
} from "./revisions.ts";

export interface ListActions {
  open(revision: ExaminationRevision): void;
  follow(entry: Entry, change: (followUp: FollowUp) => void): void;
  /** Settles a case that was changed in two places. */
  keep(revision: Revision): void;
  remove(entry: Entry): void;
  changed(): void;
}

const rowsAtOnce = 50;
const filters = {
  all: () => true,
  due: (entry: Entry) => Boolean(dueOf(entry)),
  open: lacksOutcome,
};

function outcomesInWords(outcomes: [mass: string, outcome?: string][], question?: Question) {
  const labelOf = (outcome?: string) =>
    question?.outcomes.find(({ value }) => value === outcome)?.label ?? "no outcome";
  return (
    outcomes.map(([mass, outcome]) => `${mass} ${labelOf(outcome)}`.trim()).join("; ") || labelOf()
  );
}

/** A version's conclusion, and the values that it does not share with all the others. */
function differences(one: ExaminationRevision, all: ExaminationRevision[]): string {
  const valuesOf = ({ examination: { rows, operator, date } }: ExaminationRevision) => [
    `operator ${operator}`,
    `date ${date}`,
    ...rows.flatMap(({ values }) =>
      Object.entries(values).map(([id, value]) => `${id.replaceAll("_", " ")} ${value}`),
    ),
  ];
  const own = valuesOf(one).filter((text) => all.some((other) => !valuesOf(other).includes(text)));
  return [one.examination.conclusion.title, ...own].join("; ");
}

export class CaseList {
  #filter: keyof typeof filters = "all";
  #search = "";
  #shown = rowsAtOnce;
  /** Cases that were changed in this view stay in it, so that the next does not slide under a finger. */
  readonly #staying = new Set<string>();
  readonly #questions: Map<string, Question>;
  readonly #actions: ListActions;

  constructor(questions: Question[], actions: ListActions) {
    this.#questions = new Map(questions.map((question) => [question.id, question]));
    this.#actions = actions;
  }

  view(entries: Entry[]) {
    if (entries.length === 0)
      return html`<p>
        The register is empty. On a calculator’s page, <b>Add to register</b> puts a case here.
      </p>`;
    const due = entries.flatMap((entry) => dueOf(entry) ?? []);
    const options = [
      { value: "all", label: `All: ${entries.length}` },
      {
        value: "due",
        label: `Due: ${due.length} (${due.filter(isDueByTonight).length} by today)`,
      },
      { value: "open", label: `No outcome: ${entries.filter(lacksOutcome).length}` },
    ];
    const narrow = (filter: string, search: string) => {
      [this.#filter, this.#search, this.#shown] = [
        filter as keyof typeof filters,
        search,
        rowsAtOnce,
      ];
      this.#staying.clear();
      this.#actions.changed();
    };
    const more = () => {
      this.#shown += 4 * rowsAtOnce;
      this.#actions.changed();
    };
    const found = this.#found(entries);
    return html`<div class="buttons filters">
        <div role="radiogroup" aria-label="Which cases">
          ${segments("filter", options, this.#filter, (filter) => narrow(filter, this.#search))}
        </div>
        <input
          type="text"
          autocomplete="off"
          spellcheck="false"
          aria-label="Find a study number, operator or date"
          placeholder="Study number, operator or date"
          .value=${this.#search}
          @input=${(event: Event) => narrow(this.#filter, (event.target as HTMLInputElement).value)}
        />
      </div>
      <ul class="cases" aria-label="Cases">
        ${repeat(
          found.slice(0, this.#shown),
          ({ id }) => id,
          (entry) => this.#caseView(entry),
        )}
      </ul>
      ${found.length === 0 ? html`<p class="muted">No case fits.</p>` : nothing}
      ${found.length > this.#shown ? html`<button @click=${more}>Show more of the ${found.length}</button>` : nothing}`;
  }

  #found(entries: Entry[]): Entry[] {
    const words = this.#search.trim().toLowerCase();
    const found = entries.filter((entry) => {
      const { number, operator, date } = examinationOf(entry);
      const fits = filters[this.#filter](entry) || this.#staying.has(entry.id);
      return fits && (!words || `${number} ${operator} ${date}`.toLowerCase().includes(words));
    });
    if (this.#filter !== "due") return found;
    const timed = found.map((entry) => ({ entry, time: timeOf(examinationOf(entry).due ?? "") }));
    return timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry);
  }

  #follow(entry: Entry, change: (followUp: FollowUp) => void): void {
    this.#staying.add(entry.id);
    this.#actions.follow(entry, change);
  }

  #caseView(entry: Entry) {
    const { number, date, operator, question: id, conclusion, rows } = examinationOf(entry);
    const question = this.#questions.get(id);
    const results = Object.entries(rows[0]?.results ?? {})
      .slice(0, 1)
      .map(([name, result]) => `${name}: ${result}`);
    const strays = lacksOutcome(entry) ? strayOutcomes(entry) : [];
    return html`<li aria-label=${number}>
      <div>
        <b>${number}</b>
        <span class="muted"
          >${[inWords(date), operator].filter(Boolean).join(" · ")}<br />${question?.title}</span
        >
      </div>
      <div>
        <span>${conclusion.title}</span>
        <span class="muted">${results.join("; ")}</span>
        ${this.#dueView(entry, question)}
      </div>
      <div>
        ${isDisputed(entry) ? nothing : rows.map((row) => this.#outcomeView(entry, row, question))}
        ${strays.length > 0 ? html`<span class="verdict" data-level="intermediate">Before its masses were changed, it had: ${outcomesInWords(strays, question)}. Choose again.</span>` : nothing}
      </div>
      <div class="buttons">
        <button
          aria-label="Open ${number}"
          @click=${() => this.#actions.open(entry.examinations[0])}
        >
          Open
        </button>
        <button
          class="quiet"
          aria-label="Remove ${number}"
          @click=${() => this.#actions.remove(entry)}
        >
          Remove
        </button>
      </div>
      ${isDisputed(entry) ? this.#disputeView(entry, question) : nothing}
    </li>`;
  }

  #dueView(entry: Entry, question?: Question) {
    const { due } = examinationOf(entry);
    if (!due || !lacksOutcome(entry)) return nothing;
    const isDone = !dueOf(entry);
    const tick = () =>
      this.#follow(entry, (followUp) => (followUp.done = isDone ? undefined : due));
    const label = html`<span
      class="verdict"
      data-level=${!isDone && isDueByTonight(due) ? "high" : "none"}
      >Due ${inWords(due)}</span
    >`;
    // An episode stays due until it has its next sample or its outcome.
    if (question?.outcome_finding || isDisputed(entry)) return label;
    return html`<span class="buttons"
      >${label}<label class="check"
        ><input type="checkbox" .checked=${isDone} @change=${tick} />Done</label
      ></span
    >`;
  }

  #outcomeView(entry: Entry, row: Row, question?: Question) {
    const outcome = outcomeOf(entry, row);
    const options = (question?.outcomes ?? []).map(({ value, label }): [string, string] => [
      value,
      label,
    ]);
    if (question?.outcome_finding)
      return html`<span class=${outcome ? "" : "muted"}
        >${new Map(options).get(outcome ?? "") ?? "Open it to add a sample or the outcome"}</span
      >`;
    const name = `Outcome of ${examinationOf(entry).number}${row.mass && `, ${row.mass}`}`;
    const set = (value: string) =>
      this.#follow(entry, ({ outcomes }) => (outcomes[row.mass] = value || undefined));
    return html`${row.mass ? html`<span class="muted">${row.mass}</span>` : nothing}${select(name, [["", "No outcome yet"], ...options], outcome, set)}`;
  }

  #disputeView({ examinations, followUps }: Entry, question?: Question) {
    const version = (revision: Revision, says: string, more?: unknown) =>
      html`<p class="buttons">
        <span>${inWords(revision.at)}: ${says}</span>${more}
        <button data-once @click=${() => this.#actions.keep(revision)}>Keep this one</button>
      </p>`;
    return html`<div class="ask">
      <p>This case was changed in two places. Its outcome counts once you have chosen.</p>
      ${examinations.length > 1 ? examinations.map((one) => version(one, differences(one, examinations), html`<button @click=${() => this.#actions.open(one)}>Look</button>`)) : nothing}
      ${
        followUps.length > 1
          ? followUps.map((one) =>
              version(one, outcomesInWords(Object.entries(one.follow_up.outcomes), question)),
            )
          : nothing
      }
    </div>`;
  }
}
