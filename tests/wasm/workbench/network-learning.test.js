import { load, shareableModel } from "gynrisk";
import { beforeAll, expect, test } from "vitest";
import {
  csvOf,
  editNetwork,
  exampleNetworkStudy,
  expectNear,
  infer,
  learnNetwork,
  loadWorkbench,
  networkSensitivity,
  openNetwork,
  posteriorInterval,
  studyNetwork,
  updateNetwork,
  useWorkbench,
  validate,
  writeNetwork,
} from "../../support/workbench.js";

const shared = useWorkbench({ workers: 1 });
let lines, outcome, prior, table;
const tableOf = (rows) => shared.open([lines[0], ...rows].join("\n"));
const quick = (more) => ({
  outcome,
  network: { splits: 6, trainings: 5, restarts: 3, bootstrap: 10, ...more },
});
const tablesOf = ({ network }) => network.nodes.flatMap((node) => node.table.flat());

beforeAll(async () => {
  const { csv, recipe } = await exampleNetworkStudy(shared.workbench);
  lines = csv.trim().split("\r\n");
  ({ outcome } = recipe);
  ({ prior } = recipe.network);
  table = await shared.open(csv);
});

test("a state that no row has keeps the prior's row", async () => {
  const nodes = [
    { name: "A", states: ["a", "b", "c"], table: [[1 / 3, 1 / 3, 1 / 3]] },
    { name: "B", states: ["y", "n"], parents: ["A"], table: Array(3).fill([0.5, 0.5]) },
  ];
  const { network, prior_share } = await updateNetwork(await shared.open("A,B\na,y\na,n\nb,y\n"), {
    outcome: { column: "B", event: "y" },
    network: { prior: { target: "B", nodes }, prior_weight: 6 },
  });
  expectNear(
    network.nodes[1].table.map(([yes]) => yes),
    [1 / 2, 2 / 3, 1 / 2],
  );
  expect(network.nodes[1].support).toEqual(
    [
      [2, 2],
      [2, 1],
      [2, 0],
    ].map((row) => row.map((count) => expect.closeTo(count))),
  );
  expectNear(prior_share, 6 / 9);
});

test("updating a saved network with the rest of the cases is fitting them all, and none counts twice", async () => {
  const first = await tableOf(lines.slice(1, 400));
  const { network } = await updateNetwork(first, quick({ prior }));
  const saved = await openNetwork(shared.workbench, await writeNetwork(shared.workbench, network));
  const updated = await updateNetwork(await tableOf(lines.slice(400)), quick({ prior: saved }));
  expectNear(tablesOf(updated), tablesOf(await updateNetwork(table, quick({ prior }))), 1e-12);
  expect(updated.network.origin).toEqual([
    expect.stringContaining("856 cases and a prior worth 10"),
    expect.stringContaining("teaching network"),
  ]);
  await expect(updateNetwork(first, quick({ prior: saved }))).rejects.toThrow("twice");
});

test("an edited table costs no other its counts, and no study holds out the prior's own cases", async () => {
  const first = await tableOf(lines.slice(1, 400));
  const { network } = await updateNetwork(first, quick({ prior }));
  const edit = { kind: "table", node: "abdominal_pain", text: "0.5\t0.5" };
  const edited = await editNetwork(shared.workbench, network, edit);
  const updated = await updateNetwork(await tableOf(lines.slice(400)), quick({ prior: edited }));
  const whole = await updateNetwork(table, quick({ prior }));
  expectNear(updated.network.nodes[1].table.flat(), whole.network.nodes[1].table.flat(), 1e-12);
  expect(updated.network.origin[0]).toContain("457 to 856 cases");
  await expect(updateNetwork(first, quick({ prior: edited }))).rejects.toThrow("twice");
  await expect(studyNetwork(first, quick({ prior: network }))).rejects.toThrow("held out");
});

test("mistimed samples and what is known only afterwards are not learned from", async () => {
  const rows = Array.from({ length: 30 }, (_, at) => at);
  const columns = {
    outcome: rows.map((at) => (at % 3 ? "other" : "ectopic")),
    hcg_ratio: rows.map((at) => 0.5 + at / 10),
    hours_between: rows.map((at) => [120, 24, ""][at] ?? 48 + (at % 9)),
    negative_test: rows.map((at) => (at % 3 ? "yes" : "no")),
  };
  const made = await learnNetwork(await shared.open(csvOf(columns)), quick({ bootstrap: 0 }));
  expect(made).toMatchObject({ n: 28, without_outcome: 0 });
  expect(made.warnings.map(({ code }) => code)).toContain("mistimed_samples");
  expect(made.network.nodes.map(({ name }) => name)).not.toContain("negative_test");
});

test("an interval is no narrower for filled gaps, nor for a state that no case had", async () => {
  const nodes = [
    { name: "A", states: ["a", "b"], table: [[0.5, 0.5]] },
    { name: "B", states: ["y", "n"], parents: ["A"], table: Array(2).fill([0.5, 0.5]) },
  ];
  const high = async (rows, evidence) => {
    const { network } = await updateNetwork(await shared.open(`A,B\n${rows}`), {
      outcome: { column: "B", event: "y" },
      network: { prior: { target: "B", nodes }, prior_weight: 0.01 },
    });
    const saved = await openNetwork(
      shared.workbench,
      await writeNetwork(shared.workbench, network),
    );
    return (await posteriorInterval(shared.workbench, saved, evidence)).high.value;
  };
  const known = "a,y\na,n\n".repeat(5) + "b,n\n".repeat(10);
  // The 97.5% points of Beta(0.5, 10) and Beta(5, 5).
  expectNear(await high(known, { A: "b" }), 0.227, 0.03);
  expectNear(await high(known + ",y\n,n\n,n\n,n\n".repeat(20), { A: "a" }), 0.788, 0.03);
});

test("a saved network still knows what another weight of its prior would give", async () => {
  const few = await tableOf(lines.slice(1, 80));
  const fit = async (prior_weight) =>
    (await updateNetwork(few, quick({ prior, prior_weight }))).network;
  const evidence = { hcg_ratio: 1.2, progesterone_48h: 90 };
  const risk = async (network) =>
    (await infer(shared.workbench, network, evidence)).posteriors.outcome.ectopic;
  const saved = await openNetwork(
    shared.workbench,
    await writeNetwork(shared.workbench, await fit(10)),
  );
  const { prior_weights, entries } = await networkSensitivity(shared.workbench, saved, evidence, {
    entries: 3,
  });
  expect(entries).toHaveLength(3);
  expectNear(
    [0, 4, 6].map((at) => prior_weights[at].risk.value),
    [await risk(await fit(1)), await risk(await fit(100)), await risk(prior)],
  );

  const width = async (network) => {
    const { low, high } = await posteriorInterval(shared.workbench, network, { hcg_ratio: 1.2 });
    return high.value - low.value;
  };
  expect(await width(saved)).toBeGreaterThan(
    1.5 * (await width((await updateNetwork(table, quick({ prior }))).network)),
  );
  await expect(width(prior)).rejects.toMatchObject({ code: "not_learned" });
});

test("a learned calculator needs a finding and samples 48 hours apart, and its copy for others has no counts", async () => {
  const learn = async (rows) =>
    JSON.parse(
      await writeNetwork(shared.workbench, (await updateNetwork(rows, quick({ prior }))).network),
    );
  const file = await learn(table);
  expect((await learn(await tableOf(lines.slice(1, 80)))).id).not.toBe(file.id);
  const copy = shareableModel({
    ...file,
    id: "copy",
    steps: [{ name: "inner", model: file }],
    result: { risk: "inner.risk" },
  });
  expect(JSON.stringify(file)).toMatch(/"support".*"fingerprint".*"prior_table"/);
  expect(JSON.stringify(copy)).not.toMatch(/"support"|"fingerprint"|"prior_table"/);

  const engine = await load();
  for (const one of [file, copy]) engine.addModel(one);
  const status = (findings) => engine.calculate(file.id, findings).status;
  const samples = { hcg_0h: 1000, hcg_48h: 1200 };
  expect(
    [
      {},
      { age: 30 },
      { ...samples, hours_between: 120 },
      { ...samples, hours_between: 50 },
      { bleeding: "no" },
    ].map(status),
  ).toEqual(["incomplete", "incomplete", "not_applicable", "ok", "ok"]);
  expect(engine.calculate(file.id, {}).risk).toBeUndefined();
  expect(engine.calculate("copy", samples).risk).toBeCloseTo(
    engine.calculate(file.id, samples).risk,
    15,
  );
});

test("noise with many gaps does no better than chance in the study's splits", async () => {
  let seed = 1;
  const draw = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const noise = () => (draw() < 0.7 ? "" : "ab"[Math.floor(2 * draw())]);
  const rows = Array.from({ length: 120 }, (_, row) => [
    row % 2,
    ...Array.from({ length: 8 }, noise),
  ]);
  const { comparison } = await studyNetwork(
    await shared.open([["y", ..."abcdefgh"], ...rows].join("\n")),
    {
      outcome: { column: "y", event: "1" },
      network: { splits: 12, trainings: 1, restarts: 1 },
    },
  );
  // Filling the gaps before splitting would give 0.70.
  expectNear(comparison[0].mean_auc, 0.5, 0.06);
});

test("many nodes with gaps give a study on few rows", async () => {
  let seed = 1;
  const draw = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const column = () =>
    Array.from({ length: 60 }, () => (draw() < 0.05 ? "" : "abc"[Math.floor(3 * draw())]));
  const columns = Object.fromEntries(Array.from({ length: 45 }, (_, at) => [`x${at}`, column()]));
  const wide = await shared.open(csvOf({ ...columns, y: columns.x0.map((_, row) => row % 2) }));
  const { network } = await studyNetwork(wide, {
    outcome: { column: "y", event: "1" },
    network: { splits: 2, trainings: 1, restarts: 1 },
  });
  expect((await infer(shared.workbench, network)).sampling).toBeUndefined();
});

test("cut points and constraints are kept, and the strong edge is found in every replicate", async () => {
  const { network, confidence } = await learnNetwork(
    table,
    quick({
      predictors: ["hcg_ratio", "age", "bleeding"],
      cuts: { hcg_ratio: [0.8, 1.66] },
      required: [["age", "bleeding"]],
      forbidden: [["outcome", "hcg_ratio"]],
    }),
  );
  const [target, ratio, age, bleeding] = network.nodes;
  const ages = lines
    .slice(1)
    .map((line) => Number(line.split(",")[5]))
    .sort((a, b) => a - b);
  expect([ratio.cuts, age.cuts]).toEqual([
    [0.8, 1.66],
    [ages[285], ages[570]],
  ]);
  expect(bleeding.parents).toContain("age");
  expect(target.parents).toContain("hcg_ratio");
  expect(confidence).toContainEqual({
    from: "hcg_ratio",
    to: "outcome",
    strength: 1,
    direction: 1,
  });
});

test("rows with gaps are kept, and what cannot be read is counted", async () => {
  const gaps = lines
    .slice(1)
    .map((line, row) => (row % 8 ? line : line.replace(/,[^,]*/, row % 16 ? "," : ",lost")));
  const result = await learnNetwork(
    await tableOf([...gaps, lines[1].replace(/^\w+/, "")]),
    quick({ prior, bootstrap: 0 }),
  );
  expect(result).toMatchObject({ n: 856, without_outcome: 1, converged: true });
  expect(result.sources[1]).toMatchObject({ missing: 107, unreadable: 54 });
  expect(result.em_iterations).toBeGreaterThan(1);
});

test("a ratio is derived from its two samples, and a column of one's own becomes a node", async () => {
  const rows = Array.from({ length: 60 }, (_, row) => row);
  const own = await shared.open(
    csvOf({
      Result: rows.map((row) => (row % 2 ? "EP" : "IUP")),
      hcg_0h: rows.map(() => 100),
      hcg_48h: rows.map((row) => (row % 2 ? 110 : 200)),
      "Level (µg)": rows,
    }),
  );
  const { network, apparent } = await learnNetwork(own, {
    outcome: { column: "Result", event: "EP" },
    network: { predictors: ["hcg_ratio", "Level (µg)"], cuts: { hcg_ratio: [1.66] } },
  });
  expect(apparent.auc.value).toBe(1);
  expect(network.nodes[2].cuts).toEqual([20, 40]);
  const engine = await load();
  const { risk } = engine.calculate(
    engine.addModel(await writeNetwork(shared.workbench, network)).file.id,
    { hcg_0h: 50, hcg_48h: 60, node_level_g: 3 },
  );
  expectNear(risk, 30.25 / 30.5);
  expectNear(
    (await infer(shared.workbench, network, { hcg_ratio: 1.2 })).posteriors.Result.EP,
    risk,
  );
});

test.each([
  ["quantiles and no prior", () => ({})],
  ["both priors", () => ({ prior })],
])("held-out rows touch no choice: %s", async (_, options) => {
  const study = await studyNetwork(table, quick(options()));
  const spoilt = lines.map((line, at) =>
    study.held_out_lines.includes(at + 1)
      ? line.replace(/,.*/, `,${at % 9},200,,90,50,30,no,no,no,intact`)
      : line,
  );
  const other = await studyNetwork(await tableOf(spoilt.slice(1)), quick(options()));
  expect([study.n, study.held_out.n]).toEqual([599, 257]);
  expect(other.held_out.auc.value).not.toBe(study.held_out.auc.value);
  for (const part of [
    (one) => one.network.nodes,
    (one) => one.network.threshold,
    (one) => one.comparison,
    (one) => one.m1.coefficients,
  ])
    expect(part(other)).toEqual(part(study));
});

test("the study's figures are those of its model file, and a right prior helps most with few cases", async () => {
  const study = await studyNetwork(table, quick({ prior }));
  expect(study.comparison.map(({ priors }) => priors)).toEqual([
    "none",
    "structure",
    "parameters",
    "both",
  ]);
  expect(study.priors).toBe(study.comparison.toSorted((a, b) => b.mean_auc - a.mean_auc)[0].priors);
  const gain = (at) =>
    study.comparison[3].by_size.at(at).auc - study.comparison[0].by_size.at(at).auc;
  expect(gain(0)).toBeGreaterThan(Math.max(0.03, gain(-1)));

  const file = await shared.workbench.addModel(await writeNetwork(shared.workbench, study.network));
  const held = await tableOf(study.held_out_lines.map((line) => lines[line - 1]));
  const {
    models: [{ risk, category }],
  } = await held.score({ predictors: [{ model: file.id }] });
  const events = study.held_out_lines.map((line) => lines[line - 1].startsWith("ectopic"));
  const [cases, others] = [true, false].map((is) => risk.filter((_, at) => events[at] === is));
  const wins = cases.flatMap((a) =>
    others.map((b) => (Math.abs(a - b) < 1e-12 ? 0.5 : Number(a > b))),
  );
  expectNear(study.held_out.auc.value, wins.reduce((sum, win) => sum + win) / wins.length);
  expectNear(
    study.held_out.sensitivity.value,
    category.filter((band, at) => events[at] && band === "above").length / cases.length,
  );
  const { predictors } = await validate(held, { outcome, predictors: [{ model: file.id }] });
  expectNear(predictors[0].auc, study.held_out.auc.value);
});

test("the study reports progress, can be cancelled, and is the same on two workers", async () => {
  const stop = new AbortController();
  const cancelled = studyNetwork(table, quick({ prior, splits: 100 }), {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
  const two = await loadWorkbench({ workers: 2 });
  const recipe = quick({ prior, splits: 16 });
  expect(await studyNetwork(await two.openTable(lines.join("\n")), recipe)).toEqual(
    await studyNetwork(table, recipe),
  );
  two.close();
});

test.each([
  [{ restart: 3 }, "restart"],
  [{ priors: "both" }, "needs a prior network"],
  [{ cuts: { height: [1] } }, "height"],
  [
    {
      required: [
        ["age", "bleeding"],
        ["bleeding", "age"],
      ],
    },
    "cycle",
  ],
])("%j is refused", async (options, cause) => {
  await expect(learnNetwork(table, quick(options))).rejects.toThrow(cause);
});
