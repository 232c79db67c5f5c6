import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { exampleCohort, writeRecipe } from "../../support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
afterAll(() => rmSync(folder, { recursive: true }));
const { csv, recipe } = exampleCohort(200);
const table = join(folder, "cohort.csv");
writeFileSync(table, csv);
const outcome = ["--outcome", `${recipe.outcome.column}=${[recipe.outcome.event].flat()[0]}`];
const run = (line, ...more) => {
  const [command, ...flags] = line.split(" ");
  return gynrisk(command, table, ...outcome, ...flags, ...more);
};

test.each([
  ["develop --criterion bogus", "--criterion must be “p” or “aic”, not “bogus”."],
  ["develop --p 7", "--p must be a number above 0 and no more than 1, not 7."],
  ["develop --folds 1", "--folds must be 0, or 2 or more."],
  [
    "develop --predictor Age --knots Age=9",
    "--knots of “Age” must be a whole number from 3 to 7, not 9.",
  ],
  ["develop --method network --prior-weight 3", "--prior-weight needs a prior network."],
  ["validate --specificity 90", "--specificity must be a number above 0 and below 1, not 90."],
  [
    "validate --categories 0.1,x",
    "--categories must each be a number above 0 and below 1, not “x”.",
  ],
  ["validate --seed x", "--seed must be a whole number."],
  ["validate --hidden-rows some", "--hidden-rows must be “include” or “exclude”, not “some”."],
])("%s is refused by its flag", (line, message) => {
  expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: `gynrisk: ${message}\n` });
});

test("a bad value of a recipe is not blamed on a flag, which can override it", () => {
  const path = join(folder, "bad.json");
  writeFileSync(path, writeRecipe({ validate: { bootstrap: -1 } }));
  expect(run("validate --marker Age --recipe", path).stderr).toBe(
    "gynrisk: In the recipe, “Bootstrap samples” must be a whole number from 0 to 100000, not -1.\n",
  );
  expect(run("validate --marker Age --bootstrap 0 --recipe", path).status).toBe(0);
});

test("--knots shapes a spline, and a saved recipe holds only what was given", () => {
  const path = join(folder, "spline.json");
  const line =
    "develop --predictor Age --as Age=spline --knots Age=5 --bootstrap 0 --json --save-recipe";
  expect(run(line, path).json().models[0].parameters).toBe(4);
  expect(JSON.parse(readFileSync(path, "utf8")).develop).toEqual({
    predictors: [{ column: "Age", as: "spline", knots: 5 }],
    bootstrap: 0,
  });
});

test("the help gives a flag's range and default", () => {
  expect(gynrisk("develop", "--help").stdout).toMatch(
    /--knots HEADER=N .*\(3 to 7\)\. Default: 4\./,
  );
});
