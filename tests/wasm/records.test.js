import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { indexStructureDefinitionBundle, validateResource } from "@medplum/core";
import { readJson } from "@medplum/definitions";
import { Fhir } from "fhir";
import { fhirBundle, load, readCase, recordText, reportText, writeCase } from "gynrisk";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { gynrisk } from "../support/command.js";
import { assessments } from "../support/examinations.js";
import { markedUp, markedUpFindings } from "../support/marked-up-model.js";
import { seeded } from "../support/random.js";

const engine = await load();
engine.addModel(markedUp);
const saved = readFileSync("tests/wasm/saved/case-format-1.json");
const twoMasses = readCase(engine, saved).patient;
const pul = {
  question: "pul",
  findings: {
    red_flags: false,
    hcg_0h: 1000,
    hcg_48h: ">1400",
    hcg_0h_time: "2026-01-04 09:00",
    hcg_48h_time: "2026-01-06 10:30",
    gestation_days: 40,
  },
};

const contradictory = {
  question: "adnexal",
  findings: { lesion_diameter: 7, solid_diameter: 70 },
};

describe("the full record", () => {
  test("it has the findings, the unknowns, the results and the versions, the worse mass first", () => {
    const text = recordText(engine, twoMasses);
    expect(text).toMatch(/- Age: 55 years[^]*- Not recorded: .*HE4/);
    expect(text).toMatch(
      /Mass 2 \(right\)[^]*- Lesion diameter: 120 mm[^]*- ADNEX: 67\.6%, High risk\n.*Benign 32\.4%.*\n {2}Refer[^]*Mass 1 \(left\)/,
    );
    expect(text).toContain("Solid part diameter: 0 mm (not entered: this type has no solid part)");
    expect(text).toMatch(/IOTA LR2: incomplete; whatever the answers, [\d.]+% to [\d.]+%/);
    expect(text).toMatch(/ADNEX 1\.0\.2.*\n.*not a certified medical device\.\n$/);
  });

  test("models with the same reason for no result share a line, and a cause is given once", () => {
    const normal = recordText(engine, {
      question: "adnexal",
      findings: { scan_result: "no_lesion", peritoneal_nodules: false },
    });
    expect(normal).toMatch(
      /Result\n- O-RADS US: O-RADS 1[^]*- ADNEX, IOTA two-step, .*RMI IV: No mass to assess/,
    );
    const mistyped = recordText(engine, { question: "adnexal", findings: { age: 710 } });
    expect(mistyped).toContain("- ADNEX: no result\n  Age: 710 years is not possible");
    expect(mistyped.split("Findings")[1].match(/710/g)).toHaveLength(1);
  });

  test("a red flag heads the result although a number is mistyped", () => {
    const patient = { question: "pul", findings: { red_flags: true, hcg_0h: "8o0" } };
    expect(recordText(engine, patient)).toContain("Result\n- NICE hCG change: Urgent assessment;");
    expect(JSON.stringify(fhirBundle(engine, patient))).toContain("NICE hCG change: Urgent");
  });

  test("values that contradict each other are marked, and a blank that is no gap is not listed", () => {
    const text = recordText(engine, contradictory);
    expect(text).toContain("- Lesion diameter: 7 mm (not accepted)");
    expect(text).toMatch(/Not recorded: .*Pregnant/);
    expect(text).not.toMatch(/What the scan shows|Local ADNEX/);
  });

  test.each([reportText, recordText, fhirBundle])("%o refuses a misspelt question", (record) => {
    expect(() => record(engine, { question: "adnexa" })).toThrow("“adnexa” is not a question");
    expect(() => record(engine, {})).toThrow("Name a question");
  });

  test("an illustrative model's own finding takes no other model's result out of the record", () => {
    engine.addModel({ ...markedUp, id: "invented", evidence: "illustrative" });
    const findings = { he4: 64, ca125: 32, age: 50, ...markedUpFindings };
    const patient = { models: ["cph-i", "invented"], findings };
    expect(recordText(engine, patient)).toContain("- CPH-I: 3.5%, Low risk");
    expect(JSON.stringify(fhirBundle(engine, patient))).toContain('"probabilityDecimal":3.50');
  });

  test("the teaching network, and what only it reads, is in no report or export", () => {
    for (const text of [
      reportText(engine, pul),
      recordText(engine, pul),
      JSON.stringify(fhirBundle(engine, pul)),
    ]) {
      expect(text).toContain("NICE");
      expect(text).not.toMatch(/network|gestation/i);
    }
  });
});

test("a model file's words cannot start a line of the report or drive a terminal", () => {
  const path = join(mkdtempSync(join(tmpdir(), "gynrisk-model-")), "model.json");
  writeFileSync(path, JSON.stringify(markedUp));
  const pairs = Object.entries(markedUpFindings).map((pair) => pair.join("="));
  const { stdout, stderr } = gynrisk("calc", path, ...pairs, "--explain");
  for (const text of [
    reportText(engine, { models: [markedUp.id], findings: markedUpFindings }),
    stdout,
    stderr,
    gynrisk("models", path).stdout,
  ]) {
    expect(text).toContain("<img");
    expect(text).not.toMatch(/^- ADNEX|(?!\n)\p{Cc}/mu);
  }
});

describe("a saved case", () => {
  test("format 1 opens whole, and saves as it was", () => {
    expect(engine.assess(twoMasses).sheets[1].results[0].probabilities.borderline).toBeCloseTo(
      0.374,
      3,
    );
    expect(readCase(engine, writeCase(engine, twoMasses))).toEqual({
      patient: twoMasses,
      changed: [],
      modelFiles: [],
    });
  });

  test("a model whose version has changed is named", () => {
    expect(
      readCase(engine, JSON.stringify({ ...JSON.parse(saved), versions: { adnex: "0.9" } }))
        .changed,
    ).toEqual(["ADNEX"]);
  });

  test("it carries a model of the user's own", async () => {
    const first = await load();
    first.addModel({ ...first.describe("cph-i").file, id: "mine" });
    const second = await load();
    const { patient } = readCase(
      second,
      writeCase(first, { models: ["mine"], findings: { he4: 64, ca125: 32, age: 50 } }),
    );
    expect(second.assess(patient).sheets[0].results[0].risk).toBeCloseTo(0.03508, 5);
  });

  test("a case with a large network is small enough to open again", async () => {
    const states = Array.from({ length: 100 }, (_, at) => `s${at}`);
    const certain = states.map((_, at) => (at ? 0 : 1));
    const root = (name) => ({ name, states, table: [certain] });
    const table = Array(20_000).fill(certain);
    const nodes = [
      root("a"),
      root("b"),
      { name: "c", states: ["x", "y"], table: [[1, 0]] },
      { name: "d", states, parents: ["a", "b", "c"], table },
    ];
    const own = await load();
    own.addModel({
      ...own.describe("cph-i").file,
      id: "large",
      steps: [{ name: "n", network: { target: "d", nodes } }],
      result: { risk: "n.s1" },
      examples: [],
    });
    expect(readCase(own, writeCase(own, { models: ["large"] })).patient.models).toEqual(["large"]);
  });

  test("a replacement character is text, and a byte that is not UTF-8 is refused", () => {
    const text = writeCase(engine, { question: "bleeding", findings: { age: "7\uFFFDé" } });
    expect(readCase(engine, Buffer.from(text)).patient.findings.age).toBe("7\uFFFDé");
    expect(() => readCase(engine, Buffer.from(text, "latin1"))).toThrow("not UTF-8");
  });

  test.each([
    [{ format: 3 }, /format 3.*Update/],
    [{ kind: "other" }, /not a saved case/],
    [{ findings: { agee: 1 } }, /“agee” is not a finding/],
    [{ findings: { age: [1] } }, /findings\.age: must be text/],
    [{ masses: [{}, {}, {}] }, /at most two/],
    [{ question: "x" }, /not a question/],
    [{ unit: {} }, /“unit” is not a known key/],
  ])("%j is refused with the cause", (change, message) => {
    expect(() => readCase(engine, JSON.stringify({ ...JSON.parse(saved), ...change }))).toThrow(
      message,
    );
  });
});

describe("FHIR", () => {
  for (const name of ["types", "resources"])
    indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${name}.json`));
  const resources = (patient, type) =>
    fhirBundle(engine, patient)
      .entry.map(({ resource }) => resource)
      .filter(({ resourceType }) => resourceType === type);

  test("every bundle passes two validators, and its references resolve", () => {
    const validator = new Fhir();
    for (const patient of [
      twoMasses,
      pul,
      { question: "pul", findings: { red_flags: true } },
      { question: "bleeding" },
      contradictory,
      { models: [markedUp.id], findings: markedUpFindings },
      ...assessments(seeded(6), 25),
    ]) {
      const bundle = fhirBundle(engine, patient, { subject: "Test <&>" });
      expect(
        validator
          .validate(bundle, { errorOnUnexpected: true })
          .messages.filter(({ severity }) => severity === "error"),
      ).toEqual([]);
      expect(validateResource(bundle).filter(({ severity }) => severity === "error")).toEqual([]);
      const addresses = (bundle.entry ?? []).map(({ fullUrl }) => fullUrl);
      for (const [, reference] of JSON.stringify(bundle).matchAll(/"reference":"(.*?)"/g))
        expect(addresses).toContain(reference);
    }
  });

  test("a probability is a percentage, an index is an Observation, and assays have their LOINC", () => {
    const of = (id) =>
      resources(twoMasses, "RiskAssessment").find(({ method }) => method.coding[0].code === id);
    expect(of("adnex").prediction[0].probabilityDecimal).toBeCloseTo(67.6, 1);
    expect(of("rmi-1").prediction).toBeUndefined();
    const value = (code) =>
      resources(twoMasses, "Observation").find((one) => one.code.coding[0].code === code)
        .valueQuantity.value;
    expect([value("rmi-1"), value("10334-1")]).toEqual([3 * 3 * 42, 42]);
  });

  test("an unfinished lead that is worrying either way stands beside the reassuring results", () => {
    const findings = { age: 71, postmenopausal: true, ca125: 12, he4: 40, ascites: true };
    const masses = [{ lesion_type: "solid", lesion_diameter: 70, solid_diameter: 70, locules: 0 }];
    const [adnex, roma] = resources({ question: "adnexal", findings, masses }, "RiskAssessment");
    expect([adnex.status, adnex.prediction, roma.status]).toEqual([
      "preliminary",
      undefined,
      "final",
    ]);
    expect(adnex.note[0].text).toMatch(/^ADNEX: incomplete.*Intermediate risk, or worse/);
  });

  test("a value in a contradiction is not final, and says why", () => {
    expect(resources(contradictory, "Observation")[0]).toMatchObject({
      status: "preliminary",
      note: expect.arrayContaining([{ text: "The solid part cannot be larger than the lesion." }]),
    });
  });

  test("a note is Markdown that renders as the words that were written", () => {
    const [{ note }] = resources(
      { models: [markedUp.id], findings: markedUpFindings },
      "RiskAssessment",
    );
    const rendered = note.map(({ text }) => marked.parse(text, { gfm: false }));
    expect(rendered.join("").replace(/<\/?p>/g, "")).not.toContain("<");
    expect(rendered).toContain("<p>&gt;8 *is* not &amp;amp; [a](b)</p>\n");
  });

  test("an emergency is recorded although it has no number", () => {
    expect(
      resources({ question: "pul", findings: { red_flags: true } }, "RiskAssessment")[0].note[1]
        .text,
    ).toMatch(/urgently/);
  });
});
