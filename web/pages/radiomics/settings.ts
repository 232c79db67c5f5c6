import * as api from "gynrisk/workbench";
import type { ExtractionSettings, Workbench } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { choose, numberField } from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import type { WorkbenchPage } from "../../components/workbench/page.ts";

type Key = keyof ExtractionSettings;

const keys = Object.keys(api.extractionSchema.properties ?? {}) as Key[];

/** The form of a study's feature settings. A refused value stays in its field, with the reason. */
export class Settings {
  /** The last settings that the core accepted. */
  accepted?: ExtractionSettings;
  refusal?: { option?: string; message: string };
  #typed?: ExtractionSettings;
  #presets: Record<string, ExtractionSettings> = {};
  readonly #page: WorkbenchPage;
  readonly #changed: (settings: ExtractionSettings) => void;

  constructor(page: WorkbenchPage, changed: (settings: ExtractionSettings) => void) {
    this.#page = page;
    this.#changed = changed;
  }

  async load(workbench: Workbench): Promise<void> {
    this.#presets = await api.extractionPresets(workbench);
    this.#typed ??= this.accepted = this.#presets["li-2d"];
  }

  async #enter(typed: ExtractionSettings): Promise<void> {
    this.#typed = typed;
    this.#page.requestUpdate();
    // A field that is hidden has no effect, and could not show its refusal.
    const shown = keys.filter(
      (key) => key === "aggregation" || api.applies(api.extractionSchema, key, typed),
    );
    const given = Object.fromEntries(
      shown.map((key) => [key, typed[key]]),
    ) as unknown as ExtractionSettings;
    try {
      const accepted = await api.checkedSettings(await this.#page.workbench(), given);
      if (typed !== this.#typed) return;
      [this.accepted, this.refusal] = [accepted, undefined];
      this.#changed(accepted);
    } catch (error) {
      if (typed !== this.#typed) return;
      const option = error instanceof api.OptionError ? error.option.split(".").at(-1) : undefined;
      this.refusal = { option, message: messageOf(error) };
    }
    this.#page.requestUpdate();
  }

  /** `problem` is why the region on the screen has no features under these settings. */
  view(problem?: string) {
    const [typed, { refusal }] = [this.#typed, this];
    if (!typed) return nothing;
    const isAccepted = (preset: ExtractionSettings) =>
      !refusal && JSON.stringify(preset) === JSON.stringify(this.accepted);
    const name =
      Object.entries(this.#presets).find(([, preset]) => isAccepted(preset))?.[0] ?? "custom";
    const names = [...new Set([...Object.keys(this.#presets), name])];
    const edit = (part: Partial<ExtractionSettings>) => void this.#enter({ ...typed, ...part });
    const bins = (label: string) =>
      numberField(
        typed.discretisation === "fixed_bin_size" ? "Bin width (HU)" : label,
        typed.bins,
        (value) => edit({ bins: value }),
      );
    const fields = keys.filter(
      (key) =>
        api.extractionSchema.properties?.[key]?.["x-group"] !== "none" &&
        api.applies(api.extractionSchema, key, typed),
    );
    const warning = (text: string) =>
      html`<p class="message" data-level="high" role="alert">${text}</p>`;
    const field = (key: Key) =>
      html`<div class="setting">
        ${optionFields(api.extractionSchema, typed, edit, { only: key, own: { bins } })}
        ${refusal?.option === key ? warning(refusal.message) : nothing}
      </div>`;
    const elsewhere =
      refusal && !fields.includes(refusal.option as Key) ? refusal.message : undefined;
    return html`<details id="settings">
      <summary>Feature settings: ${refusal ? "one is refused" : name}</summary>
      <div class="fields">
        ${choose("Preset", names, name, (preset) => void this.#enter(this.#presets[preset] ?? typed))}
        ${repeat(fields, (key) => key, field)}
      </div>
      ${elsewhere ? warning(elsewhere) : nothing}
      ${problem && !refusal ? html`<p class="note">With these settings: ${problem}</p>` : nothing}
    </details>`;
  }
}
