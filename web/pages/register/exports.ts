// The register as a table: in Validate, as a workbook, and as a blank template.
import { html } from "lit";
import type { Engine, Question } from "../../../wasm/src/index.ts";
import { modelsWithin } from "../../../wasm/src/model-file.ts";
import { isOnPage } from "../../../wasm/src/unit-profile.ts";
import { download } from "../../components/shared/download.ts";
import type { SitePage } from "../../components/shared/site-page.ts";
import { keptFiles } from "../../components/unit/kept-models.ts";
import { storedProfile } from "../../components/unit/profile.ts";
import { today } from "./dates.ts";
import { examinationOf, lacksOutcome, outcomeOf } from "./revisions.ts";
import type { UnlockedRegister } from "./unlocked.ts";

const builtIn = (engine: Engine) => (id: string) =>
  engine.catalogue.findings.find((finding) => finding.id === id) ?? { id };

export function templateButtons(page: SitePage, engine: Engine) {
  const save = (question: Question) =>
    page.attempt("Making the template", async () => {
      const { templateWorkbook, workbookType } = await import("./table.ts");
      download(
        `gynrisk-${question.id}-template.xlsx`,
        await templateWorkbook(question, builtIn(engine)),
        workbookType,
      );
      return undefined;
    });
  return html`<p>To collect in Excel instead, save a blank template. Validate knows its columns.</p>
    <div class="buttons">
      ${engine.questions.map((question) => html`<button aria-label="Template: ${question.title}" @click=${() => save(question)}>${question.title}</button>`)}
    </div>`;
}

async function tableOf(engine: Engine, register: UnlockedRegister, question: Question) {
  const table = await import("./table.ts");
  const entries = register.entries.filter((entry) => examinationOf(entry).question === question.id);
  const used = register.modelFiles([
    ...new Set(entries.flatMap((entry) => examinationOf(entry).models)),
  ]);
  const own = used.flatMap(modelsWithin).flatMap(({ findings = [] }) => findings);
  const findingOf = (id: string) =>
    engine.catalogue.findings.some((one) => one.id === id)
      ? builtIn(engine)(id)
      : (own.find((one) => one.id === id) ?? { id });
  const findings = table.findingsIn(entries, question, findingOf);
  const bytes = await table.registerWorkbook(entries, question, findings);
  const file = new File([bytes], `gynrisk-register-${question.id}-${today()}.xlsx`, {
    type: table.workbookType,
  });
  const recorded = new Set(
    entries.flatMap((entry) => examinationOf(entry).rows.map((row) => outcomeOf(entry, row))),
  );
  const known = findings.filter(({ id }) => engine.catalogue.findings.some((one) => one.id === id));
  return {
    ...table,
    file,
    outcomes: question.outcomes.filter(({ value }) => recorded.has(value)),
    findings: new Map(known.map((finding) => [table.headerOf(finding), finding])),
  };
}

/** `show` puts Validate on the page, with its title. */
export function auditView(
  page: SitePage,
  engine: Engine,
  register: UnlockedRegister,
  show: (view: HTMLElement, title: string) => void,
) {
  const validate = (question: Question) =>
    page.attempt("Opening Validate", async () => {
      const [table, { startAudit }] = await Promise.all([
        tableOf(engine, register, question),
        import("./audit.ts"),
      ]);
      const models = keptFiles().filter((file) => isOnPage(file, question, storedProfile()));
      show(startAudit({ ...table, models }), `Validate: ${question.title}`);
      return undefined;
    });
  const save = (question: Question) =>
    page.attempt("Making the workbook", async () => {
      const { file } = await tableOf(engine, register, question);
      download(file.name, file, file.type);
      return "The workbook is not encrypted. Keep it where the hospital keeps patients’ data.";
    });
  const row = (question: Question) => {
    const entries = register.entries.filter(
      (entry) => examinationOf(entry).question === question.id,
    );
    const complete = entries.length - entries.filter(lacksOutcome).length;
    if (entries.length === 0) return [];
    return html`<li class="buttons">
      <span
        ><b>${question.title}</b>
        <span class="muted">${complete} of ${entries.length} with an outcome</span></span
      >
      <button
        class="primary"
        aria-label="Validate: ${question.title}"
        ?disabled=${complete === 0}
        @click=${() => validate(question)}
      >
        Validate
      </button>
      <button aria-label="Save as xlsx: ${question.title}" @click=${() => save(question)}>
        Save as xlsx
      </button>
    </li>`;
  };
  return html`<ul class="kept">
    ${engine.questions.flatMap(row)}
  </ul>`;
}
