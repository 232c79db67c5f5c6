import { type Nomogram, nomogramSvg, nomogramTable } from "gynrisk/workbench";
import { html } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { download } from "../shared/download.ts";
import { grid } from "./blocks.ts";
import "./nomogram.css";

/** Draws what `nomogram()` gave. To follow a case, ask again whenever it changes. */
export function nomogramView(found: Nomogram) {
  // `nomogramSvg` escapes all its text, so the markup is safe to insert.
  const { text } = nomogramSvg(found);
  const { total, outcome } = found;
  return html`<div class="nomogram">
    <p>
      ${total.entered ? `${total.entered.label} points in all. ${outcome.label}: ${outcome.entered?.label ?? ""}.` : "Each finding that you enter is marked on its scale."}
    </p>
    <div class="drawing" tabindex="0" role="group" aria-label="Nomogram of ${found.name}">
      ${unsafeHTML(text)}
    </div>
    <div class="buttons">
      <button @click=${() => download("nomogram.svg", text, "image/svg+xml")}>
        Save the nomogram as SVG
      </button>
    </div>
    <details>
      <summary>Its numbers</summary>
      ${grid(nomogramTable(found))}
    </details>
  </div>`;
}
