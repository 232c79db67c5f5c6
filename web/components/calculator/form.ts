import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, Section } from "../../../wasm/src/index.ts";
import { massTitle } from "../../../wasm/src/report.ts";
import { segments } from "../shared/segments.ts";
import { askedField, statedField } from "./field.ts";
import type { FormState } from "./form-state.ts";

type Shown = Omit<Section, "findings"> & { fields: Field[] };

function isShown(form: FormState, { id, asked, entered, text, problems, of_safeguards }: Field) {
  // The clinic's own thresholds can be set on the site's pages, but not in an embedded calculator.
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
  const sections: Shown[] = (question?.sections ?? []).map(({ title, kind, findings }) => ({
    title: kind === "network" && sheet.results.length === 1 ? "Other findings" : title,
    kind,
    fields: place(findings),
  }));
  for (const { findings } of Object.values(question?.alternatives ?? {})) place(findings);
  const rest = [...unplaced.values()].filter(({ asked, implied }) => asked ?? implied);
  return [
    ...sections,
    { title: question ? "Other findings" : "Findings", fields: place(rest.map(({ id }) => id)) },
  ];
}

/** The findings from which another may be worked out, behind a button until they are used. */
function alternativeTo(form: FormState, id: string) {
  const alternative = form.question?.alternatives?.[id];
  if (!alternative) return undefined;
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

function massChooser(form: FormState) {
  const { draft, sheets, setup } = form;
  const change = (edit: () => number) => {
    draft.unfinished = undefined;
    draft.mass = edit();
    form.update();
  };
  if (draft.masses.length < 2) {
    const add = () => change(() => draft.masses.push({}) - 1);
    return setup.page
      ? html`<button class="quiet" @click=${add}>Add a second mass</button>`
      : nothing;
  }
  const options = sheets.map((sheet, at) => ({
    value: String(at),
    label: massTitle(sheet, at),
  }));
  const remove = () => change(() => draft.masses.splice(draft.mass, 1).length - 1);
  return html`<div role="radiogroup" aria-label="The mass being described">
      ${segments("mass", options, String(draft.mass), (at) => change(() => Number(at)))}
    </div>
    ${setup.page ? html`<button class="quiet" @click=${remove}>Remove mass ${draft.mass + 1}</button>` : nothing}`;
}

function sectionView(form: FormState, { title, kind, fields }: Shown) {
  if (fields.length === 0) return nothing;
  const list = repeat(
    fields,
    ({ id }) => id,
    (field) => fieldView(form, field),
  );
  return html`<div
    class="panel section"
    data-kind=${kind ?? nothing}
    role="group"
    aria-label=${title}
  >
    <div class="heading">
      <h2>${title}</h2>
      ${kind === "mass" ? massChooser(form) : nothing}
      ${(kind === "unit" || kind === "thresholds") && form.setup.page ? html`<span class="muted">Kept on this device</span>` : nothing}
    </div>
    <div class="fields">${list}</div>
  </div>`;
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
