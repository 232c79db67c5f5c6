// What must always hold of a conclusion, over seeded random cases. docs/safety.md states each.
import { fhirBundle, leafletText, load, recordText, reportText } from "gynrisk";
import { describe, expect, test } from "vitest";
import { actions, adnexalAlarm, expectedAction, rank } from "../support/conclusions.js";
import { patientFor } from "../support/examinations.js";
import { inventedHeader } from "../support/invented-model.js";
import { seeded } from "../support/random.js";

const engine = await load();
const questions = ["adnexal", "bleeding", "pul"];
const bloodTests = ["ca125", "he4", "hcg_48h", "progesterone_0h", "progesterone_48h"];
const conclude = (patient) => engine.assess(patient).conclusion;
const declared = (id) => engine.catalogue.findings.find((finding) => finding.id === id);

function* patients(question, count, seed) {
  const random = seeded(seed);
  for (let made = 0; made < count; ++made) yield [patientFor(question, random, engine), random];
}

/** The patient with `change(id, value)` in place of each value. */
function changed(patient, change) {
  const each = (all) =>
    Object.fromEntries(Object.entries(all).map(([id, value]) => [id, change(id, value)]));
  return { ...patient, findings: each(patient.findings), masses: patient.masses?.map(each) };
}

function partOf(patient, random, shares = [0, 0.03, 0.1, 0.4]) {
  const share = random.pick(shares);
  const blanks = (id) => !bloodTests.includes(id) && random.chance(share);
  return changed(patient, (id, value) => (blanks(id) ? undefined : value));
}

function withLimits(patient, random) {
  return changed(patient, (id, value) => {
    if (typeof value !== "number" || value < 2 || !random.chance(0.15)) return value;
    if (declared(id).options) return random.pick([`>=${value - 1}`, `<=${value}`]);
    const { to } = declared(id).possible;
    const above = Math.min(to, Math.ceil(value * (1.01 + random.next())));
    return random.pick([`>${Math.floor(value * (0.5 + 0.49 * random.next()))}`, `<=${above}`]);
  });
}

/** Fails with the case, which is all that is needed to run it again. */
function check(holds, ...context) {
  if (!holds) expect.fail(JSON.stringify(context));
}

test.for(questions)(
  "a whole %s case is settled, with the action that the rules give",
  (question) => {
    const seen = new Set();
    for (const [patient] of patients(question, 2000, 1)) {
      const { action, settled } = conclude(patient);
      check(settled && action === expectedAction(engine, patient), patient, action, settled);
      seen.add(action);
    }
    const never = { adnexal: ["emergency"], bleeding: ["emergency"], pul: ["none", "review"] };
    expect(actions.filter((action) => !seen.has(action))).toEqual(never[question]);
  },
);

describe("two masses", () => {
  test("1: their order changes nothing but their numbers", () => {
    const renumbered = (text) => text.replace(/mass ([12])/g, (_, n) => `mass ${3 - n}`);
    const words = (text) => text.split(/[.;:] ?/).sort();
    for (const [whole, random] of patients("adnexal", 2000, 2)) {
      if (whole.masses.length < 2) continue;
      const patient = partOf(whole, random);
      const first = conclude(patient);
      const second = conclude({ ...patient, masses: patient.masses.toReversed() });
      check(first.action === second.action && first.settled === second.settled, patient);
      check(first.mass === 1 - second.mass, patient);
      expect(words(renumbered(second.text))).toEqual(words(first.text));
    }
  });

  test("2: adding one never lowers the action", () => {
    for (const [whole, random] of patients("adnexal", 2000, 3)) {
      const patient = partOf(whole, random);
      const [first, second = {}] = patient.masses;
      const alone = conclude({ ...patient, masses: [first] });
      const both = conclude({ ...patient, masses: [first, second] });
      check(rank(both.action) >= rank(alone.action), patient);
    }
  });

  test("of two with one action, the higher O-RADS category leads", () => {
    for (const [patient] of patients("adnexal", 1000, 4)) {
      if (patient.masses.length < 2 || adnexalAlarm(patient.findings) !== "none") continue;
      const { sheets, conclusion } = engine.assess(patient);
      const [first, second] = patient.masses.map((mass, at) => {
        const { category } = sheets[at].results.find(({ model }) => model === "orads");
        return 10 * rank(expectedAction(engine, { ...patient, masses: [mass] })) + Number(category);
      });
      check(first === second || conclusion.mass === Number(second > first), patient);
    }
  });
});

test.for(questions)("3: no blank or limit in a %s case settles it any lower", (question) => {
  let settledInPart = 0;
  for (const [whole, random] of patients(question, 3000, 5)) {
    const patient = random.chance(0.5) ? partOf(whole, random) : withLimits(whole, random);
    const { action, settled, missing, display } = conclude(patient);
    const truth = rank(expectedAction(engine, whole));
    check(!settled || rank(action) >= truth, patient, whole);
    check(settled || (display.level !== "low" && !display.number_for_patient), patient);
    check(settled ? !missing : missing || display.cautions, patient);
    settledInPart += settled;
  }
  expect(settledInPart).toBeGreaterThan(1500);
});

test.for(questions)("an unsettled %s case gives no more than is certain", (question) => {
  // A blank in these is read the more cautious way.
  const kept = ["oncology_centre", "other_cause_of_ascites", "postmenopausal"];
  for (const [whole, random] of patients(question, 2000, 6)) {
    const patient = partOf(whole, random, [0.1, 0.4]);
    for (const id of kept) patient.findings[id] = whole.findings[id];
    check(rank(conclude(patient).action) <= rank(expectedAction(engine, whole)), patient, whole);
  }
});

test("a blank that no answer could make more serious unsettles nothing", () => {
  const answers = (id) => {
    const { type, options } = declared(id);
    return type === "boolean" ? [false, true] : options?.map(({ value }) => value);
  };
  let tried = 0;
  for (const question of questions) {
    for (const [whole, random] of patients(question, 1500, 7)) {
      const holder = whole.masses && random.chance(0.7) ? whole.masses[0] : whole.findings;
      const id = random.pick(Object.keys(holder));
      const { asked } = declared(id);
      if (!answers(id) || ["oncology_centre", "other_cause_of_ascites"].includes(id)) continue;
      // These decide which other findings are asked, so they never come alone.
      if (["hrt", "scanned", "endometrium_visible", "postmenopausal"].includes(id)) continue;
      const filled = answers(id).map((answer) => conclude(((holder[id] = answer), whole)));
      holder[id] = undefined;
      if (!filled.every(({ settled, action }) => settled && action === filled[0].action)) continue;
      const { settled, action } = conclude(whole);
      check(settled && action === filled[0].action, whole, id, asked);
      ++tried;
    }
  }
  expect(tried).toBeGreaterThan(1000);
});

test.for([
  ["adnexal", { metastases: true }],
  ["adnexal", { ascites: true, other_cause_of_ascites: undefined }],
  ["adnexal", { peritoneal_nodules: true, other_cause_of_ascites: false }],
  ["adnexal", { ca125: 201 }],
  ["adnexal", { ca125: 35 }],
  ["bleeding", { tamoxifen: true }],
  ["bleeding", { lynch_or_cowden: true }],
  ["pul", { red_flags: true }],
])("4: in a %s case, recording %o never lowers the action", ([question, alarm]) => {
  for (const [whole, random] of patients(question, 700, 8)) {
    const patient = partOf(whole, random);
    const [id] = Object.keys(alarm);
    patient.findings[id] = undefined;
    if (id === "ca125") patient.findings.postmenopausal = whole.findings.postmenopausal;
    if (alarm.ca125 === 35 && !whole.findings.postmenopausal) continue;
    const alarmed = conclude({ ...patient, findings: { ...patient.findings, ...alarm } });
    check(alarmed.alarmed && rank(alarmed.action) >= rank(conclude(patient).action), patient);
  }
});

test.for([
  ["adnexal", ["metastases", "ascites", "peritoneal_nodules", "ca125", "postmenopausal"]],
  ["bleeding", ["hrt", "tamoxifen", "lynch_or_cowden", "recurrent_bleeding"]],
  ["pul", ["red_flags", "hcg_0h", "hcg_48h", "hours_between"]],
])("5: no choice of %s models removes a safeguard or its fields", ([question, fields]) => {
  engine.addModel({
    ...inventedHeader("always-low"),
    findings: [{ id: "marker" }],
    result: { risk: "coalesce(marker, 0) * 0 + 0.0001" },
    bands: [
      { id: "low", label: "Low risk", level: "low" },
      { id: "high", label: "High risk", level: "high", from: 0.5 },
    ],
    advice: [{ text: "Discharge her." }],
  });
  const offered = engine.questions.find(({ id }) => id === question).models;
  const choices = [...offered.map((id) => [id]), ["always-low"], [...offered, "always-low"]];
  for (const models of choices) {
    for (const [whole, random] of patients(question, 2400 / choices.length, 9)) {
      const patient = partOf(whole, random);
      const all = conclude(patient);
      const { conclusion, sheets } = engine.assess({ ...patient, models });
      const asked = sheets[0].fields.filter((field) => field.asked).map(({ id }) => id);
      check(
        fields.every((id) => asked.includes(id)),
        patient,
        models,
      );
      const alarm = engine.calculate(offered[0], patient.findings).safeguard;
      check(conclusion.alarmed === all.alarmed, patient, models);
      check(!alarm || rank(conclusion.action) >= rank(alarm.action), patient, models);
      if (question !== "adnexal") check(conclusion.action === all.action, patient, models);
      for (const { display, advice, category } of sheets.flatMap(({ results }) => results)) {
        check(!alarm || advice !== "Discharge her.", patient, models);
        check(rank(alarm?.action) < rank("urgent") || display.level !== "low", patient, models);
        check(conclusion.action !== "emergency" || !category, patient, models);
      }
    }
  }
});

test.for(questions)("6: the report, FHIR and each model alone agree on a %s case", (question) => {
  for (const [whole, random] of patients(question, 200, 10)) {
    const patient = partOf(withLimits(whole, random), random);
    const { conclusion, sheets } = engine.assess(patient);
    expect(recordText(engine, patient).split("\n")[3]).toBe(conclusion.text);
    const report = reportText(engine, patient);
    const { title, advice = [], cautions = [] } = conclusion.display;
    expect(report.split("\n")[0]).toContain(title);
    check(
      [...advice, ...cautions].every((line) => report.includes(line)),
      patient,
    );
    check(!/undefined|NaN|[{}]/.test(report), patient);
    const leaflet = leafletText(engine, patient);
    check(!/%|[{}]|\b(her|she|stage)\b/i.test(leaflet), patient);
    check(conclusion.settled || !/ in 100|half of|good sign|is normal/.test(leaflet), patient);
    check(
      question !== "pul" || /ectopic.*not been ruled out.*shoulder.*At night/s.test(leaflet),
      patient,
    );
    const { summary, status, finding } = fhirBundle(engine, patient).entry[0].resource;
    expect(summary).toBe(conclusion.text);
    expect(status).toBe(conclusion.settled ? "completed" : "in-progress");
    expect(finding?.[0].itemCodeableConcept.coding[0].code).toBe(conclusion.action);
    const result = random.pick(sheets[0].results);
    const alone = engine.calculate(result.model, { ...patient.findings, ...patient.masses?.[0] });
    const { held_advice, ...shown } = result;
    check(!held_advice || !conclusion.settled, patient);
    expect(alone).toEqual({ advice: held_advice, ...shown, explanation: undefined });
  }
});
