import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { load } from "gynrisk";
import { expect, test } from "vitest";
import { inventedHeader } from "../support/invented-model.js";

const engine = await load();
const fitsSchema = new Ajv().compile(JSON.parse(readFileSync("docs/model.schema.json", "utf8")));
const header = inventedHeader("own", "Own");
const own = {
  ...header,
  findings: [
    { id: "marker", units: [{ name: "g" }] },
    { id: "grade", type: "choice", options: [{ value: "a" }, { value: "b" }] },
  ],
  steps: [
    {
      name: "p",
      linear: {
        link: "logit",
        intercept: -2,
        terms: [
          { id: "marker", coefficient: 0.5 },
          { id: "b", value: "grade == 'b'", coefficient: 1 },
        ],
      },
    },
  ],
  result: { risk: "p" },
  bands: [
    { id: "low", label: "Low" },
    { id: "high", label: "High", from: 0.5 },
  ],
  examples: [
    { source: "By hand", findings: { marker: 2, grade: "b" }, risk: 0.5, category: "high" },
  ],
};

function refusal(file) {
  try {
    engine.addModel(file);
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
}

test("every built-in model fits the schema, has worked examples, and loads as a file", () => {
  for (const file of engine.models()) {
    expect(fitsSchema(file) || fitsSchema.errors, file.id).toBe(true);
    expect(file.examples.length).toBeGreaterThan(0);
    expect(engine.addModel(readFileSync(`core/catalogue/models/${file.id}.json`)).file).toEqual(
      file,
    );
  }
});

test("a user's model gets results, ranges and explanations", () => {
  engine.addModel(own);
  expect(engine.calculate("own", { marker: "2 g" })).toMatchObject({
    range: [expect.closeTo(1 / (1 + Math.E), 12), 0.5],
    narrowest: "grade",
  });
  const { tipping_points, contributions } = engine.explain("own", {
    marker: 1,
    grade: "b",
  }).explanation;
  expect(tipping_points).toMatchObject([{ finding: "marker", text: "from 2 g", category: "high" }]);
  expect(contributions.map(({ effect }) => effect)).toEqual([
    expect.closeTo(1, 9),
    expect.closeTo(0.5, 9),
  ]);
  expect(engine.calculate("iota-lr2", { marker: 1 }).problems[0].code).toBe("unknown_finding");
  expect(
    engine
      .assess({
        models: ["cph-i", "own"],
        findings: { marker: 1, grade: "b", he4: 64, ca125: 32, age: 50 },
      })
      .sheets[0].results.map(({ status }) => status),
  ).toEqual(["ok", "ok"]);
});

test("there is room for a spline, and for a signature inside a nomogram", () => {
  const signature = {
    ...header,
    id: "signature",
    findings: [{ id: "entropy" }],
    result: { score: "0.8 * (min(max(entropy, 1), 7) - 4) / 2" },
  };
  const terms = [
    { id: "radscore.score", coefficient: 1.5 },
    { id: "level", value: "(ca125 > 35) + (ca125 > 200)", coefficient: 1 },
    { id: "age", coefficient: 0.01 },
    { id: "bend", value: "rcs(age, 30, 50, 70)[2]", coefficient: 0.02 },
  ];
  const file = {
    ...header,
    steps: [
      { name: "radscore", model: signature },
      { name: "z", linear: { intercept: -3, terms } },
    ],
    result: { risk: "logistic(z)" },
  };
  expect(fitsSchema(file)).toBe(true);
  engine.addModel(file);
  const z = -3 + 1.5 * 1.2 + 2 + 0.6 + (0.02 * (27000 - 2000)) / 1600;
  expect(engine.calculate("own", { entropy: 9, ca125: 201, age: 60 }).risk).toBeCloseTo(
    1 / (1 + Math.exp(-z)),
    12,
  );
});

test("a model inside another brings its population with it", () => {
  engine.addModel({
    ...header,
    steps: [{ name: "parent", model: "cph-i" }],
    result: { risk: "logistic(logit(parent.risk) + 1)" },
  });
  expect(engine.calculate("own", { he4: 64, ca125: 32, age: 50, pregnant: true }).status).toBe(
    "not_applicable",
  );
});

test("a file's own finding keeps its meaning although the catalogue has the same id", () => {
  engine.addModel({
    ...header,
    findings: [{ id: "pain", possible: { from: 0, to: 10 } }],
    result: { score: "pain" },
  });
  expect(engine.calculate("own", { pain: 7 }).score).toBe(7);
});

test("a formula that is undefined, or is no probability, gives no number", () => {
  engine.addModel({ ...header, findings: [{ id: "x" }], result: { risk: "ln(x)" } });
  for (const x of [0, -1, 0.5, 3])
    expect(engine.calculate("own", { x })).toMatchObject({
      status: "invalid",
      problems: [{ code: "undefined" }],
    });
});

test("impossible evidence names the findings that contradict each other", () => {
  const node = (name, parents, table) => ({
    name,
    finding: name,
    states: ["no", "yes"],
    parents,
    table,
  });
  const nodes = [
    node("pain", [], [[0.7, 0.3]]),
    node(
      "bleeding",
      ["pain"],
      [
        [1, 0],
        [0.4, 0.6],
      ],
    ),
    {
      name: "Größe",
      states: ["a", "b"],
      parents: ["bleeding"],
      table: [
        [0.9, 0.1],
        [0.2, 0.8],
      ],
    },
    node("ascites", [], [[0.5, 0.5]]),
  ];
  engine.addModel({
    ...header,
    steps: [{ name: "n", network: { target: "Größe", nodes } }],
    result: { risk: "n.b" },
  });
  expect(engine.calculate("own", { pain: true }).risk).toBeCloseTo(0.52, 12);
  expect(engine.calculate("own", { pain: false, bleeding: true, ascites: true })).toMatchObject({
    status: "invalid",
    problems: [{ code: "impossible_evidence", findings: ["pain", "bleeding"] }],
  });
});

const [step] = own.steps;
test.each([
  [{ format: 3, novelty: true }, /^newer_format: .*format 3.*Update gynrisk/],
  [{ format: undefined }, /format: is missing/],
  [{ citation: undefined }, /citation: is missing/],
  [{ id: "Own model" }, /id: must be of small letters/],
  [{ band: [] }, /“band” is not a known key/],
  [{ findings: [{ id: "2x" }] }, /findings\[0\]\.id: must be a name/],
  [{ findings: [{ id: "marker", hint: {} }] }, /findings\[0\]\.hint: must be text/],
  [
    { steps: [{ ...step, linear: { ...step.linear, link: "probit" } }] },
    /steps\[0\]\.linear\.link: must be identity, logit or softmax/,
  ],
  [
    { steps: [{ ...step, linear: { intercept: 0, terms: [{ id: "marker", coefficient: "1" }] } }] },
    /steps\[0\]\.linear\.terms\[0\]\.coefficient: must be a number/,
  ],
])("%j is refused by the engine and by the schema", (change, message) => {
  expect(refusal({ ...own, ...change })).toMatch(message);
  expect(fitsSchema(JSON.parse(JSON.stringify({ ...own, ...change })))).toBe(false);
});

test.each([
  [{ result: { risk: "q" } }, /result\.risk: at character 1, “q” is not a finding/],
  [{ result: { risk: "constructor.constructor('x')()" } }, /result\.risk: at character/],
  [{ steps: [step, step] }, /steps\[1\]\.name: is the name of an earlier step/],
  [{ steps: [{ name: "p", model: "own" }] }, /steps\[0\]\.model: “own” is not a built-in model/],
  [{ steps: [{ name: "p", model: "pul-teaching-network" }] }, /is illustrative/],
  [
    { steps: [{ name: "p", table: [{ when: "marker > 1", then: 1 }] }] },
    /table\[0\]\.when: the last row takes every other case/,
  ],
  [
    { bands: [...own.bands, { id: "mid", label: "Mid", from: 0.2 }] },
    /bands\[2\]\.from: must be above/,
  ],
  [{ bands: [own.bands[0], { ...own.bands[1], from: 10 }] }, /a fraction from 0 to 1/],
  [{ findings: [...own.findings, { id: "marker" }] }, /findings\[2\]\.id: is declared twice/],
  [
    { examples: [{ ...own.examples[0], risk: 0.51 }] },
    /examples\[0\]\.risk: the model gives 0.5\./,
  ],
  [{ id: "adnex" }, /is a built-in model/],
])("%j is refused with its place and cause", (change, message) => {
  engine.addModel(own);
  expect(refusal({ ...own, ...change })).toMatch(message);
  expect(engine.calculate("own", own.examples[0].findings).risk).toBe(0.5);
});

test("a copy of an earlier version of a built-in model opens whole, beside today's", () => {
  const saved = JSON.parse(readFileSync("tests/wasm/saved/rhea-1.0.0.json", "utf8"));
  const { file } = engine.addModel(saved);
  const { limits, ...same } = saved;
  const steps = [expect.objectContaining({ name: "points" }), ...saved.steps.slice(1)];
  expect(file).toEqual({
    ...same,
    format: 2,
    id: "rhea-1-0-0",
    name: "RHEA 1.0.0",
    caveats: limits,
    steps,
  });
  const [{ findings, score }] = saved.examples;
  expect(engine.calculate(file.id, findings).score).toBe(score);
  expect(engine.describe("rhea").file.version).not.toBe("1.0.0");
  for (const version of [engine.describe("rhea").file.version, "10.0.0", "mine"])
    expect(refusal({ ...saved, version })).toMatch(/is a built-in model/);
});

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("too many findings or options are refused by their limit", () => {
  const options = many(1001, (at) => ({ value: `o${at}` }));
  expect(refusal({ ...own, findings: [{ id: "grade", type: "choice", options }] })).toMatch(
    /options: has more than the limit of 1,000/,
  );
  expect(refusal({ ...own, findings: many(10_001, (at) => ({ id: `f${at}` })) })).toMatch(
    /findings: has more than the limit of 10,000/,
  );
});

test("thousands of blank choices give no range, and take no great memory", () => {
  const findings = many(4000, (at) => ({ id: `f${at}`, type: "boolean" }));
  const terms = findings.map(({ id }) => ({ id, coefficient: 0.001 }));
  const examples = [{ source: "Nothing is recorded", findings: {}, status: "incomplete" }];
  const before = process.memoryUsage.rss();
  engine.addModel({
    ...own,
    id: "wide",
    findings,
    steps: [{ name: "p", linear: { link: "logit", intercept: 0, terms } }],
    examples,
  });
  const { missing, range } = engine.calculate("wide");
  expect([missing.length, range]).toEqual([4000, undefined]);
  expect(process.memoryUsage.rss() - before).toBeLessThan(200e6);
});

test("a file is read however an editor saved it", () => {
  const text = JSON.stringify({ ...own, name: "Größe" }, null, "\t").replaceAll("\n", "\r\n");
  for (const bytes of [Buffer.from(`\uFEFF${text}`), Buffer.from(`\uFEFF${text}`, "utf16le")])
    expect(engine.addModel(bytes).file.name).toBe("Größe");
  expect(refusal(Buffer.from(text, "latin1"))).toMatch(/^not_utf8/);
  expect(refusal(text.slice(0, 50))).toMatch(/not valid JSON.*line \d/);
  expect(refusal("")).toMatch(/not valid JSON/);
  expect(refusal("[]")).toBe("invalid_model: It must be an object.");
  expect(refusal(" ".repeat(17 << 20))).toMatch(/limit of 16 MB/);
});
