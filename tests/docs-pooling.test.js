import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { blocks } from "./support/docs.js";
import { hospitals } from "./support/hospitals.js";

const folder = mkdtempSync(join(tmpdir(), "gynrisk-docs-"));
const read = (name) => readFileSync(join(folder, name), "utf8");
const node = (args, cwd) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });
afterAll(() => rmSync(folder, { recursive: true }));

test("the guide to pooling goes from a protocol to a report and a model, by command and by program", () => {
  for (const { name, csv } of hospitals)
    writeFileSync(join(folder, `${name.toLowerCase()}.csv`), csv);
  const printed = blocks("docs/pooling.md", "sh")[0]
    .replaceAll("\\\n", "")
    .trim()
    .split("\n")
    .map((line) =>
      node([resolve("dist/package/cli/main.js"), ...line.split(/ +/).slice(1)], folder),
    );
  expect(printed[1]).toContain("What will leave this hospital");
  expect(printed.at(-1)).toMatch(/ADNEX had a pooled AUC of 0\.\d{3}/);
  expect(read("pooled.docx")).toMatch(/^PK/);
  expect(JSON.parse(read("adnex-brook.json")).name).toBe("ADNEX, recalibrated for Brook");

  const program = `import { readFileSync } from "node:fs";
    const [bytes, received] = ["ashford.csv", "brook.json"].map((name) => readFileSync(process.argv[1] + "/" + name));
    ${blocks("docs/pooling.md", "js")[0]}
    console.log(pooled.centres.length, file.id);`;
  expect(node(["--input-type=module", "--eval", program, folder]).trim()).toBe("2 adnex-local");
});
