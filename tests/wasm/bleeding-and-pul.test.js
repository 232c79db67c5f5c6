import { load } from "gynrisk";
import { describe, expect, test } from "vitest";

const engine = await load();

describe("RHEA", () => {
  const rhea = (more) =>
    engine.calculate("rhea", {
      postmenopausal: true,
      recurrent_bleeding: false,
      hypertension: false,
      endometrial_thickness: 6,
      age: 60,
      ...more,
    });

  test("both sides of each point", () => {
    const scores = [
      {},
      { recurrent_bleeding: true },
      { hypertension: true },
      { endometrial_thickness: 8 },
      { endometrial_thickness: 8.1 },
      { endometrial_thickness: ">8" },
      { endometrial_thickness: "0.8 cm" },
      { age: 65 },
      { age: 66 },
    ];
    expect(scores.map((more) => rhea(more).score)).toEqual([0, 3, 2, 0, 1, 1, 0, 0, 1]);
  });

  test("the post-test probability is that of the side of the cut-off", () => {
    const shown = (more) => [rhea(more).category, rhea(more).display.risk];
    expect(shown({})).toEqual(["negative", "2.0%"]);
    expect(shown({ recurrent_bleeding: true })).toEqual(["negative", "2.0%"]);
    expect(shown({ recurrent_bleeding: true, age: 66 })).toEqual(["positive", "36.4%"]);
    expect(
      rhea({ recurrent_bleeding: true, hypertension: true, pretest_probability: 50 }).risk,
    ).toBeCloseTo(4.41 / 5.41, 12);
  });

  test("the pathway", () => {
    expect(rhea({ hypertension: true, age: 70, endometrial_thickness: 9 })).toMatchObject({
      advice_path: [0],
      advice: expect.stringMatching(/^Outpatient hysteroscopy/),
    });
    expect(rhea({ endometrial_thickness: 8 })).toMatchObject({
      advice_path: [1, 0],
      advice: expect.stringMatching(/nothing further/),
    });
    for (const more of [{ endometrial_thickness: 8.1 }, { recurrent_bleeding: true, hrt: true }]) {
      expect(rhea(more)).toMatchObject({
        advice_path: [1, 1],
        advice: expect.stringMatching(/close follow-up/),
      });
    }
  });

  test("it asks whether she is postmenopausal, and nothing reassuring is advised until she is", () => {
    const [negative, positive] = [{}, { recurrent_bleeding: true, hypertension: true }].map(
      (more) => rhea({ ...more, postmenopausal: undefined }),
    );
    expect([negative.missing, positive.missing]).toEqual([["postmenopausal"], ["postmenopausal"]]);
    expect(negative.advice).toBeUndefined();
    expect(positive.advice).toMatch(/hysteroscopy/);
  });

  test("outside its population there is a reason, and no number or reassurance", () => {
    expect(rhea({ endometrial_thickness: 4.1 }).status).toBe("ok");
    for (const more of [
      { endometrial_thickness: 4 },
      { postmenopausal: false },
      { endometrium_visible: false, endometrial_thickness: undefined },
    ]) {
      expect(rhea(more)).toMatchObject({ status: "not_applicable", display: { level: "none" } });
      expect([rhea(more).score, rhea(more).risk]).toEqual([undefined, undefined]);
    }
    expect(rhea({ endometrial_thickness: 4 }).problems[0].message).toMatch(
      /not the same as low risk/,
    );
  });
});

describe("pregnancy of unknown location", () => {
  const base = {
    red_flags: false,
    hcg_0h: 1000,
    hcg_48h: 2000,
    hours_between: 48,
    progesterone_0h: 2,
    progesterone_supplements: false,
  };
  const pul = (model, more) => engine.calculate(`pul-${model}`, { ...base, ...more });
  const rules = ["nice", "hcg-ratio", "minimal-rise", "progesterone"];

  test.each([
    ["nice", 1000, 1630, "review"],
    ["nice", 1000, 1630.1, "rising"],
    ["nice", 300, 489, "review"],
    ["nice", 1000, 500, "review"],
    ["nice", 1000, 499.9, "falling"],
    ["hcg-ratio", 1000, 869.9, "failing"],
    ["hcg-ratio", 1000, 870, "no_prediction"],
    ["hcg-ratio", 30, 26.1, "no_prediction"],
    ["minimal-rise", 1400, 2086, "reached"],
    ["minimal-rise", 1400, 2085, "slower"],
    ["minimal-rise", 1499, 2100, "slower"],
    ["minimal-rise", 1500, 2100, "reached"],
    ["minimal-rise", 3000, 4199, "slower"],
    ["minimal-rise", 3001, 4199, "reached"],
    ["minimal-rise", 4000, 5320, "reached"],
    ["minimal-rise", 4000, 5319, "slower"],
    ["progesterone", 25, 25, undefined],
    ["progesterone", 25.1, 25, "failing"],
  ])("%s from %f to %f is %s", (model, hcg_0h, hcg_48h, category) => {
    expect(pul(model, { hcg_0h, hcg_48h }).category).toBe(category);
  });

  test("NICE’s advice gives way to a safeguard from an hCG of 1500, and only NICE advises", () => {
    expect(pul("nice", { hcg_0h: 700, hcg_48h: 1499 }).advice).toMatch(/Scan in 7 to 14 days/);
    expect(pul("nice", { hcg_0h: 700, hcg_48h: 1500 }).advice).toBeUndefined();
    expect(pul("nice", { hcg_0h: 700, hcg_48h: 1500, hcg_rescan_threshold: 2000 }).advice).toMatch(
      /Scan earlier/,
    );
    expect(pul("nice", { hcg_48h: 400 }).advice).toMatch(/test in 14 days/);
    for (const model of [...rules.slice(1), "teaching-network"])
      expect(pul(model).advice).toBeUndefined();
  });

  test("the progesterone rule", () => {
    expect(pul("progesterone", { progesterone_0h: 2.01 }).category).toBe("no_prediction");
    expect(pul("progesterone", { progesterone_supplements: true }).status).toBe("not_applicable");
    expect(pul("progesterone", { progesterone_supplements: undefined })).toMatchObject({
      status: "incomplete",
      missing: ["progesterone_supplements"],
    });
  });

  test.each(rules.slice(0, 3))("%s needs samples 48 to 56 hours apart", (model) => {
    expect(
      [47.9, 48, 56, 56.1, undefined].map((hours_between) => pul(model, { hours_between }).status),
    ).toEqual(["not_applicable", "ok", "ok", "not_applicable", "incomplete"]);
    expect(pul(model, { hours_between: 24 }).display.verdict).toBe(
      "Clinical review within 24 hours",
    );
    const times = (second) =>
      pul(model, {
        hours_between: undefined,
        hcg_0h_time: "2026-01-04 09:07",
        hcg_48h_time: second,
      }).status;
    expect(["2026-01-06 09:06", "2026-01-06 09:07", "2026-01-02 09:07"].map(times)).toEqual([
      "not_applicable",
      "ok",
      "invalid",
    ]);
  });

  test("a red flag leads with urgent assessment, whatever the numbers", () => {
    for (const more of [{}, { hcg_0h: undefined }, { hcg_48h: "abc" }, { hours_between: 3 }]) {
      const [{ lead, results }] = engine.assess(
        { question: "pul", findings: { ...base, ...more, red_flags: true } },
        { unfinished: "hcg_48h" },
      ).sheets;
      expect(results.find(({ model }) => model === lead).display).toEqual({
        level: "urgent",
        verdict: "Urgent assessment",
      });
    }
  });

  test("nothing reassuring is said until red flags are answered no", () => {
    for (const model of rules) {
      for (const hcg_48h of [100, 2000]) {
        const result = pul(model, { red_flags: undefined, hcg_48h });
        expect(JSON.stringify([result.advice, result.notes, result.display])).not.toMatch(
          /probably|unlikely|low risk|"low"/i,
        );
      }
    }
    expect(pul("nice", { red_flags: undefined }).missing).toEqual(["red_flags"]);
    expect(pul("nice", { red_flags: undefined, hcg_48h: 1100 }).advice).toMatch(/within 24 hours/);
  });

  test("every result says that it excludes no ectopic pregnancy", () => {
    for (const model of [...rules, "teaching-network"])
      expect(pul(model).notes.join(" ")).toMatch(/No result excludes an ectopic.*ymptoms outrank/);
  });

  test("the teaching network is marked illustrative, never leads, and takes any findings", () => {
    expect(engine.calculate("pul-teaching-network")).toMatchObject({
      status: "ok",
      illustrative: true,
      risk: expect.closeTo(66 / 856, 12),
    });
    expect(engine.assess({ models: ["pul-teaching-network"] }).sheets[0].lead).toBeUndefined();
    const risk = (more) => engine.calculate("pul-teaching-network", more).risk;
    expect([47, 48, 56, 120].map((hours_between) => risk({ hcg_ratio: 1, hours_between }))).toEqual(
      [undefined, risk({ hcg_ratio: 1 }), risk({ hcg_ratio: 1 }), undefined],
    );
    expect(risk({ hcg_0h: 35, hcg_48h: 28 })).toBe(risk({ hcg_ratio: 1 }));
    expect(risk({ hcg_ratio: 0.7999 })).toBe(risk({ hcg_ratio: 0.1 }));
    expect(risk({ gestation_weeks: 4, gestation_extra_days: 6 })).toBe(
      risk({ gestation_days: 30 }),
    );
    expect(risk({ gestation_days: "5+0" })).toBe(risk({ gestation_days: 40 }));
  });
});

describe("a value known only by its limit", () => {
  const nice = (hcg_0h, hcg_48h) =>
    engine.calculate("pul-nice", { hcg_0h, hcg_48h, hours_between: 48, red_flags: false });

  test("gives no reassurance that the true value might not", () => {
    // 9000 / 1.63 = 5521.5, so from a first hCG of 5522 the rise is 63% or less.
    const result = nice(">5000", 9000);
    expect(result).toMatchObject({ status: "ok", score: expect.closeTo(80, 9) });
    expect([result.category, result.advice]).toEqual([undefined, undefined]);
    expect(result.problems.at(-1).message).toMatch(
      /Only a limit is known for First hCG.* could be “Clinical review/,
    );
  });

  test("explains why the band is withheld, and not the rule that would have given it", () => {
    const findings = { hcg_48h: 9000, hours_between: 48, red_flags: false };
    const why = (hcg_0h) => engine.explain("pul-nice", { ...findings, hcg_0h }).explanation.reasons;
    expect(why(5000)).toEqual([expect.stringContaining("1.63 times")]);
    expect(why(">5000")).toEqual([expect.stringContaining("The band needs the exact value")]);
  });

  test("has no note that the true value might make false", () => {
    // Two features and the menopause make RMI I nine times the CA-125, and it is high from 200.
    const mass = { lesion_type: "multilocular_solid", bilateral: false, ascites: false };
    const notes = (ca125) =>
      engine
        .calculate("rmi-1", { ...mass, metastases: false, postmenopausal: true, ca125 })
        .notes.join(" ");
    expect(notes(25)).toMatch(/^Below NICE/);
    expect(notes(">25")).toMatch(/^An index, not a probability\.(?!.*NICE)/);
    expect(notes("<25")).toMatch(/^Below NICE/);
    expect(notes(">28")).toMatch(/^At or above NICE/);
  });

  test("keeps a band that holds beyond the limit, or that is worrying already", () => {
    expect(nice(2000, ">5000").category).toBe("rising");
    expect(nice(40, "<5").category).toBe("falling");
    expect(nice(4000, ">5000").category).toBe("review");
  });

  test("gives no band without a level that the true value might leave", () => {
    const findings = { hcg_48h: 9000, hours_between: 48, red_flags: false };
    const band = (hcg_0h) => engine.calculate("pul-minimal-rise", { ...findings, hcg_0h }).category;
    expect([5000, 9000].map(band)).toEqual([
      expect.any(String),
      expect.not.stringMatching(band(5000)),
    ]);
    expect(band(">5000")).toBeUndefined();
  });

  test("is followed past milder bands", () => {
    const cyst = {
      age: 30,
      oncology_centre: false,
      lesion_type: "unilocular",
      lesion_diameter: 60,
      acoustic_shadows: true,
      ascites: false,
    };
    const band = (ca125) => engine.calculate("adnex", { ...cyst, ca125 }).category;
    expect([35, 2000, 50_000].map(band)).toEqual(["very_low", "low", "intermediate"]);
    expect(["<35", ">35"].map(band)).toEqual(["very_low", undefined]);
  });
});

test("a limit on a finding that can be worked out stays on its side of a threshold", () => {
  const risk = (hcg_ratio) => engine.calculate("pul-teaching-network", { hcg_ratio }).risk;
  expect(risk("<0.8")).toBe(risk(0.79));
  expect(risk(0.8)).not.toBe(risk(0.79));
  const hours = (hours_between) =>
    engine.calculate("pul-nice", { hcg_0h: 100, hcg_48h: 200, hours_between, red_flags: false });
  expect([56, ">56", 57].map((given) => hours(given).status)).toEqual([
    "ok",
    "not_applicable",
    "not_applicable",
  ]);
  expect(hours(">56").problems[0].message).toMatch(/at its limit, 56 hours\./);
});

test("yes and no are read however many decimals a spreadsheet gave them", () => {
  const score = (hypertension) =>
    engine.calculate("rhea", {
      age: 60,
      recurrent_bleeding: false,
      endometrial_thickness: 6,
      hypertension,
    }).score;
  expect(["1.00", "1,000", "0.00", "1.01", "2.0"].map(score)).toEqual([
    score(true),
    score(true),
    score(false),
    undefined,
    undefined,
  ]);
});
