import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, Section } from "../../wasm/src/index.ts";
import { massTitle } from "../../wasm/src/report.ts";
import { segments } from "../shared/segments.ts";
import { askedField, statedField } from "./field.ts";
import type { Session } from "./session.ts";

type Shown = Omit<Section, "findings"> & { fields: Field[] };

function isShown(session: Session, { id, asked, entered, text, problems, of_safeguards }: Field) {
  // Only a page has a unit whose thresholds can be set.
  const isThreshold = of_safeguards && session.glossary.finding(id).of === "unit";
  if (isThreshold ? !session.setup.page : of_safeguards && session.isOneModelLesson) return entered;
  return session.isLocked(id) ? (text ?? problems) : (asked ?? text);
}

/** The question's sections, and one more for whatever they leave out. */
function sectionsOf(session: Session): Shown[] {
  const { question, sheet } = session;
  const unplaced = new Map(sheet.fields.map((field) => [field.id, field]));
  const place = (ids: string[]) => {
    const fields: Field[] = [];
    for (const id of ids) {
      const field = unplaced.get(id);
      if (field && isShown(session, field)) fields.push(field);
      unplaced.delete(id);
    }
    return fields;
  };
  const sections: Shown[] = (question?.sections ?? []).map(({ title, kind, findings }) => ({
    title: kind === "network" && sheet.results.length < 2 ? "Other findings" : title,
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
function alternativeTo(session: Session, id: string) {
  const alternative = session.question?.alternatives?.[id];
  if (!alternative) return undefined;
  const fields = session.sheet.fields.filter((field) => alternative.findings.includes(field.id));
  if (!session.opened.has(id) && !fields.some(({ entered }) => entered)) {
    return html`<button class="quiet alternative" @click=${() => session.toggle(id)}>
      ${alternative.label}
    </button>`;
  }
  return html`<div class="alternative">
    ${fields.map((field) => askedField(session, session.glossary.finding(field.id), field))}
  </div>`;
}

/** All that a field's view depends on. An edit changes few, and the rest need not be drawn again. */
function stateOf(session: Session, field: Field): unknown[] {
  const { draft, glossary, question, sheet, opened, standingUnits } = session;
  const own = (one: Field) => [
    one,
    draft.text(glossary.finding(one.id)),
    draft.units[one.id],
    standingUnits[one.id],
  ];
  const others = question?.alternatives?.[field.id]?.findings;
  if (!others) return own(field);
  const alternatives = sheet.fields.filter(({ id }) => others.includes(id));
  return [opened.has(field.id), ...[field, ...alternatives].flatMap(own)];
}

function fieldView(session: Session, field: Field) {
  const finding = session.glossary.finding(field.id);
  return field.asked && !session.isLocked(field.id)
    ? askedField(session, finding, field, alternativeTo(session, field.id))
    : statedField(session, finding, field);
}

function massChooser(session: Session) {
  const { draft, assessment, setup } = session;
  const change = (edit: () => number) => {
    draft.unfinished = undefined;
    draft.mass = edit();
    session.update();
  };
  if (draft.masses.length < 2) {
    const add = () => change(() => draft.masses.push({}) - 1);
    return setup.page
      ? html`<button class="quiet" @click=${add}>Add a second mass</button>`
      : nothing;
  }
  const options = assessment.sheets.map((sheet, at) => ({
    value: String(at),
    label: massTitle(sheet, at),
  }));
  const remove = () => change(() => draft.masses.splice(draft.mass, 1).length - 1);
  return html`<div role="radiogroup" aria-label="The mass being described">
      ${segments("mass", options, String(draft.mass), (at) => change(() => Number(at)))}
    </div>
    ${setup.page ? html`<button class="quiet" @click=${remove}>Remove mass ${draft.mass + 1}</button>` : nothing}`;
}

function sectionView(session: Session, { title, kind, fields }: Shown) {
  if (fields.length === 0) return nothing;
  const states = fields.map((field) => stateOf(session, field));
  const list = guard(([] as unknown[]).concat(...states), () =>
    repeat(
      fields,
      ({ id }) => id,
      (field, at) => guard(states[at] ?? [], () => fieldView(session, field)),
    ),
  );
  return html`<div
    class="panel section"
    data-kind=${kind ?? nothing}
    role="group"
    aria-label=${title}
  >
    <div class="heading">
      <h2>${title}</h2>
      ${kind === "mass" ? massChooser(session) : nothing}
      ${(kind === "unit" || kind === "thresholds") && session.setup.page ? html`<span class="muted">Kept on this device</span>` : nothing}
    </div>
    <div class="fields">${list}</div>
  </div>`;
}

/** The sections that belong beside the results, and those that belong beside the network. */
export function form(session: Session, mostFields = Infinity) {
  const sections = sectionsOf(session);
  for (const { fields } of sections) {
    fields.splice(mostFields);
    mostFields -= fields.length;
  }
  const part = (forNetwork: boolean) =>
    // New inputs for each patient, so that the browser's undo cannot bring back the last one's.
    keyed(
      session.draft,
      sections
        .filter(({ kind }) => (kind === "network") === forNetwork)
        .map((section) => sectionView(session, section)),
    );
  return { main: part(false), forNetwork: part(true) };
}
