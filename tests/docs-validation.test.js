import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { exampleCohort } from "./support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-docs-"));
const example = (language) =>
  readFileSync("docs/validation.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
const node = (args, cwd) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

beforeAll(async () => {
  for (const [seed, name] of ["ward.xlsx", "next-year.xlsx"].entries()) {
    const rows = exampleCohort(200, 11 + seed)
      .csv.replace("CA-125 (U/mL)", "CA125")
      .replace("Oncology centre", "Referred")
      .replace("Histology,Outcome", "Stage,Histology")
      .trim()
      .split("\n");
    await writeWorkbook(rows.map((row) => row.split(","))).toFile(join(folder, name));
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the commands of the guide to validation write their files", () => {
  for (const line of example("sh").replaceAll("\\\n", "").trim().split("\n"))
    node([resolve("dist/package/cli/main.js"), ...line.split(/ +/).slice(1)], folder);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  expect(read("scored.xlsx")).toMatch(/^PK/);
  expect(read("report.html")).toContain("CA-125: AUC, by centre");
  expect(JSON.parse(read("roma-local.json")).id).toBe("roma-local");
});

test("its program makes a report", () => {
  const program = `import { readFileSync } from "node:fs";
    const [bytes, signal, onProgress] = [readFileSync(process.argv[1])];
    ${example("js")}
    console.log(html);`;
  expect(node(["--input-type=module", "--eval", program, join(folder, "ward.xlsx")])).toContain(
    "ROMA: AUC",
  );
});
