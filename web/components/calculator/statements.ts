// One-tap statements, such as "Simple cyst", which fill several findings and say which.
import { html, nothing } from "lit";
import type { Field, Findings, OneTapStatement, Section } from "../../../wasm/src/index.ts";
import { labelOf } from "../../../wasm/src/model-file.ts";
import type { FormState } from "./form-state.ts";

interface Made {
  statement: OneTapStatement;
  /** What each finding that it filled held before. */
  before: Findings;
}

/** By the findings of the woman or of a mass, and then by section. */
const made = new WeakMap<Findings, Map<string, Made>>();

function madeIn({ draft }: FormState, { kind }: Pick<Section, "kind">) {
  const holder = draft.holder({ id: "", of: kind === "mass" ? "mass" : "woman" });
  if (!made.has(holder)) made.set(holder, new Map());
  return made.get(holder) ?? new Map<string, Made>();
}

const stillFilled = (form: FormState, { statement, before }: Made) =>
  Object.keys(before).filter((id) => form.draft.text(form.finding(id)) === statement.findings[id]);

/** The section's statement, unless the user has since changed something that it filled. */
function standing(form: FormState, section: Section): Made | undefined {
  const last = madeIn(form, section).get(section.title);
  return last && stillFilled(form, last).length === Object.keys(last.before).length
    ? last
    : undefined;
}

const keyOf = ({ title }: Section) => `filled in ${title}`;

/** Whether the line under a statement stands in for this field. */
export function isFilledIn(
  form: FormState,
  section: Section,
  { id, problems, implied, asked }: Field,
) {
  const current = standing(form, section);
  if (!current || problems || form.opened.has(keyOf(section))) return false;
  return id in current.before || (Boolean(implied) && !asked);
}

export const showFilled = (form: FormState, section: Section) => form.opened.add(keyOf(section));

function withdraw(form: FormState, section: Section, ids?: string[]): void {
  const last = madeIn(form, section).get(section.title);
  if (!last) return;
  const withdrawn = stillFilled(form, last).filter((id) => ids?.includes(id) ?? true);
  for (const id of withdrawn) form.draft.set(form.finding(id), String(last.before[id] ?? ""));
  last.before = Object.fromEntries(
    Object.entries(last.before).filter(([id]) => !withdrawn.includes(id)),
  );
  if (!ids) madeIn(form, section).delete(section.title);
}

/** Takes back what a statement said only because there was one mass. */
export function beforeSecondMass(form: FormState): void {
  for (const section of form.question?.sections ?? [])
    withdraw(
      form,
      section,
      section.statements?.flatMap(({ of_one_mass = [] }) => of_one_mass) ?? [],
    );
}

function make(form: FormState, section: Section, statement: OneTapStatement): void {
  const { draft } = form;
  const before: Findings = {};
  for (const [id, value] of Object.entries(statement.findings)) {
    const held = draft.text(form.finding(id));
    if (statement.only_blanks && held) continue;
    if (draft.masses.length > 1 && statement.of_one_mass?.includes(id)) continue;
    before[id] = held;
    draft.set(form.finding(id), value);
  }
  madeIn(form, section).set(section.title, { statement, before });
}

export function statementButtons(form: FormState, section: Section) {
  const current = standing(form, section)?.statement;
  const button = (statement: OneTapStatement) => {
    const isMade = current?.label === statement.label;
    const tap = (event: MouseEvent) => {
      // The second tap of a double tap must not take it back.
      if (event.detail > 1) return;
      withdraw(form, section);
      if (!isMade) make(form, section, statement);
      form.opened.delete(keyOf(section));
      form.draft.unfinished = undefined;
      form.update();
    };
    return html`<button aria-pressed=${isMade} @click=${tap}>${statement.label}</button>`;
  };
  return html`<div class="statements">${section.statements?.map(button)}</div>`;
}

/** What the section's statement filled, with a way to change any of it. */
export function filledLine(form: FormState, section: Section) {
  const current = standing(form, section);
  if (!current) return nothing;
  const said = Object.keys(current.before).map((id) => {
    const finding = form.finding(id);
    const value = current.statement.findings[id];
    const option = finding.options?.find((one) => String(one.value) === value);
    return html`<span
      >${labelOf(finding)}: <b>${(option?.label ?? value)?.toLowerCase()}</b></span
    > `;
  });
  const key = keyOf(section);
  return html`<div class="filled">
    <p class="muted" role="status">
      ${said.length > 0 ? said : "Each of these is already recorded, and stays as it is."}
    </p>
    <button class="quiet" aria-expanded=${form.opened.has(key)} @click=${() => form.toggle(key)}>
      ${form.opened.has(key) ? "Fold" : "Change"}
    </button>
  </div>`;
}
