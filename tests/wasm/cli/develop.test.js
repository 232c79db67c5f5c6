import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { csvOf, expectNear } from "../../support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
afterAll(() => rmSync(folder, { recursive: true }));
const path = (name) => join(folder, name);
const table = path("table.csv");
// The risk is 1 in 4 without the sign, and 3 in 4 with it.
writeFileSync(
  table,
  csvOf({
    id: [1, 2, 3, 4, 5, 6, 7, 8],
    sign: [0, 0, 0, 0, 1, 1, 1, 1],
    y: [0, 0, 0, 1, 0, 1, 1, 1],
  }),
);
const develop = (...more) => gynrisk("develop", table, "--outcome", "y=1", ...more);

test("it writes a model that calc and validate take", () => {
  const outputs = [
    "-o",
    path("m.json"),
    "--points",
    path("p.json"),
    "--nomogram",
    path("n.svg"),
    "--report",
    path("r.html"),
  ];
  const { coefficients } = develop("--method", "logistic", "--json", ...outputs).json();
  expect(Object.keys(coefficients)).toEqual(["intercept", "sign"]);
  expectNear(Object.values(coefficients), [-Math.log(3), Math.log(9)]);
  expectNear(gynrisk("calc", path("m.json"), "sign=yes", "--json").json().risk, 0.75);
  expect(gynrisk("calc", path("p.json"), "sign=yes", "--json").json().score).toBe(1);
  const { predictors, warnings } = gynrisk(
    "validate",
    table,
    "--outcome",
    "y=1",
    "--model",
    path("m.json"),
    "--json",
  ).json();
  expectNear(predictors[0].auc, 0.75);
  expect(warnings.map(({ code }) => code)).toContain("apparent");
  expect(readFileSync(path("n.svg"), "utf8")).toContain("Total points");
  expect(readFileSync(path("r.html"), "utf8")).toContain("0 of 4 folds failed");
});

test("bad requests name their cause", () => {
  expect(develop("--method", "forest")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("logistic"),
  });
  expect(develop("-o", table)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would replace"),
  });
});
