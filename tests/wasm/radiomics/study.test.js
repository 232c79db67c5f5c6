import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { afterAll, beforeAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { dicomSlice } from "../../support/dicom.js";
import { obliqueGeometry, writeCase } from "../../support/phantoms.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench({ workers: 2 });
const folder = mkdtempSync(join(tmpdir(), "gynrisk-study-"));
const patient = "Zyxmarked^Anna";
afterAll(() => rmSync(folder, { recursive: true }));
beforeAll(async () => {
  for (const number of [1, 2, 3, 10]) {
    const readers = { 2: 1, 3: 0 }[number];
    await writeCase(shared.workbench, join(folder, `P${number}`), number, { patient, readers });
  }
  rmSync(join(folder, "P10/3.dcm"));
  writeFileSync(join(folder, "clinical.csv"), "");
});

test.each([
  [{ resampling: "fine" }, /^“Resample to \(mm\)” must be a number from 0.01 to 100/],
  [{ resampling: 0 }, /^“Resample to \(mm\)” must be a number from 0.01 to 100/],
  [{ outlier_sigmas: 0 }, /^“SDs kept round the mean” must be/],
  [{ minimum: 500 }, /^“Lowest HU kept” must be below the highest/],
  [{ bins: 2.5 }, /^“Bins” must be a whole number from 2 to 1024/],
  [{ discretisation: undefined }, /^“Grey levels” is missing/],
])("a bad setting is refused by its label: %j", async (edit, message) => {
  const presets = await api.extractionPresets(shared.workbench);
  const settings = { ...presets["ibsi-b"], ...edit };
  await expect(api.featureTable(shared.workbench, [], settings)).rejects.toThrow(message);
});

const geometry = obliqueGeometry([12, 9, 4]);
const slices = (tags) =>
  [0, 1, 2, 3].map((slice) => {
    const values = Array.from({ length: 108 }, (_, pixel) => 1000 * slice + pixel);
    return new File([dicomSlice(geometry, slice, values, tags)], `IM${3 - slice}`);
  });
const open = (files = slices()) => api.openScan(shared.workbench, files);
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const oblong = { slice: 1, points: points([0.5, 1.5], [3.5, 1.5], [3.5, 3.5], [0.5, 3.5]) };

test("an asymmetric mask survives export and import, on the image's own grid", async () => {
  const scan = await open(slices({ patient }));
  let region = await scan.draw({ slice: 3, points: points([11, 0]), radius: 0.2 });
  region = await scan.draw(oblong, region);
  region = await scan.draw({ slice: 1, points: points([1, 2]), radius: 0.2, erase: true }, region);
  expect([...region]).toEqual([1, 26, 2, 1, 37, 3, 3, 11, 1]);

  const file = await scan.exportMask(region);
  expect(await scan.openMask(new File([file], "mask.nii.gz"))).toEqual(region);

  // By NIfTI's own layout, whose x and y point the other way from DICOM's.
  const nifti = gunzipSync(file);
  expect(await scan.openMask(new File([nifti], "MASK.NII"))).toEqual(region);
  // With an extension between the header and the voxels, as some programs write.
  const extension = Buffer.from(Int32Array.of(16, 6, 0, 0).buffer);
  const extended = Buffer.concat([nifti.subarray(0, 352), extension, nifti.subarray(352)]);
  extended.writeFloatLE(368, 108);
  extended[348] = 1;
  expect(await scan.openMask(new File([extended], "mask.nii"))).toEqual(region);
  expect([42, 44, 46].map((at) => nifti.readInt16LE(at))).toEqual(geometry.size);
  api.expectNear(
    Array.from({ length: 12 }, (_, at) => nifti.readFloatLE(280 + 4 * at)),
    [-0.3, 1.6, 0, 20, -0.4, -1.2, 0, -35, 0, 0, 3, 7],
  );
  const inside = [...nifti.subarray(352).entries()].flatMap(([at, value]) => (value ? at : []));
  expect(inside).toEqual([134, 135, 145, 146, 147, 335]);
  expect(nifti.includes("Zyx")).toBe(false);
});

test("measurements are in millimetres, and an undefined feature has a reason", async () => {
  const scan = await open();
  const region = await scan.draw(oblong);
  const half = await scan.draw({ slice: 1, points: points([1, 2], [3, 2]), radius: 0.2 });
  api.expectNear(await scan.calliper(...points([0, 0], [6, 2])), 5);
  api.expectNear(await scan.dice(region, half), 2 / 3);
  expect(await scan.largestSlice(region)).toMatchObject({ slice: 1 });
  expect(await scan.largestSlice(new Uint32Array())).toBeUndefined();
  const { features, missing } = await scan.features(region);
  expect(features).toMatchObject({ MeanValue: 1032, Inertia_angle0_offset7: null });
  expect(missing.Inertia_angle0_offset7.code).toBe("no_neighbours");
  await expect(scan.features(Uint32Array.of(1, 100, 9))).rejects.toMatchObject({
    code: "invalid_region",
  });
  await expect(scan.features(region, "ibsi-f")).rejects.toThrow(/presets are li-2d/);
});

test("a scan unlike the training scans is flagged", async () => {
  const training = { pixel_spacing: [0.4, 0.6], kvp: [120, 120], contrast: false };
  const flags = async (tags, more) =>
    (await (await open(slices(tags))).mismatches({ ...training, ...more })).map(({ code }) => code);
  expect(await flags({ agent: "NONE" })).toEqual([]);
  expect(await flags({ kvp: 80, agent: "Iohexol" })).toEqual(["kvp", "contrast"]);
  expect(await flags({}, { pixel_spacing: [0.7, 1], slice_thickness: [5, 5] })).toEqual([
    "pixel_spacing",
    "slice_thickness",
  ]);
});

test("damaged files are refused with the cause, and the workbench goes on", async () => {
  const scan = await open();
  const mask = await scan.exportMask(await scan.draw(oblong));
  const [first, ...rest] = slices();
  for (const [files, cause] of [
    [[new File(["words"], "notes.txt")], /No image was found/],
    [[new File([], "empty.dcm")], /No image was found/],
    [[new File(["words"], "ct.nii")], /“ct.nii” is damaged/],
    [[new File(["words"], "ct.nrrd")], /“ct.nrrd” is damaged/],
    [[new File([mask.subarray(0, -20)], "cut.nii.gz")], /“cut.nii.gz” is damaged/],
    [[new File([gunzipSync(mask).subarray(0, -20)], "cut.nii")], /“cut.nii” is damaged/],
    [[new File(["PK"], "ct.zip")], /not a whole zip/],
    [[new File([first.slice(0, -40)], "cut"), ...rest], /“cut” .*damaged/],
  ])
    await expect.soft(open(files), files[0].name).rejects.toThrow(cause);
  expect((await scan.slice(2))[5]).toBe(2005);
});

test("a mask among the slices is never taken for the image, however they are named", async () => {
  const scan = await open();
  const mask = new File([await scan.exportMask(await scan.draw(oblong))], "lesion.nii.gz");
  const byUid = slices().map((file, at) => new File([file], `2.25.1.${at}`));
  expect((await (await open([mask, ...byUid])).slice(2))[5]).toBe(2005);
  expect((await (await open([mask, new File(["words"], "README")])).slice(1))[25]).toBe(1);
});

test("a scan is there again after a cancel", async () => {
  const scan = await open();
  const stop = new AbortController();
  const control = { signal: stop.signal, onProgress: () => stop.abort() };
  await expect(api.openScan(shared.workbench, slices(), control)).rejects.toThrow(/abort/);
  expect((await scan.slice(3))[0]).toBe(3000);
});

test("a folder becomes a table; a bad case is listed and the rest go on", async () => {
  const cases = await api.casesIn(folder);
  expect(cases.map((one) => [one.id, api.isDrawn(one, 0), api.isDrawn(one, 1)])).toEqual([
    ["P1", true, true],
    ["P2", true, false],
    ["P3", false, false],
    ["P10", true, true],
  ]);
  const progress = [];
  const onProgress = (done) => progress.push(done);
  const table = await api.featureTable(shared.workbench, cases, "li-2d", { onProgress });
  expect(progress).toEqual([0.25, 0.5, 0.75, 1]);
  expect(table.failures.map(({ id, code }) => [id, code])).toEqual([
    ["P3", "empty_region"],
    ["P10", "missing_slices"],
  ]);
  const { scan, regions } = await api.openPhantom(shared.workbench, 1);
  api.expectNear(
    table.rows[0].readers.map(({ features }) => features.Variance),
    await Promise.all(regions.map(async (one) => (await scan.features(one)).features.Variance)),
  );

  const { status, stdout, stderr } = gynrisk("features", folder);
  expect([status, stdout]).toEqual([0, api.featureCsv(table)]);
  expect(stderr).toMatch(/P10: .*missing there. Export .*\n2 of 4 cases measured/);
  const [row] = Papa.parse(stdout, { header: true }).data;
  expect(JSON.parse(row.gynrisk_settings)).toMatchObject({ set: "li-2d", bins: 25 });
  expect(stdout + JSON.stringify(table)).not.toMatch(/Zyx|2\.25\.1/);
});

test("features join a spreadsheet by id, and the ids that do not match are named", async () => {
  const { cases } = await api.phantomStudy(shared.workbench, 3);
  const features = await api.featureTable(shared.workbench, cases);
  const join = async (csv) => api.joinFeatures(features, await shared.open(csv), "No");
  const { table, csv, ...account } = await join(
    "Age;No\n61,5; phantom-003 \n40;other\n55;\n30;phantom-001\n",
  );
  expect(account).toEqual({
    warnings: [],
    matched: ["phantom-001", "phantom-003"],
    cases_without_row: ["phantom-002"],
    rows_without_case: ["other"],
    rows_without_id: 1,
  });
  const at = table.layout.columns.indexOf("MeanValue");
  expect(table.layout.preview.map((row) => [row[0], +row[at]])).toEqual([
    ["30", features.rows[0].readers[0].features.MeanValue],
    ["61,5", features.rows[2].readers[0].features.MeanValue],
  ]);
  expect((await shared.open(csv)).layout.preview).toEqual(table.layout.preview);
  await expect(join("No,Age\nP,1\nP,2\n")).rejects.toThrow("“P” is in rows 2 and 3");
  const twice = await shared.open("No,y\nphantom-001,0\nphantom-001,1\nphantom-002,0\n");
  const outcomes = async (repeated_ids) => {
    const recipe = { outcome: { column: "y", event: "1" }, repeated_ids };
    const joined = await api.joinFeatures(features, twice, "No", recipe);
    return joined.table.layout.preview.map((row) => row[1]).join("");
  };
  expect(await Promise.all(["first", "worst", "all"].map(outcomes))).toEqual(["00", "10", "010"]);
  await expect(join("No,Age\nP,1\n")).rejects.toMatchObject({ code: "no_matching_id" });
});

test("regions save to a file, from which the work resumes", async () => {
  const cases = await api.casesIn(folder);
  const { scan } = await api.openCase(shared.workbench, cases[2]);
  const region = await scan.draw({ slice: 3, points: points([48, 48]), radius: 8 });
  const drawnBy = (regions, grid = scan.layout.geometry) =>
    api.writeRegions([{ ...cases[2], drawn: { geometry: grid, regions } }]);
  const file = drawnBy([region]);
  expect(file).not.toContain("Zyx");

  const first = api.withRegions(cases, Buffer.from(`\uFEFF${file}`)).cases;
  const both = api.withRegions(first, drawnBy([undefined, region])).cases;
  expect(both[2].drawn.regions).toEqual([region, region]);
  expect(api.withRegions([], file).unknown).toEqual(["P3"]);
  const path = join(folder, "regions.json");
  const reordered = Object.fromEntries(Object.entries(scan.layout.geometry).reverse());
  writeFileSync(path, drawnBy([region], reordered));
  gynrisk("features", folder, "--regions", path, "-o", `${path}.csv`);
  expect(readFileSync(`${path}.csv`, "utf8")).toContain("\nP3,");

  const elsewhere = api.withRegions(cases, drawnBy([region], geometry)).cases[2];
  await expect(api.openCase(shared.workbench, elsewhere)).rejects.toThrow(/another grid/);
  const onPhase = (series) => api.writeRegions([{ ...first[2], series }]);
  expect(api.withRegions(first, onPhase("2")).conflicts).toEqual([{ id: "P3" }]);
  expect(() => api.withRegions(cases, file.replace(":2,", ":3,"))).toThrow(/Update gynrisk/);
  expect(() => api.withRegions(cases, drawnBy([[1, 2.5, 3]]))).toThrow(/damaged/);
});

test("an accented id is the same however a system spells it", async () => {
  const cases = await api.casesIn([{ name: "study/Pe\u0301/ct.nii", content: new Blob() }]);
  expect(cases[0].id).toBe("P\u00e9");
  const file = api.writeRegions([{ id: "Pe\u0301", drawn: { geometry, regions: [] } }]);
  expect(api.withRegions(cases, file).unknown).toEqual([]);
});

test("a model records its settings and its training part's scans, and insists on them", async () => {
  const { workbench } = shared;
  const { cases, csv } = await api.phantomStudy(workbench, 60);
  const features = await api.featureTable(workbench, cases, "ibsi-c");
  // In any other column, this would be taken for a code for missing.
  features.rows[0].readers[0].features.stat_max = -9;
  const joined = await api.joinFeatures(features, await shared.open(csv), "Id");
  const { file, training, warnings } = await api.buildSignature(features, joined, {
    outcome: { column: "Outcome", event: "malignant" },
    develop: { predictors: ["Age (years)"], folds: 0 },
  });
  expect(warnings.map(({ code }) => code)).not.toContain("missing_codes");
  const model = await api.openRadiomicModel(workbench, JSON.stringify(file));
  const [age] = model.clinical;
  const rows = Papa.parse(csv).data;
  const spacings = [];
  for (const [at, line] of training.lines.entries()) {
    const [extraction] = features.rows[line - 2].readers;
    const { result } = await api.predict(workbench, model, extraction, {
      [age.id]: rows[line - 1][1],
    });
    api.expectNear(result.risk, training.risks[at], 1e-9);
    spacings.push(extraction.acquisition.pixel_spacing);
  }
  expect(spacings).toHaveLength(42);
  expect(file.radiomics.scans.pixel_spacing).toEqual([
    Math.min(...spacings),
    Math.max(...spacings),
  ]);

  const { scan, regions } = await api.openPhantom(workbench, 1);
  const other = await scan.features(regions[0], "ibsi-d");
  await expect(api.predict(workbench, model, other, {})).rejects.toThrow(/model's settings/);
  const plain = { ...file, radiomics: undefined };
  await expect(api.openRadiomicModel(workbench, plain)).rejects.toThrow(/does not say how/);
});
