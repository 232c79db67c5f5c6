// The questions to be answered before a table is analysed, and the text values that can be coded.
import {
  answered,
  type GateFindings,
  type OfferedFinding,
  type Question,
  type Recipe,
  type Word,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { choose, type Options, rowsText, select, tick, unset, withEntry } from "./controls.ts";
import { hasChoices, type TableSource } from "./table-source.ts";

function questionView(source: TableSource, question: Question) {
  return html`<div class="ask" tabindex="-1" role="group" aria-label="About ${question.column}">
    <p>${question.message}</p>
    <div class="buttons">
      ${question.answers.map((answer) => html`<button data-once @click=${() => source.reread(answered(source.recipe, question, answer))}>${answer.label}</button>`)}
    </div>
  </div>`;
}

/** The answers that have no field of their own elsewhere, so that they can be changed. */
function answersView(source: TableSource) {
  const { recipe, inspection } = source;
  const rules: Options = [
    ["first", "Each patient’s first row"],
    ["worst", "Each patient’s worst mass"],
    ["all", "All of them"],
  ];
  const keep = (rule: string) =>
    void source.reread({ repeated_ids: rule as Recipe["repeated_ids"] });
  const confirmation = (name: string) => {
    const column = inspection?.sources.find(({ finding }) => finding === name)?.column ?? name;
    const as_written = recipe.as_written?.filter((other) => other !== name);
    return tick(
      `The scale of “${column}” is right`,
      true,
      () => void source.reread({ as_written }),
    );
  };
  const column = recipe.repeated_ids && inspection?.repeated_in;
  if (!column && !recipe.as_written?.length) return nothing;
  return html`<div class="fields">
    ${column ? choose(`Where “${column}” repeats, keep`, rules, recipe.repeated_ids, keep) : nothing}
    ${recipe.as_written?.map(confirmation)}
  </div>`;
}

const fates: Record<Word["kind"], string> = {
  unreadable: "Not used",
  not_recorded: "Missing",
  missing_code: "Missing",
  possible_code: "As written",
  coded: "",
};

function wordRow(source: TableSource, column: string, word: Word, finding?: OfferedFinding) {
  const { codings } = source.recipe;
  const names = [...new Set([finding?.id ?? column, column])];
  const isIt = ([cell]: [string, string]) => cell.toLowerCase() === word.value.toLowerCase();
  const given = names.flatMap((name) => Object.entries(codings?.[name] ?? {})).find(isIt)?.[1];
  const code = (to?: string) => {
    const edited = names.reduce((all, name) => {
      const others = Object.entries(all?.[name] ?? {}).filter((entry) => !isIt(entry));
      if (to !== undefined && name === names[0]) others.push([word.value, to]);
      return withEntry(all, name, others.length > 0 ? Object.fromEntries(others) : undefined);
    }, codings);
    void source.reread({ codings: edited });
  };
  const label = `What “${word.value}” means in ${column}`;
  const fate = fates[word.kind] || "As written";
  const isMissing = word.kind === "not_recorded" || word.kind === "missing_code";
  const typed = ({ target }: Event) => {
    const { value } = target as HTMLInputElement;
    code(value.trim() ? value : undefined);
  };
  const control = finding?.options
    ? select(
        label,
        [
          [unset, fate],
          ...finding.options.map(({ value, label: text }): [string, string] => [value, text]),
          ["", "Missing"],
        ],
        given ?? unset,
        (to) => code(to === unset ? undefined : to),
      )
    : html`<input
          type="text"
          inputmode="decimal"
          autocomplete="off"
          aria-label=${label}
          aria-invalid=${Boolean(given) && word.kind === "unreadable"}
          placeholder=${given === "" ? "Missing" : fate}
          .value=${live(given ?? "")}
          @input=${typed}
        />${isMissing ? nothing : tick("Missing", given === "", (on) => code(on ? "" : undefined))}`;
  return html`<div class="word" ?data-asked=${word.kind === "unreadable"}>
    <span>“${word.value}” <span class="muted">(${rowsText(word.rows)})</span></span
    >${control}
  </div>`;
}

/** Words that differ only in case are coded together. */
function merged(words: Word[]): Word[] {
  const all = new Map<string, Word>();
  for (const word of words) {
    const earlier = all.get(word.value.toLowerCase());
    all.set(word.value.toLowerCase(), {
      ...(earlier ?? word),
      rows: word.rows + (earlier?.rows ?? 0),
    });
  }
  return [...all.values()];
}

function wordsView(source: TableSource, { words }: GateFindings) {
  if (words.length === 0) return nothing;
  const { findings = [], sources = [] } = source.inspection ?? {};
  const columnView = ({ column, words: given }: GateFindings["words"][number]) => {
    const from = sources.find((one) => one.column === column);
    const finding = findings.find(({ id }) => id === from?.finding);
    return html`<fieldset>
      <legend>
        ${column}${from?.unit && !column.includes(from.unit) ? `, in ${from.unit}` : ""}
      </legend>
      ${repeat(
        merged(given),
        ({ value }) => value,
        (word) => wordRow(source, column, word, finding),
      )}
    </fieldset>`;
  };
  const needsLook = words.some((one) => one.words.some(({ kind }) => kind !== "not_recorded"));
  return html`<details ?open=${needsLook}>
    <summary>Words and codes among the values</summary>
    <p class="muted">Say what each stands for, such as 0 for “none”. Until then it is not used.</p>
    <div class="codings">${repeat(words, ({ column }) => column, columnView)}</div>
  </details>`;
}

/** `found` is of the columns that the page will read. outcome.ts asks about the outcome. */
export function gateView(source: TableSource, found: GateFindings | undefined = source.inspection) {
  if (!found) return nothing;
  const questions = found.questions.filter(({ kind }) => kind !== "outcome");
  const notes = found.warnings.filter(({ code }) => code === "absent_value");
  return html`${questions.map((question) => questionView(source, question))}
  ${notes.map(({ message }) => html`<p class="note">${message}</p>`)} ${answersView(source)}
  ${wordsView(source, found)}`;
}

/** Shows why a recipe does not fit the table, with a button to clear it or to close the table. */
export function misfitView(source: TableSource, close?: () => void) {
  const { misfit } = source;
  const clear = close
    ? html`<button @click=${close}>Close this table</button>`
    : html`<button @click=${() => source.clearRecipe()}>Clear the recipe</button>`;
  if (!source.open && hasChoices(source.recipe))
    return html`<p class="buttons waiting">${clear}</p>`;
  if (!misfit) return nothing;
  const ask = ({ header, candidates }: (typeof misfit.absent)[number]) =>
    choose(
      `“${header}” is now`,
      [[unset, "Choose…"], ...candidates, ["", "Not in this table"]],
      unset,
      (to) => to === unset || void source.rename(header, to),
    );
  const { length } = misfit.absent;
  return html`<div class="ask" role="alert">
    <p>
      ${
        misfit.refusal
          ? `The recipe does not fit this table, and is not in use. ${misfit.refusal}`
          : `This table lacks ${length === 1 ? "a column" : `${length} columns`} of the recipe. Every other choice is kept.`
      }
    </p>
    <div class="fields">${repeat(misfit.absent, ({ header }) => header, ask)}${clear}</div>
  </div>`;
}
