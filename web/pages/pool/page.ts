import {
  type Control,
  exampleSummaries,
  format,
  kindOfSavedFile,
  type NamedSummary,
  pool,
  type Pooled,
  poolManuscript,
  poolReport,
  poolSections,
  recalibratePooled,
  type Section,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { sectionsView } from "../../components/workbench/blocks.ts";
import { fileButton } from "../../components/workbench/controls.ts";
import { WorkbenchPage } from "../../components/workbench/page.ts";
import { Recalibrator } from "../../components/workbench/recalibrator.ts";
import { reportButtons, showResults } from "../../components/workbench/reports.ts";
import { SampleSize } from "../../components/workbench/sample-size.ts";
import { Steps } from "../../components/workbench/steps.ts";
import { ProtocolEditor } from "./protocol-editor.ts";

/** No protocol, summary or model file is larger. */
const largestFile = 16 << 20;

class PoolPage extends WorkbenchPage {
  readonly #steps = new Steps<"protocol" | "summaries">();
  readonly #editor: ProtocolEditor = new ProtocolEditor(this);
  readonly #recalibrator: Recalibrator = new Recalibrator(this);
  readonly #sampleSize: SampleSize = new SampleSize(this);
  #summaries: NamedSummary[] = [];
  #shown?: { result: Pooled; sections: Section[] };
  #isExample = false;

  constructor() {
    super();
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#open(...(event.dataTransfer?.files ?? []));
    });
  }

  /** The summaries are files already, and pool again in a moment. */
  protected override unsavedWork() {
    return [
      ...(this.#editor.unsaved ? ["the protocol"] : []),
      ...(this.#recalibrator.unsaved ? ["the recalibrated model"] : []),
    ];
  }

  protected override render() {
    const open = (...files: File[]) => this.#open(...files);
    const { saved } = this.#editor;
    const shown = this.#shown;
    const protocol = saved ?? shown?.result;
    const centres = shown?.result.centres.map(({ centre }) => centre) ?? [];
    return html`${this.#steps.view("protocol", "1. Write a protocol", protocol ? `Protocol ${protocol.code}. ${protocol.protocol.title ?? ""}` : "None is open.", this.#editor.view(open))}
    ${this.#steps.view("summaries", "2. Open the centres’ summaries", format.listed(centres), this.#summariesView(open))}
    ${shown ? keyed(shown, this.#results(shown.result, shown.sections)) : nothing}
    ${this.#sampleSize.view()} ${this.jobView()}`;
  }

  #summariesView(open: (...files: File[]) => unknown) {
    const remove = (one: NamedSummary) =>
      this.run("Pooling", (control) =>
        this.#pool(
          this.#summaries.filter((other) => other !== one),
          control,
        ),
      );
    return html`<p>Drop them here, together or as they arrive. They are read on this device.</p>
      <ul class="kept" aria-label="Summaries">
        ${this.#summaries.map(
          (one) =>
            html`<li class="buttons">
              <span>${one.name}</span>
              <button class="quiet" aria-label="Remove ${one.name}" @click=${() => remove(one)}>
                Remove
              </button>
            </li>`,
        )}
      </ul>
      <div class="buttons">
        ${fileButton("Open summaries", open, true, true)}
        ${this.#summaries.length === 0 ? html`<button @click=${() => this.#example()}>Try a synthetic example</button>` : nothing}
      </div>`;
  }

  #results(result: Pooled, sections: Section[]) {
    const summaries = this.#summaries;
    const about = () => ({
      files: summaries.map(({ name }) => name),
      recalibrations: this.#recalibrator.made,
    });
    const { saved } = this.#editor;
    const models = result.predictors.filter(
      ({ kind, forests }) => kind === "model" && forests.in_the_large?.pooled,
    );
    const recalibration = this.#recalibrator.view({
      models: models.map(({ name, label }) => [name, label]),
      centres: result.centres.map(({ centre }) => centre),
      fit: async (model, options) =>
        recalibratePooled(await this.workbench(), summaries, model, options),
    });
    return html`<section class="panel" id="results">
        <h2 tabindex="-1">3. Results</h2>
        ${saved && saved.code !== result.code ? html`<p class="message" data-level="intermediate">These summaries follow protocol ${result.code}, and not ${saved.code}, which is open above.</p>` : nothing}
        ${reportButtons(this, {
          name: `pooled-${result.code}`,
          title: result.protocol.title ?? "Multicentre validation report",
          html: (title) => poolReport(result, title, about()),
          manuscript: () => poolManuscript(result, about()),
          saved: () => undefined,
        })}
      </section>
      ${sectionsView(sections)}
      ${
        models.length > 0
          ? html`<section class="panel" id="recalibration">
              <h2>4. Take a model back to the clinic</h2>
              <p class="muted">
                A centre’s own model is drawn towards the average, the more so the fewer patients it
                has.
              </p>
              ${recalibration}
            </section>`
          : nothing
      }`;
  }

  /** Summaries, a protocol or model files. If one is refused, the pool stays as it was. */
  #open(...files: File[]) {
    return this.run("Reading the files", async (control) => {
      const added: NamedSummary[] = [];
      for (const file of files) {
        if (file.size > largestFile || !(await file.slice(0, 1000).text()).includes("{"))
          throw new Error(
            `${file.name} is not a summary or a protocol. A table of patients is opened under Validate.`,
          );
        const content = new Uint8Array(await file.arrayBuffer());
        const kind = kindOfSavedFile(content);
        if (kind === "protocol") await this.#editor.open(content);
        else if (!kind && /"steps"|"result"/.test(await file.text()))
          await this.#editor.addModel(content);
        else added.push({ name: file.name, content });
      }
      if (added.length === 0) return;
      await this.#pool([...(this.#isExample ? [] : this.#summaries), ...added], control);
      this.#isExample = false;
    });
  }

  #example() {
    return this.run("Making up five hospitals", async (control) => {
      await this.#pool(await exampleSummaries(await this.workbench(), control), control);
      this.#isExample = true;
    });
  }

  async #pool(summaries: NamedSummary[], control: Control) {
    const result =
      summaries.length > 0 ? await pool(await this.workbench(), summaries, control) : undefined;
    // Models that were fitted to other summaries would be reported beside results that are not theirs.
    if (!this.mayDiscard(this.#recalibrator.unsaved ? ["the recalibrated model"] : [])) return;
    this.#recalibrator.made = [];
    [this.#summaries, this.#shown] = [
      summaries,
      result && { result, sections: poolSections(result) },
    ];
    if (!result) return;
    this.#steps.fold("protocol");
    if (summaries.length < 2) return;
    this.#steps.fold("summaries");
    this.requestUpdate();
    await showResults(this);
    if (innerHeight > 700) this.scrollIntoView();
  }
}

customElements.define("gyn-pool", PoolPage);
