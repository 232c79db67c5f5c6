import { spawnSync } from "node:child_process";
import { GynriskError, load } from "gynrisk";
import { expect, test, vi } from "vitest";
import { gynrisk } from "../support/command.js";
import { adnexalCase, bleedingCase, pulCase } from "../support/examinations.js";
import { seeded } from "../support/random.js";

test("the heap stays flat over 100,000 calls, refusals among them", async () => {
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  const engine = await load();
  const { exports } = (await instantiate.mock.results[0].value).instance;
  const memory = Object.values(exports).find((one) => one instanceof WebAssembly.Memory);
  const run = (calls) => {
    for (let call = 0; call < calls; call++) {
      engine.calculate("cph-i", { age: call % 200, he4: 64, ca125: "32,5" });
      if (call % 10 === 0) expect(() => engine.calculate("nothing")).toThrow(GynriskError);
    }
  };
  run(1000);
  const before = memory.buffer.byteLength;
  run(100_000);
  expect(memory.buffer.byteLength).toBe(before);
});

test.each([
  ["adnexal", adnexalCase],
  ["bleeding", bleedingCase],
  ["pul", pulCase],
])(
  "no stale result: an assessment owes nothing to those before it (%s)",
  async (question, invent) => {
    const [engine, forgetful] = await Promise.all([load(), load()]);
    const { models } = engine.questions.find(({ id }) => id === question);
    const random = seeded(5);
    const findings = invent(random);
    let since;
    for (let edit = 0; edit < 400; edit++) {
      const [id, value] = random.pick(Object.entries(invent(random)));
      findings[id] = random.pick([
        value,
        value,
        value,
        value,
        value,
        undefined,
        undefined,
        `>${value}`,
        "x",
      ]);
      // A fault seldom lasts, or there would be no results to compare.
      for (const { id, problems } of since?.sheets[0].fields ?? [])
        if (problems && random.chance(0.5)) delete findings[id];
      const patient = {
        question,
        findings,
        models: random.chance(0.1)
          ? models.filter((_, at) => at === 0 || random.chance(0.7))
          : models,
        ...(question === "adnexal" && random.chance(0.1) && { masses: [{}, {}] }),
      };
      const options = {
        unfinished: random.chance(0.2) ? id : undefined,
        explain: random.chance(0.1) ? [random.pick(models)] : [],
      };
      if (random.chance(0.05)) engine.assess({ question, findings: invent(random) });

      const now = engine.assess(patient, { ...options, since });
      expect(JSON.stringify(now)).toBe(JSON.stringify(forgetful.assess(patient, options)));
      since = now;
    }
  },
);

test("the calculator's module has no SIMD", () => {
  const isValidWithoutSimd = (module) =>
    spawnSync(`${process.env.EM_BINARYEN_ROOT}/bin/wasm-opt`, [
      `dist/package/engine/${module}.wasm`,
      ...["--all-features", "--disable-simd", "--disable-relaxed-simd"],
    ]).status === 0;
  expect(["calculator", "workbench"].map(isValidWithoutSimd)).toEqual([true, false]);
});

test("an engine can be loaded with some questions alone", async () => {
  const engine = await load({ questions: ["bleeding"] });
  expect(engine.models().map(({ id }) => id)).toEqual(["rhea"]);
  expect(
    engine.assess({ question: "bleeding", findings: { tamoxifen: true } }).conclusion.action,
  ).toBe("urgent");
});

test("a misspelt name is never passed over", async () => {
  const engine = await load();
  expect(() => engine.calculate("adnex", { lesion_diameter: 6 }, { lesion_diamter: "cm" })).toThrow(
    "units.lesion_diamter: is not a finding.",
  );
  expect(() => engine.assess({ question: "pul", finding: {} })).toThrow(
    "“finding” is not a known key.",
  );
});

test("an engine that cannot be found is refused with a code", async () => {
  await expect(load({ wasm: "absent.wasm" })).rejects.toMatchObject({ code: "engine_unavailable" });
});

test("gynrisk models lists every model, and one model's findings", () => {
  const ids = gynrisk("models", "--json")
    .json()
    .map(({ id }) => id);
  expect(ids).toHaveLength(new Set(ids).size);
  expect(
    gynrisk("models")
      .stdout.trim()
      .split("\n")
      .map((line) => line.split(" ")[0]),
  ).toEqual(ids);
  expect(gynrisk("models", "rhea").stdout).toMatch(
    /endometrial_thickness +Endometrial thickness +mm, unless cm is written/,
  );
});

test("gynrisk calc prints for people, or what the API returns", async () => {
  const args = ["calc", "he4-score", "postmenopausal=no", "he4=38,4", "ultrasound_features=2"];
  expect(gynrisk(...args)).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/3\.216, Medium risk[^]*not a certified medical device/),
  });
  const expected = (await load()).calculate("he4-score", {
    postmenopausal: false,
    he4: 38.4,
    ultrasound_features: 2,
  });
  expect(gynrisk(...args, "--json").json()).toEqual(expected);
  expect(gynrisk(...args.with(1, "core/catalogue/models/he4-score.json"), "--json").json()).toEqual(
    expected,
  );
  expect(gynrisk(...args, "--explain").stdout).toMatch(/HE4: from 41.3 pmol\/L +High risk/);
});

test.each([
  [["iota-lr2", "age=55"], "incomplete", /still needs solid_diameter/],
  [["iota-lr2", "pregnant=yes"], "not_applicable", /pregnant women/],
  [["iota-lr2", "age=550"], "invalid", /550 years is not possible.*\(age\)/],
  [["iota-lr2", "age=>=5=5"], "invalid", /“=5” is not years/],
])("gynrisk calc %j prints its status and fails", (args, status, message) => {
  const run = gynrisk("calc", ...args, "--json");
  expect([run.status, run.json().status]).toEqual([1, status]);
  expect(run.stderr).toMatch(message);
});

test.each([
  [["calc", "nothing"], 1, /“nothing” is not a model or a file/],
  [["calc", "package.json"], 1, /package\.json: format: is missing/],
  [["calc", "rhea", "age"], 2, /name=value/],
  [["calc", "rhea", "age=1", "age=2"], 2, /given twice/],
  [["calc", "rhea", "--jsn"], 2, /--jsn/],
  [["toString"], 2, /not a command/],
])("gynrisk %j is refused on standard error", (args, status, message) => {
  expect(gynrisk(...args)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
