import { html } from "lit";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";
import { isKept, keepModel } from "./store.ts";

/**
 * The button that stores a model in the browser, and calls `kept` on success. It is never disabled,
 * which would lose the keyboard focus.
 */
export function keepButton(page: WorkbenchPage, file: ModelFile, kept?: () => void) {
  const keep = () =>
    page.run("Keeping the model", () => {
      if (keepModel(file)) kept?.();
    });
  return html`<button @click=${keep}>
    ${isKept(file) ? "✓ Kept under My models" : "Keep under My models"}
  </button>`;
}
