import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { gynrisk } from "../../support/command.js";
import { writeCase } from "../../support/phantoms.js";
import { oblong, series } from "../../support/small-scan.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench({ workers: 1 });
const folder = mkdtempSync(join(tmpdir(), "gynrisk-volume-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("a section is one row or one column of every slice", async () => {
  const scan = await api.openScan(shared.workbench, series());
  expect([...(await scan.section(0, 2))].slice(3, 7)).toEqual([-27, -20, 52, 59]);
  expect([...(await scan.section(1, 2))].slice(5, 9)).toEqual([-31, -30, 64, 65]);
  await expect(scan.section(1, 5)).rejects.toMatchObject({ code: "no_such_slice" });
  const { region } = await scan.grow(
    { x: 2, y: 1, slice: 1, low: 58, high: 60 },
    oblong.subarray(3),
  );
  expect(region).toEqual(oblong);
  await expect(scan.grow({ x: 2, y: 1, slice: 1, reach: 0 })).rejects.toThrow(/^“Within \(mm\)”/);
});

test("a phantom's mass is found from one tap, or from every other slice", async () => {
  const {
    scan,
    regions: [truth],
  } = await api.openPhantom(shared.workbench, 2);
  const { region, stopped_by_reach } = await scan.grow({
    x: 48,
    y: 48,
    slice: 3,
    low: -30,
    high: 120,
  });
  expect([stopped_by_reach, (await scan.dice(region, truth)) > 0.9]).toEqual([false, true]);

  const sparse = truth.filter((_, at) => truth[at - (at % 3)] % 2 === 1);
  expect(await scan.extent(sparse)).toMatchObject({ pieces: 3, skipped_slices: 2 });
  const filled = await scan.fillBetweenSlices(sparse);
  expect(await scan.dice(filled, truth)).toBeGreaterThan(0.9);

  const dabbed = await scan.draw({ slice: 3, points: [{ x: 2, y: 2 }], radius: 1 }, sparse);
  await writeCase(shared.workbench, join(folder, "ct"), 2, { readers: 0 });
  const [given, mended, stability] = ["given.nii.gz", "mended.nii.gz", "stability.csv"].map(
    (name) => join(folder, name),
  );
  writeFileSync(given, await scan.exportMask(dabbed));
  expect(gynrisk("features", join(folder, "ct"), given).stderr).toMatch(/in 4 separate pieces/);
  const flags = [
    "--fill-between",
    "--largest-piece",
    "--save-mask",
    mended,
    "--stability",
    stability,
  ];
  expect(gynrisk("features", join(folder, "ct"), given, ...flags)).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(await scan.dice(await scan.openMask(mended), filled)).toBeGreaterThan(0.97);
  const grown = gynrisk(
    "features",
    join(folder, "ct"),
    "--grow",
    "49,49,4",
    "--from=-30",
    "--to",
    "120",
    "--json",
  );
  expect(grown.json().voxels).toBe((await scan.features(region)).voxels);
  expect(readFileSync(stability, "utf8")).toMatch(/\nMeanValue,1,,,0\.\d+/);
});

test("a study with one reader drops the features that a small change of region upsets", async () => {
  const { cases, csv } = await api.phantomStudy(shared.workbench, 60);
  const table = await api.featureTable(shared.workbench, cases, "li-2d", { stability: true });
  const { VolumeCount, MinIntensity } = table.stability.features;
  expect([VolumeCount.stable, MinIntensity.stable]).toEqual([true, false]);

  const repeats = table.rows.map(({ readers, perturbed }) =>
    [readers[0].features, ...perturbed].map((one) => one.VolumeCount),
  );
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const variance = (values) =>
    mean(values.map((value) => (value - mean(values)) ** 2)) / (1 - 1 / values.length);
  const [between, within] = [7 * variance(repeats.map(mean)), mean(repeats.map(variance))];
  api.expectNear(VolumeCount.icc, (between - within) / (between + 6 * within), 1e-12);

  const joined = await api.joinFeatures(table, await shared.open(csv), "Id");
  const recipe = { outcome: { column: "Outcome", event: "malignant" }, develop: { folds: 0 } };
  const { file, unstable_features } = await api.buildSignature(table, joined, recipe);
  expect(unstable_features).toContain("MinIntensity");
  expect(file.findings.filter(({ feature }) => unstable_features.includes(feature))).toEqual([]);
});

test("a preset's new families leave a model that was built without them as it was", async () => {
  const { workbench } = shared;
  const { morphology, ivh, ivh_bins, ...earlier } = (await api.extractionPresets(workbench))[
    "ibsi-c"
  ];
  expect([morphology, ivh, ivh_bins]).toEqual([true, "fixed_bin_size", 2.5]);
  const { scan, regions } = await api.openPhantom(workbench, 1);
  const [now, before] = [
    await scan.features(regions[0], "ibsi-c"),
    await scan.features(regions[0], earlier),
  ];
  expect(Object.entries(now.features).slice(0, 177)).toEqual(Object.entries(before.features));
  const covers = async (settings, measured) =>
    (await workbench.pool.ask({ operation: "radiomics.covers", request: { settings, measured } }))
      .value;
  expect([await covers(earlier, now.settings), await covers(now.settings, earlier)]).toEqual([
    true,
    false,
  ]);
});
