import { load } from "gynrisk";
import { expect, test } from "vitest";
import { adnexalCase, bleedingCase, pulCase, without } from "../support/examinations.js";
import { inventedHeader } from "../support/invented-model.js";
import { seeded } from "../support/random.js";

const engine = await load();
const adnexal = engine.questions.find(({ id }) => id === "adnexal").models;
const declared = (id) => engine.catalogue.findings.find((finding) => finding.id === id);
const answersTo = (id) =>
  declared(id).type === "boolean"
    ? [false, true]
    : (declared(id).options?.map(({ value }) => value) ?? [0, 1, 2, 3, 4, 10, 11]);
const isChoice = (id) => declared(id).type === "boolean" || Boolean(declared(id).options);
const completions = (findings, [id, ...rest]) =>
  id
    ? answersTo(id).flatMap((value) => completions({ ...findings, [id]: value }, rest))
    : [findings];
const measure = ({ score, risk }) => score ?? risk;
const logit = (p) => Math.log(p / (1 - p));

test("a range is that of every consistent way to answer", () => {
  const random = seeded(3);
  const compared = new Set();
  for (let trial = 0; trial < 500; trial++) {
    const model = adnexal[trial % adnexal.length];
    const full = { ...adnexalCase(random), ovarian_cancer_history: false };
    const reads = engine.describe(model).findings.map(({ id }) => id);
    // An optional finding is not waited for, so it is no part of a range.
    const optional = [
      "ovarian_cancer_history",
      "assay",
      ...(model === "iota-two-step" ? ["peritoneal_nodules"] : []),
    ];
    const choices = Object.keys(full).filter(
      (id) => reads.includes(id) && !optional.includes(id) && (isChoice(id) || id === "locules"),
    );
    if (choices.length === 0) continue;
    const blank = [...new Set([0, 1, 2].map(() => random.pick(choices)))];
    const result = engine.calculate(model, without(full, ...blank));
    if (result.status !== "incomplete" || !result.possible_categories) continue;

    // What the recorded findings already imply is not a blank.
    const { fields } = engine.assess({ models: [model], findings: without(full, ...blank) })
      .sheets[0];
    const open = blank.filter((id) => !fields.some((field) => field.id === id && field.implied));
    const all = completions(full, open)
      .map((findings) => engine.calculate(model, findings))
      .filter(({ status }) => status === "ok");
    const context = JSON.stringify([model, blank, full]);
    expect(result.possible_categories.toSorted(), context).toEqual(
      [...new Set(all.map(({ category }) => category))].sort(),
    );
    const values = all.map(measure);
    expect(result.range, context).toEqual(
      values.includes(undefined) ? undefined : [Math.min(...values), Math.max(...values)],
    );
    const advice = new Set(all.flatMap((one) => (one.outranked ? [] : [one.advice])));
    if (result.advice) expect(advice.add(result.advice).size, context).toBe(1);
    expect([result.risk, result.score, result.category]).toEqual([undefined, undefined, undefined]);
    compared.add(model);
  }
  expect([...compared].sort()).toEqual(adnexal.filter((model) => model !== "cph-i").sort());
});

test("with every choice blank, LR1's range is still exact", () => {
  const known = { age: 44, lesion_diameter: 70, solid_diameter: 12 };
  const blank = [
    "hormonal_therapy",
    "ovarian_cancer_history",
    "lesion_type",
    "irregular",
    "acoustic_shadows",
    "colour_score",
    "papillary_flow",
    "pain",
    "ascites",
  ];
  const risks = completions(known, blank).flatMap(
    (findings) => engine.calculate("iota-lr1", findings).risk ?? [],
  );
  expect(engine.calculate("iota-lr1", known).range).toEqual([
    Math.min(...risks),
    Math.max(...risks),
  ]);
});

test("the finding that narrows a range most leaves the least width on average", () => {
  const random = seeded(4);
  for (let trial = 0; trial < 30; trial++) {
    const blank = ["ascites", "acoustic_shadows", "oncology_centre"];
    const findings = without(adnexalCase(random), ...blank, "broad_shadows");
    const width = (more) =>
      engine.calculate("adnex", { ...findings, ...more }).range.reduce((low, high) => high - low);
    const left = blank.map((id) => width({ [id]: false }) + width({ [id]: true }));
    expect(engine.calculate("adnex", findings).narrowest).toBe(
      blank[left.indexOf(Math.min(...left))],
    );
  }
});

test("a band can be settled early, and a missing measurement leaves no range", () => {
  const settled = engine.calculate("iota-lr2", {
    age: 80,
    solid_diameter: 50,
    irregular: true,
    acoustic_shadows: false,
  });
  expect(settled).toMatchObject({
    status: "incomplete",
    possible_categories: ["high"],
    display: { level: "high" },
  });
  expect(engine.calculate("iota-lr2", { solid_diameter: 50 }).range).toBeUndefined();
});

/** Step by step from the recorded value, until the band changes or there is no result. */
function scan(model, findings, id, direction, steps) {
  const { step = 1 } = declared(id);
  const start = engine.calculate(model, findings).category;
  for (let taken = 1; taken <= steps; taken++) {
    const value = Number((findings[id] + direction * taken * step).toFixed(6));
    const { status, category } = engine.calculate(model, { ...findings, [id]: value });
    if (status === "invalid" || status === "not_applicable") break;
    if (category !== start) return [{ finding: id, value, category }];
  }
  return [];
}

test("tipping points are those that trying every value finds", () => {
  const random = seeded(5);
  const steps = 2500;
  const trials = [...adnexal, "adnex", "adnex", "orads", "orads"].map((model) => [
    model,
    { ...adnexalCase(random), ovarian_cancer_history: false, years_since_menopause: undefined },
  ]);
  trials.push(
    [
      "rhea",
      {
        ...bleedingCase(random),
        endometrial_thickness: 8,
        age: 70,
        hypertension: true,
        recurrent_bleeding: false,
      },
    ],
    ["pul-nice", { ...pulCase(random), red_flags: false, hours_between: 50 }],
  );
  let found = 0;
  for (const [model, findings] of trials) {
    const { category: start, explanation } = engine.explain(model, findings);
    const points = (explanation?.tipping_points ?? []).map(({ finding, value, category }) => ({
      finding,
      value,
      category,
    }));
    const reads = engine.describe(model).findings.map(({ id }) => id);
    for (const id of reads.filter((one) => findings[one] !== undefined)) {
      const expected = isChoice(id)
        ? answersTo(id).flatMap((value, at) => {
            const { category = start } = engine.calculate(model, { ...findings, [id]: value });
            return category === start
              ? []
              : { finding: id, value: typeof value === "number" ? value : at, category };
          })
        : [1, -1].flatMap((direction) => scan(model, findings, id, direction, steps));
      const near = ({ finding, value }) =>
        finding === id &&
        (isChoice(id) || Math.abs(value - findings[id]) <= steps * (declared(id).step ?? 1));
      expect(points.filter(near), JSON.stringify([model, findings])).toEqual(expected);
      found += expected.length;
    }
  }
  expect(found).toBeGreaterThan(30);
});

test("a distant tipping point is exact, and is put in words", () => {
  const findings = {
    age: 25,
    oncology_centre: false,
    lesion_type: "unilocular",
    lesion_diameter: 20,
    acoustic_shadows: true,
    ascites: false,
    ca125: 5,
  };
  const point = engine
    .explain("adnex", findings)
    .explanation.tipping_points.find(({ finding }) => finding === "ca125");
  expect(point.value).toBeGreaterThan(2000);
  expect(point.text).toBe(`from ${point.value} U/mL`);
  expect(
    [-1, 0].map(
      (by) => engine.calculate("adnex", { ...findings, ca125: point.value + by }).category,
    ),
  ).toEqual(["very_low", "low"]);
});

test("a regression's contributions are coefficient times distance from the reference, largest first", () => {
  const { risk, explanation } = engine.explain("iota-lr2", {
    age: 60,
    ascites: true,
    papillary_flow: false,
    solid_diameter: 70,
    irregular: false,
    acoustic_shadows: true,
  });
  const effects = {
    solid_diameter: 0.0697 * 50,
    acoustic_shadows: -2.9486,
    ascites: 1.6159,
    age: 0.354,
  };
  expect(explanation.contributions.map(({ finding, effect }) => [finding, effect])).toEqual(
    Object.entries(effects).map(([id, effect]) => [id, expect.closeTo(effect, 9)]),
  );
  expect(
    Object.values(effects).reduce((sum, effect) => sum + effect, -5.3718 + 0.0354 * 50),
  ).toBeCloseTo(logit(risk), 9);
});

test("a score's contributions are its points, and a rule's explanation is the line that fired", () => {
  const { contributions } = engine.explain("he4-score", {
    postmenopausal: true,
    he4: 38.4,
    ultrasound_features: 2,
  }).explanation;
  expect(contributions.map(({ effect_text }) => effect_text)).toEqual(["+1.68", "+1.536", "+0.82"]);
  expect(
    engine.explain("orads", { lesion_type: "solid", irregular: true }).explanation.reasons,
  ).toEqual(["An irregular solid lesion."]);
});

test("in a network, a finding's effect is against not knowing it", () => {
  const findings = { hcg_ratio: 0.5, progesterone_48h: 90, age: 30 };
  const { risk, explanation } = engine.explain("pul-teaching-network", findings);
  expect(explanation.contributions.map(({ finding }) => finding).sort()).toEqual([
    "hcg_ratio",
    "progesterone_48h",
  ]);
  for (const { finding, effect, reference } of explanation.contributions) {
    expect(effect).toBeCloseTo(
      logit(risk) -
        logit(engine.calculate("pul-teaching-network", without(findings, finding)).risk),
      9,
    );
    expect(reference).toBeUndefined();
  }
});

test("explanations are exact in a model with hundreds of findings", () => {
  const ids = Array.from({ length: 200 }, (_, at) => `x${at}`);
  const each = (value) => Object.fromEntries(ids.map((id) => [id, value]));
  engine.addModel({
    ...inventedHeader("wide"),
    findings: ids.map((id) => ({ id, type: "boolean" })),
    result: { score: ids.map((id, at) => `${at + 1} * ${id}`).join(" + ") },
    bands: [
      { id: "under", label: "Under", level: "low" },
      { id: "over", label: "Over", level: "high", from: 20_000 },
    ],
    examples: [{ source: "By hand", findings: each(true), score: 20_100 }],
  });
  const { contributions, tipping_points } = engine.explain("wide", each(true)).explanation;
  expect(contributions.map(({ finding, effect }) => [finding, effect])).toEqual(
    ids.map((id, at) => [id, at + 1]).toReversed(),
  );
  expect(tipping_points.map(({ finding }) => finding)).toEqual(ids.slice(100));
  const { range } = engine.calculate("wide", without(each(true), "x1", "x65", "x150"));
  expect(range).toEqual([20_100 - 2 - 66 - 151, 20_100]);
});
