import { html, nothing } from "lit";
import { grid } from "../../components/workbench/blocks.ts";
import type { Reading } from "./reading.ts";

const shown = (value: number) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));

/** What to check about a region, with the ways to mend one that is in pieces. */
function checksView(reading: Reading) {
  const [{ scan }, { extent }] = [reading, reading.measured];
  if (!extent) return nothing;
  const fill = () =>
    reading.edit((region) => {
      reading.wantsSections = true;
      return scan.fillBetweenSlices(region);
    });
  return html`${extent.notes.map((note) => html`<p class="message" data-level="intermediate">${note}</p>`)}
  ${
    extent.pieces > 1
      ? html`<div class="buttons">
          ${extent.skipped_slices > 0 ? html`<button @click=${fill}>Fill between slices</button>` : nothing}
          <button @click=${() => reading.edit((region) => scan.largestPiece(region))}>
            Keep the largest piece
          </button>
        </div>`
      : nothing
  }`;
}

/** The region's size, and why it has no features if it has none. */
export function regionView(reading: Reading) {
  const { largest, extent, extraction, problem } = reading.measured;
  if (reading.region.length === 0)
    return html`<p class="message">Draw round the lesion, or open a mask or contours.</p>`;
  if (problem)
    return html`<p class="message" data-level="intermediate">${problem}</p>
      ${checksView(reading)}`;
  if (!largest || !extent || !extraction) return nothing;
  const where = extraction.slice === undefined ? "" : " on that slice";
  return html`<p class="region">
      Largest diameter <b>${largest.diameter.toFixed(1)} mm</b>, on slice ${largest.slice + 1}.<br />
      Measured: ${extraction.voxels.toLocaleString("en-GB")} voxels${where}.<br />
      Volume drawn: ${extent.millilitres.toLocaleString("en-GB", { maximumSignificantDigits: 3 })}
      mL.
    </p>
    ${checksView(reading)}`;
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
