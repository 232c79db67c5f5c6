import { html, nothing } from "lit";
import { reveal } from "../calculator/form.ts";
import type { Session } from "../calculator/session.ts";

/** Takes the user to a finding's field, of a mass if one is given. */
export function findingButton(session: Session, id: string, mass: number | undefined, note = "") {
  const goTo = async (event: Event) => {
    const root = (event.target as Element).getRootNode() as ShadowRoot;
    session.draft.mass = mass ?? session.draft.mass;
    // The form may have been trimmed to a model that does not read it.
    if (!session.sheet.fields.some((field) => field.id === id)) session.only = undefined;
    reveal(session, id);
    session.update();
    await Promise.resolve();
    // A finding that each visit has is awaited at the last.
    const fields = root.querySelectorAll(`[data-finding="${id}"], [data-finding^="${id}-"]`);
    fields[fields.length - 1]?.querySelector("input")?.focus();
  };
  return html`<button @click=${goTo}>
    ${session.glossary.label(id)}${note ? html`<b>${note}</b>` : nothing}
  </button>`;
}
