import { html } from "lit";
import { segments } from "../../components/shared/segments.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { Patient } from "./patient.ts";
import { dropped } from "./pickers.ts";
import { StudyBuilder } from "./study-builder.ts";

const modes = [
  { value: "study", label: "A study" },
  { value: "patient", label: "A new patient" },
];

class RadiomicsPage extends WorkbenchPage {
  #mode = "study";
  readonly #patient: Patient = new Patient(this);
  readonly #study: StudyBuilder;

  constructor() {
    super();
    // Handle drops before the study's spreadsheet listener, which would take any file for a table.
    addEventListener("drop", (event) => {
      const isTable = /\.(xlsx?|ods|csv|tsv|txt)$/i.test(event.dataTransfer?.files[0]?.name ?? "");
      const { length = 0 } = event.dataTransfer?.files ?? {};
      if (length === 0 || (isTable && length === 1 && this.#mode === "study")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const part = this.#mode === "study" ? this.#study : this.#patient;
      void dropped(event).then((files) => part.take(files));
    });
    this.#study = new StudyBuilder(this, async (model) => {
      await this.#patient.use(model);
      this.#switchTo("patient");
      scrollTo(0, 0);
    });
  }

  /** Opening a spreadsheet discards no model and no drawing. */
  override mayDiscard(): boolean {
    return true;
  }

  protected override unsavedWork() {
    return this.#study.unsaved || this.#patient.unsaved ? ["your work"] : [];
  }

  /** Brings the page up to date at once, as printing does not wait. */
  renderNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  #switchTo(mode: string): void {
    this.#mode = mode;
    this.requestUpdate();
  }

  protected override render() {
    return html`<div role="radiogroup" aria-label="Work on">
        ${segments("mode", modes, this.#mode, (mode) => this.#switchTo(mode))}
      </div>
      ${(this.#mode === "study" ? this.#study : this.#patient).view()} ${this.jobView()}`;
  }
}

customElements.define("gyn-radiomics", RadiomicsPage);
