import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { reportText } from "../../../wasm/src/records/report.ts";
import type { Session } from "../calculator/session.ts";
import { copyText } from "./clipboard.ts";
import { type Host, isRecord } from "./host.ts";

export function copyButton(session: Session | undefined, host: Host) {
  const copy = async () => {
    if (!session) return;
    session.finish();
    const text = reportText(session.engine, session.patient);
    // The dialog has the text to select.
    if (!(await copyText(session, text, "The report is copied."))) host.showDialog("export");
  };
  return html`<button
    class="primary copy"
    ?disabled=${!session || !isRecord(session)}
    @click=${copy}
  >
    Copy report
  </button>`;
}

/** What is done with each patient. It stays in view above the conclusion. */
export const actions = (session: Session | undefined, host: Host) =>
  html`<div class="buttons actions">
    ${copyButton(session, host)}
    <button
      ?disabled=${!session?.conclusion || !isRecord(session)}
      @click=${() => host.showDialog("leaflet")}
    >
      Leaflet
    </button>
    <slot name="actions"></slot>
  </div>`;

function noticeView({ notice }: Session) {
  if (!notice) return nothing;
  const { text, failed, undo } = notice;
  return keyed(
    notice,
    html`<p class="message ${undo ? "undoable" : ""}" data-level=${failed ? "high" : nothing}>
      ${text} ${undo ? html`<button @click=${undo}>Undo</button>` : nothing}
    </p>`,
  );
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
        <button @click=${() => host.showDialog("export")}>Print or save</button>
        <button @click=${chooseFile}>Open</button>
        <input type="file" hidden @change=${open} />
        <button @click=${() => host.showDialog("embed")}>Embed</button>
        <button class="new" @click=${() => session?.newPatient()}>New patient</button>
      </div>
    </div>
    <div class="notice" role="status">${session && noticeView(session)}</div>`;
}
