import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import {
  accuracyAt,
  allCutOffs,
  csvOf,
  exampleCohort,
  expectNear,
  recalibrate,
  useWorkbench,
  validate,
  validationReport,
} from "../../support/workbench.js";

const bench = useWorkbench();
const reference = JSON.parse(readFileSync("tests/reference/stats.json", "utf8"));
const outcome = { column: "y", event: "1" };
const run = async (columns, predictors, options = {}) =>
  validate(await bench.open(csvOf(columns)), {
    outcome,
    predictors,
    validate: { bootstrap: 0, ...options },
  });
const parts = ({ value, se, low, high }) => [value, se, low, high];
const ends = ({ value, low, high }) => [value, low, high];
const codes = ({ warnings }) => warnings.map(({ code }) => code);

test("a large cohort's calibration is that of the rows which it repeats", async () => {
  const repeated = (list) => Array(2000).fill(list).flat();
  const y = repeated([1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0]);
  const p = repeated([0.1, 0.2, 0.5].flatMap((risk) => Array(4).fill(risk)));
  const [{ calibration }] = (await run({ y, p }, [{ risk: "p" }])).predictors;
  expectNear([calibration.slope.value, calibration.in_the_large.value], [0.976083, 1.213533]);
});

test("a cut-off as it is printed counts the patient who is at it", async () => {
  const x = [0.1, 0.2, 0.34567896, 0.5];
  const result = await run({ y: [0, 0, 1, 1], x, falling: x.map((value) => -value) }, [
    { risk: "x" },
    { marker: "falling", low: true },
  ]);
  expect(validationReport(result)).toMatch(/≥ 34\.5678%.*≤ −0\.3456789</s);
});

test.each(["ties", "coarse", "few_events", "untied"])(
  "the %s cohort gives R's figures",
  async (name) => {
    const { y, first, second, ...r } = reference[name];
    const predictors = [{ risk: "first", cut_off: 0.2 }, { risk: "second" }];
    const result = await run({ y, first, second }, predictors, {
      categories: [0.1, 0.3],
      baseline: ["first"],
      bootstrap: 20_000,
    });
    const [one] = result.predictors;
    const [pair] = result.comparisons;
    const [chosen, youden] = one.accuracy;

    expectNear(parts(one.delong), r.delong);
    expectNear([one.bootstrap.low, one.bootstrap.high], r.bootstrap, 0.015);
    expectNear([pair.z, pair.p], r.delong_test);
    expectNear(
      pair.hanley_mcneil.statistic,
      r.hanley_mcneil_pearson[0] / r.hanley_mcneil_pearson[1],
    );
    expectNear(parts(pair.reclassification.nri), r.nri.slice(4));
    expectNear(
      [chosen.sensitivity, chosen.specificity, chosen.accuracy].flatMap(ends),
      r.proportions.slice(0, 9),
    );
    expectNear([chosen.ppv, chosen.npv].flatMap(ends), r.proportions.slice(12));
    expectNear(ends(chosen.lr_positive), r.likelihood_ratios.slice(0, 3));
    expectNear([youden.sensitivity.value, youden.specificity.value], r.youden);
    expect(youden.apparent).toBe(true);
    expectNear(one.fixed_specificity.sensitivity, r.at_specificity[2]);
    expectNear(
      [5, 20, 50].flatMap((at) => [
        one.decision_curve[at].net_benefit,
        one.decision_curve[at].treat_all,
      ]),
      r.net_benefit,
    );
    expectNear(one.brier, r.brier);
    expectNear(ends(one.calibration.observed_expected), r.observed_expected);
    expectNear(parts(one.calibration.in_the_large), r.in_the_large);
    expectNear([one.calibration.intercept, one.calibration.slope].flatMap(parts), r.line);
    expectNear(one.calibration.hosmer_lemeshow.statistic, r.hosmer_lemeshow[0]);
    expectNear(
      [result.baseline[0].t.p, result.baseline[0].mann_whitney.p],
      [r.welch_t[1], r.mann_whitney[1]],
    );
  },
);

test("a published cut-off is given as a number where it is one", async () => {
  const { csv, recipe } = exampleCohort(100);
  const predictors = ["cph-i", "rmi-1", "roma"].map((model) => ({ model }));
  const result = await validate(await bench.open(csv), { ...recipe, predictors });
  expect(result.predictors.map(({ accuracy }) => accuracy[0].positive_from)).toEqual([
    0.07,
    200,
    undefined,
  ]);
  expect(validationReport(result)).toContain("Model’s own: ≥ 7%");
});

describe("inputs that broke other tools", () => {
  test("the direction is never flipped", async () => {
    const result = await run({ y: [0, 0, 0, 1, 1, 1], x: [6, 5, 3, 4, 2, 1] }, [
      { marker: "x" },
      { marker: "x", low: true, cut_off: 4 },
    ]);
    expectNear(
      result.predictors.map(({ auc }) => auc),
      [1 / 9, 8 / 9],
    );
    expect(codes(result)).toContain("reversed");
    expect(result.predictors[1].accuracy[0]).toMatchObject({ cut_off: 4, tp: 3, fp: 1 });
  });
  test("pairs do not overflow", async () => {
    const y = Array.from({ length: 140_000 }, (_, at) => Number(at >= 70_000));
    const [{ auc, auc_se }] = (
      await run({ y, x: y.map((event, at) => Number((at % 4 === 0) !== (event === 1))) }, [
        { marker: "x" },
      ])
    ).predictors;
    expectNear([auc, auc_se], [0.75, 0.0011573], 1e-7);
  });
  test("adjacent doubles stay apart, and a censored marker ties with its limit", async () => {
    const { predictors } = await run(
      { y: [0, 0, 1, 1], x: [0.1, 0.3, 0.30000000000000004, 0.5], c: [1, 5000, ">5000", 6000] },
      [{ risk: "x" }, { marker: "c" }],
    );
    expect(predictors.map(({ auc }) => auc)).toEqual([1, 0.875]);
  });
  test("a risk at the threshold is positive", async () => {
    const [one] = (await run({ y: [1, 1, 0, 0, 0], p: [0.3, 0, 0.3, 0.1, 0] }, [{ risk: "p" }]))
      .predictors;
    expectNear(
      [0, 30].map((at) => one.decision_curve[at].net_benefit),
      [0.4, 0.114286],
    );
    expect(one.calibration).toMatchObject({ certain: 2, certain_and_wrong: 1 });
  });
  test("the two intercepts are told apart", async () => {
    const p = [0.1, 0.2, 0.5].flatMap((risk) => Array(4).fill(risk));
    const [{ calibration }] = (
      await run({ y: [1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0], p }, [{ risk: "p" }])
    ).predictors;
    expectNear(
      [calibration.slope, calibration.in_the_large, calibration.intercept].map(
        ({ value }) => value,
      ),
      [0.976083, 1.213533, 1.183641],
    );
  });
  test("a constant risk has no slope", async () => {
    const [one] = (await run({ y: [1, 1, 1, 0, 0], p: Array(5).fill(0.5) }, [{ risk: "p" }]))
      .predictors;
    expectNear([one.auc, one.calibration.in_the_large.value], [0.5, 0.405465]);
    expect(one.calibration_slope).toBeUndefined();
  });
});

test("percentages, an absent event and a lone outcome are refused", async () => {
  await expect(run({ y: [0, 1], p: [0.5, 12] }, [{ risk: "p" }])).rejects.toThrow(/Row 3 has “12”/);
  await expect(run({ y: ["a", "b"], p: [1, 2] }, [{ marker: "p" }])).rejects.toThrow(
    /It has “a” and “b”/,
  );
  await expect(run({ y: [1, 1], p: [1, 2] }, [{ marker: "p" }])).rejects.toMatchObject({
    code: "one_outcome",
  });
});

test("the baseline table gives Giannella's and Li's tests", async () => {
  const expand = (counts) => {
    const rows = counts.flatMap((byLevel, y) =>
      byLevel.flatMap((n, level) => Array(n).fill([y, level])),
    );
    return run({ y: rows.map(([y]) => y), x: rows.map(([, x]) => x) }, [{ marker: "x" }]).then(
      ({ baseline }) => baseline[0],
    );
  };
  expectNear(
    (
      await expand([
        [420, 132],
        [60, 12],
      ])
    ).yates.p,
    0.221,
    5e-4,
  );
  expectNear(
    (
      await expand([
        [468, 84],
        [60, 12],
      ])
    ).yates.p,
    0.883,
    5e-4,
  );
  expectNear(
    (
      await expand([
        [528, 24],
        [72, 0],
      ])
    ).fisher,
    0.0971,
    5e-5,
  );
  expectNear(
    (
      await expand([
        [38, 6, 0],
        [26, 14, 11],
      ])
    ).chi_square.p,
    0.000332,
    5e-7,
  );
});

test("Wilailak's moves give an NRI of 24.6%", async () => {
  const moves = [
    [1, 0.1, 0.9, 7],
    [1, 0.9, 0.1, 2],
    [1, 0.9, 0.9, 48],
    [0, 0.1, 0.9, 54],
    [0, 0.9, 0.1, 97],
    [0, 0.1, 0.1, 120],
  ];
  const column = (at) => moves.flatMap((move) => Array(move[3]).fill(move[at]));
  const { comparisons } = await run(
    { y: column(0), old: column(1), new: column(2) },
    [{ risk: "new" }, { risk: "old" }],
    { categories: [0.5] },
  );
  expectNear(comparisons[0].reclassification.nri.value, 0.246, 5e-4);
});

test("an inconclusive result is counted", async () => {
  const features = Object.fromEntries(
    ["b2", "b3", "b4", "b5", "m1", "m3", "m4", "m5"].map((id) => [id, "no"]),
  );
  const table = await bench.open(
    csvOf({ y: [1, 1, 1, 0, 0, 0], b1: [0, 1, 1, 1, 1, 0], m2: [1, 1, 0, 0, 0, 0] }),
  );
  const [one] = (
    await validate(table, { outcome, set: features, predictors: [{ model: "simple-rules" }] })
  ).predictors;
  expect(one.accuracy.slice(0, 2)).toMatchObject([
    { basis: "published", tp: 2, fn: 1, fp: 1, tn: 2, inconclusive: { events: 1, non_events: 1 } },
    { basis: "conclusive", tp: 1, fn: 1, fp: 0, tn: 2 },
  ]);
  expect(one.calibration).toBeUndefined();
});

describe("the synthetic cohort", () => {
  const { csv, recipe } = exampleCohort(400);

  test("groups agree with subsets, and errors with the 2 x 2 table", async () => {
    const table = await bench.open(csv);
    const [adnex] = (
      await validate(table, { ...recipe, validate: { ...recipe.validate, by: "Centre" } })
    ).predictors;
    const [north] = (
      await validate(table, { ...recipe, keep: [{ column: "Centre", values: ["north"] }] })
    ).predictors;
    expect(adnex.subgroups.groups.find(({ group }) => group === "North")).toMatchObject({
      auc: north.delong,
      slope: north.calibration.slope,
      accuracy: north.accuracy[0],
      net_benefit: north.net_benefit,
    });
    expect(adnex.errors.groups.reduce((sum, { fn }) => sum + fn, 0)).toBe(adnex.accuracy[0].fn);
    expectNear(adnex.classes.find(({ group }) => group === "Benign").auc.value, adnex.auc);
    expect(await accuracyAt(table, recipe, "adnex", 0.1)).toMatchObject({
      tp: adnex.accuracy[0].tp,
      fp: adnex.accuracy[0].fp,
    });
    expect(await allCutOffs(table, recipe, "adnex")).toHaveLength(adnex.distinct);
  });

  test("a descriptor's rows are ranked, but not calibrated", async () => {
    const table = await bench.open(csv);
    const strategy = {
      ...recipe,
      set: { cyst_contents: "anechoic", incomplete_septum: "no" },
      predictors: [{ model: "iota-two-step" }],
    };
    const [one] = (await validate(table, strategy)).predictors;
    const [{ risk }] = (await table.score(strategy)).models;
    const events = csv
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => Number(line.endsWith("malignant")));
    const errors = risk.flatMap((p, at) => (p === null ? [] : (p - events[at]) ** 2));
    expect([one.n > errors.length, one.calibration.n]).toEqual([true, errors.length]);
    expectNear(one.brier, errors.reduce((sum, error) => sum + error) / errors.length);
  });

  test("a case-control sample has no calibration or predictive value", async () => {
    const table = await bench.open(csv);
    const sampled = { ...recipe, validate: { case_control: true } };
    const [{ calibration, brier, accuracy }] = (await validate(table, sampled)).predictors;
    expect([calibration, brier, accuracy[0].ppv, accuracy[0].post_test_positive]).toEqual(
      Array(4).fill(undefined),
    );
    await expect(recalibrate(table, sampled, "adnex")).rejects.toThrow(/case-control/);
  });

  test("a recalibrated model calculates, keeps its subtypes' shares and is labelled apparent", async () => {
    const table = await bench.open(csv);
    const { file, intercept, slope } = await recalibrate(table, recipe, "adnex", {
      method: "slope",
    });
    expect(file.citation).toMatch(/ADNEX [\d.]+ \(adnex\)/);
    expect(JSON.stringify(file)).not.toMatch(
      /"performance"|"examples"|local_threshold \/ 100","text/,
    );

    const engine = await load();
    const { findings } = engine.describe("adnex").file.examples[0];
    const [old, made] = ["adnex", engine.addModel(file).file.id].map((id) =>
      engine.calculate(id, findings),
    );
    expectNear(
      made.risk,
      1 / (1 + Math.exp(-intercept.value - slope.value * Math.log(old.risk / (1 - old.risk)))),
      1e-12,
    );
    expectNear(
      [made.probabilities.borderline / made.risk, made.probabilities.benign],
      [old.probabilities.borderline / old.risk, 1 - made.risk],
      1e-12,
    );

    const [again] = (await validate(table, { ...recipe, predictors: [{ model: file.id }] }))
      .predictors;
    expectNear([again.calibration_slope, again.calibration.in_the_large.value], [1, 0]);
    expect(again.apparent).toBe(true);
  });

  test.each([{ assay: "roche" }, {}])(
    "a recalibrated ROMA keeps ROMA's categories, with %o",
    async (set) => {
      const table = await bench.open(csv);
      const { file } = await recalibrate(table, recipe, "roma", { method: "slope" });
      const predictors = [{ model: "roma" }, { model: file.id }];
      const [old, made] = (await table.score({ set, predictors })).models;
      expect(new Set(old.category)).toEqual(new Set(["low", "high", null]));
      expect([made.category, made.status]).toEqual([old.category, old.status]);
      expect(made.risk).not.toEqual(old.risk);
      expect(file.bands.map(({ label, level }) => [label, level])).toEqual([
        ["Low risk by ROMA", undefined],
        ["High risk by ROMA", "high"],
      ]);
    },
  );

  test("a model's own findings stay at the top of its recalibrated file", async () => {
    const own = JSON.parse(
      readFileSync("docs/model-file.md", "utf8").split("```json")[1].split("```")[0],
    );
    const table = await bench.open(csv.replace("HE4 (pmol/L)", "Marker"));
    const given = { ...recipe, models: [own], predictors: [{ model: own.id }] };
    const { file, intercept } = await recalibrate(table, given, own.id);
    expect(file.findings).toEqual(own.findings);
    const engine = await load();
    // The parent gives this case a half.
    const { risk } = engine.calculate(engine.addModel(file).file.id, own.examples[0].findings);
    expectNear(risk, 1 / (1 + Math.exp(-intercept.value)), 1e-12);
  });

  test("a strategy is refused in favour of its model, and invented patients give an illustration", async () => {
    const table = await bench.open(csv);
    const strategy = { ...recipe, predictors: [{ model: "iota-two-step" }] };
    await expect(recalibrate(table, strategy, "iota-two-step")).rejects.toThrow(
      /“adnex”. Recalibrate that model/,
    );
    const { file } = await recalibrate(table, recipe, "adnex", { synthetic: true });
    expect(file.evidence).toBe("illustrative");
    expect(file.summary).toContain("synthetic patients");
  });

  test("the report holds no row, loads nothing, and keeps text as text", async () => {
    const table = await bench.open(
      csv.replaceAll("North", "<img src=x>").replace(/,[\d.]+,Benign/, ",Jane Doe,Benign"),
    );
    const report = validationReport(
      await validate(table, { ...recipe, validate: { by: "Centre", centre: "Centre" } }),
    );
    expect(report).toContain("&#60;img src=x&#62;");
    expect(report).toContain("with seed 1");
    expect(report).not.toMatch(/<img|<script|<link|Jane Doe|NaN|undefined/);
    await expect(
      validate(table, { ...recipe, validate: { by: "Synthetic id" } }),
    ).rejects.toMatchObject({ code: "too_many_groups" });
  });
});
