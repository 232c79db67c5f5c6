import { html } from "lit";
import type { GynRisk } from "../../components/calculator/gyn-risk.ts";

/** The calculator that the network makes, and a way to its Embed dialog. */
export function embedView(modelFile: string) {
  const embed = ({ target }: Event) =>
    (target as Element).closest("section")?.querySelector<GynRisk>("gyn-risk")?.showDialog("embed");
  return html`<section class="panel">
    <h2>As it will look</h2>
    <div class="buttons">
      <button class="primary" @click=${embed}>Embed this network</button>
      <span class="muted">Findings that you enter below go with it, as its case.</span>
    </div>
    <gyn-risk .modelFile=${modelFile}></gyn-risk>
  </section>`;
}
