import { format, titleIn } from "gynrisk/workbench";
import { html, nothing, svg } from "lit";
import { nodeView, rowHeight, titleHeight } from "../../components/network/graph.ts";
import type { Box } from "../../components/network/layout.ts";
import type { EditorState } from "./editor-state.ts";
import type { Version } from "./version.ts";
import type { Drawing } from "./drawing.ts";
import "./viewport.ts";

const directions: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest box in the direction [x, y], preferring those directly in line. */
function neighbour(boxes: Box[], from: Box, [x, y]: [number, number]): number | undefined {
  const distances = boxes.map((box) => {
    const [dx, dy] = [box.x - from.x + (box.width - from.width) / 2, box.y - from.y];
    const along = dx * x + dy * y;
    return along > 1 ? along + (x ? 50 : 0.2) * Math.abs(dx * y + dy * x) : Infinity;
  });
  const nearest = Math.min(...distances);
  return nearest < Infinity ? distances.indexOf(nearest) : undefined;
}

/** A line is as thick as the belief in its edge. Edges that are believed in but not drawn are dashed. */
function edgesView(
  { network: { edge_probabilities: beliefs }, confidence }: Version,
  { nodes, layout: { edges, boxes } }: Drawing,
) {
  const thickness = (belief?: number) => (belief === undefined ? 1.2 : 0.4 + 4 * belief);
  const drawn = nodes.flatMap(({ node: { name, parents = [] }, at }) =>
    parents.map((parent) => {
      const found = confidence?.find((edge) =>
        [edge.from, edge.to].every((end) => end === name || end === parent),
      );
      return confidence
        ? (found?.strength ?? 0)
        : beliefs?.[nodes.find(({ node }) => node.name === parent)?.at ?? -1]?.[at];
    }),
  );
  const others = (beliefs ? nodes : []).flatMap((from, row) =>
    nodes.flatMap((to, column) => {
      const [a, b] = [boxes[row], boxes[column]];
      const belief = beliefs?.[from.at]?.[to.at] ?? 0;
      if (!a || !b || a === b || belief <= 0.5 || to.node.parents?.includes(from.node.name))
        return [];
      const start = a.y < b.y ? a.y + a.height : a.y;
      const end = a.y > b.y ? b.y + b.height : b.y;
      const bend = a.y > b.y ? end + 26 : end - 26;
      return svg`<path class="line believed" stroke-width=${thickness(belief)} marker-end="url(#head)"
        d="M${a.x + a.width / 2} ${start}Q${b.x + b.width / 2} ${bend} ${b.x + b.width / 2} ${end}"/>`;
    }),
  );
  return {
    believed: others,
    lines: edges.map(
      (path, at) =>
        svg`<path class="line" d=${path} stroke-width=${thickness(drawn[at])} marker-end="url(#head)"/>`,
    ),
  };
}

function picture(editor: EditorState, version: Version, drawing: Drawing, takesEvidence: boolean) {
  const { nodes, layout } = drawing;
  const { selected } = editor;
  const { exploration } = editor.answers;
  const focusable = nodes.find(({ node }) => node.name === selected?.name) ?? nodes[0];
  const key = (event: KeyboardEvent, box: Box) => {
    const here = event.currentTarget as Element;
    const direction = directions[event.key];
    if (direction) {
      const next = neighbour(layout.boxes, box, direction);
      if (next !== undefined)
        here.parentElement?.querySelectorAll<SVGElement>(".place")[next]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      editor.page
        .querySelector<HTMLElement>(".inspector :is(input:checked, input[type=text])")
        ?.focus();
    } else return;
    event.preventDefault();
  };
  const places = nodes.map(({ node, at, hiddenEdges }, drawn) => {
    const box = layout.boxes[drawn];
    const chosen = node.name === selected?.name;
    if (!box) return nothing;
    const given = node.states.indexOf(editor.evidence.get(node.name)?.value ?? "");
    const state =
      exploration?.nodes[at] ??
      (given < 0 ? undefined : { observed: given, posterior: [], texts: [] });
    const tap = (place: number) =>
      editor.observe(node.name, place === state?.observed ? undefined : node.states[place]);
    // A pointer selects on its click: doing so as it pressed could move the page from under it.
    const focus = ({ target }: Event) =>
      (target as Element).matches(":focus-visible") && editor.select(node.name);
    const marks = [
      chosen && "chosen",
      ...(["blanket", "separated"] as const).map(
        (mark) => takesEvidence && exploration?.[mark].includes(at) && mark,
      ),
    ];
    return svg`<g class="place ${marks.filter(Boolean).join(" ")}" role="button" aria-pressed=${chosen} tabindex=${node === focusable?.node ? 0 : -1}
      @focus=${focus} @click=${() => editor.select(node.name)} @keydown=${(event: KeyboardEvent) => key(event, box)}>
      <rect class="halo" x=${box.x - 3} y=${box.y - 3} width=${box.width + 6} height=${box.height + 6} rx="10"/>
      ${nodeView(node, box, node.name === version.network.target, state)}
      ${hiddenEdges ? svg`<text class="hidden-edges" x=${box.x + box.width} y=${box.y - 6}>+${hiddenEdges}</text>` : nothing}
      ${takesEvidence ? node.states.map((name, place) => svg`<rect class="tap" data-state="${titleIn(version.network, node.name)}: ${name}" x=${box.x} y=${box.y + titleHeight + rowHeight * place - 1} width=${box.width} height=${rowHeight} @click=${() => tap(place)}/>`) : nothing}
    </g>`;
  });
  // A believed edge has no route of its own. Behind a node, it would seem to start from there.
  const { lines, believed } = edgesView(version, drawing);
  return html`<svg
    viewBox="-4 -14 ${layout.width + 8} ${layout.height + 18}"
    role="group"
    aria-label="The network. Arrow keys move between nodes, and Enter opens one."
  >
    <marker
      id="head"
      viewBox="0 0 8 8"
      refX="7"
      refY="4"
      markerWidth="11"
      markerHeight="11"
      markerUnits="userSpaceOnUse"
      orient="auto"
    >
      <path d="M0 0l8 4-8 4z" />
    </marker>
    ${lines}${places}${believed}
  </svg>`;
}

function partView(editor: EditorState, { network }: Version, { centre, nodes }: Drawing) {
  if (centre === undefined) return nothing;
  const chosen = editor.selected?.name ?? centre;
  return html`<div class="part">
    <p class="note">
      Drawn: ${nodes.length} of ${format.count(network.nodes.length)} nodes, around
      <b>${titleIn(network, centre)}</b>. A number such as +2 counts a node’s edges to the rest. The
      list has every node.
    </p>
    <button ?disabled=${chosen === centre} @click=${() => editor.centreOn(chosen)}>
      Draw around the chosen node
    </button>
  </div>`;
}

export function canvas(editor: EditorState, version: Version, takesEvidence: boolean) {
  const { drawing } = editor;
  if (!drawing) return html`<div class="panel canvas"><div class="pane"></div></div>`;
  const thickness = version.confidence
    ? "An edge is as thick as it is frequent in the bootstrap."
    : version.network.edge_probabilities &&
      "An edge is as thick as its probability; a dashed one is probable but not in the network.";
  const caption = html`<p class="note">
    ${takesEvidence ? "Tap a state to observe it, and again to take it back. The target has a heavy border, its Markov blanket a halo, and what is d-separated from it a dashed border." : "Tap a node to edit it."}
    ${thickness}
  </p>`;
  return html`<div class="panel canvas">
    ${partView(editor, version, drawing)}
    <gyn-viewport
      .size=${drawing.layout}
      .scene=${editor.scenes}
      .reveals=${editor.reveals}
      .picture=${picture(editor, version, drawing, takesEvidence)}
      .caption=${caption}
    ></gyn-viewport>
  </div>`;
}
