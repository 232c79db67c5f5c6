import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Field, Finding } from "../../../wasm/src/index.ts";
import type { FormState } from "./form-state.ts";

export const sliderControl = (form: FormState, finding: Finding, field: Field) => {
  const { from, to } = { ...finding.possible, ...finding.usual };
  const move = (event: Event) =>
    form.set(
      finding,
      `${(event.target as HTMLInputElement).value} ${finding.units?.[0]?.name ?? ""}`,
    );
  return html`<input
      id="${finding.id}-input"
      type="range"
      min=${from ?? 0}
      max=${to ?? 100}
      step=${finding.step ?? 1}
      aria-valuetext=${field.text ?? "not recorded"}
      .value=${live(String(field.value ?? ""))}
      @input=${move}
    /><b class="reading">${field.text}</b>`;
};
