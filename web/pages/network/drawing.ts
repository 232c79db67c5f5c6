import { type NetworkModel, withUnits } from "gynrisk/workbench";
import type { NetworkNode } from "../../../wasm/src/model-file.ts";
import { rowHeight, titleHeight } from "../../components/network/graph.ts";
import type { Layout } from "../../components/network/layout.ts";

/** Past either limit, the layout is slow and the picture is unreadable. */
const [mostNodes, mostEdges] = [250, 400];
const nodesInPart = 16;

/** The whole network, or the part of a large one that lies nearest to `centre`. */
export interface Drawing {
  centre?: string;
  /** In the layout's order, each with its unit and only the parents that are drawn. */
  nodes: { node: NetworkNode; at: number; hiddenEdges: number }[];
  layout: Layout;
  /** All that the layout depends on. */
  shape: string;
}

function neighboursIn(nodes: NetworkNode[]) {
  const neighbours = new Map(nodes.map(({ name, parents = [] }) => [name, [...parents]]));
  for (const { name, parents = [] } of nodes)
    for (const parent of parents) neighbours.get(parent)?.push(name);
  return neighbours;
}

function nearest(centre: string, neighbours: Map<string, string[]>) {
  const found = new Set([centre]);
  for (const name of found)
    for (const next of neighbours.get(name) ?? []) if (found.size < nodesInPart) found.add(next);
  return found;
}

const pen = document.createElement("canvas").getContext("2d");

function widthOf(text: string, font: string): number {
  if (!pen) return 0;
  pen.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(pen.measureText(text).width);
}

const sizeOf = ({ name, label = name, states }: NetworkNode) => ({
  width: Math.max(
    130,
    widthOf(label, "650 13px") + 18,
    ...states.map((state) => widthOf(`${state} >99.9%`, "12px") + 22),
  ),
  height: titleHeight + rowHeight * states.length + 5,
});

/** An edit that leaves the shape as it was keeps the layout of the drawing `before`. */
export async function drawingOf(
  network: NetworkModel,
  centre: string,
  before?: Drawing,
): Promise<Drawing> {
  const all = withUnits(network).nodes;
  const neighbours = neighboursIn(all);
  const whole =
    all.length <= mostNodes && all.flatMap(({ parents = [] }) => parents).length <= mostEdges;
  const part = whole ? new Set(neighbours.keys()) : nearest(centre, neighbours);
  const nodes = all.flatMap((node, at) => {
    if (!part.has(node.name)) return [];
    const parents = node.parents?.filter((name) => part.has(name));
    const hiddenEdges = neighbours.get(node.name)?.filter((name) => !part.has(name)).length ?? 0;
    return { node: { ...node, parents }, at, hiddenEdges };
  });
  const drawn = nodes.map(({ node }) => node);
  const shape = JSON.stringify(drawn, ["name", "label", "states", "parents"]);
  const layout =
    before?.shape === shape
      ? before.layout
      : (await import("../../components/network/layout.ts")).layOut(drawn, sizeOf);
  return { centre: whole ? undefined : centre, nodes, layout, shape };
}
