import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, Section } from "../../../wasm/src/index.ts";
import { labelOf } from "../../../wasm/src/model-file.ts";
import { askedField, statedField } from "./field.ts";
import type { FormState } from "./form-state.ts";
import { massChooser } from "./mass-chooser.ts";
import { filledLine, isFilledIn, showFilled, statementButtons } from "./statements.ts";

type Shown = Section & { fields: Field[] };

function isShown(form: FormState, { id, asked, entered, text, problems, of_safeguards }: Field) {
  // The unit's own thresholds can be set on the site's pages, but not in an embedded calculator.
  const isThreshold = of_safeguards && form.finding(id).of === "unit";
  if (isThreshold ? !form.setup.page : of_safeguards && form.isOneModelLesson) return entered;
  return form.isLocked(id) ? (text ?? problems) : (asked ?? text);
}

/** The question's sections, and one more for whatever they leave out. */
function sectionsOf(form: FormState): Shown[] {
  const { question, sheet } = form;
  const unplaced = new Map(sheet.fields.map((field) => [field.id, field]));
  const place = (ids: string[]) => {
    const fields: Field[] = [];
    for (const id of ids) {
      const field = unplaced.get(id);
      if (field && isShown(form, field)) fields.push(field);
      unplaced.delete(id);
    }
    return fields;
  };
  const sections: Shown[] = (question?.sections ?? []).map((section) => ({
    ...section,
    ...(section.kind === "network" && sheet.results.length === 1 && { title: "Other findings" }),
    fields: place(section.findings),
  }));
  for (const { findings } of Object.values(question?.alternatives ?? {})) place(findings);
  const rest = [...unplaced.values()].filter(({ asked, implied }) => asked ?? implied);
  return [
    ...sections,
    {
      title: question ? "Other findings" : "Findings",
      findings: [],
      fields: place(rest.map(({ id }) => id)),
    },
  ];
}

/** The findings from which another may be worked out, behind a button until they are used. */
function alternativeTo(form: FormState, id: string) {
  const alternative = form.question?.alternatives?.[id];
  // An episode has a place for each sample's time.
  const isPlaced = (one: string) => form.setup.episodeView && form.finding(one).type === "time";
  if (!alternative || alternative.findings.every(isPlaced)) return undefined;
  const fields = form.sheet.fields.filter((field) => alternative.findings.includes(field.id));
  if (!form.opened.has(id) && !fields.some(({ entered }) => entered)) {
    return html`<button class="quiet alternative" @click=${() => form.toggle(id)}>
      ${alternative.label}
    </button>`;
  }
  return html`<div class="alternative">
    ${fields.map((field) => askedField(form, form.finding(field.id), field))}
  </div>`;
}

function fieldView(form: FormState, field: Field) {
  const finding = form.finding(field.id);
  return field.asked && !form.isLocked(field.id)
    ? askedField(form, finding, field, alternativeTo(form, field.id))
    : statedField(form, finding, field);
}

/** The unit's settings in one line: those that are set, and the choices that are not. */
function unitLine(form: FormState, { fields }: Shown) {
  const settings = fields.flatMap(({ id, entered, text }) => {
    const finding = form.finding(id);
    const isChoice = finding.type === "boolean" || finding.options;
    if (!entered && !isChoice) return [];
    return `${labelOf(finding)}: ${entered ? (text ?? form.draft.text(finding)) : "not set"}`;
  });
  return [form.setup.unitName, ...settings].filter(Boolean).join(" · ");
}

/** Whether it starts folded. What the unit's own choice of models needs never does. */
const folds = ({ setup, hasUsualModels }: FormState, { kind }: Shown) =>
  setup.page && (kind === "unit" || (kind === "minor" && hasUsualModels));

function foldedView(form: FormState, section: Shown, content: () => unknown) {
  const { title, kind, fields } = section;
  const mustShow = fields.some(
    ({ entered, problems }) => problems ?? (entered && kind === "minor"),
  );
  if (mustShow) form.opened.add(title);
  const isOpen = form.opened.has(title);
  return html`<button class="fold" aria-expanded=${isOpen} @click=${() => form.toggle(title)}>
      <b>${title}</b>
      <span class="muted">${kind === "unit" ? unitLine(form, section) : nothing}</span>
    </button>
    ${isOpen ? content() : nothing}
    ${isOpen && kind === "unit" ? html`<p class="muted more">These are kept on this device. The unit’s name, numbers, models and leaflets are in <a href="./unit.html">its profile</a>.</p>` : nothing}`;
}

function sectionView(form: FormState, section: Shown) {
  const { title, kind, fields, findings } = section;
  if (fields.length === 0) return nothing;
  const { page } = form.setup;
  const list = (some: Field[]) =>
    repeat(
      some,
      ({ id }) => id,
      (field) => fieldView(form, field),
    );
  const briefIds = page ? findings.slice(0, section.brief ?? 0) : [];
  const brief = fields.filter(({ id }) => briefIds.includes(id));
  const rest = fields.filter(
    (field) => !brief.includes(field) && !isFilledIn(form, section, field),
  );
  const statements = page && section.statements ? statementButtons(form, section) : nothing;
  const body = () =>
    html`<div class="brief">${list(brief)}</div>
      ${section.brief ? statements : nothing}${filledLine(form, section)}
      <div class="fields">
        ${kind === "episode" && form.setup.episodeView ? form.setup.episodeView(form, rest, list) : list(rest)}
      </div>`;
  const heading = html`<div class="heading">
    <h2>${title}</h2>
    ${kind === "mass" ? massChooser(form) : section.brief ? nothing : statements}
  </div>`;
  return html`<div
    class="panel section"
    data-kind=${kind ?? nothing}
    role="group"
    aria-label=${title}
  >
    ${folds(form, section) ? foldedView(form, section, body) : [heading, body()]}
  </div>`;
}

/** Opens whatever hides a finding's field. */
export function reveal(form: FormState, id: string): void {
  const section = form.question?.sections.find(({ findings }) => findings.includes(id));
  if (!section) return;
  form.opened.add(section.title);
  if (isFilledIn(form, section, { id })) showFilled(form, section);
}

/** The sections that belong beside the results, and those that belong beside the network. */
export function formView(form: FormState) {
  const sections = sectionsOf(form);
  const part = (forNetwork: boolean) =>
    // New inputs for each patient, so that the browser's undo cannot bring back the last one's.
    keyed(
      form.draft,
      sections
        .filter(({ kind }) => (kind === "network") === forNetwork)
        .map((section) => sectionView(form, section)),
    );
  return { main: part(false), forNetwork: part(true) };
}
