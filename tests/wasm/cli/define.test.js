import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { blocks } from "../../support/docs.js";
import { expectNear } from "../../support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-"));
afterAll(() => rmSync(folder, { recursive: true }));
const [table, model] = [join(folder, "table.csv"), join(folder, "model.json")];

function define(text, ...more) {
  writeFileSync(table, text);
  rmSync(model, { force: true });
  return gynrisk("define", table, "-o", model, ...more);
}
const calc = (...findings) => gynrisk("calc", model, ...findings, "--json").json();
const logistic = "term,coefficient\nintercept,-3\nage,0.05\nlog2(marker),0.5\nascites,1\n";

test("terms and coefficients are enough for a model, which calc and score take with a warning", () => {
  expect(define(logistic)).toMatchObject({ status: 0, stderr: "" });
  const result = calc("age=40", "marker=4", "ascites=no");
  expectNear(result.risk, 0.5);
  expect(result.problems[0].message).toContain("may have been typed in wrongly");
  expect(calc("age=40", "marker=4").status).toBe("incomplete");

  const patients = join(folder, "patients.csv");
  writeFileSync(patients, "age,marker,ascites,ca125,he4\n40,4,no,30,60\n");
  const scored = gynrisk("score", patients, "--model", model, "--model", "cph-i", "--json");
  expectNear(scored.json().models[0].risk, [0.5]);
  expect(gynrisk("score", patients, "--model", model).stdout).toContain(
    "may have been typed in wrongly",
  );
});

test("odds ratios without an intercept give a score, and no probability", () => {
  expect(define("term,odds_ratio\nascites,4\nSmoker (yes/no),1.5\n").stdout).toContain(
    "never a probability",
  );
  const result = calc("ascites=yes", "Smoker=yes");
  expectNear(result.score, 6);
  expect(result).not.toHaveProperty("risk");
  expect(gynrisk("calc", model, "ascites=yes", "Smoker=yes").stdout).not.toMatch(/%|in 100/);
});

test("a model joins a clinic page only once a worked example agrees", () => {
  const assess = () => gynrisk("assess", "adnexal", "age=40", "--model", model);
  define(logistic);
  expect(assess()).toMatchObject({ status: 1, stderr: expect.stringContaining("worked example") });

  const example = (risk) =>
    define(logistic, "--example", `age=40; marker=4; ascites=yes; risk=${risk}`);
  expect(example("71.3%")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("73.11%, and the paper has 71.3%"),
  });
  expect(existsSync(model)).toBe(false);
  expect(example("73.1%").status).toBe(0);
  expect(assess().status).toBe(0);
});

test("of several outcomes, only those that are named count towards the risk", () => {
  const text = "term,Ectopic,Intrauterine\nintercept,0,0\nln(hcg_ratio),1,2\n";
  const flags = [
    "--numbers",
    "Ectopic",
    "--numbers",
    "Intrauterine",
    "--scale",
    "coefficient",
    "--reference",
    "Failed",
  ];
  expect(define(text, ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--counts"),
  });
  define(text, ...flags, "--counts", "Ectopic");
  const { risk, probabilities } = calc("hcg_0h=100", "hcg_48h=200");
  expectNear([risk, probabilities.failed, probabilities.intrauterine], [2 / 7, 1 / 7, 4 / 7]);
});

test.each([
  ["term,coefficient\nage,0.1\nascites,\n", "“ascites”"],
  ["term,coefficient\nage,0.1\nascites,NA\npain,1\n", "“ascites”"],
  ["term,coefficient\nage,high\nascites,1\n", "“high”"],
  ["term,coefficient\nascites,1\nage,high\n", "“high”"],
  ["term,coefficient\nage,1\nage,2\n", "the same as"],
  ["term,coefficient\nage,1\n,2\n", "“Term 2”: Choose its finding"],
  ["term,odds_ratio\nage,0\n", "above 0"],
  ["term,coefficient\nlog(ca125),1\n", "which logarithm"],
  ["term,value\nage,1\n", "coefficients, odds ratios or points"],
  ["term,coefficient\n", "rows"],
])("%j writes nothing, and names the cause", (text, cause) => {
  const { status, stderr } = define(text);
  expect(stderr).toContain(cause);
  expect(status).not.toBe(0);
  expect(existsSync(model)).toBe(false);
});

test("the table is never written over", () => {
  writeFileSync(table, logistic);
  expect(gynrisk("define", table, "-o", table).status).toBe(2);
  expect(readFileSync(table, "utf8")).toBe(logistic);
});

test("the guide's table and command make a model that is checked", () => {
  const guide = "docs/published-models.md";
  const words = blocks(guide, "sh")[0]
    .match(/"[^"]*"|[^\s\\]+/g)
    .slice(5);
  const { stdout } = define(
    blocks(guide, "csv")[0],
    ...words.map((word) => word.replaceAll('"', "")),
  );
  expect(stdout).toContain(blocks(guide, "text")[0].trim());
  expect(JSON.parse(readFileSync(model)).evidence).toBe("local");
});
