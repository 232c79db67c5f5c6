import { docxType, reportDocx, type Section } from "gynrisk/workbench";
import { html } from "lit";
import { download } from "../shared/download.ts";
import type { WorkbenchPage } from "./page.ts";

export interface Report {
  /** The file's name, without its ending. */
  name: string;
  title: string;
  html(title: string): string;
  manuscript(): Section[];
  saved(): void;
}

export function reportButtons(page: WorkbenchPage, report: Report) {
  const { name, title } = report;
  const save = (label: string, write: () => Promise<void> | void) => () =>
    page.run(label, async () => {
      await write();
      report.saved();
    });
  const word = save("Writing the Word file", async () =>
    download(`${name}.docx`, await reportDocx(title, report.manuscript()), docxType),
  );
  const printable = save("Saving the report", () =>
    download(`${name}.html`, report.html(title), "text/html"),
  );
  return html`<div class="buttons">
    <button class="primary" @click=${word}>Save for Word</button>
    <button @click=${printable}>Save the report</button>
    <span class="muted"
      >A manuscript pack, or one printable page. Neither has a patient’s row.</span
    >
  </div>`;
}

/** Moves the focus to a result, and scrolls to it. */
export async function showResults(page: WorkbenchPage, selector = "#results h2") {
  await page.updateComplete;
  const start = page.querySelector<HTMLElement>(selector);
  start?.closest("details")?.toggleAttribute("open", true);
  start?.focus({ preventScroll: true });
  start?.closest("section")?.scrollIntoView();
}
