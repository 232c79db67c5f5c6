import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { afterEach, beforeEach, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { exampleCohort } from "../../support/workbench.js";

let folder;
const at = (...names) => join(folder, ...names);
const read = (name) => fs.readFileSync(at(name), "utf8");
const score = (...args) => gynrisk("score", at("ward.csv"), "--model", "roma", ...args);

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "gynrisk-outputs-"));
  fs.writeFileSync(at("ward.csv"), exampleCohort(20).csv);
});
afterEach(() => fs.rmSync(folder, { recursive: true }));

/** A study of one case: a CT of 8 × 8 × 2 voxels, all of them in the region. */
function study() {
  const volume = (value) =>
    "NRRD0004\ntype: short\ndimension: 3\nspace: left-posterior-superior\nsizes: 8 8 2\n" +
    "space directions: (1,0,0) (0,1,0) (0,0,1)\nspace origin: (0,0,0)\nencoding: ascii\n\n" +
    Array.from({ length: 128 }, (_, voxel) => value(voxel)).join(" ");
  fs.mkdirSync(at("study", "P1"), { recursive: true });
  fs.writeFileSync(
    at("study", "P1", "ct.nrrd"),
    volume((voxel) => (voxel * 37) % 101),
  );
  fs.writeFileSync(
    at("study", "P1", "mask.nrrd"),
    volume(() => 1),
  );
  return at("study");
}

test("an interrupt leaves the old file whole, and nothing beside it", async () => {
  fs.writeFileSync(at("ward.csv"), exampleCohort(30_000).csv);
  fs.writeFileSync(at("scores.xlsx"), "last week's");
  const watcher = fs.watch(folder);
  const args = ["dist/package/cli/main.js", "score", at("ward.csv"), "-o", at("scores.xlsx")];
  const child = spawn(process.execPath, args);
  await once(watcher, "change");
  watcher.close();
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(read("scores.xlsx")).toBe("last week's");
  expect(fs.readdirSync(folder)).toEqual(["scores.xlsx", "ward.csv"]);
});

test("a file that is replaced keeps its permissions, and a link to it stays a link", () => {
  fs.writeFileSync(at("scores.csv"), "old", { mode: 0o600 });
  fs.symlinkSync("scores.csv", at("latest.csv"));
  expect(score("-o", at("latest.csv")).status).toBe(0);
  expect(read("scores.csv")).toContain("roma_risk");
  expect(fs.statSync(at("scores.csv")).mode & 0o777).toBe(0o600);
  expect(fs.lstatSync(at("latest.csv")).isSymbolicLink()).toBe(true);
});

test("a destination is checked before the table is read", () => {
  const refusal = (path) => gynrisk("score", at("absent.csv"), "-o", path).stderr;
  expect(refusal(at("nowhere", "scores.csv"))).toMatch(/there is no folder/);
  expect(refusal(folder)).toMatch(/not a folder/);
});

test("an input is never written over, by whatever name", () => {
  fs.linkSync(at("ward.csv"), at("same.csv"));
  expect(score("-o", at("same.csv")).stderr).toMatch(/would replace/);
  expect(score("-o", at("a"), "--save-recipe", `${folder}/./a`).stderr).toMatch(/would replace/);
  const cases = study();
  const mask = read("study/P1/mask.nrrd");
  expect(gynrisk("features", cases, "-o", at("study/P1/mask.nrrd")).stderr).toMatch(
    /would replace/,
  );
  expect(read("study/P1/mask.nrrd")).toBe(mask);
});

test("a study's table may lie beside its cases, and is a workbook if named so", async () => {
  const cases = study();
  const output = at("study", "features.XLSX");
  for (let run = 0; run < 2; run++) expect(gynrisk("features", cases, "-o", output).status).toBe(0);
  const [{ data }] = await readWorkbook(output);
  const [header, values] = gynrisk("features", cases).stdout.split("\r\n");
  expect(data[0]).toEqual(header.split(","));
  expect(data[1].slice(0, 2)).toEqual(["P1", Number(values.split(",")[1])]);
});

test("what is no table never gets a workbook's name", () => {
  expect(score("--save-recipe", at("recipe.xlsx")).stderr).toMatch(/workbook's name/);
  expect(fs.existsSync(at("recipe.xlsx"))).toBe(false);
});

test("hidden rows are refused with the option that answers, which a recipe keeps", () => {
  const args = ["score", "tests/reference/workbooks/libreoffice.ods", "--model", "cph-i"];
  const asked = gynrisk(...args, "--sheet", "Hidden");
  expect([asked.status, asked.stdout]).toEqual([1, ""]);
  expect(asked.stderr).toMatch(/--hidden-rows include .*\n.*--hidden-rows exclude/);
  gynrisk(...args, "--sheet", "Hidden", "--hidden-rows", "exclude", "--save-recipe", at("r.json"));
  expect(gynrisk(...args, "--recipe", at("r.json"), "--json").json().lines).toEqual([2, 5]);
});

test("the table of cut-offs and a look-up table are workbooks if named so", async () => {
  const marker = ["--outcome", "Outcome=malignant", "--marker", "Age"];
  gynrisk("validate", at("ward.csv"), ...marker, "--cut-offs", at("cuts.xlsx"));
  expect((await readWorkbook(at("cuts.xlsx")))[0].data[0].slice(0, 2)).toEqual(["cut_off", "tp"]);
  gynrisk("infer", "pul-teaching-network", "--look-up", at("risks.xlsx"));
  expect((await readWorkbook(at("risks.xlsx")))[0].data[1].at(-1)).toBeTypeOf("number");
});
