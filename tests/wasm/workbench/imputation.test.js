import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  csvOf,
  exampleCohort,
  expectNear,
  impute,
  loadWorkbench,
  recalibrate,
  useWorkbench,
  validate,
  validationReport,
} from "../../support/workbench.js";

const bench = useWorkbench({ workers: 1 });
const { gaps } = JSON.parse(readFileSync("tests/reference/studies.json", "utf8"));
const blank = (list) => list.map((value) => (value < 0 ? "" : value));
const markers = csvOf({ y: gaps.y, age: gaps.age, a: blank(gaps.a), b: blank(gaps.b) });
const recipe = {
  outcome: { column: "y", event: "1" },
  predictors: [{ marker: "a" }, { marker: "b" }],
};

test("pooled AUCs match mice's, beside the complete cases and a halving", async () => {
  const table = await bench.open(markers);
  const plain = await validate(table, recipe);
  expect(plain.lost_to_blanks).toMatchObject({ recommended: true, imputations: 50 });
  const { predictors, imputation, warnings, lost_to_blanks } = await validate(table, {
    ...recipe,
    validate: { impute: 300 },
  });
  const [a, b] = predictors;
  expect([a.n, b.n, lost_to_blanks]).toEqual([300, 300, undefined]);
  expectNear([a.auc, b.auc], [gaps.auc_a[0], gaps.auc_b[0]], 0.003);
  expectNear([a.auc_se, b.auc_se], [gaps.auc_a[1], gaps.auc_b[1]], 0.001);
  expectNear(imputation.not_at_random[1].predictors[0].auc.value, gaps.auc_a_halved[0], 0.003);
  expect(imputation.complete_case.map(({ auc }) => auc)).toEqual(
    plain.predictors.map(({ delong }) => delong),
  );
  expect(imputation.incomplete.rows).toBe(plain.lost_to_blanks.rows);
  expect(warnings.map(({ code }) => code)).toContain("imputed_with_outcome");
});

test("a seed gives one result on any number of workers", async () => {
  const { csv, recipe: usual } = exampleCohort(1500);
  const holed = csv.replace(/,(uni|multi)locular(?=,\d*7,)/g, ",");
  const given = {
    ...usual,
    predictors: [{ model: "adnex" }],
    validate: { impute: 24, deltas: [] },
  };
  const several = await loadWorkbench({ workers: 3 });
  const [alone, shared] = await Promise.all(
    [bench.workbench, several].map(async (one) => validate(await one.openTable(holed), given)),
  );
  several.close();
  expect(alone.predictors[0].n).toBe(1500);
  expect(shared).toEqual(alone);
});

test("every section is pooled, and so is a recalibration", async () => {
  const { csv, recipe: usual } = exampleCohort(300);
  const table = await bench.open(csv);
  const given = { ...usual, validate: { ...usual.validate, impute: 20 } };
  const result = await validate(table, given);
  const roma = result.predictors.find(({ name }) => name === "roma");
  expect(result.predictors.map(({ n }) => n)).toEqual(Array(6).fill(300));
  expect(roma.missing_information).toBeGreaterThan(0);
  expect(roma.accuracy[0].tp + roma.accuracy[0].fn).toBeCloseTo(roma.events, 9);
  expect(validationReport(result)).not.toMatch(/NaN|undefined|Infinity/);
  const { slope, n } = await recalibrate(table, given, "roma", { method: "slope" });
  expect([slope, n]).toEqual([roma.calibration.slope, 300]);
});

test("columns in memory get their donors' own values", async () => {
  const columns = [gaps.y, gaps.a].map((list) => Float64Array.from(list, (x) => (x < 0 ? NaN : x)));
  const tables = await impute(bench.workbench, columns, { imputations: 3 });
  expect(tables).toHaveLength(3);
  for (const [, a] of tables) {
    expect(
      a.every((value, row) =>
        gaps.a[row] < 0 ? value > 0 && gaps.a.includes(value) : value === gaps.a[row],
      ),
    ).toBe(true);
  }
  await expect(impute(bench.workbench, [Float64Array.of(1, 2, NaN)])).rejects.toThrow(
    "fewer than five",
  );
});

test("nothing to impute is said, and too much is refused", async () => {
  const table = await bench.open(markers);
  const complete = await validate(table, {
    ...recipe,
    predictors: [{ marker: "age" }],
    validate: { impute: 20 },
  });
  expect([complete.imputation, complete.warnings.map(({ code }) => code)]).toEqual([
    undefined,
    ["nothing_to_impute"],
  ]);
  const large = await bench.open(markers + markers.replace(/^.*\n/, "").repeat(30));
  await expect(validate(large, { ...recipe, validate: { impute: 1000 } })).rejects.toMatchObject({
    code: "too_large_to_impute",
  });
});
