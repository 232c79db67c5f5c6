// A PUL's samples on its page: a row for each visit, with the conclusion as it stood then.
import { html, nothing, type TemplateResult } from "lit";
import type { Field, Visit } from "../../../wasm/src/index.ts";
import { changeInWords } from "../../../wasm/src/records/summary.ts";
import { withDates } from "../../../wasm/src/text.ts";
import type { Draft, Slot } from "../calculator/draft.ts";
import { askedField } from "../calculator/field.ts";
import type { FormState } from "../calculator/form-state.ts";
import { Session } from "../calculator/session.ts";
import { hcgPlot } from "./plot.ts";

export { default as styles } from "./episode.css?inline";

/** Takes the section's fields, and a way to draw those that it does not draw itself. */
export type EpisodeView = (
  form: FormState,
  fields: Field[],
  list: (fields: Field[]) => unknown,
) => TemplateResult;

const firstTwo = ["hcg_0h", "hcg_48h"];
const mostVisits = 100;

/** Begins a visit. The last one keeps its red flags, and today's are asked afresh. */
function beginVisit({ visits, findings }: Draft, at: number): void {
  while (visits.length <= at) visits.push({});
  Object.assign(visits[at - 1] ?? {}, {
    red_flags: findings.red_flags ?? visits[at - 1]?.red_flags,
  });
  findings.red_flags = undefined;
}

/** Moves the first two samples and today's red flags to the findings, where the form has them. */
function adopt({ visits, findings }: Draft): void {
  const move = (visit: (typeof visits)[number] | undefined, key: string, id: string) => {
    if (visit?.[key] === undefined) return;
    findings[id] = visit[key];
    visit[key] = undefined;
  };
  firstTwo.forEach((id, at) => {
    move(visits[at], "hcg", id);
    move(visits[at], "time", `${id}_time`);
  });
  move(visits.at(-1), "red_flags", "red_flags");
}

function slotsOf(form: FormState, at: number): [hcg: Slot, time: Slot] {
  const id = firstTwo[at];
  if (id) return [form.finding(id), form.finding(`${id}_time`)];
  return [
    {
      ...form.finding("hcg_later"),
      label: `hCG ${at + 1}`,
      hint: undefined,
      visit: { at, key: "hcg" },
    },
    {
      ...form.finding("hcg_later_time"),
      label: `Sample ${at + 1} taken`,
      visit: { at, key: "time" },
    },
  ];
}

function row(form: FormState, at: number, visit: Visit | undefined) {
  const { draft, sheet } = form;
  const [hcg, time] = slotsOf(form, at);
  const fieldOf = (slot: Slot, own?: Field) =>
    sheet.fields.find(({ id }) => id === slot.id) ?? own ?? { id: slot.id };
  // A second sample that is added to a saved case belongs to a new visit.
  const noticeNewVisit = () => {
    if (at === 1 && draft.reopened && draft.visits.length < 2 && !draft.text(hcg))
      beginVisit(draft, 1);
  };
  const change = visit && changeInWords(visit);
  return html`<div class="visit" @input=${{ handleEvent: noticeNewVisit, capture: true }}>
    <div class="brief">
      ${askedField(form, hcg, fieldOf(hcg, visit?.hcg))}${askedField(form, time, fieldOf(time, visit?.time))}
    </div>
    <p class="then">
      ${change ? html`<b>${change}.</b>` : nothing}
      ${visit?.title ? html`<span class="verdict" data-level=${visit.level}>${visit.title}</span>` : nothing}
      ${visit?.by_samples_alone ? html`<span class="muted">by the samples alone</span>` : nothing}
    </p>
  </div>`;
}

function visitButtons(form: FormState) {
  const { draft } = form;
  const count = Math.max(2, draft.visits.length);
  const add = async ({ target }: Event) => {
    const root = (target as Element).getRootNode() as ShadowRoot;
    beginVisit(draft, count);
    draft.unsaved = true;
    form.update();
    await Promise.resolve();
    root.getElementById(`hcg_later-${count + 1}-input`)?.focus();
  };
  const remove = ({ detail }: MouseEvent) => {
    if (detail > 1) return;
    const before = structuredClone({ visits: draft.visits, red_flags: draft.findings.red_flags });
    const undo = () => {
      draft.visits.splice(0, Infinity, ...before.visits);
      draft.findings.red_flags = before.red_flags;
      form.update();
    };
    draft.visits.pop();
    draft.findings.red_flags = undefined;
    draft.unsaved = true;
    adopt(draft);
    // Her symptoms do not go with the sample.
    if (["yes", true].includes(before.red_flags as string)) draft.findings.red_flags = "yes";
    form.update({ text: `Sample ${count} is removed.`, undo });
  };
  const hasLast = Boolean(draft.text(slotsOf(form, count - 1)[0]));
  return html`<div class="buttons">
    <button ?disabled=${!hasLast || count === mostVisits} @click=${add}>Add a sample</button>
    ${count > 2 ? html`<button class="quiet" @click=${remove}>Remove sample ${count}</button>` : nothing}
  </div>`;
}

function nextStep({ conclusion, assessment: { episode } }: Session) {
  const { due, next_step, action } = conclusion ?? {};
  if (!next_step) return nothing;
  const further = new Date(1000 * (episode?.next_sample ?? NaN));
  const hasPassed = Date.now() > Date.parse(next_step) + 24 * 3600_000;
  return html`<p class="next">
    ${withDates(due ? "The next sample is due on {due}." : action === "urgent" ? "The review is due by {due}." : "The next step is due from {day}.", next_step)}
    ${hasPassed ? html`<b class="verdict" data-level="high">That has passed: check the sample’s date.</b>` : nothing}
    ${action === "urgent" && episode?.next_sample ? withDates("If a senior asks for another sample, 48 hours are up on {due}.", further.toISOString()) : nothing}
  </p>`;
}

export const episodeView: EpisodeView = (form, fields, list) => {
  adopt(form.draft);
  const session = form instanceof Session ? form : undefined;
  const visits = session?.assessment.episode?.visits;
  const rows = Array.from({ length: Math.max(2, form.draft.visits.length) }, (_, at) =>
    row(form, at, visits?.[at]),
  );
  // The second row gives the change and the hours, where they follow from the samples.
  const isRedundant = ({ id, entered, value }: Field) =>
    firstTwo.includes(id) || (!entered && (id === "hcg_ratio" || value !== undefined));
  const others = fields.filter((field) => !isRedundant(field));
  return html`${rows} ${visitButtons(form)} ${session && nextStep(session)} ${list(others)}
  ${visits && hcgPlot(visits)}`;
};
