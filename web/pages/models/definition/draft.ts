// The model that is being typed in. It is stored at every key, so that no reload or link loses it.
import type { Definition, EquationPart } from "gynrisk/workbench";

export const draftKey = "gynrisk.draft-model";
const format = 1;

export interface Draft {
  definition: Definition;
  /**
   * What is in each equation's box for its table. It could be patients' rows, pasted by mistake, so
   * it does not outlive the tab.
   */
  pasted: Partial<Record<EquationPart, string>>;
  /** Whether the form is put aside. */
  closed?: boolean;
}

export function storedDraft(): Draft | undefined {
  try {
    const read = (store: Storage) => JSON.parse(store.getItem(draftKey) ?? "{}") as Partial<Draft>;
    const { definition, closed } = read(localStorage);
    return definition && { definition, closed, pasted: read(sessionStorage).pasted ?? {} };
  } catch {
    // Storage is refused, or holds no draft.
    return undefined;
  }
}

/** Stores the draft, or removes it. False if the browser refuses. */
export function storeDraft(draft: Draft | undefined): boolean {
  try {
    if (draft) {
      const { pasted, ...lasting } = draft;
      localStorage.setItem(draftKey, JSON.stringify({ format, ...lasting }));
      sessionStorage.setItem(draftKey, JSON.stringify({ format, pasted }));
    } else {
      for (const store of [localStorage, sessionStorage]) store.removeItem(draftKey);
    }
    return true;
  } catch {
    return false;
  }
}
