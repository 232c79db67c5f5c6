import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { blocks } from "./support/docs.js";
import { exampleCohort } from "./support/workbench.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-docs-"));
const example = (language) => blocks("docs/model-building.md", language)[0];
const node = (args, cwd) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });

beforeAll(async () => {
  for (const [seed, name] of ["cohort.xlsx", "next-year.xlsx"].entries()) {
    const rows = exampleCohort(150, 21 + seed)
      .csv.replace("CA-125 (U/mL)", "CA125")
      .replace("Histology,Outcome", "Stage,Histology")
      .trim()
      .split("\n");
    await writeWorkbook(rows.map((row) => row.split(","))).toFile(join(folder, name));
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test("the guide's commands and its program build one model, and give one risk", () => {
  const [sized, built, calculated, validated] = example("sh")
    .replaceAll("\\\n", "")
    .trim()
    .split("\n")
    .map((line) =>
      node([resolve("dist/package/cli/main.js"), ...line.split(/ +/).slice(1)], folder),
    );
  expect(sized).toMatch(/\d+ patients/);
  expect(built).toContain("ln(CA125)");
  expect(readFileSync(join(folder, "manuscript.docx"), "latin1")).toContain("word/document.xml");
  expect(validated).toContain("Local model");

  const program = `import { readFileSync } from "node:fs";
    const bytes = readFileSync(process.argv[1]);
    ${example("js")}
    console.log(svg);`;
  const [risk] = /\d+\.\d%/.exec(calculated);
  expect(node(["--input-type=module", "--eval", program, join(folder, "cohort.xlsx")])).toContain(
    `>${risk}<`,
  );
});
