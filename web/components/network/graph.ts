import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Network, NetworkNode, NodeState } from "../../../wasm/src/index.ts";
import type { Box, Layout } from "./layout.ts";

export const titleHeight = 26;
export const rowHeight = 19;

/** The layout library is loaded only by a page that draws a network. */
export async function layoutOf({ nodes }: Network): Promise<Layout> {
  const { layOut } = await import("./layout.ts");
  return layOut(nodes, ({ name, label = name, states }) => ({
    width: Math.max(
      150,
      7.9 * label.length + 16,
      ...states.map((state) => 6.6 * state.length + 66),
    ),
    height: titleHeight + rowHeight * states.length + 5,
  }));
}

const top = (row: number) => titleHeight + rowHeight * row;

/** A line for each state, in one text element: each such element is slow to lay out. */
const column = (x: number, lines: (string | undefined)[]) =>
  lines.map((line, at) => svg`<tspan x=${x} y=${top(at) + 13}>${line}</tspan>`);

export function nodeView(node: NetworkNode, box: Box, isTarget: boolean, state?: NodeState) {
  const { name, label = name, states } = node;
  const observed = state?.observed;
  const inner = box.width - 12;
  const shown = states.map((_, at) =>
    observed === undefined ? state?.texts[at] : observed === at ? "✓" : "",
  );
  const values = states.map(
    (one, at) => `${one} ${observed === undefined ? (state?.texts[at] ?? "") : ""}`,
  );
  return svg`<g class="node ${isTarget ? "target" : ""} ${observed === undefined ? "" : "observed"}" data-node=${name}
    transform="translate(${box.x} ${box.y})" role="img"
    aria-label="${label}: ${observed === undefined ? values.join(", ") : `recorded as ${states[observed] ?? ""}`}">
    <rect class="frame" width=${box.width} height=${box.height} rx="7"/>
    <text class="title" x="8" y="18">${label}</text>
    ${states.map((_, at) => svg`<rect class="share" x="6" y=${top(at)} height=${rowHeight - 2} rx="3" width=${inner * (state?.posterior[at] ?? 0)}/>`)}
    <text>${column(10, states)}</text>
    <text class="value">${column(inner + 2, shown)}</text>
  </g>`;
}

/** The network, with a bar for the probability of each state. */
export const graph = (
  { nodes, target }: Network,
  { width, height, boxes, edges }: Layout,
  states?: NodeState[],
) =>
  html`<svg
    class="graph"
    viewBox="0 0 ${width} ${height}"
    width=${width}
    role="group"
    aria-label="The network"
  >
    <marker
      id="arrow"
      viewBox="0 0 8 8"
      refX="8"
      refY="4"
      markerWidth="7"
      markerHeight="7"
      orient="auto"
    >
      <path d="M0 0l8 4-8 4z" />
    </marker>
    ${edges.map((path) => svg`<path class="edge" d=${path} marker-end="url(#arrow)"/>`)}
    ${nodes.map((node, at) => {
      const [box, state] = [boxes[at], states?.[at]];
      return box
        ? guard([node, box, target, JSON.stringify(state)], () =>
            nodeView(node, box, node.name === target, state),
          )
        : nothing;
    })}
  </svg>`;
