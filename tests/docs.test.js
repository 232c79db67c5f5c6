import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { load } from "gynrisk";
import { expect, onTestFinished, test } from "vitest";
import { gynrisk } from "./support/command.js";
import { blocks, firstCells, read, spans } from "./support/docs.js";

test("every link in the manual and the README leads somewhere, and the index has every page", () => {
  for (const path of ["README.md", ...globSync("docs/**/*.md")]) {
    for (const [, file, heading] of read(path).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(path), file) : path;
      expect(existsSync(target), `${path}: ${file}`).toBe(true);
      if (heading)
        expect(read(`dist/site/${target.replace(/md$/, "html")}`), path).toContain(
          `id="${heading}"`,
        );
    }
  }
  for (const page of globSync("*.md", { cwd: "docs" }))
    if (page !== "index.md") expect(read("docs/index.md")).toContain(`(${page})`);
});

test("each hazard's test exists", () => {
  const named = [...read("docs/safety.md").matchAll(/`(tests\/.*?)`: "(.*?)"/g)];
  expect(named.length).toBeGreaterThan(10);
  for (const [, path, title] of named) expect(read(path), path).toContain(title);
});

test("the API's example prints what it says", () => {
  const [code] = blocks("docs/api.md", "js");
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", code], {
    encoding: "utf8",
  });
  expect(printed.trim()).toBe(code.split("// ").at(-1).trim());
});

test.each(blocks("docs/api.md", "sh").flatMap((block) => block.trim().split("\n")))(
  "%s",
  (line) => {
    expect(gynrisk(...line.split(" ").slice(1))).toMatchObject({ status: 0, stderr: "" });
  },
);

test("the example model file loads, which runs its worked example", async () => {
  expect(
    (await load()).addModel(blocks("docs/model-file.md", "json")[0]).file.examples,
  ).toHaveLength(1);
});

test("the README's command gives the risk worked out by hand", () => {
  const [command] = spans(read("README.md")).filter((code) => code.startsWith("npx gynrisk"));
  expect(gynrisk(...command.split(" ").slice(2)).stdout).toMatch(/^CPH-I .*: 3\.5%, Low risk/);
});

// Run whole, they would build the site again under the other tests.
test("the README's scripts can be run, and the last step of the first serves the site", async () => {
  const scripts = blocks("README.md", "text")[0].match(/^\S+/gm);
  for (const script of scripts) accessSync(script, constants.X_OK);
  const [, args] = /^exec node (.*) "\$\{PORT/m.exec(read(scripts[0]));
  const server = spawn(process.execPath, [...args.split(" "), "0"]);
  onTestFinished(() => server.kill());
  const [address] = /http\S+/.exec(await once(server.stdout, "data"));
  expect(await (await fetch(address)).text()).toContain('href="adnexal.html"');
});

test("every value in the guide to the calculators is read as it says", async () => {
  const engine = await load();
  const seconds = Date.UTC(2026, 0, 31, 14, 30) / 1000;
  const readings = {
    35.5: ["ca125", 35.5],
    "35,5": ["ca125", 35.5],
    "12 500": ["hcg_0h", 12_500],
    "12,500.0": ["hcg_0h", 12_500],
    "1,250": ["hcg_0h", "ambiguous"],
    "1.250": ["hcg_0h", "ambiguous"],
    "6.5 cm": ["lesion_diameter", 65],
    ">5000": ["ca125", expect.closeTo(5000, 9), "censored"],
    "<0.6": ["progesterone_0h", expect.closeTo(0.6, 9), "censored"],
    "64x51x38": ["lesion_diameter", 64],
    "4+": ["papillations", 4],
    "5+3": ["gestation_days", 38],
    "5w3d": ["gestation_days", 38],
    "2026-01-31 14:30": ["hcg_0h_time", seconds],
    ...Object.fromEntries(
      ["NA", "N/A", "-", ".", "?", "#DIV/0!", "not done"].map((blank) => [blank, ["age"]]),
    ),
  };
  const examples = firstCells("docs/calculators.md", "Typed").flatMap(spans);
  expect(examples.toSorted()).toEqual(Object.keys(readings).sort());
  const models = engine.models().map(({ id }) => id);
  for (const [typed, [id, ...expected]] of Object.entries(readings)) {
    const { fields } = engine.assess({ models, findings: { [id]: typed } }).sheets[0];
    const { value = [], problems = [] } = fields.find((field) => field.id === id);
    expect([value, problems.map(({ code }) => code)].flat(), typed).toEqual(expected);
  }
});

test("every link on the site leads to one of its files", () => {
  for (const path of globSync("dist/site/**/*.html")) {
    for (const [, file] of read(path).matchAll(/<(?:a href|img src)="(?!https?:)([^"#]+)/g))
      expect(existsSync(join(dirname(path), file)), `${path}: ${file}`).toBe(true);
  }
});

const many = (length, item) => Array.from({ length }, (_, at) => item(at));
test.each([
  ["16 MB", { citation: "x".repeat(16 << 20) }],
  ["48 deep", { caveats: JSON.parse("[".repeat(48) + "]".repeat(48)) }],
  ["4096 keys", { result: Object.fromEntries(many(4097, (at) => [at, 0])) }],
  ["50,000 operations", { result: { risk: many(20_000, (at) => `age * ${at}`).join(" + ") } }],
  ["40 deep", { result: { risk: `${"(".repeat(41)}p${")".repeat(41)}` } }],
  [
    "32 bands",
    { bands: many(33, (at) => ({ id: `b${at}`, label: "B", from: at / 40 || undefined })) },
  ],
])("a model file beyond the limit of %s is refused with it", async (limit, change) => {
  const example = JSON.parse(blocks("docs/model-file.md", "json")[0]);
  const engine = await load();
  expect(() => engine.addModel({ ...example, ...change })).toThrow(limit);
});
