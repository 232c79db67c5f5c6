import { type Nomogram, nomogram } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { GynRisk } from "../../../wasm/src/element.ts";
import { messageOf } from "../../../wasm/src/error.ts";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import type { Result } from "../../../wasm/src/results.ts";
import "../../components/calculator/index.ts";
import { choose } from "../../components/workbench/controls.ts";
import { nomogramView } from "../../components/workbench/nomogram.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";

const replaced =
  "The calculator has another model now. For its nomogram, choose “Open a model file” under My models.";

/**
 * Whether the result agrees with the nomogram. The calculator's Open button can replace the model,
 * even by another with the same id.
 */
function isOf(result: Result | undefined, { outcomes, outcome: { entered } }: Nomogram): boolean {
  if (!result) return false;
  const shown = result.score ?? result.risk;
  if (outcomes || shown === undefined || entered?.value === undefined) return true;
  return Math.abs(entered.value - shown) <= 1e-9 * Math.abs(shown);
}

/** A model as a calculator, with a nomogram that follows its case. */
export class ModelInUse {
  /** A built-in model's id, or a file. */
  readonly model: string | ModelFile;
  readonly #page: WorkbenchPage;
  #calculator?: GynRisk;
  #outcome?: string;
  #drawn?: Nomogram | string;
  /** Which of two masses is drawn, from 1. */
  #mass?: number;
  #edits = 0;
  #followed = 0;

  constructor(page: WorkbenchPage, model: string | ModelFile) {
    this.#page = page;
    this.model = model;
  }

  readonly #edited = (event: Event) => {
    this.#calculator = event.target as GynRisk;
    void this.#follow();
  };

  async #follow() {
    const { patient: { findings, masses = [], units } = {}, assessment } = this.#calculator ?? {};
    if (!assessment) return;
    const id = typeof this.model === "string" ? this.model : this.model.id;
    const { sheets, worst } = assessment;
    const result = sheets[worst]?.results.find(({ model }) => model === id);
    const edit = ++this.#edits;
    this.#page.requestUpdate();
    const drawn = await this.#page
      .workbench()
      .then((workbench) =>
        nomogram(workbench, this.model, { ...findings, ...masses[worst] }, units, this.#outcome),
      )
      .then((found) => (isOf(result, found) ? found : replaced), messageOf);
    if (edit !== this.#edits) return;
    this.#followed = edit;
    this.#drawn = drawn;
    this.#mass = masses.length > 1 ? worst + 1 : undefined;
    this.#page.requestUpdate();
  }

  view() {
    const [id, file] = typeof this.model === "string" ? [this.model] : [undefined, this.model];
    const drawn = this.#drawn;
    return keyed(
      this,
      html`<gyn-risk
          page
          .models=${id}
          .modelFile=${file}
          @gyn-risk-result=${this.#edited}
        ></gyn-risk>
        <section class="panel" id="nomogram" aria-busy=${this.#followed !== this.#edits}>
          <h2>Nomogram${this.#mass ? ` of mass ${this.#mass}` : ""}</h2>
          ${typeof drawn === "string" ? html`<p class="muted">${drawn}</p>` : drawn ? this.#drawnView(drawn) : nothing}
        </section>`,
    );
  }

  #drawnView(drawn: Nomogram) {
    const options = drawn.outcomes?.map(({ outcome, label }): [string, string] => [outcome, label]);
    const pick = (outcome: string) => {
      this.#outcome = outcome;
      void this.#follow();
    };
    return html`${options ? html`<div class="fields">${choose("Outcome", options, this.#outcome ?? options[0]?.[0], pick)}</div>` : nothing}
    ${nomogramView(drawn)}`;
  }
}
