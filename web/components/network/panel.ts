import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Network, Result } from "../../../wasm/src/index.ts";
import { networkOf } from "../../../wasm/src/model-file.ts";
import type { Session } from "../calculator/session.ts";
import { graph, layoutOf } from "./graph.ts";
import type { Layout } from "./layout.ts";
import { lookUp } from "./look-up.ts";

export { default as styles } from "./network.css?inline";

/** Written in by the build. */
declare const BUILT_IN_LAYOUTS: [string, Layout][];

function graphAndTables(session: Session, result: Result, network: Network, layout: Layout) {
  const { file, look_up } = session.engine.describe(result.model);
  const states = result.explanation?.nodes;
  return html`<div class="panel">
      <h2>${file.name}: the graph</h2>
      <p class="muted">Each bar is a state’s probability, given the findings marked ✓.</p>
      <div class="scrolls" tabindex="0">${graph(network, layout, states)}</div>
    </div>
    ${
      look_up
        ? html`<div class="panel">
            <h2>Look-up table</h2>
            <p class="muted">
              The probability of ${file.event}${result.illustrative ? ", on assumed figures" : ""}.
              With these findings known, no other changes it.
            </p>
            <div class="tables">
              ${guard([look_up, look_up.nodes?.map((at) => states?.[at]?.observed).join()], () => lookUp(network, look_up, states))}
            </div>
          </div>`
        : nothing
    }`;
}

/** Draws the graph and look-up tables of a result; nothing if its model is no network. */
export type NetworkViews = (session: Session, result: Result) => TemplateResult | undefined;

/** Lays out the networks that a session offers. */
export async function networkViews({ offered, glossary }: Session): Promise<NetworkViews> {
  const layouts = new Map(BUILT_IN_LAYOUTS);
  for (const id of offered) {
    const network = networkOf(glossary.model(id));
    if (network && !layouts.has(id)) layouts.set(id, await layoutOf(network));
  }
  return (session, result) => {
    const network = networkOf(glossary.model(result.model));
    const layout = layouts.get(result.model);
    return (
      network &&
      layout &&
      html`<div class="drawn">${graphAndTables(session, result, network, layout)}</div>`
    );
  };
}
