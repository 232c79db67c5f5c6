// The form for a published model. docs/published-models.md describes it.
import { html, nothing } from "lit";
import type { ModelFile } from "../../../../wasm/src/model-file.ts";
import { saveModel } from "../store.ts";
import { bandsView } from "./bands.ts";
import "./definition.css";
import type { Editor } from "./editor.ts";
import { examplesView } from "./examples.ts";
import { sourceView } from "./source.ts";
import { tableView } from "./table.ts";
import { termsView } from "./terms.ts";

/** What the page does with the form's model, and with its draft. */
export interface FormActions {
  keep: (file: ModelFile) => void;
  use: (file: ModelFile) => void;
  close: () => void;
  discard: () => void;
}

const counted = (list: unknown[] | undefined, thing: string) =>
  `${list?.length ?? "No"} ${thing}${list?.length === 1 ? "" : "s"}`;

function standingView({ made, failure, isStale, definition }: Editor) {
  if (failure) return html`<p class="message" data-level="high" role="alert">${failure}</p>`;
  if (!made || !definition.terms?.length)
    return html`<p class="message">Start with the paper’s table.</p>`;
  const faults = made.problems.filter(({ severity }) => severity === "error");
  if (faults.length > 0)
    return html`<p class="message">
      ${counted(faults, "fault")} to mend.
      ${faults[0]?.name ? `“${faults[0].name}”: ` : ""}${faults[0]?.message}
    </p>`;
  const page = made.questions.find(({ id }) => id === made.question)?.title;
  const joins = page
    ? `Once kept, it is on the page “${page}”.`
    : "Once kept, it can be put on a clinic page under This unit.";
  return html`<p
    class="message"
    data-level=${isStale ? "none" : made.checked ? "low" : "intermediate"}
  >
    ${made.account} ${made.checked ? joins : "It can be used here, but cannot join a clinic page."}
  </p>`;
}

/** Hands over the model as it is now; or, if there is none, goes to the first fault. */
const withModel = (editor: Editor, take: (file: ModelFile) => void) => () =>
  editor.page.run("Making the model", async ({ signal }) => {
    const { file } = (await editor.assemble()) ?? {};
    if (signal.aborted) return;
    if (file) {
      take(file);
      return;
    }
    editor.steps.unfold("table", "terms", "bands", "source");
    editor.page.requestUpdate();
    await editor.page.updateComplete;
    const fault = editor.page.querySelector("[data-fault]");
    const place = fault?.closest(".entry, .step") ?? editor.page.querySelector("#step-table");
    place?.querySelector<HTMLElement>("input, select, textarea")?.focus({ preventScroll: true });
    (fault ?? place)?.scrollIntoView({ block: "center" });
  });

function undoView(editor: Editor) {
  const { undo } = editor;
  if (!undo) return nothing;
  return html`<div class="job panel">
    <p role="status">${undo.text}</p>
    <button @click=${() => editor.change(() => (editor.draft = undo.draft))}>Undo</button>
    <button class="quiet" @click=${() => editor.change(() => undefined)}>Close</button>
  </div>`;
}

export function formView(editor: Editor, { keep, use, close, discard }: FormActions) {
  const { steps, definition, unstored } = editor;
  return html`<div class="definition" aria-busy=${editor.isStale}>
    <section class="panel">
      <div class="buttons">
        <h2 tabindex="-1">
          ${definition.revision ? `Edit ${definition.name ?? ""}` : "Add a published model"}
        </h2>
        <button @click=${close}>Put it aside</button>
        <button class="quiet" @click=${discard}>Discard the draft</button>
      </div>
      ${
        unstored
          ? html`<p class="message" data-level="high" role="alert">
              This browser refuses to store the draft. Save the model file before you leave.
            </p>`
          : html`<p class="note">
              The draft is stored in this browser as you type, until you keep the model or discard
              it. <a href="./docs/published-models.html">Read the guide</a>.
            </p>`
      }
    </section>
    ${steps.view("table", "1. The table", "", tableView(editor))}
    ${steps.view("terms", "2. Terms and findings", counted(definition.terms, "term"), termsView(editor))}
    ${steps.view("bands", "3. Bands and actions", counted(definition.bands, "band"), bandsView(editor))}
    ${steps.view("source", "4. Name, source and population", definition.name ?? "", sourceView(editor))}
    ${steps.view("examples", "5. Worked example", counted(definition.examples, "example"), examplesView(editor))}
    <section class="panel" id="standing">
      ${standingView(editor)}
      <div class="buttons">
        <button class="primary" @click=${withModel(editor, keep)}>Keep the model</button>
        <button @click=${withModel(editor, use)}>Try it</button>
        <button @click=${withModel(editor, saveModel)}>Save its file</button>
      </div>
    </section>
    ${undoView(editor)}
  </div>`;
}
