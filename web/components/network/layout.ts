import { Graph, layout } from "@dagrejs/dagre";
import type { NetworkNode } from "../../../wasm/src/index.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  /** SVG paths. */
  edges: string[];
}

const margin = 3;

export function layOut(
  nodes: NetworkNode[],
  sizeOf: (node: NetworkNode) => Pick<Box, "width" | "height">,
): Layout {
  const graph = new Graph().setGraph({
    nodesep: 14,
    ranksep: 40,
    edgesep: 12,
    marginx: margin,
    marginy: margin,
  });
  // Dagre writes centres and routes into these. Nodes go by position, since a name can be anything.
  const centres = nodes.map((node) => ({ x: 0, y: 0, ...sizeOf(node) }));
  const edges = nodes.flatMap(({ parents = [] }, to) =>
    parents.map((parent) => ({
      from: nodes.findIndex(({ name }) => name === parent),
      to,
      route: { points: [] as Pick<Box, "x" | "y">[] },
    })),
  );
  centres.forEach((centre, at) => graph.setNode(String(at), centre));
  for (const { from, to, route } of edges) graph.setEdge(String(from), String(to), route);
  layout(graph);
  // Dagre's own width is that of the nodes alone, and a long edge may pass outside them.
  const bends = edges.flatMap(({ route }) => route.points);
  const shift = Math.max(0, margin - Math.min(...bends.map(({ x }) => x)));
  for (const point of [...centres, ...bends]) point.x += shift;

  const halfRank = (y: number) =>
    Math.max(0, ...centres.filter((centre) => centre.y === y).map(({ height }) => height / 2));

  /** An edge's SVG path. It bends only between ranks, so it never runs behind a node. */
  function path({ from, to, route }: (typeof edges)[number]): string {
    const [parent, child] = [centres[from], centres[to]];
    if (!parent || !child) return "";
    const between = route.points.slice(1, -1).filter(({ y }) => halfRank(y) > 0);
    const towards = (box: Box, x: number) =>
      box.x + Math.max(-1, Math.min(1, (x - box.x) / 400)) * box.width * 0.4;
    let x = towards(parent, (between[0] ?? child).x);
    let y = parent.y + halfRank(parent.y);
    let drawn = `M${x} ${parent.y - halfRank(parent.y) + parent.height}V${y}`;
    for (const next of [
      ...between,
      { x: towards(child, (between.at(-1) ?? parent).x), y: child.y },
    ]) {
      const top = next.y - halfRank(next.y);
      const middle = (y + top - 8) / 2;
      drawn += `C${x} ${middle} ${next.x} ${middle} ${next.x} ${top - 8}`;
      [x, y] = [next.x, next.y === child.y ? top : next.y + halfRank(next.y)];
      drawn += `V${y}`;
    }
    return drawn;
  }

  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  const boxes = centres.map((box) => ({
    ...box,
    x: box.x - box.width / 2,
    y: box.y - halfRank(box.y),
  }));
  return {
    width: Math.max(width + shift, ...bends.map(({ x }) => x + margin)),
    height,
    boxes,
    edges: edges.map(path),
  };
}
