import { html, nothing } from "lit";
import { massTitle } from "../../../wasm/src/records/summary.ts";
import { segments } from "../shared/segments.ts";
import type { FormState } from "./form-state.ts";
import { beforeSecondMass } from "./statements.ts";

/** The second mass's tab takes the very place of the button that adds it, for a double tap. */
export function massChooser(form: FormState) {
  const { draft, sheets, setup } = form;
  const show = (mass: number) => {
    draft.unfinished = undefined;
    draft.mass = mass;
  };
  const add = () => {
    beforeSecondMass(form);
    show(draft.masses.push({}) - 1);
    form.update();
  };
  const remove = () => {
    const at = draft.mass;
    const removed = draft.masses.splice(at, 1);
    show(0);
    draft.unsaved = draft.edited;
    const undo = () => {
      draft.masses.splice(at, 0, ...removed);
      show(at);
      form.update();
    };
    form.update({ text: `Mass ${at + 1} is removed.`, undo });
  };
  if (draft.masses.length < 2) {
    return setup.page
      ? html`<div class="masses">
          <button class="quiet" @click=${add}>Add a second mass</button>
        </div>`
      : nothing;
  }
  const options = sheets.map((sheet, at) => ({ value: String(at), label: massTitle(sheet, at) }));
  const choose = (at: string) => {
    show(Number(at));
    form.update();
  };
  return html`${setup.page ? html`<button class="quiet remove" @click=${remove}>Remove mass ${draft.mass + 1}</button>` : nothing}
    <div class="masses" role="radiogroup" aria-label="The mass being described">
      ${segments("mass", options, String(draft.mass), choose)}
    </div>`;
}
