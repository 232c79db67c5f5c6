// The model that is being typed in. It is stored at every key, so that no reload or link loses it.
import type { Definition, EquationPart } from "gynrisk/workbench";

export const draftKey = "gynrisk.draft-model";
const format = 1;

export interface Draft {
  definition: Definition;
  /** What is in each equation's box for its table. */
  pasted: Partial<Record<EquationPart, string>>;
  /** Whether the form is put aside. */
  closed?: boolean;
}

export function storedDraft(): Draft | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(draftKey) ?? "{}") as Partial<Draft>;
    const { definition, pasted = {}, closed } = stored;
    return definition && { definition, pasted, closed };
  } catch {
    // Storage is refused, or holds no draft.
    return undefined;
  }
}

/** Stores the draft, or removes it. False if the browser refuses. */
export function storeDraft(draft: Draft | undefined): boolean {
  try {
    if (draft) localStorage.setItem(draftKey, JSON.stringify({ format, ...draft }));
    else localStorage.removeItem(draftKey);
    return true;
  } catch {
    return false;
  }
}
