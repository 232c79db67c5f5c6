import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Ask } from "../../../wasm/src/element.ts";
import type { Engine } from "../../../wasm/src/index.ts";
import type { Session } from "../../components/calculator/session.ts";
import { segments } from "../../components/shared/segments.ts";
import { once } from "../../components/teaching/once.ts";
import {
  caseTitle,
  limits,
  type Picture,
  type TeachingCase,
} from "../../components/teaching/sets/case-set.ts";
import { askLabels } from "../../components/teaching/sets/contents.ts";
import { drawings } from "../../components/teaching/sets/drawings.ts";
import { pictureView } from "../../components/teaching/sets/pictures.ts";
import { caseWriting, writing } from "../../components/teaching/writing.ts";
import { fileButton, type Options, select } from "../../components/workbench/controls.ts";
import { checkCase } from "./checks.ts";
import { findingsEditor, hasMass } from "./findings-editor.ts";
import type { SetDraft } from "./set-draft.ts";

/** What the editor of one case needs of the page. */
export interface CaseActions {
  checkScan(file: File, one: TeachingCase): unknown;
  addPicture(one: TeachingCase, picture: Picture): unknown;
  addCase(made: Omit<TeachingCase, "id">): unknown;
}

function picturesView(draft: SetDraft, one: TeachingCase, actions: CaseActions) {
  const { pictures = [] } = one;
  const item = (picture: Picture, at: number) => {
    const describe = (text: string | undefined) => {
      picture.alt = text;
      draft.changed();
    };
    const remove = () => {
      pictures.splice(at, 1);
      draft.removed("The picture", () => draft.addPicture(one, picture, at));
    };
    return html`<li>
      ${pictureView(picture)}
      ${writing(`Picture ${at + 1} in words, for those who cannot see it`, picture.alt, describe, { rows: 2 })}
      <button @click=${once(remove)}>Remove picture ${at + 1}</button>
    </li>`;
  };
  const ours: Options = Object.entries(drawings).map(([name, { label }]) => [name, label]);
  const addDrawing = (drawing: string) => {
    if (drawing) actions.addPicture(one, { drawing, alt: drawings[drawing]?.alt });
  };
  return html`<ul class="case-pictures">
      ${pictures.map(item)}
    </ul>
    ${
      pictures.length < limits.pictures
        ? html`<div class="buttons">
            ${fileButton("Add a scan picture", (file) => actions.checkScan(file, one))}
            ${select("Add a drawing", [["", "Add one of our drawings"], ...ours], "", addDrawing)}
          </div>`
        : nothing
    }`;
}

function askView(draft: SetDraft, one: TeachingCase, session: Session | undefined) {
  const { ask = "result" } = one;
  const isPossible: Record<string, unknown> = {
    result: true,
    description: session && hasMass(session),
    action: session?.conclusion,
  };
  const options = Object.entries(askLabels)
    .filter(([value]) => value === ask || isPossible[value])
    .map(([value, label]) => ({ value, label }));
  const choose = (value: string) => {
    one.ask = value as Ask;
    draft.changed();
  };
  return html`<div class="stacked" role="radiogroup" aria-labelledby="ask-label">
    <b id="ask-label">The student is to</b>${segments("ask", options, ask, choose)}
  </div>`;
}

export function caseEditor(
  engine: Engine,
  draft: SetDraft,
  one: TeachingCase,
  actions: CaseActions,
) {
  const { cases } = draft.set;
  const at = cases.indexOf(one);
  const { session, pitfalls } = checkCase(engine, one);
  const line = (key: "title" | "track", label: string, hint = "") => {
    const write = (text: string | undefined) => {
      one[key] = text;
      draft.changed();
    };
    return writing(label, one[key], write, { hint });
  };
  const mover = (label: string, by: number) =>
    html`<button aria-disabled=${!cases[at + by]} @click=${() => draft.move(cases, one, by)}>
      ${label}
    </button>`;
  return html`<section class="panel stack" aria-label="The case">
      <div class="buttons">
        <h2 id="case-heading" tabindex="-1">Case ${at + 1}</h2>
        ${mover("Move up", -1)}${mover("Move down", 1)}
        <button @click=${once(() => actions.addCase(structuredClone(one)))}>Duplicate</button>
        <button @click=${once(() => draft.removeCase(one, caseTitle(one, at)))}>Remove</button>
      </div>
      ${keyed(
        one,
        html`<div class="pair">
            ${line("title", "Title of the case")}${line("track", "Track", "Optional: a heading in the list")}
          </div>
          ${askView(draft, one, session)}${caseWriting(one, 3, draft.changed)}
          ${picturesView(draft, one, actions)}`,
      )}
    </section>
    <section class="panel" aria-label="Findings">
      <h2>Findings</h2>
      ${one.ask === "description" ? html`<p class="muted">Describe the mass as you would. Students are told its side and size, and are asked the rest.</p>` : nothing}
      ${keyed(one, findingsEditor(draft, one, session))}
      ${pitfalls.map((text) => html`<p class="message" data-level="intermediate">${text}</p>`)}
    </section>`;
}
