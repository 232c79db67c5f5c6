import { html, nothing, svg } from "lit";
import type { Display } from "../../../wasm/src/index.ts";

/** Each outcome's probability, against its baseline where the model has one. */
export function outcomes(rows: NonNullable<Display["outcomes"]>, provisional = false) {
  const baselines = rows.some(({ baseline }) => baseline !== undefined);
  return html`<table class="bars outcomes">
    ${
      baselines
        ? html`<caption>
            The line across a bar marks its baseline.
          </caption>`
        : nothing
    }
    <thead>
      <tr>
        <th>Outcome</th>
        <td></td>
        <th>Chance</th>
        ${baselines ? html`<th>Baseline</th>` : nothing}
      </tr>
    </thead>
    <tbody>
      ${rows.map(({ label, probability, text, baseline, baseline_text }) => {
        const x = `${100 * (baseline ?? 0)}%`;
        return html`<tr>
          <th scope="row">${label}</th>
          <td class="bar">
            <svg aria-hidden="true">
              <rect class="track" width="100%" y="3" height="10" />
              <rect width="${100 * probability}%" y="3" height="10" />
              ${baseline === undefined ? nothing : svg`<line x1=${x} x2=${x} y1="0" y2="16"/>`}
            </svg>
          </td>
          <td><b class=${provisional ? "provisional" : ""}>${text}</b></td>
          ${baselines ? html`<td class="muted">${baseline_text}</td>` : nothing}
        </tr>`;
      })}
    </tbody>
  </table>`;
}
