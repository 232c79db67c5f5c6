import { html, nothing, type TemplateResult } from "lit";
import type { AdviceRow } from "../../../wasm/src/index.ts";

/** Advice whose rows have labels, as a flow chart. `path` is the way that this patient takes. */
export const pathway = (rows: AdviceRow[], path: number[] = []): TemplateResult =>
  html`<ul class="pathway">
    ${rows.map(({ label, text, then }, at) => {
      const taken = path[0] === at;
      return html`<li
        class="${taken ? "taken" : ""} ${then ? "forks" : ""}"
        aria-current=${taken ? "step" : nothing}
      >
        <span class="branch">${label}</span>
        ${then ? pathway(then, taken ? path.slice(1) : []) : html`<span class="outcome">${taken ? html`<b>This patient: </b>` : nothing}${text}</span>`}
      </li>`;
    })}
  </ul>`;
