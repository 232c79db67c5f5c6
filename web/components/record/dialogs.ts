// What the toolbar's buttons open. It is fetched when one is first pressed.
import { html, nothing } from "lit";
import { writeCase } from "../../../wasm/src/case-file.ts";
import { fhirBundle } from "../../../wasm/src/records/fhir.ts";
import { recordText } from "../../../wasm/src/records/full-record.ts";
import { leafletOf } from "../../../wasm/src/records/leaflet.ts";
import { type Report, reportOf, reportText } from "../../../wasm/src/records/report.ts";
import type { Session } from "../calculator/session.ts";
import { download } from "../shared/download.ts";
import { segments } from "../shared/segments.ts";
import { storedProfile } from "../unit/profile.ts";
import { copyText } from "./clipboard.ts";
import { type Host, isRecord } from "./host.ts";
import { letter, notesPrintout } from "./print.ts";

export { default as styles } from "./dialogs.css?inline";

const sectionsView = ({ sections }: Report) =>
  html`<div class="plain">
    ${sections.map(
      ({ heading, lines }) =>
        html`<div>
          <h2>${heading}</h2>
          ${lines.map((line) => html`<p>${line}</p>`)}
        </div>`,
    )}
  </div>`;

const printoutOf = (session: Session, report: Report, kind: string) =>
  letter(session, report.title, sectionsView(report), report.notice, kind);

const leafletFor = ({ engine, patient }: Session) => leafletOf(engine, patient, storedProfile());

const labelField = ({ draft }: Session) =>
  html`<label class="stacked"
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
  </label>`;

const leafletButton = (session: Session, host: Host, primary: boolean) =>
  html`<button
    class=${primary ? "primary" : nothing}
    ?disabled=${!isRecord(session) || !session.conclusion}
    @click=${() => host.print(printoutOf(session, leafletFor(session), "leaflet"))}
  >
    Print for the patient
  </button>`;

function leafletDialog(session: Session, host: Host) {
  const { day_phone, night_phone } = storedProfile();
  const unsettled = session.conclusion?.settled === false;
  return html`<h2 id="dialog-title">The patient’s leaflet</h2>
    ${unsettled ? html`<p class="message" data-level="intermediate">The conclusion is not settled, and the leaflet says so.</p>` : nothing}
    <div class="leaflet preview" tabindex="0">${sectionsView(leafletFor(session))}</div>
    ${day_phone && night_phone ? nothing : html`<p class="message">Write in the telephone numbers, or set them once in <a href="./unit.html" target="_blank">the unit’s profile</a>.</p>`}
    ${labelField(session)}
    <div class="buttons">${leafletButton(session, host, true)}</div>`;
}

function textChooser(session: Session) {
  const { engine, patient, opened } = session;
  const isFull = opened.has("full record");
  const text = (isFull ? recordText : reportText)(engine, patient);
  const kinds = [
    { value: "report", label: "Report" },
    { value: "full", label: "Full record" },
  ];
  const copy = async ({ target }: Event) => {
    (target as Element).closest("dialog")?.querySelector("textarea")?.select();
    // Without HTTPS there is no clipboard to write to, and the text is left selected.
    await copyText(session, text, "The text is copied.");
  };
  return html`<div class="buttons">
      <div role="radiogroup" aria-label="Kind of text">
        ${segments("text", kinds, isFull ? "full" : "report", () => session.toggle("full record"))}
      </div>
      <button aria-live="polite" @click=${copy}>
        ${session.notice?.copied === text ? "Copied" : "Copy this text"}
      </button>
    </div>
    <textarea aria-label="Report text" readonly rows="12" .value=${text}></textarea>`;
}

function exportDialog(session: Session, host: Host) {
  const illustrative = !isRecord(session);
  const { engine, patient, draft } = session;
  // The file name says nothing about the patient, because browsers keep a list of downloads.
  const save = (kind: string, content: string, type: string) => {
    download(`gynrisk-${session.question?.id ?? "model"}-${kind}.json`, content, type);
    host.showDialog(undefined);
  };
  const saveCase = () => {
    draft.unsaved = false;
    save("case", writeCase(engine, patient), "application/json");
  };
  const printReport = () => {
    const report = reportOf(engine, patient);
    if (report) host.print(printoutOf(session, report, "report"));
  };
  const bundle = () =>
    JSON.stringify(fhirBundle(engine, patient, { subject: draft.label }), null, 2);
  return html`<h2 id="dialog-title">Print or save</h2>
    ${labelField(session)}
    <div class="buttons">
      <button class="primary" ?disabled=${illustrative} @click=${printReport}>
        Print the report
      </button>
      <button ?disabled=${illustrative} @click=${() => host.print(notesPrintout(session))}>
        Print for the notes
      </button>
      ${leafletButton(session, host, false)}
    </div>
    <div class="buttons">
      <button @click=${saveCase}>Save the case</button>
      <button
        ?disabled=${illustrative}
        @click=${() => save("fhir", bundle(), "application/fhir+json")}
      >
        Save as FHIR
      </button>
    </div>
    ${illustrative ? nothing : textChooser(session)}`;
}

export const dialogs = { export: exportDialog, leaflet: leafletDialog };
