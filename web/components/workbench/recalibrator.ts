import {
  format,
  type PoolRecalibrateOptions,
  recalibrateSchema,
  type Recalibration,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { keepButton } from "../../pages/models/keep-button.ts";
import { isKept, saveModel } from "../../pages/models/store.ts";
import { choose, labelled, textField } from "./controls.ts";
import { optionFields } from "./option-fields.ts";
import type { WorkbenchPage } from "./page.ts";

/** What a result offers to recalibrate. */
export interface Refittable {
  models: [id: string, label: string][];
  /** Those that can each have a model of their own. */
  centres?: string[];
  caution?: string;
  fit(model: string, options: PoolRecalibrateOptions): Promise<Recalibration>;
}

/** Refits a model, and lists every one made so far, to save, to keep or to calculate with. */
export class Recalibrator {
  readonly #page: WorkbenchPage;
  made: Recalibration[] = [];
  readonly #safe = new Set<Recalibration>();
  #choice: PoolRecalibrateOptions & { model?: string } = {};
  #calculating?: Recalibration;

  constructor(page: WorkbenchPage) {
    this.#page = page;
  }

  get unsaved(): boolean {
    return this.made.some((one) => !this.#safe.has(one) && one.file.evidence !== "illustrative");
  }

  view(offer: Refittable) {
    const { models, centres = [], caution } = offer;
    if (models.length === 0) return nothing;
    const pick = (edit: PoolRecalibrateOptions & { model?: string }) => {
      this.#choice = { ...this.#choice, ...edit };
      this.#page.requestUpdate();
    };
    const { model, centre } = this.#within(offer);
    return html`${caution ? html`<p class="message" data-level="intermediate">${caution}</p>` : nothing}
      <div class="fields">
        ${choose("Model", models, model, (id) => pick({ model: id }))}
        ${centres.length > 0 ? choose("For", [["", "The average centre"], ...centres], centre, (name) => pick({ centre: name })) : nothing}
        ${optionFields(recalibrateSchema, this.#choice, pick, { only: "method" })}
        ${labelled(
          "Name",
          textField("Name", this.#choice.name, (name) => pick({ name }), "Its own, if you like"),
        )}
        <button data-once @click=${() => this.#fit(offer)}>Recalibrate</button>
      </div>
      ${this.made.map((one) => this.#madeView(one))}`;
  }

  /** The models made so far, for while there are no results to show them among. */
  madeAloneView() {
    if (this.made.length === 0) return nothing;
    return html`<section class="panel">
      <h2>Recalibrated under your earlier choices</h2>
      ${this.made.map((one) => this.#madeView(one))}
    </section>`;
  }

  /** The choice, where this result still offers it. */
  #within({ models, centres = [] }: Refittable) {
    const { model, centre = "" } = this.#choice;
    return {
      model: (models.find(([id]) => id === model) ?? models[0])?.[0] ?? "",
      centre: centres.includes(centre) ? centre : undefined,
    };
  }

  #madeView(made: Recalibration) {
    const { file, intercept, slope } = made;
    const markSafe = () => {
      this.#safe.add(made);
      this.#page.requestUpdate();
    };
    const save = () => {
      saveModel(file);
      markSafe();
    };
    const calculate = () =>
      this.#page.run("Opening the calculator", async () => {
        await import("../calculator/gyn-risk.ts");
        this.#calculating = made;
      });
    return html`<div class="made" role="group" aria-label=${file.id}>
      <p class="message">
        <b>${file.name}</b> <span class="muted">${file.id}</span><br />
        ${file.summary} Intercept ${format.estimate(intercept)}, slope ${format.estimate(slope)}.
        Its calibration on these patients is apparent: validate it on others.
      </p>
      <div class="buttons">
        <button class="primary" @click=${save}>Save the model file</button>
        ${keepButton(this.#page, file, markSafe)}
        <button @click=${calculate}>Open as a calculator</button>
      </div>
      ${isKept(file) ? html`<p class="muted">To have it lead its calculator, choose it under <a href="./unit.html">Unit</a>.</p>` : nothing}
      ${this.#calculating === made ? keyed(file, html`<gyn-risk .modelFile=${file}></gyn-risk>`) : nothing}
    </div>`;
  }

  #fit(offer: Refittable) {
    const { method, name } = this.#choice;
    const { model, centre } = this.#within(offer);
    return this.#page.run("Recalibrating", async () => {
      const made = await offer.fit(model, { method, name: name || undefined, centre });
      this.made = [...this.made, made];
      this.#choice = { ...this.#choice, name: undefined };
    });
  }
}
