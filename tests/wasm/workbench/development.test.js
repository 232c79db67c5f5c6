import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import schema from "../../../docs/model.schema.json";
import reference from "../../reference/development.json";
import { hasOutsideData, outside } from "../../support/data.js";
import {
  csvOf,
  develop,
  developmentReport,
  exampleCohort,
  exampleStudy,
  expectNear,
  filesOf,
  lasso,
  loadWorkbench,
  survey,
  useWorkbench,
  validateExternally,
} from "../../support/workbench.js";

const shared = useWorkbench({ workers: 1 });
const malignant = { column: "Outcome", event: "malignant" };
const y = { column: "y", event: "1" };
const once = { bootstrap: 0, folds: 0 };
const built = async (csv, outcome, options, more) =>
  develop(await shared.open(csv), { outcome, develop: options, ...more });
const repeated = (counts) => counts.flatMap((count, level) => Array(count).fill(level));

function expectFit({ effects }, { b, se }) {
  expectNear(
    effects.map(({ coefficient }) => coefficient.value),
    b,
    1e-5,
  );
  expectNear(
    effects.map(({ coefficient }) => coefficient.se),
    se,
    1e-5,
  );
}

/** The model file, applied to the table as any other is, gives the fit's own risks. */
async function expectSameRisks(table, { file, training }) {
  const { lines, models } = await table.score({ models: [file], predictors: [{ model: file.id }] });
  expectNear(
    training.lines.map((line) => models[0].risk[lines.indexOf(line)]),
    training.risks,
    1e-10,
  );
}

describe("fits", () => {
  test.each([
    ["age", [4, 11, 16, 13], [1, 2, 16, 32], [2.7978, 1.5771, 4.9633]],
    ["CA-125", [21, 20, 2, 1], [5, 13, 11, 22], [4.6697, 2.508, 8.6948]],
    ["ascites", [30, 11, 1, 2], [8, 12, 12, 19], [3.9701, 2.2725, 6.9358]],
    ["boundary", [38, 6, 0], [26, 14, 11], [4.9473, 2.03, 12.057]],
  ])(
    "Li's odds ratio for %s comes from the paper's counts",
    async (_, benign, cancers, printed) => {
      const csv = csvOf({
        level: [...repeated(benign), ...repeated(cancers)],
        y: repeated([44, 51]),
      });
      const { value, low, high } = (await built(csv, y, once)).univariable[0].effects[0].odds_ratio;
      expectNear([value, low, high], printed, 1e-3);
    },
  );

  test("every form of term matches glm, and its file gives the same risks", async () => {
    const table = await shared.open(exampleCohort(600).csv);
    const predictors = [
      { column: "Age", as: "spline" },
      "Centre",
      { column: "Solid part diameter (mm)", cap: 50 },
      { column: "Lesion diameter (mm)", as: "log" },
      { column: "Locules", cuts: [2] },
      { column: "Colour score", as: "levels" },
      "Ascites",
    ];
    const result = await develop(table, {
      outcome: malignant,
      develop: { ...once, predictors, interactions: [["Colour score", "Ascites"]] },
    });
    expectFit(result.models[0], reference.forms);
    const [age, centre] = result.models[0].tests;
    expectNear(
      [centre.test.statistic, age.linearity.statistic],
      [reference.tests.centre, reference.tests.linearity],
    );
    await expectSameRisks(table, result);
  });

  test("a multinomial fit matches nnet", async () => {
    const table = await shared.open(exampleCohort(600).csv);
    const outcome = {
      column: "Histology",
      event: ["Borderline", "Metastatic", "Stage 1", "Stage 2-4"],
    };
    const result = await develop(table, {
      outcome,
      develop: { method: "multinomial", predictors: ["Age", "Colour score"], bootstrap: 5 },
    });
    expectFit(result.models[0], reference.multinomial);
    expectNear(result.coefficients.Borderline.intercept, reference.multinomial.b[0], 1e-5);
    await expectSameRisks(table, result);
  });

  test("a separated multinomial fit is the maximum of Firth's likelihood, and is cross-validated", async () => {
    const table = await shared.open(exampleCohort(600).csv.split("\n", 101).join("\n"));
    const result = await develop(table, {
      outcome: { column: "Histology", event: ["Borderline", "Metastatic", "Stage 1", "Stage 2-4"] },
      develop: { method: "multinomial", predictors: ["Age", "Metastases"], bootstrap: 5 },
    });
    const [{ effects, separating, checks }] = result.models;
    expectNear(
      effects.map(({ coefficient }) => coefficient.value),
      reference.firth,
      1e-4,
    );
    expect(separating).toEqual(["Metastases"]);
    expect(effects.slice(1, 3).map(({ odds_ratio }) => "low" in odds_ratio)).toEqual([true, false]);
    expect(checks.cross_validation).toMatchObject({ resamples: 4, failed: 0 });
    await expectSameRisks(table, result);
  });

  test("a file says which subset it is for, and what its numbers were", async () => {
    const csv = exampleCohort(200).csv.replace(/,(yes|no),(?=uni|multi|solid)/g, (_, word) =>
      word === "yes" ? ",2," : ",1,",
    );
    const keep = [
      { column: "Age", from: 40, to: 60 },
      { column: "Centre", values: ["North", "East"] },
    ];
    const predictors = ["Age", "Postmenopausal", "Centre"];
    const result = await built(csv, malignant, { ...once, predictors }, { keep });
    const { population, uses, findings } = result.file;
    expect(population.description).toContain("Age is from 40 to 60 and Centre is North or East");
    expect(uses).toMatchObject([{ finding: "age", usual: { from: 40, to: 60 } }]);
    expect(findings[0].options).toEqual([{ value: 1 }, { value: 2 }]);
    expect(developmentReport(result)).toContain("Centre is compared with “East”.");
  });

  test("a column that numbers the rows is left out, even with a blank in it", async () => {
    const outcomes = repeated([20, 20]);
    const csv = csvOf({
      Fall: outcomes.map((_, at) => (at === 7 ? "" : 100 + at)),
      x: outcomes.map((_, at) => at % 3),
      y: outcomes,
    });
    expect((await built(csv, y, once)).models[0].terms).toEqual(["x"]);
  });

  test("too many parameters are refused before fitting", async () => {
    const column = (shift) => Array.from({ length: 60 }, (_, at) => `c${(at + shift) % 20}`);
    const columns = Array.from({ length: 27 }, (_, at) => [`x${at}`, column(at)]);
    const csv = csvOf({ ...Object.fromEntries(columns), y: repeated([30, 30]) });
    await expect(built(csv, y, {})).rejects.toThrow("513 parameters");
  });

  test("separation, collinearity and constants are named", async () => {
    const outcomes = [0, 0, 0, 1, 0, 1, 1, 1];
    const parted = await built(csvOf({ x: repeated([6, 2]), y: outcomes }), y, once);
    expect(parted.models[0]).toMatchObject({ status: "separated", separating: ["x"] });
    // Firth's fit of a 2 x 2 table adds a half to each cell.
    expectNear(parted.coefficients.x, Math.log((2.5 * 4.5) / (0.5 * 2.5)));
    expect(developmentReport(parted)).toContain("the fit is Firth’s");
    const x = [1, 5, 2, 3, 4, 4, 7, 2];
    const { models } = await built(
      csvOf({ x, twice: x.map((one) => 2 * one), same: x.map(() => "a"), y: outcomes }),
      y,
      once,
    );
    expect(models[0]).toMatchObject({
      status: "redundant_predictors",
      collinear: ["twice"],
      constant: ["same"],
    });
    const flat = await built(csvOf({ x: [1, 1, 1, 1, 1], y: [1, 1, 1, 0, 0] }), y, {});
    expectNear([flat.coefficients.intercept, flat.coefficients.x], [0.405465, 0]);
  });

  test("awkward headers and values survive into the file", async () => {
    const cycle = (values) => Array.from({ length: 60 }, (_, at) => values[at % values.length]);
    const table = await shared.open(
      csvOf({
        "Größe <b>": cycle([-1.5, 2e-7, 3, 8, 1, 0.5, 4]),
        "2nd": cycle(["Crohn's", "(0;35]", "none"]),
        and: cycle([1, 2, 3, 4]),
        y: cycle([0, 1, 1, 0, 0]),
      }),
    );
    const result = await develop(table, { outcome: y, develop: once });
    await expectSameRisks(table, result);
    expect(developmentReport(result)).not.toContain("<b>");
  });

  test.each([
    [{ method: "lasso" }, "too_few_events"],
    [{ folds: 10 }, "too_few_events"],
    [{ predictors: ["y"] }, "invalid_predictor"],
    [{ predictors: [{ column: "x", as: "log" }] }, "invalid_predictor"],
    [{ boostrap: 1 }, "invalid_recipe"],
  ])("%j is refused before fitting", async (options, code) => {
    const csv = csvOf({ x: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 3, 11], y: repeated([10, 2]) });
    await expect(built(csv, y, options)).rejects.toMatchObject({ code });
  });
});

describe("recipes", () => {
  const fitsSchema = new Ajv().compile(schema);
  const run = async (method, more = {}, workbench = shared.workbench) => {
    const { csv, recipe } = exampleStudy(method);
    const table = await workbench.openTable(csv);
    Object.assign(recipe.develop, { bootstrap: 10, repeats: 1, ...more });
    const result = await develop(table, recipe);
    await expectSameRisks(table, result);
    const engine = await load();
    for (const file of filesOf(result)) {
      expect(fitsSchema(file), JSON.stringify(fitsSchema.errors)).toBe(true);
      expect(engine.addModel(file).file.evidence).toBe("illustrative");
    }
    return { ...result, table, recipe };
  };

  test("Timmerman: a full and a reduced model, against existing ones on the test part", async () => {
    const { models, training, apparent, test: held } = await run("timmerman");
    expect(training.n).toBe(700);
    expect(models[1].terms.toSorted()).toEqual(models[0].terms.slice(0, 6).toSorted());
    expect(held.predictors.map(({ n }) => n).slice(0, 3)).toEqual([300, 300, 300]);
    expect(held.comparisons.some(({ second, p }) => second === "iota-lr2" && p > 0)).toBe(true);
    const codes = ({ warnings }) => warnings.map(({ code }) => code);
    expect(codes(apparent)).toContain("apparent");
    expect(codes(held)).not.toContain("apparent");
  });

  test("Wilailak: a model for each marker, with bands and reclassification", async () => {
    const result = await run("wilailak");
    expect(
      result.models.map(({ terms }) => terms.filter((term) => /HE4|CA-125/.test(term))),
    ).toEqual([["HE4 (pmol/L)"], ["CA-125 (U/mL)"]]);
    expect(result.file.bands.map(({ from }) => from)).toEqual([undefined, 0.1, 0.5]);
    expect(result.models[0].checks).toMatchObject({
      corrected: { by: "bootstrap" },
      bootstrap: { resamples: 10, failed: 0 },
    });
    expect(developmentReport(result)).toMatch(/reclassification/i);
    const other = await shared.open(exampleCohort(200, 99).csv);
    expect(
      (await validateExternally(other, result.recipe, result)).predictors[0].auc,
    ).toBeGreaterThan(0.85);
  });

  test("Giannella: finds the four findings that were planted, and gives them points", async () => {
    const { models, apparent } = await run("giannella");
    const [{ terms, points, checks }] = models;
    expect(terms.toSorted()).toEqual([
      "Age (years)",
      "Endometrial thickness (mm)",
      "Hypertension",
      "Recurrent bleeding",
    ]);
    expectNear(
      apparent.predictors.map(({ auc }) => auc),
      [points.model_auc, points.auc],
    );
    expectNear(
      checks.halves.shrinkage,
      checks.halves.training_r_squared - checks.halves.test_r_squared,
    );
  });

  test.each(["clip", "median"])("Li, with outliers: %s", async (outliers) => {
    const result = await run("li", { outliers });
    const { models, file, radscore } = result;
    expect(developmentReport(result)).toContain("(years) is for each level up (over 18, 30, 50).");
    expect(models.map(({ variant }) => variant)).toEqual(["combined", "radiomic", "clinical"]);
    // The readers were made to disagree on every fifth feature of 60.
    expect(models[0].lasso).toMatchObject({ candidates: 48, offered: 20 });
    expect(file.steps[0]).toEqual(models[1].file.steps[0]);
    expect(models[0].checks).toMatchObject({
      corrected: { by: "cross_validation" },
      bootstrap: { biased: true },
    });
    expect(radscore[0].quartiles[1][1]).toBeGreaterThan(radscore[0].quartiles[0][1]);
  });

  test("a cancelled job leaves the table ready for the next", async () => {
    const { csv, recipe } = exampleStudy("giannella");
    const table = await shared.open(csv);
    const stop = new AbortController();
    const long = { ...recipe, develop: { ...recipe.develop, bootstrap: 2000 } };
    const onProgress = () => stop.abort();
    await expect(develop(table, long, { signal: stop.signal, onProgress })).rejects.toThrow(
      "abort",
    );
    const again = await develop(table, { ...recipe, develop: { ...recipe.develop, ...once } });
    expect(again.training.n).toBe(620);
  });

  test("a seed gives the same result on one worker and on several", async () => {
    const several = await loadWorkbench({ workers: 3 });
    const more = { bootstrap: 300, folds: 5 };
    const [first, second] = [await run("wilailak", more), await run("wilailak", more, several)];
    several.close();
    expect(second.models).toEqual(first.models);
  });
});

describe.skipIf(!hasOutsideData)("outside data", () => {
  function radiomic(name) {
    const csv = String(gunzipSync(readFileSync(outside(`tables/${name}.csv.gz`))));
    const [head, ...rows] = csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const { Target, ...features } = Object.fromEntries(
      head.map((header, at) => [header, rows.map((row) => Number(row[at]))]),
    );
    delete features.ID;
    return { csv, outcomes: Target, features };
  }
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;

  test.each(["Lu2019", "Song2020"])(
    "%s: glm's fit, and an objective no worse than glmnet's",
    async (name) => {
      const { csv, outcomes, features } = radiomic(name);
      const { lambdas, objective, columns: predictors } = reference[name];
      expectFit(
        (await built(csv, { column: "Target", event: "1" }, { ...once, predictors })).models[0],
        reference[name],
      );

      const columns = Object.values(features).map((values) => Float64Array.from(values));
      const spreads = columns.map((x) =>
        Math.sqrt(Math.max(0, mean(x.map((one) => one ** 2)) - mean(x) ** 2)),
      );
      const { coefficients } = await lasso(shared.workbench, Uint8Array.from(outcomes), columns, {
        lambdas,
        folds: 2,
      });
      expect(coefficients).toHaveLength(lambdas.length);
      coefficients.forEach(([intercept, ...b], step) => {
        const loss = outcomes.map((event, row) => {
          const z = b.reduce((sum, one, at) => sum + one * columns[at][row], intercept);
          return Math.log1p(Math.exp(z)) - event * z;
        });
        const penalty = b.reduce((sum, one, at) => sum + Math.abs(one) * spreads[at], 0);
        expect(mean(loss) + lambdas[step] * penalty).toBeLessThanOrEqual(objective[step] + 1e-9);
      });
    },
  );

  test(
    "with shuffled outcomes the Li recipe's corrected AUC averages a half",
    { timeout: 120_000 },
    async () => {
      const { outcomes, features } = radiomic("Lu2019");
      // One shuffle's AUC has an SD of 0.11, so the mean of 50 has a standard error of 0.016.
      let state = 5;
      const found = [];
      for (let seed = 1; seed <= 50; seed++) {
        const keyed = outcomes.map((event) => [(state = (state * 48271) % 2147483647), event]);
        const shuffled = keyed.sort(([a], [b]) => a - b).map(([, event]) => event);
        const { models } = await built(
          csvOf({ ...features, y: shuffled }),
          y,
          { method: "li", repeats: 1, evaluate: seed < 4 },
          { seed },
        );
        found.push(models[0].checks);
      }
      expectNear(mean(found.map(({ corrected }) => corrected.auc)), 0.5, 0.05);
      expect(mean(found.map(({ apparent }) => apparent.c))).toBeGreaterThan(0.7);
    },
  );

  test("soochow with every column is separated, and has too many parameters to profile", async () => {
    const bytes = readFileSync(outside("tables/soochow.xlsx"));
    const { models } = await built(bytes, { column: "TYPE", event: "0" }, once);
    const [{ status, profiled, separating, effects }] = models;
    expect([status, profiled]).toEqual(["separated", undefined]);
    expect(effects.find(({ name }) => name === separating[0]).odds_ratio.low).toBeUndefined();
  });

  test("soochow: the identifier is left out, and missing values are counted by outcome", async () => {
    const table = await shared.open(readFileSync(outside("tables/soochow.xlsx")));
    const { columns } = await survey(table, { outcome: { column: "TYPE", event: "0" } });
    const of = (name) => columns.find(({ column }) => column === name);
    expect(of("SUBJECT_ID")).toMatchObject({ passed_over: "identifier" });
    expect(of("SUBJECT_ID").role).toBeUndefined();
    expect(of("HE4").missing).toMatchObject({ events: 20, non_events: 0 });
    expect(of("NEU").missing).toMatchObject({ rows: 91, non_events: 89 });
  });
});
