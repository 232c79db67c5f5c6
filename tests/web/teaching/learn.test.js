// What Learn says about results is checked here, phrase by phrase, against the engine.
import { readFileSync } from "node:fs";
import { load } from "gynrisk";
import { expect, test } from "vitest";
import { readCaseSet } from "../../../web/components/teaching/sets/case-set.ts";
import { drawings } from "../../../web/components/teaching/sets/drawings.ts";

const engine = await load();
const { cases } = readCaseSet(readFileSync("web/pages/learn/learn.json"));
const byId = (id) => cases.find((one) => one.id === id);

/** The case with some findings changed: its conclusion, its lead, and each result by its model. */
const outcomeOf =
  ({ models, findings, masses }) =>
  (changes = {}, someMasses = masses) => {
    const patient = { models, findings: { ...findings, ...changes }, masses: someMasses };
    const { sheets, worst, conclusion } = engine.assess(patient);
    const { results, lead } = sheets[worst];
    return {
      ...conclusion,
      ...Object.fromEntries(results.map((result) => [result.model, result])),
      lead: results.find(({ model }) => model === lead) ?? results[0],
    };
  };

const odds = ({ risk }) => risk / (1 - risk);
const features = ({ findings }) =>
  engine
    .explain("simple-rules", findings)
    .explanation.reasons.flatMap((line) => /^[BM]\d/.exec(line) ?? [])
    .join();
const likeliestCancer = ({ probabilities }) =>
  Object.keys(probabilities)
    .filter((outcome) => outcome !== "benign")
    .sort((a, b) => probabilities[b] - probabilities[a])[0];
const noSolidPart = { lesion_type: "unilocular", solid_diameter: 0, papillations: 0 };
const isDescriptor = (given) => given().lead.category === "benign";

const claims = {
  "simple-cyst": {
    "under 100 mm fits a benign descriptor": (given) =>
      given({ lesion_diameter: 99 }).lead.category === "benign" &&
      given({ lesion_diameter: 100 }).lead.category !== "benign",
    "Age alone does not change that": (given) => given({ age: 90 }).lead.category === "benign",
    "O-RADS agrees, and asks for another scan in 12 months": (given) =>
      given().orads.category === "2" && given().scan_in_months === 12,
  },
  "ground-glass": {
    "fits a benign descriptor": isDescriptor,
    "Called solid, the same mass would be referred to oncology": (given) =>
      given({ lesion_type: "solid", solid_diameter: 55, locules: 0, papillations: 0 }).action ===
      "urgent",
  },
  dermoid: { "fits a benign descriptor": isDescriptor },
  locules: {
    "only whether there are more than 10 locules": (given) =>
      given({ locules: 2 }).adnex.risk === given({ locules: 10 }).adnex.risk &&
      given({ locules: 11 }).adnex.risk === given().adnex.risk,
    "more than doubles its risk": (given) =>
      given().adnex.risk > 2 * given({ locules: 10 }).adnex.risk,
    "At this size no Simple Rule applies, so they are inconclusive": (given, one) =>
      features(one) === "" &&
      given()["simple-rules"].category === "inconclusive" &&
      given({ lesion_diameter: 90 })["simple-rules"].category === "benign",
  },
  papillations: {
    "3 mm high or more": () =>
      engine.catalogue.findings
        .find(({ id }) => id === "papillations")
        .hint.includes("3 mm high or more"),
    "One is enough to make the cyst unilocular-solid, and gynrisk then counts its wall as irregular":
      (given, one) =>
        given({ lesion_type: "unilocular", solid_diameter: null, papillations: 1 }).adnex.status ===
          "invalid" &&
        engine
          .assess({
            ...one.patient,
            findings: { ...one.findings, papillations: 1, irregular: null },
          })
          .sheets[0].fields.find(({ id }) => id === "irregular").option === "yes",
    "Each papillation raises ADNEX’s risk": (given) =>
      [0, 1, 2, 3].every(
        (count) =>
          given({ papillations: count + 1 }).adnex.risk > given({ papillations: count }).adnex.risk,
      ),
    "from over 10% to under 2%": (given) =>
      given().adnex.risk > 0.1 && given(noSolidPart).adnex.risk < 0.02,
  },
  fibroma: {
    "a benign feature in the Simple Rules, and here the only one": (_, one) =>
      features(one) === "B3",
    "Without them ADNEX’s risk would be over 40%": (given) =>
      given({ acoustic_shadows: "no" }).adnex.risk > 0.4,
  },
  vascular: {
    "two malignant features of the Simple Rules: it is irregular at 100 mm or more, and its flow is very strong":
      (_, one) => features(one) === "M4,M5",
    "ADNEX does not read the colour score, and is high without it": (given) =>
      given({ colour_score: 1 }).adnex.risk === given().adnex.risk &&
      given().adnex.category === "high",
  },
  "small-risks": {
    "under 1%, where follow-up without surgery is possible": (given) =>
      given().lead.risk < 0.01 && /without surgery/.test(given().lead.held_advice),
    "From 1% its advice changes": (given) => {
      const { risk, advice, held_advice } = given({ age: 60 }).lead;
      return risk > 0.01 && risk < 0.02 && /general unit/.test(advice ?? held_advice);
    },
    "Make her older with the slider, and the risk rises": (given, { sliders }) =>
      sliders.includes("age") && given({ age: 26 }).lead.risk > given().lead.risk,
  },
  disagreement: {
    "a low CA-125 scores low however many papillations there are": (given) =>
      [0, 4].every((papillations) => given({ papillations })["rmi-1"].category === "low"),
    "RMI multiplies by CA-125 and by the menopause": (given) =>
      given({ ca125: 60, postmenopausal: "yes" })["rmi-1"].score === 6 * given()["rmi-1"].score,
    "most of the risk that it finds is of a borderline tumour": (given) =>
      given().adnex.category === "high" &&
      given().adnex.probabilities.borderline > given().adnex.risk / 2,
  },
  shadows: {
    "the largest coefficient of any yes-or-no finding in LR2, and it is negative": () => {
      const { terms } = engine.describe("iota-lr2").file.steps[0].linear;
      const [first] = terms.toSorted((a, b) => Math.abs(b.coefficient) - Math.abs(a.coefficient));
      return first.id === "acoustic_shadows" && first.coefficient < 0;
    },
    "Change them to “No”, and low risk becomes high": (given, { unlocked }) =>
      unlocked.includes("acoustic_shadows") &&
      given().lead.category === "low" &&
      given({ acoustic_shadows: "no" }).lead.category === "high",
  },
  centre: {
    "the odds about double": (given, { unlocked }) =>
      unlocked.includes("oncology_centre") &&
      Math.round(odds(given({ oncology_centre: "yes" }).lead) / odds(given().lead)) === 2,
  },
  ca125: {
    "A normal CA-125 does not undo the scan: her risk is still over 40%": (given, { findings }) =>
      findings.ca125 < 35 && given().lead.risk > 0.4,
    "a CA-125 of 1000. The risk rises": (given, { unlocked }) =>
      unlocked.includes("ca125") && given({ ca125: 1000 }).lead.risk > given().lead.risk,
    "from stage I to stage II–IV": (given) =>
      likeliestCancer(given().lead) === "stage_1" &&
      likeliestCancer(given({ ca125: 1000 }).lead) === "stage_2_4",
  },
  bayes: {
    "Her RHEA score will be positive": (given) => given().lead.category === "positive",
    "multiplies the odds by its likelihood ratio": (given) =>
      [2, 50].every(
        (before) =>
          Math.abs(
            odds(given({ pretest_probability: before }).lead) / odds({ risk: before / 100 }) - 4.41,
          ) < 1e-9,
      ),
    "the score stays the same, and the risk does not": (given) => {
      const { score, risk } = given({ pretest_probability: 2 }).lead;
      return score === given().lead.score && risk < given().lead.risk;
    },
    "Where cancer is rare, most positive scores are false alarms": (given) =>
      given({ pretest_probability: 2 }).lead.risk < 0.5,
    "Wherever the slider stands, she needs an urgent hysteroscopy and biopsy": (given) =>
      [1, 50].every(
        (pretest_probability) =>
          given({ pretest_probability }).display.title === "Urgent hysteroscopy and biopsy",
      ),
  },
  "missing-test": {
    "The network is illustrative": (given) => given().lead.illustrative,
    "the first progesterone shifts those weights": (given) =>
      given().lead.risk > given({ progesterone_0h: 10 }).lead.risk,
    "Once it is known, the first one no longer matters": (given) =>
      [5, 90].every((progesterone_48h) => {
        const risk = (progesterone_0h) => given({ progesterone_0h, progesterone_48h }).lead.risk;
        return Math.abs(risk(10) - risk(70)) < 1e-12;
      }),
  },
  marker: {
    "fits a benign descriptor, which never looks at the blood test": (given) =>
      isDescriptor(given) && given({ ca125: 5000 }).lead.category === "benign",
    "a CA-125 from 35 U/mL calls for a gynaecologist’s opinion": (given) =>
      [34, 35, 70].map((ca125) => given({ ca125 }).action).join() === "follow_up,review,review",
    "The model keeps its category, and loses its advice": (given) =>
      given().lead.outranked && !given().lead.advice,
  },
  ascites: {
    "O-RADS still calls the cyst almost certainly benign": (given) => given().lead.category === "2",
    "unexplained ascites means an urgent referral": (given) =>
      given().action === "urgent" && given({ other_cause_of_ascites: "yes" }).action !== "urgent",
  },
  "two-masses": {
    "the larger mass, which alone would need only follow-up": (given, { masses }) =>
      masses[0].lesion_diameter > masses[1].lesion_diameter &&
      given({}, [masses[0]]).action === "follow_up",
    "the smaller one’s papillations call for an urgent referral": (given) =>
      given().mass === 1 && given().action === "urgent",
  },
  thin: {
    "nothing further is planned unless she bleeds again": (given) =>
      given().action === "none" && given({ recurrent_bleeding: "yes" }).action === "urgent",
    "ACOG is reported to advise sampling most women anyway": (given) =>
      given().text.includes("ACOG is reported to advise sampling most women anyway"),
    "RHEA gives no score at 4 mm or less": (given) =>
      given({ endometrial_thickness: 4 }).lead.status === "not_applicable" &&
      given({ endometrial_thickness: 4.1 }).lead.status === "ok",
  },
  tamoxifen: {
    "With tamoxifen no thickness reassures": (given) =>
      given({ endometrial_thickness: 1 }).action === "urgent" &&
      given({ tamoxifen: "no" }).action === "none",
    "an urgent hysteroscopy and biopsy": (given) =>
      given().display.title === "Urgent hysteroscopy and biopsy",
  },
  boundary: {
    "fast enough for a viable pregnancy": (given) =>
      given()["pul-minimal-rise"].category === "reached",
    "not enough for NICE to call it probably intrauterine": (given) =>
      given().lead.category === "review",
    "only NICE’s gives advice": (given) =>
      given().lead.advice && !given()["pul-minimal-rise"].advice,
    "adds a senior rescan, because hCG has reached 1500 IU/L": (given) =>
      /rescan/.test(given().display.title) &&
      !/rescan/.test(given({ hcg_48h: 1499 }).display.title),
    "Neither rule excludes an ectopic pregnancy": (given) =>
      /No result excludes an ectopic/.test(given().text),
  },
  "red-flag": {
    "Her hCG has doubled": (given) => given({ red_flags: "no" }).lead.score >= 100,
    "On the numbers alone she would wait a week or two for a scan": (given) =>
      given({ red_flags: "no" }).display.title === "Scan in 7 to 14 days",
    "a red flag is an emergency": (given) => given().action === "emergency",
    "No model gives a number beside it": (given) => !given().lead.display.number,
  },
};

test("Learn has three tracks of seven, and each case has its claims", () => {
  const tracks = [...new Set(cases.map(({ track }) => track))];
  expect(tracks.map((name) => cases.filter(({ track }) => track === name).length)).toEqual([
    7, 7, 7,
  ]);
  expect(Object.keys(claims)).toEqual(cases.map(({ id }) => id));
  for (const { drawing, alt } of cases.flatMap(({ pictures = [] }) => pictures))
    expect(alt).toBe(drawings[drawing].alt);
});

test.each(Object.keys(claims))("%s comes out as its words say", (id) => {
  const one = byId(id);
  const given = outcomeOf(one);
  let unchecked = one.explanation;
  for (const [phrase, holds] of Object.entries(claims[id])) {
    expect(`${one.vignette} ${one.explanation}`).toContain(phrase);
    expect(holds(given, { ...one, patient: { models: one.models } }), phrase).toBeTruthy();
    unchecked = unchecked.replace(phrase, "");
  }
  // No figure is stated without a check.
  expect(unchecked.replace(/CA-125|LR2/g, "")).not.toMatch(/\d/);
  const [, age] = /woman of (\d+)/.exec(one.vignette) ?? [];
  if (age) expect(one.findings.age).toBe(Number(age));

  // Its question has one right answer.
  const { lead, settled } = given();
  expect(one.ask === "action" ? settled : lead.status === "ok").toBe(true);
  if (one.ask === "description") {
    const blank = engine
      .assess({ models: one.models, findings: one.findings })
      .sheets[0].results.filter(({ status }) => status !== "ok");
    expect([blank, one.pictures.length]).toEqual([[], 1]);
  }
});
