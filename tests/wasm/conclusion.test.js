// Cases in which a model alone would reassure falsely, and cases that must stay calm.
import { writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fhirBundle, load, reportText, writeCase } from "gynrisk";
import { loadWorkbench } from "gynrisk/workbench";
import { describe, expect, test } from "vitest";
import { gynrisk } from "../support/command.js";
import { endometrioma, simpleCyst, thinEndometrium, wellWoman } from "../support/examinations.js";
import { inventedHeader } from "../support/invented-model.js";

const engine = await load();
const reassurance =
  /no follow-up|nothing further|without surgery|probably an intra|almost certainly/i;
const resultOf = ({ sheets, worst }, id) => sheets[worst].results.find(({ model }) => model === id);

describe("adnexal mass", () => {
  const patient = (woman, ...masses) => ({
    question: "adnexal",
    findings: { ...wellWoman, ...woman },
    masses,
  });
  const conclude = (...given) => engine.assess(patient(...given)).conclusion;
  const dermoid = { ...endometrioma(50), cyst_contents: "mixed", typical_lesion: "dermoid" };

  test("an illustrative model alone reassures nobody, and the safeguards still hold", () => {
    engine.addModel({
      ...inventedHeader("for-teaching"),
      evidence: "illustrative",
      findings: [{ id: "marker" }],
      result: { risk: "marker / 100" },
    });
    const alone = (woman) =>
      engine.assess({
        ...patient({ marker: 1, ...woman }, simpleCyst(60)),
        models: ["for-teaching"],
      }).conclusion;
    expect(alone({})).toMatchObject({ settled: false, display: { title: "No conclusion yet" } });
    expect(alone({}).action).toBeUndefined();
    expect(alone({}).text).toContain("An illustrative model gives no advice");
    expect(alone({ postmenopausal: true, ca125: 48 })).toMatchObject({
      action: "review",
      settled: false,
    });
    expect(alone({ metastases: true })).toMatchObject({ action: "urgent", settled: true });
  });

  test.each([
    ["local", "low"],
    ["unchecked", "none"],
  ])(
    "a low risk from a model that is %s gives a conclusion whose level is %s",
    (evidence, level) => {
      engine.addModel({
        ...inventedHeader(evidence),
        evidence,
        question: "adnexal",
        result: { risk: "ca125 / 2000" },
        bands: [
          { id: "low", label: "Low risk", level: "low" },
          { id: "high", label: "High risk", level: "high", from: 0.1 },
        ],
      });
      const { conclusion } = engine.assess({
        models: [evidence],
        findings: { ...wellWoman, ca125: 10 },
      });
      expect(conclusion).toMatchObject({ action: "follow_up", settled: true, display: { level } });
    },
  );

  test.each([
    ["none", simpleCyst(25)],
    ["none", simpleCyst(45)],
    ["follow_up", simpleCyst(60)],
    ["follow_up", dermoid],
    ["follow_up", endometrioma(85)],
    ["none", { scan_result: "no_lesion" }],
  ])("a well young woman gets a settled, calm %s (row %#)", (action, mass) => {
    for (const oncology_centre of [false, undefined]) {
      const display = { level: "low", number_for_patient: true };
      expect(conclude({ oncology_centre }, mass)).toMatchObject({ action, settled: true, display });
    }
  });

  test("an endometrioma leads a follicle", () => {
    expect(conclude({}, simpleCyst(25), endometrioma(85))).toMatchObject({
      mass: 1,
      text: expect.stringMatching(/^Planned follow-up\. Ultrasound in 12 months.*mass 2/),
    });
  });

  test("an unfinished solid mass leads a cyst, in either order", () => {
    const woman = { age: 45, ascites: undefined };
    const cyst = { ...simpleCyst(35), acoustic_shadows: undefined };
    const solid = { lesion_type: "solid", lesion_diameter: 70, solid_diameter: 70 };
    expect([conclude(woman, cyst, solid).mass, conclude(woman, solid, cyst).mass]).toEqual([1, 0]);
  });

  test("a mass that may yet be O-RADS 5 unsettles it, and what it lacks is named", () => {
    const solid = {
      lesion_type: "solid",
      lesion_diameter: 25,
      solid_diameter: 25,
      locules: 0,
      papillations: 0,
      colour_score: 3,
      acoustic_shadows: true,
      broad_shadows: true,
    };
    expect(conclude({ age: 50 }, simpleCyst(120), solid)).toMatchObject({
      action: "review",
      settled: false,
      missing: ["irregular"],
      awaited: [{ finding: "irregular", mass: 1 }],
      text: expect.not.stringMatching(/low risk/i),
    });
  });

  test("metastases outrank a benign cyst, whose models keep their numbers and lose their advice", () => {
    const given = patient({ age: 35, ca125: 15, metastases: true }, simpleCyst(35));
    const assessment = engine.assess(given);
    expect(assessment.conclusion).toMatchObject({ action: "urgent", settled: true, alarmed: true });
    const quiet = engine.calculate("adnex", {
      ...given.findings,
      ...simpleCyst(35),
      metastases: false,
    });
    expect(quiet.advice).toMatch(reassurance);
    const { risk, category } = quiet;
    expect(resultOf(assessment, "adnex")).toMatchObject({ risk, category, outranked: true });
    expect(reportText(engine, given)).not.toMatch(/no follow-up|without surgery/i);
  });

  test("unexplained nodules are urgent and O-RADS 5, with no lesion", () => {
    const woman = {
      age: 68,
      postmenopausal: true,
      ascites: true,
      peritoneal_nodules: true,
      ca125: 2000,
    };
    const assess = (more) =>
      engine.assess(patient({ ...woman, ...more }, { scan_result: "no_lesion" }));
    expect(assess({}).conclusion).toMatchObject({ action: "urgent", settled: true });
    expect(resultOf(assess({ other_cause_of_ascites: false }), "orads").category).toBe("5");
  });

  test("a contradiction settles nothing", () => {
    const mass = {
      typical_lesion: "corpus_luteum",
      lesion_type: "multilocular",
      lesion_diameter: 150,
      colour_score: 4,
    };
    const { settled, text } = conclude({}, mass);
    expect([settled, text]).toEqual([
      false,
      expect.stringMatching(/Not accepted: A corpus luteum/),
    ]);
    expect(conclude({ pregnant: true, postmenopausal: true }, simpleCyst(25)).settled).toBe(false);
    expect(conclude({ metastasis: true }, simpleCyst(25)).settled).toBe(false);
  });

  test("both sides of each CA-125 threshold, and a unit's own", () => {
    const action = (more) => conclude(more, simpleCyst(25)).action;
    const after = { age: 60, postmenopausal: true };
    expect([200, 200.1].map((ca125) => action({ ca125 }))).toEqual(["none", "urgent"]);
    expect([34.9, 35].map((ca125) => action({ ...after, ca125 }))).toEqual(["none", "review"]);
    expect(action({ ca125: 150, ca125_premenopausal_threshold: 100 })).toBe("urgent");
    expect(conclude({ ca125: ">25" }, simpleCyst(25))).toMatchObject({
      settled: false,
      missing: ["ca125"],
    });
    expect(conclude({ ca125: "<25" }, simpleCyst(25)).settled).toBe(true);
  });

  test("a blank measurement unsettles it only if some value could matter", () => {
    const large = (acoustic_shadows) => ({ ...simpleCyst(390), acoustic_shadows });
    const risk = (mass) => engine.calculate("adnex", { ...wellWoman, ...mass, age: 125 }).risk;
    expect([risk(large(true)) < 0.1, risk(large(false)) < 0.1]).toEqual([true, false]);
    expect(conclude({ age: undefined }, large(true))).toMatchObject({
      action: "review",
      settled: true,
    });
    expect(conclude({ age: undefined }, large(false))).toMatchObject({
      settled: false,
      missing: ["age"],
    });
  });

  test("it names what the interval of a follow-up still depends on", () => {
    const { settled, text } = conclude({}, { ...simpleCyst(60), incomplete_septum: undefined });
    expect([settled, text]).toEqual([
      true,
      expect.stringMatching(/may still change with: Incomplete septum/),
    ]);
  });

  test("a blank setting is given its more cautious answer", () => {
    const mass = { ...simpleCyst(80), lesion_type: "multilocular", locules: 12 };
    const actions = [false, true, undefined].map((oncology_centre) =>
      conclude({ age: 50, oncology_centre }, mass),
    );
    expect(actions.map(({ action }) => action)).toEqual(["review", "urgent", "urgent"]);
    expect(actions[2]).toMatchObject({ settled: true, text: expect.stringMatching(/not set/) });
  });

  test("a worrying answer from another model takes away the reassurance, and not the action", () => {
    const { action, text, display } = conclude({ ca125: 30, he4: 300 }, simpleCyst(45));
    expect([action, display.level, display.number_for_patient]).toEqual([
      "none",
      "none",
      undefined,
    ]);
    expect(text).toMatch(/Not every model is reassuring: .*ROMA/);
    expect(text).not.toMatch(reassurance);
  });

  test("choosing one model sets aside nothing that was entered for O-RADS", () => {
    const solid = { lesion_type: "solid", lesion_diameter: 40, solid_diameter: 40 };
    const action = (mass) =>
      engine.assess({ ...patient({ ca125: 20, bilateral: false }, mass), models: ["rmi-1"] })
        .conclusion;
    expect(action({ ...solid, irregular: true })).toMatchObject({
      action: "urgent",
      settled: true,
    });
    expect(action({ lesion_type: "unilocular" })).toMatchObject({
      action: "follow_up",
      settled: true,
    });
  });

  test("an added model is under the pregnancy exclusion", () => {
    engine.addModel({ ...inventedHeader("by-age"), result: { risk: "age / 1000" } });
    const given = { ...patient({ pregnant: true }, simpleCyst(45)), models: ["orads", "by-age"] };
    expect(resultOf(engine.assess(given), "by-age").status).toBe("not_applicable");
  });

  test("with nothing known there is no action", () => {
    const { conclusion } = engine.assess({
      question: "adnexal",
      findings: { oncology_centre: true },
    });
    expect([conclusion.action, conclusion.settled]).toEqual([undefined, false]);
  });

  test("a number that is being typed counts as unknown", () => {
    const given = patient({ ca125: "15" }, simpleCyst(25));
    expect(engine.assess(given, { unfinished: "ca125" }).conclusion.settled).toBe(false);
  });

  test("not being postmenopausal at 75 is queried", () => {
    const { text, display } = conclude({ age: 75 }, simpleCyst(25));
    expect([text, display.level]).toEqual([
      expect.stringMatching(/Check: .*postmenopausal/),
      "none",
    ]);
  });
});

describe("postmenopausal bleeding", () => {
  const assess = (findings) => engine.assess({ question: "bleeding", findings });
  const title = (more) => assess({ ...thinEndometrium, ...more }).conclusion.display.title;

  test("24 mm is urgent, whatever RHEA says, and she is not given its 2%", () => {
    const assessment = assess({
      age: 78,
      endometrial_thickness: 24,
      recurrent_bleeding: false,
      hypertension: false,
    });
    expect(assessment.conclusion).toMatchObject({
      action: "urgent",
      settled: true,
      text: expect.stringMatching(/^Urgent hysteroscopy and biopsy/),
    });
    expect(assessment.conclusion.display.number_for_patient).toBeUndefined();
    const { category, display, advice } = resultOf(assessment, "rhea");
    expect([category, display.risk, display.sentence, advice]).toEqual([
      "negative",
      "2.0%",
      undefined,
      undefined,
    ]);
  });

  test("RHEA gives the advice that every answer leads to", () => {
    const assessment = assess({ age: 70, recurrent_bleeding: true, endometrial_thickness: 12 });
    expect(resultOf(assessment, "rhea").advice).toMatch(/^Outpatient hysteroscopy/);
  });

  test("a thin endometrium is calm once it is fully described, with ACOG's dissent", () => {
    expect(assess(thinEndometrium).conclusion).toMatchObject({
      action: "none",
      settled: true,
      text: expect.stringMatching(/ACOG/),
      display: { level: "low" },
    });
    for (const id of Object.keys(thinEndometrium)) {
      const { settled, missing } = assess({ ...thinEndometrium, [id]: undefined }).conclusion;
      expect([settled, missing]).toEqual([false, expect.arrayContaining([id])]);
    }
  });

  test("without HRT, the first row that holds", () => {
    const both = "Urgent hysteroscopy and biopsy";
    const rhea = { hypertension: true, age: 70 };
    expect(
      [3.9, 4, 10.9, 11].map((endometrial_thickness) => title({ endometrial_thickness })),
    ).toEqual([
      "Nothing further unless it recurs",
      "Urgent endometrial biopsy",
      "Urgent endometrial biopsy",
      both,
    ]);
    for (const more of [
      { endometrium_visible: false },
      { focal_lesion: true },
      { tamoxifen: true },
      { recurrent_bleeding: true },
      { ...rhea, endometrial_thickness: 9 },
    ])
      expect(title(more)).toBe(both);
    expect(title({ lynch_or_cowden: true })).toMatch(/cancer pathway/);
  });

  test("on HRT, the BMS's triage and thicknesses", () => {
    const unscanned = {
      scanned: false,
      endometrium_visible: undefined,
      focal_lesion: undefined,
      endometrial_thickness: undefined,
    };
    const onHrt = (more) =>
      title({
        hrt: true,
        hrt_regimen: "continuous",
        hrt_bleeding: "early",
        heavy_bleeding: false,
        bmi: 33,
        diabetes: false,
        anovulation: false,
        unopposed_oestrogen: "no",
        quarterly_progestogen: "no",
        few_progestogen_days: "no",
        long_sequential_hrt: false,
        low_progestogen_dose: false,
        ...more,
      });
    expect(onHrt({ ...unscanned, bmi: 41 })).toMatch(/cancer pathway/);
    expect(onHrt({ ...unscanned, diabetes: true })).toBe("Scan within 6 weeks");
    expect(onHrt({ ...unscanned, diabetes: true, anovulation: true })).toMatch(/cancer pathway/);
    expect(onHrt(unscanned)).toMatch(/^Adjust/);
    expect(onHrt({ ...unscanned, heavy_bleeding: undefined })).toBe("Planned follow-up");
    expect(onHrt({ endometrial_thickness: 6, hrt_regimen: "sequential" })).toMatch(/^Adjust/);
    expect(onHrt({ endometrial_thickness: 6 })).toMatch(/cancer pathway/);
  });

  test("only the path in hand is asked about", () => {
    const asked = (findings) =>
      assess(findings).sheets[0].fields.flatMap(({ id, asked }) => (asked ? id : []));
    expect(asked({ hrt: false })).not.toContain("bmi");
    expect(asked({ hrt: true, hrt_regimen: "continuous" })).toContain("bmi");
    expect(asked({ hrt: true, hrt_regimen: "continuous" })).not.toContain("few_progestogen_days");
    expect(asked({ hrt: true, scanned: false })).not.toContain("endometrial_thickness");
  });
});

describe("pregnancy of unknown location", () => {
  const patient = (hcg_0h, hcg_48h, more) => ({
    question: "pul",
    findings: { red_flags: false, hcg_0h, hcg_48h, hours_between: hcg_48h && 48, ...more },
  });
  const conclude = (...given) => engine.assess(patient(...given)).conclusion;

  test.each([
    [12_000, 20_000, {}, "Senior review today"],
    [12_000, undefined, {}, "Senior review today"],
    [3500, 1750, {}, "Senior review today"],
    [3500, 1749, {}, "Urine pregnancy test in 14 days"],
    [1500, undefined, {}, "Senior rescan within 48 hours"],
    [700, 1500, {}, "Senior rescan within 48 hours"],
    [1400, 1500, {}, "Senior rescan and review within 24 hours"],
    [420, 510, { hours_between: 47.5 }, "Review within 24 hours"],
    [420, 900, { hours_between: 56.1 }, "Review within 24 hours"],
    [420, 900, { later_sample: true }, "Review within 24 hours"],
    [420, 510, {}, "Review within 24 hours"],
    [420, undefined, {}, "Repeat hCG at 48 hours"],
    [420, 900, {}, "Scan in 7 to 14 days"],
  ])("%d to %s, %o: %s", (first, second, more, title) => {
    expect(conclude(first, second, more)).toMatchObject({ settled: true, display: { title } });
    const report = reportText(engine, patient(first, second, more));
    expect(/probably an intrauterine/i.test(report)).toBe(title.startsWith("Scan in"));
    expect(conclude(first, second, more).display.patient.at(-1)).toMatch(
      /ectopic.*not been ruled out/,
    );
  });

  test("one sample gives the next one's date and time", () => {
    const { due, text, display } = conclude(420, undefined, { hcg_0h_time: "2026-02-27 14:30" });
    expect(due).toBe("2026-03-01T14:30:00.000Z");
    for (const words of [text, display.patient[0]])
      expect(words).toMatch(/Sunday,? 1 March 2026 at 14:30/);
  });

  test("a red flag is an emergency beside any model, and with any one chosen", () => {
    const file = engine.describe("pul-teaching-network").file;
    engine.addModel({ ...file, id: "learned", evidence: "local", question: undefined });
    for (const models of [["pul-nice", "learned"], ["learned"], ["pul-teaching-network"]]) {
      const given = { ...patient(420, 900, { red_flags: true }), models };
      const { conclusion, sheets } = engine.assess(given);
      expect(conclusion).toMatchObject({ action: "emergency", settled: true });
      expect(sheets[0].results.map(({ risk }) => risk)).toEqual(models.map(() => undefined));
      expect(reportText(engine, given)).toContain("Emergency");
    }
    expect(engine.calculate("learned", { red_flags: true }).safeguard.action).toBe("emergency");
  });

  test("times that cannot be are queried", () => {
    const times = (hcg_0h_time, hcg_48h_time) =>
      conclude(420, 900, { hours_between: undefined, hcg_0h_time, hcg_48h_time }).text;
    expect(times("2026-01-06 09:00", "2026-01-04 09:00")).toMatch(
      /The second sample is before the first\./,
    );
    expect(times("2126-01-04 09:00", "2126-01-06 09:00")).toMatch(/in the future/);
    expect(times("2026-01-04 09:00", "2026-01-06 09:00")).not.toMatch(/Check/);
  });

  test("FHIR gives a limit as a comparator, and each sample its time", () => {
    const times = { hcg_0h_time: "2026-01-04 09:00", hcg_48h_time: "2026-01-06 09:00+01:00" };
    const observed = (first, code) =>
      fhirBundle(
        engine,
        patient(first, ">5000", { hours_between: undefined, ...times }),
      ).entry.find(({ resource }) => resource.code?.coding.at(-1).code === code).resource;
    expect(observed(500, "hcg_48h")).toMatchObject({
      valueQuantity: { value: 5000, comparator: ">" },
      effectiveDateTime: "2026-01-06T08:00:00.000Z",
    });
    expect(observed(500, "hcg_0h").effectiveDateTime).toBe("2026-01-04T09:00:00.000Z");
    expect(observed(500, "hcg_ratio").valueQuantity).toEqual({ value: 10, comparator: ">" });
    expect(observed(">500", "hcg_ratio").valueQuantity).toBeUndefined();
  });
});

test("limits are tried together", () => {
  engine.addModel({
    ...inventedHeader("both-markers"),
    bands: [
      { id: "high", label: "High", level: "high", when: "ca125 > 200 and he4 > 150" },
      { id: "low", label: "Low", level: "low" },
    ],
  });
  const category = (ca125, he4) => engine.calculate("both-markers", { ca125, he4 }).category;
  expect([category(">100", 100), category(">100", "<100"), category(">100", ">100")]).toEqual([
    "low",
    "low",
    undefined,
  ]);
});

test("advice that a value beyond its limit would change is not given", () => {
  const { advice, category } = engine.calculate("orads", { ...wellWoman, ...simpleCyst(">35") });
  expect([advice, category]).toEqual([undefined, undefined]);
});

test("score withholds the bands that calc does, and names a safeguard that fires", async () => {
  const rows = [
    [">25", "no"],
    ["<25", "no"],
    ["25", "no"],
    [">900", "no"],
    ["25", "yes"],
  ];
  const constant = {
    postmenopausal: "yes",
    lesion_type: "multilocular",
    bilateral: "no",
    ascites: "no",
  };
  const workbench = await loadWorkbench();
  const table = await workbench.openTable(`ca125,metastases\n${rows.join("\n")}\n`);
  const [{ category, reason }] = (
    await table.score({ set: constant, predictors: [{ model: "rmi-1" }] })
  ).models;
  workbench.close();
  const alone = rows.map(([ca125, metastases]) =>
    engine.calculate("rmi-1", { ...constant, ca125, metastases }),
  );
  expect(category).toEqual([null, "low", "low", "high", "high"]);
  expect(category).toEqual(alone.map((result) => result.category ?? null));
  expect(reason).toEqual([
    alone[0].problems.at(-1).message,
    null,
    null,
    "Safeguard: A gynaecologist’s opinion.",
    "Safeguard: Urgent referral to gynaecological oncology.",
  ]);
});

describe("the command line", () => {
  test("assess opens with the conclusion, from findings or from a saved case", async () => {
    const patient = { question: "pul", findings: { red_flags: "no", hcg_0h: "12000" } };
    const file = join(await mkdtemp(join(tmpdir(), "gynrisk-")), "case.json");
    writeFileSync(file, writeCase(engine, patient));
    for (const args of [["pul", "red_flags=no", "hcg_0h=12000"], [file]]) {
      expect(gynrisk("assess", ...args)).toMatchObject({
        status: 0,
        stdout: reportText(engine, patient),
      });
      expect(gynrisk("assess", ...args, "--json").json()).toEqual(engine.assess(patient));
    }
  });

  test("assess fails with nothing known, with a refused entry, and with no such question", () => {
    for (const args of [["pul"], ["pul", "hcg_0h=400", "red_flag=yes"], ["ovary"]])
      expect(gynrisk("assess", ...args)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/./),
      });
  });

  test("calc opens with a safeguard that fires", () => {
    const findings = { ...wellWoman, ...simpleCyst(35), metastases: true };
    const { stdout } = gynrisk(
      "calc",
      "adnex",
      ...Object.entries(findings).map((pair) => pair.join("=")),
    );
    expect(stdout).toMatch(/^Urgent referral[^]*Very low risk/);
    expect(stdout).not.toMatch(reassurance);
  });
});
