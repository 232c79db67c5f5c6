import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { fhirBundle, reportText, writeCase } from "../../../wasm/src/index.ts";
import type { Session } from "../calculator/session.ts";
import { download } from "../shared/download.ts";
import { embedDialog } from "../teaching/embed-dialog.ts";
import type { Printout } from "./print.ts";

/** What the toolbar needs of the element. */
export interface Host {
  dialog: "export" | "embed" | undefined;
  showDialog(dialog: Host["dialog"]): void;
  print(kind: Printout): void;
  open(file: File): Promise<void>;
}

const isRecord = ({ models, glossary, conclusion }: Session) =>
  Boolean(conclusion?.alarmed) ||
  models.some((id) => glossary.model(id).evidence !== "illustrative");

function exportDialog(session: Session, host: Host) {
  const illustrative = !isRecord(session);
  const { engine, patient, draft } = session;
  // The file name says nothing about the patient, because browsers keep a list of downloads.
  const save = (kind: string, content: string, type: string) => {
    download(`gynrisk-${session.question?.id ?? "model"}-${kind}.json`, content, type);
    host.showDialog(undefined);
  };
  const bundle = () =>
    JSON.stringify(fhirBundle(engine, patient, { subject: draft.label }), null, 2);
  return html`<h2 id="dialog-title">Print or save</h2>
    <label class="stacked"
      >Patient label
      <span class="muted"
        >For the printouts and the FHIR file. It is never stored, not even in a saved case.</span
      >
      <input
        type="text"
        autocomplete="off"
        spellcheck="false"
        maxlength="80"
        .value=${draft.label}
        @input=${(event: Event) => (draft.label = (event.target as HTMLInputElement).value)}
      />
    </label>
    <div class="buttons">
      <button class="primary" ?disabled=${illustrative} @click=${() => host.print("notes")}>
        Print for the notes
      </button>
      <button ?disabled=${illustrative} @click=${() => host.print("patient")}>
        Print for the patient
      </button>
    </div>
    <div class="buttons">
      <button @click=${() => save("case", writeCase(engine, patient), "application/json")}>
        Save the case
      </button>
      <button
        ?disabled=${illustrative}
        @click=${() => save("fhir", bundle(), "application/fhir+json")}
      >
        Save as FHIR
      </button>
    </div>
    <label class="stacked"
      >Report text<textarea readonly rows="10" .value=${reportText(engine, patient)}></textarea>
    </label>`;
}

async function copyReport(session: Session, host: Host) {
  session.finish();
  try {
    await navigator.clipboard.writeText(reportText(session.engine, session.patient));
    session.update({ text: "The report is copied." });
  } catch {
    // Without HTTPS there is no clipboard to write to; the dialog has the text to select.
    host.showDialog("export");
  }
}

function modelChooser(session: Session) {
  if (session.offered.length < 2) return nothing;
  const choose = (event: Event) => {
    session.only = (event.target as HTMLSelectElement).value || undefined;
    session.update();
  };
  const option = (id: string, name: string) =>
    html`<option value=${id} .selected=${live(id === (session.only ?? ""))}>${name}</option>`;
  return html`<select aria-label="Models" autocomplete="off" @change=${choose}>
    ${option("", "All models")}${session.offered.map((id) => option(id, session.glossary.model(id).name))}
  </select>`;
}

const waitingChooser = html`<select aria-label="Models">
  <option>All models</option>
</select>`;

/** The toolbar. Before there is a session it only reserves its space, so the form does not move. */
export function toolbar(session: Session | undefined, host: Host, modelCount: number) {
  const notice = session?.notice;
  const open = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    try {
      if (file) await host.open(file);
    } catch (error) {
      session?.update({
        text: `${file?.name ?? ""} was not opened. ${messageOf(error)}`,
        failed: true,
      });
    }
    input.value = "";
  };
  const chooseFile = (event: Event) =>
    (event.target as Element).parentElement?.querySelector<HTMLElement>("[type=file]")?.click();
  return html`<div class="toolbar">
      <slot name="title"></slot>
      <div class="buttons" ?inert=${!session}>
        ${session ? modelChooser(session) : modelCount > 1 ? waitingChooser : nothing}
        <button
          ?disabled=${!session || !isRecord(session)}
          @click=${() => session && copyReport(session, host)}
        >
          Copy report
        </button>
        <button @click=${() => host.showDialog("export")}>Print or save</button>
        <button @click=${chooseFile}>Open</button>
        <input type="file" accept=".json,application/json" hidden @change=${open} />
        <button @click=${() => host.showDialog("embed")}>Embed</button>
        <button class="primary" @click=${() => session?.restart()}>New patient</button>
      </div>
    </div>
    <div class="notice" role="status">
      ${notice ? keyed(notice, html`<p class="message" data-level=${notice.failed ? "high" : nothing}>${notice.text}</p>`) : nothing}
    </div>
    <dialog aria-labelledby="dialog-title" @close=${() => host.showDialog(undefined)}>
      ${
        host.dialog && session
          ? html`${host.dialog === "export" ? exportDialog(session, host) : embedDialog(session)}
              <button @click=${() => host.showDialog(undefined)}>Close</button>`
          : nothing
      }
    </dialog>`;
}
