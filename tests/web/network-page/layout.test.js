import { expect, test } from "vitest";
import { layOut } from "../../../web/components/network/layout.ts";

test("every edge and node of a random network lies inside its picture", () => {
  let seed = 1;
  const draw = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let trial = 0; trial < 30; trial++) {
    const names = [..."abcdefg"];
    const nodes = names.map((name, at) => ({
      name,
      parents: names.slice(0, at).filter(() => draw() < 0.5),
    }));
    const { width, edges, boxes } = layOut(nodes, () => ({ width: 130, height: 70 }));
    const xs = [
      ...edges.flatMap((path) =>
        [...path.matchAll(/(\S+?) [\d.]+V/g)].map(([, x]) => Number(x.replace(/^M/, ""))),
      ),
      ...boxes.flatMap(({ x, width: wide }) => [x, x + wide]),
    ];
    expect(Math.min(...xs)).toBeGreaterThan(0);
    expect(Math.max(...xs)).toBeLessThan(width);
  }
});
