import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { nrrdFile } from "./support/nrrd.js";
import { writeCase } from "./support/phantoms.js";
import * as api from "./support/workbench.js";

const shared = api.useWorkbench();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-docs-"));
const at = (name) => join(folder, name);
const example = (language) =>
  readFileSync("docs/radiomics.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
const node = (args, cwd) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" });
let mean;

beforeAll(async () => {
  const { workbench } = shared;
  const { scan, regions } = await api.openPhantom(workbench, 1);
  const { geometry } = scan.layout;
  mean = (await scan.features(regions[0])).features.MeanValue;
  for (const name of ["ct", "study/P001"]) await writeCase(workbench, at(name), 1, { readers: 0 });
  writeFileSync(at("mask.nii.gz"), await scan.exportMask(regions[0]));
  const slices = Array.from({ length: geometry.size[2] }, (_, slice) => slice);
  const pixels = geometry.size[0] * geometry.size[1];
  const mask = slices.map((slice) => api.onSlice(regions[0], slice, new Uint8Array(pixels)));
  writeFileSync(at("mask.nrrd"), nrrdFile(geometry, Buffer.concat(mask), { type: "uchar" }));
  const files = slices.map((slice) => [`${slice}.dcm`, readFileSync(at(`ct/${slice}.dcm`))]);
  writeFileSync(at("ct.zip"), zipSync(Object.fromEntries(files)));
  const drawn = { geometry: (await api.openScan(workbench, at("ct"))).layout.geometry, regions };
  writeFileSync(at("regions.json"), api.writeRegions([{ id: "P001", drawn }]));

  const { cases, csv } = await api.phantomStudy(workbench, 40);
  const features = await api.featureTable(workbench, cases);
  const joined = await api.joinFeatures(features, await shared.open(csv), "Id");
  const { file } = await api.buildSignature(features, joined, {
    outcome: { column: "Outcome", event: "malignant" },
    develop: { folds: 0 },
  });
  writeFileSync(at("nomogram.json"), JSON.stringify(file));
}, 60_000);
afterAll(() => rmSync(folder, { recursive: true }));

test("the commands of the guide to radiomics measure the same region", () => {
  const [json, , text] = example("sh")
    .trim()
    .split("\n")
    .map((line) =>
      node([resolve("dist/package/cli/main.js"), ...line.split(" ").slice(1)], folder),
    );
  expect(Object.keys(JSON.parse(json).features)).toHaveLength(210);
  expect(readFileSync(at("features.csv"), "utf8")).toContain(`,${mean},`);
  expect(text).toMatch(new RegExp(`MeanValue +${+mean.toPrecision(6)}\n`));
});

test("its program does too", () => {
  const program = `process.chdir(process.argv[1]);
    ${example("js")}
    console.log(features.MeanValue);`;
  expect(Number(node(["--input-type=module", "--eval", program, folder]))).toBe(mean);
});
