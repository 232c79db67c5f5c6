import { load } from "gynrisk";
import { describe, expect, test } from "vitest";
import { adnexalCase, without } from "../support/examinations.js";
import { seeded } from "../support/random.js";

const engine = await load();
const logistic = (z) => 1 / (1 + Math.exp(-z));
const logit = (p) => Math.log(p / (1 - p));
const category = (model, findings) => engine.calculate(model, findings).category;
const random = seeded(1);
const cases = Array.from({ length: 400 }, () => adnexalCase(random));
const plain = {
  age: 50,
  postmenopausal: false,
  oncology_centre: false,
  hormonal_therapy: false,
  ovarian_cancer_history: false,
  pain: false,
  lesion_type: "unilocular_solid",
  lesion_diameter: 80,
  solid_diameter: 20,
  papillations: 1,
  papillary_flow: false,
  irregular: true,
  acoustic_shadows: false,
  colour_score: 2,
  bilateral: false,
  ascites: false,
  metastases: false,
  ca125: 30,
  he4: 50,
};

test.each(
  engine.models().flatMap(({ id, examples }) => examples.map((example, at) => [id, at, example])),
)(
  "worked example: %s %i",
  (id, _, { findings, tolerance = 1e-9, probabilities = {}, ...expected }) => {
    const result = engine.calculate(id, findings);
    expect(result.status).toBe("ok");
    if (expected.category) expect(result.category).toBe(expected.category);
    const pairs = [
      [result.risk, expected.risk],
      [result.score, expected.score],
      ...Object.keys(probabilities).map((key) => [result.probabilities[key], probabilities[key]]),
    ];
    for (const [actual, wanted] of pairs.filter((pair) => pair[1] !== undefined))
      expect(Math.abs(actual - wanted)).toBeLessThanOrEqual(tolerance);
  },
);

test("the models agree with their formulas, written out apart from the catalogue", () => {
  for (const f of cases) {
    const solid = Math.min(f.solid_diameter, 50);
    const type = f.lesion_type;
    const features =
      type.startsWith("multi") + type.includes("solid") + f.bilateral + f.ascites + f.metastases;
    const b = [
      type === "unilocular",
      f.solid_diameter > 0 && f.solid_diameter < 7,
      f.acoustic_shadows,
      type === "multilocular" && !f.irregular && f.lesion_diameter < 100,
      f.colour_score === 1,
    ];
    const m = [
      type === "solid" && f.irregular,
      f.ascites,
      f.papillations >= 4,
      type === "multilocular_solid" && f.irregular && f.lesion_diameter >= 100,
      f.colour_score === 4,
    ];
    const weights = [-3.41, -2.25, -1.66, -2.75, -1.86, 2.19, 2.65, 1.53, 0.98, 1.55];
    const risks = {
      "iota-lr1":
        -6.7468 +
        1.5985 * f.ovarian_cancer_history -
        0.9983 * f.hormonal_therapy +
        0.0326 * f.age +
        0.00841 * f.lesion_diameter -
        0.8577 * f.pain +
        1.5513 * f.ascites +
        1.1737 * f.papillary_flow +
        0.9281 * (type === "solid") +
        0.0496 * solid +
        1.1421 * f.irregular -
        2.355 * f.acoustic_shadows +
        0.4916 * f.colour_score,
      "iota-lr2":
        -5.3718 +
        0.0354 * f.age +
        1.6159 * f.ascites +
        1.1768 * f.papillary_flow +
        0.0697 * solid +
        0.9586 * f.irregular -
        2.9486 * f.acoustic_shadows,
      "simple-rules-risk": [...b, ...m].reduce(
        (z, present, at) => z + present * weights[at],
        -0.97 + 0.92 * f.oncology_centre,
      ),
      roma: f.postmenopausal
        ? -8.09 + 1.04 * Math.log(f.he4) + 0.732 * Math.log(f.ca125)
        : -12 + 2.38 * Math.log(f.he4) + 0.0626 * Math.log(f.ca125),
      "cph-i":
        -14.0647 + 1.0649 * Math.log2(f.he4) + 0.605 * Math.log2(f.ca125) + (0.2672 * f.age) / 10,
    };
    for (const [model, z] of Object.entries(risks))
      expect(engine.calculate(model, f).risk).toBeCloseTo(logistic(z), 12);

    const u = Math.min(features, 2);
    const scores = {
      "rmi-1": [0, 1, 3][u] * (f.postmenopausal ? 3 : 1) * f.ca125,
      "rmi-2": [1, 1, 4][u] * (f.postmenopausal ? 4 : 1) * f.ca125,
      "rmi-3": [1, 1, 3][u] * (f.postmenopausal ? 3 : 1) * f.ca125,
      "rmi-4":
        [1, 1, 4][u] * (f.postmenopausal ? 4 : 1) * f.ca125 * (f.lesion_diameter < 70 ? 1 : 2),
      "he4-score":
        0.04 * f.he4 + 0.82 * f.postmenopausal + [0, 0.5, 1.68, 3.47][Math.min(features, 3)],
    };
    for (const [model, score] of Object.entries(scores)) {
      const result = engine.calculate(model, without(f, "ovarian_cancer_history"));
      expect(result.score).toBeCloseTo(score, 9);
      expect(result.risk).toBeUndefined();
    }
    const [benign, malignant] = [b.includes(true), m.includes(true)];
    expect(category("simple-rules", f)).toBe(
      benign === malignant ? "inconclusive" : benign ? "benign" : "malignant",
    );

    const adnex = engine.calculate("adnex", f);
    expect(Object.values(adnex.probabilities).reduce((sum, p) => sum + p)).toBeCloseTo(1, 12);
    expect(adnex.risk).toBeCloseTo(1 - adnex.probabilities.benign, 12);
    const pattern =
      !f.irregular ||
      (!f.postmenopausal &&
        (f.cyst_contents === "ground_glass" ||
          (f.cyst_contents === "mixed" && f.acoustic_shadows)));
    const shortcut =
      type === "unilocular" &&
      f.lesion_diameter < 100 &&
      pattern &&
      !f.ascites &&
      !f.metastases &&
      !f.peritoneal_nodules;
    const twoStep = engine.calculate("iota-two-step", f);
    expect([twoStep.category, twoStep.risk]).toEqual(
      shortcut ? ["benign", undefined] : [adnex.category, adnex.risk],
    );
  }
});

test.each([
  ["ovarian_cancer_history", true, 4.95],
  ["hormonal_therapy", true, 0.369],
  ["pain", true, 0.424],
  ["ascites", true, 4.72],
  ["papillary_flow", true, 3.23],
  ["lesion_type", "solid", 2.53],
  ["irregular", false, 1 / 3.13],
  ["acoustic_shadows", true, 0.095],
  ["colour_score", 3, 1.635],
])("LR1 has the paper's odds ratio for %s", (id, value, printed) => {
  const odds = (findings) => Math.exp(logit(engine.calculate("iota-lr1", findings).risk));
  expect(odds({ ...plain, [id]: value }) / odds(plain) / printed).toBeCloseTo(1, 2);
});

describe("both sides of every threshold and cap", () => {
  test.each(["iota-lr1", "iota-lr2"])("%s caps the solid part at 50 mm", (model) => {
    const risk = (solid_diameter) => engine.calculate(model, { ...plain, solid_diameter }).risk;
    expect(risk(49.9)).toBeLessThan(risk(50));
    expect(risk(50.1)).toBe(risk(50));
  });

  test.each([
    [1.49, "very_low", "low"],
    [1.94, "low", "low_medium"],
    [2.95, "low_medium", "medium"],
    [3.33, "medium", "high"],
  ])("the HE4 score at %f", (edge, below, from) => {
    for (const postmenopausal of [false, true]) {
      const he4 = Number(((edge - 0.82 * postmenopausal) / 0.04).toFixed(2));
      expect(category("he4-score", { postmenopausal, ultrasound_features: 0, he4 })).toBe(from);
      expect(
        category("he4-score", { postmenopausal, ultrasound_features: 0, he4: he4 - 0.001 }),
      ).toBe(below);
    }
  });

  test.each([
    ["rmi-1", 200],
    ["rmi-2", 200],
    ["rmi-3", 200],
    ["rmi-4", 450],
  ])("%s is high from %i", (model, ca125) => {
    const findings = { postmenopausal: false, ultrasound_features: 1, lesion_diameter: 69.9 };
    expect(category(model, { ...findings, ca125 })).toBe("high");
    const below = engine.calculate(model, { ...findings, ca125: ca125 - 0.1 });
    expect([below.category, below.display.number]).toEqual(["low", String(ca125 - 0.1)]);
  });

  test("RMI I shows NICE's 250 as well", () => {
    const note = (ca125) =>
      engine.calculate("rmi-1", { postmenopausal: false, ultrasound_features: 1, ca125 }).notes[0];
    expect(note(249.9)).toMatch(/^Below NICE/);
    expect(note(250)).toMatch(/^At or above NICE/);
  });

  const cyst = {
    ...without(plain, "solid_diameter", "papillations"),
    lesion_type: "unilocular",
    irregular: false,
    lesion_diameter: 20,
  };
  test.each([
    ["iota-lr1", "age", { ...plain, solid_diameter: 5 }, 0.1, "low", "high"],
    ["iota-lr2", "solid_diameter", plain, 0.1, "low", "high"],
    ["cph-i", "ca125", plain, 0.07, "low", "high"],
    ["adnex", "ca125", cyst, 0.01, "very_low", "low"],
    ["adnex", "ca125", cyst, 0.1, "low", "intermediate"],
    ["adnex", "ca125", cyst, 0.5, "intermediate", "high"],
    ...Object.entries({
      abbott: [0.074, 0.253],
      roche: [0.114, 0.299],
      fujirebio: [0.131, 0.277],
    }).flatMap(([assay, edges]) =>
      edges.map((edge, postmenopausal) => [
        "roma",
        "he4",
        { ca125: 30, assay, postmenopausal },
        edge,
        "low",
        "high",
      ]),
    ),
  ])("%s, moved by %s, changes band at its edge (%#)", (model, id, findings, edge, below, from) => {
    const at = (value) => engine.calculate(model, { ...findings, [id]: value });
    let [low, high] = [0.001, { age: 125, solid_diameter: 50 }[id] ?? 1e5];
    while (high - low > 1e-7 * high) {
      const middle = (low + high) / 2;
      [low, high] = at(middle).risk < edge ? [middle, high] : [low, middle];
    }
    expect([at(low).category, at(high).category]).toEqual([below, from]);
    expect(parseFloat(at(low).display.number)).toBeLessThan(100 * edge);
  });

  test("ROMA with no assay has a category only where all three agree", () => {
    const roma = (he4) => engine.calculate("roma", { postmenopausal: false, ca125: 3.9, he4 });
    expect([roma(51.5).category, roma(70).category]).toEqual(["low", "high"]);
    expect(roma(60)).toMatchObject({ status: "ok", missing: ["assay"] });
    expect(roma(60).category).toBeUndefined();
  });

  test("ADNEX counts more than 10 locules, and at most four papillations", () => {
    const risk = (more) =>
      engine.calculate("adnex", {
        ...plain,
        lesion_type: "multilocular_solid",
        locules: 2,
        ...more,
      }).risk;
    expect(risk({ locules: 10 })).toBe(risk({}));
    expect(risk({ locules: 11 })).toBeGreaterThan(risk({}));
    expect(risk({ locules: ">10" })).toBe(risk({ locules: 11 }));
    expect(risk({ papillations: 3 })).toBeLessThan(risk({ papillations: 4 }));
    expect(risk({ papillations: 9 })).toBe(risk({ papillations: 4 }));
  });
});

describe("missing, implied and contradictory findings", () => {
  test.each(["age", "ascites", "papillary_flow", "solid_diameter", "acoustic_shadows"])(
    "a blank %s never counts as zero or no",
    (id) => {
      for (const blank of [undefined, null, "", "NA"]) {
        const result = engine.calculate("iota-lr2", { ...plain, [id]: blank });
        expect(result).toMatchObject({ status: "incomplete", missing: [id] });
        expect([result.risk, result.category]).toEqual([undefined, undefined]);
      }
    },
  );

  test("ADNEX says which fit ran, and a faulty CA-125 is not taken for a missing one", () => {
    expect(engine.calculate("adnex", plain).notes).toEqual(["ADNEX with CA-125."]);
    expect(engine.calculate("adnex", without(plain, "ca125")).notes).toEqual([
      "ADNEX without CA-125.",
    ]);
    for (const ca125 of [NaN, Infinity, 0, "high"])
      expect(engine.calculate("adnex", { ...plain, ca125 }).status).toBe("invalid");
    expect(
      engine.calculate("adnex", { ...without(plain, "ca125"), ca_125: 900 }).problems[0].code,
    ).toBe("unknown_finding");
  });

  test("what is implied is shown, and nothing else is", () => {
    const implied = (findings) =>
      Object.fromEntries(
        engine
          .assess({ question: "adnexal", findings })
          .sheets[0].fields.filter((field) => field.implied && !field.id.endsWith("threshold"))
          .map(({ id, value }) => [id, value]),
      );
    expect(implied({ lesion_type: "unilocular" })).toEqual({
      locules: 1,
      solid_diameter: 0,
      papillations: 0,
      papillary_flow: 0,
    });
    expect(implied({ lesion_type: "multilocular_solid", papillations: 2 })).toEqual({
      irregular: 1,
    });
    expect(implied({ lesion_type: "solid", papillations: 2, colour_score: 1 })).toEqual({});
  });

  test("a recorded smooth wall beside a papillation is kept, with a warning", () => {
    const result = engine.calculate("iota-lr2", { ...plain, irregular: false });
    expect(logit(engine.calculate("iota-lr2", plain).risk) - logit(result.risk)).toBeCloseTo(
      0.9586,
      9,
    );
    expect(result.problems).toMatchObject([{ severity: "warning" }]);
  });

  test.each([
    [{ solid_diameter: 81, lesion_diameter: 80 }],
    [{ lesion_type: "unilocular", solid_diameter: 5 }],
    [{ lesion_type: "multilocular", papillations: 1 }],
    [{ lesion_type: "unilocular", papillary_flow: true }],
    [{ lesion_type: "solid", solid_diameter: 0 }],
    [{ solid_diameter: 0, papillations: 2 }],
    [{ lesion_type: "unilocular", locules: 2 }],
    [{ lesion_type: "unilocular", more_than_10_locules: true }],
    [{ lesion_type: "multilocular", locules: 1 }],
    [{ papillations: 0, papillary_flow: true }],
    [{ colour_score: 1, papillary_flow: true }],
    [{ lesion_type: "solid", purely_solid: false }],
    [{ ascites: true, ultrasound_features: 0 }],
    [{ ascites: false, m2: true }],
  ])("%j is refused once, naming both, while ROMA still answers", (pair) => {
    const findings = { ...pair, postmenopausal: true, ca125: 30, he4: 50 };
    const refused = ["iota-lr1", "rmi-1", "simple-rules", "adnex"]
      .map((model) => engine.calculate(model, findings))
      .filter(({ status }) => status === "invalid");
    expect(refused.length).toBeGreaterThan(0);
    for (const { problems, risk, score, range } of refused) {
      expect(problems.map((problem) => [problem.code, problem.findings.toSorted()])).toEqual([
        ["contradiction", Object.keys(pair).sort()],
      ]);
      expect([risk, score, range]).toEqual([undefined, undefined, undefined]);
    }
    expect(engine.calculate("roma", findings).status).toBe("ok");
  });

  test("every finding that a model waits for is on the form", () => {
    for (const findings of cases) {
      const partial = without(findings, ...Object.keys(findings).filter(() => random.chance(0.4)));
      const [{ fields, results }] = engine.assess({
        question: "adnexal",
        findings: partial,
      }).sheets;
      const asked = fields.filter((field) => field.asked && !field.entered).map(({ id }) => id);
      for (const { status, missing } of results) {
        expect(status).not.toBe("invalid");
        if (status === "incomplete")
          expect(asked).toEqual(expect.arrayContaining([missing[0], ...missing]));
      }
    }
  });
});

describe("populations", () => {
  test("in pregnancy only O-RADS applies, and it leads", () => {
    const [sheet] = engine.assess({
      question: "adnexal",
      findings: { ...plain, pregnant: true, peritoneal_nodules: false },
    }).sheets;
    expect(
      sheet.results.filter(({ status }) => status !== "not_applicable").map(({ model }) => model),
    ).toEqual(["orads"]);
    expect(sheet.results.filter(({ risk, score }) => risk ?? score)).toEqual([]);
    expect(sheet.lead).toBe("orads");
  });

  test("an age or an assay outside the study gets a warning, and an earlier cancer no HE4 score", () => {
    const warnings = (model, more) =>
      engine.calculate(model, { ...plain, ...more }).problems?.length ?? 0;
    expect(
      [16, 17, 94, 95].map((age) => warnings("iota-lr2", { age, postmenopausal: age > 50 })),
    ).toEqual([1, 0, 0, 1]);
    expect([17, 18].map((age) => warnings("he4-score", { age }))).toEqual([1, 0]);
    expect(["abbott", "roche"].map((assay) => warnings("he4-score", { assay }))).toEqual([0, 1]);
    expect(engine.calculate("he4-score", { ...plain, ovarian_cancer_history: true }).status).toBe(
      "not_applicable",
    );
  });
});

describe("what leads", () => {
  const woman = {
    age: 35,
    postmenopausal: false,
    oncology_centre: false,
    ascites: false,
    metastases: false,
    peritoneal_nodules: false,
  };
  const cyst = {
    lesion_type: "unilocular",
    lesion_diameter: 45,
    cyst_contents: "anechoic",
    incomplete_septum: false,
    irregular: false,
    acoustic_shadows: false,
    colour_score: 1,
    typical_lesion: "none",
  };
  const worrying = {
    lesion_type: "unilocular_solid",
    lesion_diameter: 80,
    solid_diameter: 40,
    papillations: 4,
    acoustic_shadows: false,
    colour_score: 3,
  };
  const sheet = (more) =>
    engine.assess({ question: "adnexal", findings: { ...woman, ...cyst, ...more } }).sheets[0];

  test("a physiological finding, else a descriptor, else ADNEX", () => {
    expect(sheet({ lesion_diameter: 30 }).lead).toBe("orads");
    expect(sheet({ lesion_diameter: 99.9 }).lead).toBe("iota-two-step");
    for (const more of [
      { lesion_diameter: 100 },
      { ascites: true },
      { metastases: true },
      { metastases: undefined },
    ])
      expect(sheet(more).lead).toBe("adnex");
  });

  test("a higher answer is never hidden behind a reassuring lead, even a folded one", () => {
    expect(sheet({ bilateral: false, ca125: 300 })).toMatchObject({
      lead: "iota-two-step",
      higher: ["rmi-2", "rmi-3"],
    });
  });

  test("of two masses the worse leads, and one with no verdict outranks one that needs nothing", () => {
    const worst = (...masses) =>
      engine.assess({ question: "adnexal", findings: woman, masses }).worst;
    expect([
      worst(cyst, worrying),
      worst(worrying, cyst),
      worst({ ...cyst, lesion_diameter: 25 }, {}),
      worst({}, worrying),
    ]).toEqual([1, 0, 1, 1]);
  });

  test("masses on opposite sides contradict “not bilateral”", () => {
    const rmi = (side) =>
      engine.assess({
        question: "adnexal",
        models: ["rmi-1"],
        findings: { ...woman, bilateral: false, ca125: 20 },
        masses: [
          { ...cyst, side: "left" },
          { ...cyst, side },
        ],
      }).sheets[0].results[0].status;
    expect([rmi("left"), rmi("right")]).toEqual(["ok", "invalid"]);
  });
});

test("while a number is typed, only a warning that it makes no difference to stays", () => {
  const orads = (findings, unfinished) =>
    engine.assess({ models: ["orads"], findings }, { unfinished }).sheets[0].results[0];
  // With a solid part, a multilocular lesion is O-RADS 4 or 5 whatever its number of locules.
  const solid = { lesion_type: "multilocular_solid", lesion_diameter: 84 };
  expect(orads({ ...solid, locules: 6 }, "locules").display.verdict).toMatch(/^O-RADS 4.*or worse/);
  // A smooth one without is 4 only from 100 mm, so that warning waits for the diameter.
  const smooth = { lesion_type: "multilocular", irregular: false, locules: 4, colour_score: 2 };
  const large = { ...smooth, typical_lesion: "none", lesion_diameter: 120 };
  expect(orads(large).display.verdict).toMatch(/^O-RADS 4/);
  expect(orads(large, "lesion_diameter")).toMatchObject({
    unfinished: true,
    display: { level: "none" },
  });
});
