import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

export interface Segment {
  value: string;
  label: string | TemplateResult;
}

/** Radio buttons as a bar. The caller gives them a `radiogroup` with a name. */
export const segments = (
  name: string,
  options: Segment[],
  chosen: string | undefined,
  choose: (value: string) => void,
) =>
  html`<div class="segments">
    ${options.map(
      ({ value, label }) =>
        html`<label
          ><input
            type="radio"
            name=${name}
            value=${value}
            autocomplete="off"
            .checked=${live(value === chosen)}
            @change=${() => choose(value)}
          /><span>${label}</span></label
        >`,
    )}
  </div>`;
