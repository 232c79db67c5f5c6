import { expect, test } from "vitest";
import {
  editNetwork,
  expectNear,
  exploreNetwork,
  infer,
  lookUpTable,
  openNetwork,
  useWorkbench,
} from "../../support/workbench.js";

const shared = useWorkbench();
const edit = (network, given) => editNetwork(shared.workbench, network, given);
const ask = (network, evidence) => infer(shared.workbench, network, evidence);
const states = ["y", "n"];
const chain = {
  name: "Chain",
  target: "A",
  event: "y",
  nodes: [
    { name: "A", states, table: [[0.3, 0.7]] },
    {
      name: "B",
      states,
      parents: ["A"],
      table: [
        [0.9, 0.1],
        [0, 1],
      ],
    },
    {
      name: "C",
      states,
      parents: ["B"],
      table: [
        [0.6, 0.4],
        [0.2, 0.8],
      ],
    },
  ],
};

test("impossible evidence names the findings that contradict each other", async () => {
  await expect(ask(chain, { A: "n", B: "y", C: "y" })).rejects.toMatchObject({
    code: "impossible_evidence",
    message: "These findings contradict each other: A = n and B = y.",
  });
  await expect(ask(chain, { D: "y" })).rejects.toMatchObject({ code: "unknown_node" });
  await expect(ask(chain, { A: "perhaps" })).rejects.toThrow("which has y and n");
});

test("a network that is changed in place, or asked beside another, gives its own answers", async () => {
  const own = structuredClone(chain);
  await ask(own);
  own.nodes[0].table = [[0.5, 0.5]];
  const answers = await Promise.all([own, chain, own].map((network) => ask(network)));
  expectNear(
    answers.map(({ posteriors }) => posteriors.B.y),
    [0.45, 0.27, 0.45],
  );
});

test("the blanket, what is d-separated, and the look-up table", async () => {
  expect(await exploreNetwork(shared.workbench, chain, { B: "n" })).toMatchObject({
    blanket: [1],
    separated: [2],
    informative: [],
  });
  expectNear((await lookUpTable(shared.workbench, chain)).risks, [1, 0.03 / 0.73]);
});

test("a measurement is read with its unit, and at a cut point is in the state above", async () => {
  const teaching = await openNetwork(shared.workbench, { model: "pul-teaching-network" });
  const { posteriors } = await ask(teaching, {
    hcg_ratio: "1,66",
    progesterone_48h: "13 ng/mL",
    gestation_days: 35,
  });
  expectNear(posteriors.outcome.ectopic, 0.054972474); // pyAgrum
  await expect(ask(teaching, { age: -4 })).rejects.toThrow("Age");
});

test("edges: adding one changes no probability, removing one averages, and a cycle is refused", async () => {
  const added = await edit(chain, { kind: "add_edge", from: "A", to: "C" });
  expect(added.nodes[2].table).toEqual([
    [0.6, 0.4],
    [0.6, 0.4],
    [0.2, 0.8],
    [0.2, 0.8],
  ]);
  expectNear(
    (await edit(added, { kind: "remove_node", node: "B" })).nodes[1].table.flat(),
    [0.4, 0.6, 0.4, 0.6],
  );
  await expect(edit(chain, { kind: "add_edge", from: "C", to: "A" })).rejects.toThrow("cycle");
  await expect(edit(chain, { kind: "rename_node", node: "C", name: "A" })).rejects.toThrow("A");
});

test("a state keeps its numbers when it is moved or renamed, and the event follows it", async () => {
  const moved = await edit(chain, { kind: "states", node: "A", states: ["n", "y"] });
  expect(moved.event).toBe("y");
  expectNear((await ask(moved)).posteriors.B.y, 0.27);
  const cut = await edit(chain, { kind: "cuts", node: "B", cuts: ["1,5"] });
  expectNear((await ask(cut, { B: 1 })).posteriors.C.y, 0.6);
});

test("a state keeps its meaning when its capitals change, or its node is linked to a finding", async () => {
  const named = (names) => edit(chain, { kind: "states", node: "B", states: names });
  const link = (network) => edit(network, { kind: "finding", node: "B", finding: "bleeding" });
  expectNear((await ask(await named(["N", "Y"]))).posteriors.B.Y, 0.27);
  expectNear((await ask(await link(await named(["True", "False"])))).posteriors.B.yes, 0.27);
  await expect(link(await named(["heavy", "light"]))).rejects.toThrow("not clear which “heavy”");
});

test.each([
  "0.9\t0.1\r\n0.2\t0.8\r\n",
  "90%;10%\n20%;80%",
  "0,9 0,1\n\n0,2  0,8",
  "A\tn\ty\ny\t0.1\t0.9\nn\t0.8\t0.2",
])("a table is pasted as %j", async (text) => {
  expectNear(
    (await ask(await edit(chain, { kind: "table", node: "B", text }))).posteriors.B.y,
    0.41,
  );
});

test.each([
  ["0.9\t0.2\n0.2\t0.8", "Row 1 of “B” sums to 1.1"],
  ["0.9\t0.1\n\t1", "Row 2 of “B” has an empty cell"],
  ["0.9\t0.1", "Give 2 rows of 2"],
  ["0.9\t0.1\n-0.2\t1.2", "Row 2: “-0.2” is not a probability"],
  ["n\t0.2\t0.8\ny\t0.9\t0.1", "Row 1 is labelled “n”"],
])("%j is refused", async (text, cause) => {
  await expect(edit(chain, { kind: "table", node: "B", text })).rejects.toThrow(cause);
});

test("edge probabilities stay with their nodes", async () => {
  let network = await edit(chain, {
    kind: "edge_probabilities",
    text: "-\t0.1\t0.2\n0.3\t-\t0.4\n0.6\t0.7\t-",
  });
  network = await edit(await edit(network, { kind: "remove_node", node: "B" }), {
    kind: "add_node",
    name: "D",
  });
  expect(network.edge_probabilities).toEqual([
    [0.5, 0.2, 0.5],
    [0.6, 0.5, 0.5],
    [0.5, 0.5, 0.5],
  ]);
});

test("a grid that no exact method can finish is sampled, and says how well", async () => {
  const side = 34;
  const nodes = Array.from({ length: side * side }, (_, at) => {
    const parents = [at >= side && `n${at - side}`, at % side > 0 && `n${at - 1}`].filter(Boolean);
    // A node copies a parent at random, so each has the first's 0.3.
    const yes = [[0.3], [1, 0], [1, 0.5, 0.5, 0]][parents.length];
    return { name: `n${at}`, states, parents, table: yes.map((p) => [p, 1 - p]) };
  });
  const { posteriors, sampling } = await ask({ name: "Grid", target: "n0", event: "y", nodes });
  const last = nodes.at(-1).name;
  expect(sampling.standard_errors.n1).toBeUndefined();
  expectNear(posteriors.n1.y, 0.3);
  expectNear(sampling.standard_errors[last].y, Math.sqrt(0.21 / sampling.samples), 1e-4);
  expectNear(posteriors[last].y, 0.3, 4 * sampling.largest_error);
});
