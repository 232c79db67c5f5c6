import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Ajv from "ajv/dist/2020.js";
import { load } from "gynrisk";
import { describe, expect, onTestFinished, test } from "vitest";
import schema from "../../../docs/model.schema.json" with { type: "json" };
import reference from "../../reference/network_files.json" with { type: "json" };
import { hasOutsideData, outside } from "../../support/data.js";
import {
  expectNear,
  infer,
  openNetwork,
  useWorkbench,
  writeNetwork,
} from "../../support/workbench.js";

const shared = useWorkbench();
const open = (source) => openNetwork(shared.workbench, source);
const posteriors = async (network, evidence) =>
  (await infer(shared.workbench, network, evidence)).posteriors;
const write = (network, format) => writeNetwork(shared.workbench, network, format);
const formats = ["model", "bif", "net", "xdsl", "xmlbif"];

/** pyAgrum's evidence and answers go by the positions of states. */
async function expectAsPyagrum(network, evidence, expected) {
  const statesOf = (name) => network.nodes.find((node) => node.name === name).states;
  const named = Object.entries(evidence).map(([name, at]) => [name, statesOf(name)[at]]);
  const found = await posteriors(network, Object.fromEntries(named));
  expect(Object.keys(expected)).toHaveLength(network.nodes.length);
  for (const [name, values] of Object.entries(expected))
    expectNear(
      statesOf(name).map((state) => found[name][state]),
      values,
    );
}

test.each(reference)(
  "the $format of $source is one that bnlearn, pgmpy and pyAgrum have read, to our posteriors",
  async ({ source, format, sha256, evidence, posteriors: expected }) => {
    const network = await open(source.endsWith(".json") ? readFileSync(source) : { model: source });
    expect(
      createHash("sha256")
        .update(await write(network, format))
        .digest("hex"),
    ).toBe(sha256);
    await expectAsPyagrum(network, evidence, expected);
  },
);

test("a file that is not UTF-8 is asked about, and opens in the encoding that is chosen", async () => {
  const bytes = Buffer.from(
    'node A { states = ("groß" "no"); } potential (A) { data = (0.3 0.7); }',
    "latin1",
  );
  await expect(open(bytes)).rejects.toMatchObject({ code: "choice_needed", option: "encoding" });
  const network = await openNetwork(shared.workbench, bytes, { encoding: "windows-1252" });
  expect((await posteriors(network)).A.groß).toBe(0.3);
});

test.each(formats)("a copy of the teaching network as %s says what it rests on", async (format) => {
  const copy = await open(await write(await open({ model: "pul-teaching-network" }), format));
  expect(copy.origin.join()).toContain("teaching network’s assumptions");
  expect(JSON.parse(await write(copy)).evidence).toBe("illustrative");
});

test("a flat XMLBIF table is not transposed", async () => {
  const variable = (name) =>
    `<VARIABLE TYPE="nature"><NAME>${name}</NAME><OUTCOME>y</OUTCOME><OUTCOME>n</OUTCOME></VARIABLE>`;
  const network =
    await open(`<BIF VERSION="0.3"><NETWORK><NAME>N</NAME>${variable("A")}${variable("B")}
    <DEFINITION><FOR>A</FOR><TABLE>0.3 0.7</TABLE></DEFINITION>
    <DEFINITION><FOR>B</FOR><GIVEN>A</GIVEN><TABLE>0.9 0.1 0.2 0.8</TABLE></DEFINITION></NETWORK></BIF>`);
  expectNear((await posteriors(network)).B.y, 0.41);
});

const awkward = {
  name: "Größen",
  target: "Größe",
  event: ">35",
  nodes: [
    { name: "Größe", states: ["(0,35]", ">35"], table: [[0.3, 0.7]] },
    {
      name: "grade",
      states: ["3", "1", "2"],
      parents: ["Größe"],
      table: [
        [0.5, 0.2, 0.3],
        [0.1, 0.6, 0.3],
      ],
    },
    { name: "lone", states: ["only"], table: [[1]] },
  ],
};

test.each(formats)("awkward names survive %s, and 1 selects the label", async (format) => {
  const copy = await open(await write(awkward, format));
  expect(copy.nodes).toMatchObject(awkward.nodes);
  expectNear((await posteriors(copy, { grade: 1 })).Größe[">35"], 0.42 / 0.48);
});

test("any network's model file fits the schema, and is a calculator", async () => {
  const file = await write({ ...awkward, threshold: 0.8 });
  const fits = new Ajv({ strict: false }).compile(schema);
  expect(fits(JSON.parse(file)), JSON.stringify(fits.errors)).toBe(true);
  const engine = await load();
  const result = engine.calculate(engine.addModel(file).file.id, { node_grade: "1" });
  expect(result).toMatchObject({ risk: expect.closeTo(0.875, 9), category: "above" });
  expect(await open(file)).toMatchObject({ event: ">35", threshold: 0.8 });
  await expect(open(file.replace('"format":2', '"format":3'))).rejects.toMatchObject({
    code: "newer_format",
  });
});

describe.skipIf(!hasOutsideData)("other people's files", () => {
  const read = (path) => readFileSync(outside(`networks/${path}`));
  const all = hasOutsideData
    ? readdirSync(outside("networks"), { recursive: true }).filter((path) => path.includes("."))
    : [];
  const refused = {
    "dialects/continuous_Example.net": /line \d+.*continuous/i,
    "dialects/alarm_quoted_unknown_cpts.bif": /line \d+.*-1/i,
  };

  test.each(all)("%s answers, or is refused with the cause", async (path) => {
    if (path in refused) return expect(open(read(path))).rejects.toThrow(refused[path]);
    const answer = await infer(shared.workbench, await open(read(path)));
    expect(answer.sampling).toBeUndefined();
    for (const states of Object.values(answer.posteriors))
      expectNear(
        Object.values(states).reduce((sum, p) => sum + p),
        1,
      );
  });

  test("Asia, given a visit and dyspnoea", async () => {
    const found = await infer(shared.workbench, await open(read("bif/asia.bif.gz")), {
      asia: "yes",
      dysp: "yes",
    });
    expectNear(
      ["tub", "lung", "bronc"].map((name) => found.posteriors[name].yes),
      [0.087751, 0.099525, 0.811402],
    );
    expectNear(found.evidence_probability, 0.00450137, 1e-8);
  });

  test.each(["bif", "net", "xdsl"])("ENDORISK from %s", async (ending) => {
    const network = await open(read(`endorisk/endomcancerlast.${ending}`));
    const evidence = {
      PrimaryTumor: "grade_2",
      Cytology: "yes",
      L1CAM: "positive",
      CA125: "ge_35",
    };
    expectNear((await posteriors(network)).LNM.yes, 0.085439);
    const found = await posteriors(network, evidence);
    expectNear(found.LNM.yes, 0.763446);
    const first = await posteriors(await open(read("endorisk/endomcancerlast.bif")), evidence);
    for (const name in first) expectNear(Object.values(found[name]), Object.values(first[name]));
  });

  const python = process.env.GYNRISK_PYTHON ?? "python";
  test.skipIf(spawnSync(python, ["-c", "import pyagrum"]).status !== 0)(
    "pyAgrum reads our BIF and NET of them, and agrees",
    async () => {
      const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const cases = [];
      const size = (path) => (path.endsWith(".gz") ? gunzipSync(read(path)) : read(path)).length;
      for (const path of all.filter((one) => !(one in refused) && size(one) < 100_000)) {
        const network = await open(read(path));
        const last = network.nodes.at(-1);
        const marginal = (await posteriors(network))[last.name];
        const evidence = { [last.name]: last.states.findIndex((state) => marginal[state] > 0.01) };
        for (const format of ["bif", "net"]) {
          const file = join(folder, `${cases.length}.${format}`);
          writeFileSync(file, await write(network, format));
          if (network.nodes.every(({ name }) => /^[a-z]\w*$/i.test(name)))
            cases.push({ network, evidence, file });
        }
      }
      const args = cases.flatMap(({ file, evidence }) => [file, JSON.stringify(evidence)]);
      const answers = JSON.parse(
        execFileSync(python, ["tests/reference/network_files.py", ...args]),
      );
      expect(answers.length).toBeGreaterThan(30);
      for (const [at, { network, evidence }] of cases.entries())
        await expectAsPyagrum(network, evidence, answers[at]);
    },
  );
});
