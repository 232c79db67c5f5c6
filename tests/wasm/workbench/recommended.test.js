import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import reference from "../../reference/recommended.json";
import { draws } from "../../../dist/package/src/workbench/examples/draws.js";
import {
  csvOf,
  develop,
  developmentManuscript,
  developmentReport,
  developmentSize,
  exampleCohort,
  expectNear,
  loadWorkbench,
  reportDocx,
  survey,
  useWorkbench,
} from "../../support/workbench.js";

const shared = useWorkbench({ workers: 1 });
const y = { column: "y", event: "1" };
const marker = "CA-125 (U/mL)";
const recipe = (options) => ({
  outcome: { column: "Outcome", event: "malignant" },
  develop: { method: "recommended", predictors: ["Age", marker, "Ascites"], ...options },
});
const built = async (options, csv = exampleCohort(600).csv) =>
  develop(await shared.open(csv), recipe(options));
const coefficientsOf = ({ models }, key = "value") =>
  models[0].effects.map(({ coefficient }) => coefficient[key]);

describe("one extreme value", () => {
  const { marker: x, age, event } = reference.outlier;
  test.each([
    ["number", 1],
    ["number", 0],
    ["spline", 1],
    ["spline", 0],
  ])("as a %s, with the outcome %i, is fitted as by glm and is named", async (as, first) => {
    const table = await shared.open(csvOf({ x, years: age, y: event.with(0, first) }));
    const result = await develop(table, {
      outcome: y,
      develop: { predictors: [{ column: "x", as }, "years"], bootstrap: 10 },
    });
    expect(result.models[0].status).toBe("converged");
    expectNear(coefficientsOf(result), reference.outlier[`${as}_${first}`], 1e-4);
    expect(result.warnings.find(({ code }) => code === "outlier").message).toMatch(
      /“x” has an outlier in row 2.*logarithm/,
    );
    const engine = await load();
    engine.addModel(result.file);
    expectNear(
      engine.calculate(result.file.id, { x: x[0], years: age[0] }).risk / result.training.risks[0],
      1,
    );
  });

  test("is named under a logarithm too, where an ordinary high value is not", async () => {
    const surveyed = async (values) =>
      survey(await shared.open(csvOf({ x: values, y: event })), {
        outcome: y,
        develop: { predictors: [{ column: "x", as: "log" }] },
      });
    expect((await surveyed(x)).outliers[0].message).toMatch(/row 2.*even as a logarithm.*cap/);
    expect((await surveyed(x.with(0, 30))).outliers ?? []).toEqual([]);
  });
});

describe("on the recorded rows", () => {
  const { b, contrast, slope, left_out } = reference.cohort;

  test("the forms, the fit and the effect plot match R", async () => {
    const result = await built({ impute: 0, shrinkage: "none", bootstrap: 0 });
    const forms = result.survey.columns.filter(({ role }) => role).map(({ form }) => form);
    expect(forms).toEqual(["spline", undefined, "log_spline"]);
    expectNear(coefficientsOf(result), b);
    const { reference: median, points } = result.models[0].curves.find(
      ({ column }) => column === marker,
    );
    const { value, odds_ratio: ratio } = points.at(-1);
    expectNear([median, value, ratio.value, ratio.low, ratio.high], contrast, 1e-3);
    expect(
      result.models[0].effects.filter(({ odds_ratio }) => odds_ratio).map(({ name }) => name),
    ).toEqual(["Ascites"]);
  });

  test("the slopes shrink by rms's corrected slope, and each centre judges the others' model", async () => {
    const result = await built({ impute: 0, bootstrap: 1000 });
    const [{ shrinkage, checks }] = result.models;
    expectNear(shrinkage.factor, slope, 0.012);
    expectNear(
      coefficientsOf(result).slice(1),
      b.slice(1).map((one) => one * shrinkage.factor),
    );
    const { risks, events } = result.training;
    expectNear(
      risks.reduce((sum, risk) => sum + risk),
      events,
    );
    for (const [measure, expected] of Object.entries(left_out))
      expectNear(
        checks.centres[measure].centres.map(({ estimate }) => estimate.value),
        expected,
      );
  });
});

describe("with blanks", () => {
  test("every row is used, and the pooled fit is mice's", async () => {
    // Only these columns, which are all that mice had.
    const kept = [1, 3, 14, 21, 24];
    const csv = exampleCohort(600)
      .csv.split("\n")
      .map((line) => line.split(",").filter((_, at) => kept.includes(at)))
      .join("\n");
    const result = await built(
      { shrinkage: "none", bootstrap: 0, impute: 200, evaluate: false },
      csv,
    );
    expect(result.training.n).toBe(600);
    const { b, se } = reference.cohort.imputed;
    expectNear(
      coefficientsOf(result).map((one, at) => (one - b[at]) / se[at]),
      b.map(() => 0),
      0.1,
    );
    expectNear(
      coefficientsOf(result, "se").map((one, at) => one / se[at]),
      b.map(() => 1),
      0.02,
    );
  });

  test("imputing inside the resamples does not flatter a marker that is noise and mostly blank", async () => {
    const { normal, chance } = draws(3);
    const found = [];
    for (let seed = 1; seed <= 12; seed++) {
      const noise = () => Array.from({ length: 120 }, () => (chance(0.4) ? "" : normal()));
      const table = await shared.open(
        csvOf({
          a: noise(),
          b: noise(),
          c: noise(),
          y: Array.from({ length: 120 }, () => Number(chance(0.5))),
        }),
      );
      const options = {
        method: "recommended",
        shrinkage: "none",
        impute: 10,
        bootstrap: 40,
        evaluate: false,
      };
      found.push((await develop(table, { outcome: y, seed, develop: options })).models[0].checks);
    }
    const mean = (of) => found.reduce((sum, one) => sum + of(one), 0) / found.length;
    expect(mean(({ apparent }) => apparent.c)).toBeGreaterThan(0.57);
    expectNear(
      mean(({ corrected }) => corrected.auc),
      0.5,
      0.06,
    );
  });

  test("a blank that follows from another finding gets that value, and an unreadable cell is not imputed", async () => {
    const { csv } = exampleCohort(300);
    const options = {
      predictors: ["Age", "Solid part diameter (mm)", "Lesion type"],
      shrinkage: "none",
      bootstrap: 0,
    };
    const blanked = csv.replace(/(,unilocular,\d+),0,/g, "$1,,");
    const straight = {
      ...options,
      predictors: options.predictors.with(1, { column: options.predictors[1], as: "number" }),
    };
    const [whole, imputed] = [await built(straight, csv), await built(straight, blanked)];
    expect(imputed.imputation.incomplete.rows).toBeGreaterThan(50);
    expectNear(coefficientsOf(imputed), coefficientsOf(whole));
    const spoilt = await survey(
      await shared.open(blanked.replace(/(,solid,\d+),\d+,/, "$1,large,")),
      recipe(options),
    );
    expect([spoilt.used.rows, spoilt.left_out.rows]).toEqual([299, 1]);
  });

  test("a seed gives one result on any number of workers, with a report and a Word pack", async () => {
    const several = await loadWorkbench({ workers: 3 });
    const options = { impute: 10, bands: [0.1], expected_auc: 0.85 };
    const result = await built(options);
    const again = await develop(await several.openTable(exampleCohort(600).csv), recipe(options));
    several.close();
    expect(again.models).toEqual(result.models);
    expect(result.apparent.predictors[0].n).toBe(600);
    expect(developmentReport(result)).toMatch(
      /Sample size.*Pavlou.*Effect of CA-125.*Instability of the risks.*left out/s,
    );
    const word = unzipSync(await reportDocx("Report", developmentManuscript(result)));
    const text = new TextDecoder().decode(word["word/document.xml"]);
    for (const words of ["imputed 10 times", "Flow of patients", "TRIPOD+AI"])
      expect(text).toContain(words);
    expect(text).not.toMatch(/undefined|NaN/);
  });
});

test("few events for the parameters get a ridge, whose AUC is cross-validated", async () => {
  const { models, file } = await built(
    { predictors: undefined, impute: 0, bootstrap: 40 },
    exampleCohort(120).csv.replace(/,[^,\n]*,([^,\n]*)$/gm, ",$1"),
  );
  expect(models[0]).toMatchObject({
    shrinkage: { method: "ridge" },
    checks: { corrected: { by: "cross_validation" } },
    instability: { models: 40 },
  });
  expect(file.summary).toContain("ridge");
});

test("only the check that is quoted is run, and a selected model claims no covariance", async () => {
  const wide = await built(
    { method: "logistic", predictors: undefined },
    exampleCohort(120).csv.replace(/,[^,\n]*,([^,\n]*)$/gm, ",$1"),
  );
  expect(wide.models[0].checks.bootstrap).toBeUndefined();
  expect(wide.models[0].checks.corrected.by).toBe("cross_validation");
  const covariance = async (selection) =>
    JSON.stringify((await built({ method: "logistic", selection, bootstrap: 0 })).file).includes(
      '"covariance"',
    );
  expect([await covariance("none"), await covariance("both")]).toEqual([true, false]);
});

test.each([
  [{ selection: "both" }, "keeps every candidate"],
  [{ training: 0.7 }, "every row"],
  [{ impute: 3 }, "10 or more"],
  [{ predictors: [{ column: "Age", as: "cut" }] }, "cut points given"],
  [{ predictors: ["Pain", "Hormonal therapy"], bootstrap: 0 }, "no better than chance"],
  [{ method: "logistic", impute: 20 }, "only with the recommended"],
])("%j is refused", async (options, words) => {
  await expect(built(options)).rejects.toThrow(words);
});

test("the sample size on its own is the largest criterion, with a caution for a high AUC", async () => {
  const size = (more) =>
    developmentSize(shared.workbench, { parameters: 10, prevalence: 0.3, ...more });
  expect(await size({ auc: 0.9 })).toMatchObject({ n: 461, warnings: [{ code: "high_auc" }] });
  expect((await size({ r2: 0.4 })).warnings).toHaveLength(1);
  expect((await size({ auc: 0.75 })).warnings).toEqual([]);
  await expect(size({ r2: 0.72 })).rejects.toThrow("perfect model");
});
