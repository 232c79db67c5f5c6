import { extractionSchema, type ExtractionSettings } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { grid } from "../../components/workbench/blocks.ts";
import { choose, numberField } from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import type { Reading } from "./reading.ts";

const shown = (value: number) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));

/** The region's size, and why it has no features if it has none. */
export function regionView({ measured, region }: Reading) {
  const { largest, extraction, problem } = measured;
  if (problem) return html`<p class="message" data-level="intermediate">${problem}</p>`;
  if (region.length === 0)
    return html`<p class="message">Draw round the lesion, or open a mask.</p>`;
  if (!largest || !extraction) return nothing;
  const where = extraction.slice === undefined ? "" : " on that slice";
  return html`<p class="region">
    Largest diameter <b>${largest.diameter.toFixed(1)} mm</b>, on slice ${largest.slice + 1}.<br />
    Measured: ${extraction.voxels.toLocaleString("en-GB")} voxels${where}.
  </p>`;
}

/** Every feature whose name holds `filter`. */
export function featuresView({ measured: { extraction } }: Reading, filter: string) {
  if (!extraction) return nothing;
  const { features, missing } = extraction;
  const all = Object.entries(features);
  const rows = all
    .filter(([name]) => name.toLowerCase().includes(filter.toLowerCase()))
    .map(([name, value]) => [
      name,
      value === null ? `Missing. ${missing[name]?.message ?? ""}` : shown(value),
    ]);
  const caption = `${rows.length < all.length ? `${rows.length} of ` : ""}${all.length} features`;
  return html`<div class="features">${grid({ caption, head: ["Feature", "Value"], rows })}</div>`;
}

export function settingsView(
  presets: Record<string, ExtractionSettings>,
  settings: ExtractionSettings,
  change: (settings: ExtractionSettings) => void,
) {
  const same = Object.entries(presets).find(
    ([, preset]) => JSON.stringify(preset) === JSON.stringify(settings),
  );
  const names = [...Object.keys(presets), ...(same ? [] : ["custom"])];
  const edit = (part: Partial<ExtractionSettings>) => change({ ...settings, ...part });
  const bins = (label: string) =>
    numberField(
      settings.discretisation === "fixed_bin_size" ? "Bin width (HU)" : label,
      settings.bins,
      (value) => edit({ bins: value }),
    );
  return html`<details>
    <summary>Feature settings: ${same?.[0] ?? "custom"}</summary>
    <div class="fields">
      ${choose("Preset", names, same?.[0] ?? "custom", (name) => change(presets[name] ?? settings))}
      ${optionFields(extractionSchema, settings, edit, { own: { bins } })}
    </div>
  </details>`;
}
