import { readFileSync } from "node:fs";
import { caseInUnit, load, readProfile, reportText, writeProfile } from "gynrisk";
import { expect, test } from "vitest";
import { filesOfQuestion } from "../../dist/package/src/catalogue.js";
import { startEngine } from "../../dist/package/src/load.js";
import { distinctFrom } from "../../dist/package/src/unit-profile.js";
import { gynrisk } from "../support/command.js";
import { patientFor, simpleCyst, wellWoman } from "../support/examinations.js";
import { seeded } from "../support/random.js";

const engine = await load();
const path = "tests/wasm/saved/unit-format-1.json";
const { profile, modelFiles } = readProfile(engine, readFileSync(path));
const inUnit = (findings, mass) =>
  caseInUnit(
    engine,
    { question: "adnexal", findings: { ...wellWoman, ...findings }, masses: [mass] },
    profile,
    modelFiles,
  );
const leadOf = (patient) => {
  const {
    sheets: [{ lead, results }],
    conclusion,
  } = engine.assess(patient);
  return { ...results.find(({ model }) => model === lead), action: conclusion.action };
};

test("the unit's own model leads, and its band gives the action", () => {
  expect(leadOf(inUnit({ age: 75, postmenopausal: true }, simpleCyst(45)))).toMatchObject({
    model: "by-age",
    risk: 0.075,
    action: "urgent",
  });
  expect(leadOf(inUnit({ age: 34 }, simpleCyst(45)))).toMatchObject({
    model: "by-age",
    action: "review",
  });
});

test("O-RADS still leads a follicle, and still counts beside the unit's lead", () => {
  expect(leadOf(inUnit({ age: 34 }, simpleCyst(25)))).toMatchObject({
    model: "orads",
    action: "none",
  });
  const solid = { lesion_type: "solid", lesion_diameter: 60, irregular: true };
  expect(leadOf(inUnit({ age: 20 }, solid))).toMatchObject({
    model: "by-age",
    category: "low",
    action: "urgent",
  });
});

test("it is held to the unit's threshold, on each side of it", () => {
  const at = (age) => inUnit({ age }, simpleCyst(45));
  expect(leadOf(at(49)).notes).toEqual(["Below this unit’s own threshold."]);
  expect(leadOf(at(50)).notes).toEqual(["At or above this unit’s own threshold."]);
  expect(reportText(engine, at(50))).toContain("It has reached 5% (this unit’s threshold).");
  expect(
    engine.calculate("by-age", { age: 50, ascites: false, local_threshold: 5 }).display.thresholds,
  ).toContainEqual(expect.objectContaining({ at: 0.05, reached: true }));
});

test("a model that hides a finding from O-RADS cannot lead beside it", () => {
  engine.addModel({
    ...modelFiles[0],
    id: "hides",
    findings: [{ id: "lesion_diameter", label: "Size" }],
  });
  const patient = { question: "adnexal", models: ["orads", "hides"], lead: "hides" };
  expect(() => engine.assess(patient)).toThrow(
    /cannot lead beside O-RADS US, since it has its own “Lesion diameter”/,
  );
  expect(() => engine.assess({ question: "pul", lead: "pul-teaching-network" })).toThrow(
    /not an illustrative one/,
  );
});

test("a profile is written as it was read, and the command takes it", () => {
  expect(readProfile(engine, writeProfile(profile, modelFiles))).toEqual({ profile, modelFiles });
  const { stdout } = gynrisk("assess", "adnexal", "metastases=yes", "--profile", path, "--leaflet");
  expect(stdout).toMatch(/An invented unit\nBy day: 01632 960 111.*We write within a week/s);
});

test.each([
  [{ format: 2 }, /format 2.*Update/],
  [{ kind: "gynrisk-case" }, /not a unit’s profile/],
  [{ findings: { biopsy_threshold: "50" } }, /50 mm is not possible/],
  [{ findings: { age: "50" } }, /“age” is not one of a unit’s settings/],
  [{ units: { lesion_diameter: "inch" } }, /“inch” is not a unit of “lesion_diameter”/],
  [{ models: { adnexal: ["adnexx"] } }, /“adnexx” is not a model/],
  [{ models: { adnexal: "adnex" } }, /“models” is damaged/],
  [{ name: 7 }, /“name” is damaged/],
  [{ wording: { pul: { repeat_on: "Come back." } } }, /must have \{due\}/],
])("a profile with %j is refused with the cause", (change, message) => {
  const file = { ...JSON.parse(readFileSync(path, "utf8")), ...change };
  expect(() => readProfile(engine, JSON.stringify(file))).toThrow(message);
});

test("a different model with the same id gets another, and the same model keeps it", () => {
  const [file] = modelFiles;
  const second = distinctFrom([file], { ...file, version: "2" });
  expect([second.id, second.name]).toEqual(["by-age-2", "By age (2)"]);
  expect(distinctFrom([file, second], { ...file, version: "2" })).toEqual(second);
  expect(distinctFrom([file, second], { ...file }).id).toBe("by-age");
});

test.each(["adnexal", "bleeding", "pul"])(
  "the %s page's share of the catalogue gives the whole one's answers",
  async (question) => {
    const own = await startEngine(filesOfQuestion(question));
    expect(own.catalogue.findings.length).toBeLessThan(engine.catalogue.findings.length - 20);
    const random = seeded(5);
    for (let run = 0; run < 25; run++) {
      const patient = patientFor(question, random, engine);
      expect(own.assess(patient, { narrate: true })).toEqual(
        engine.assess(patient, { narrate: true }),
      );
    }
  },
);
