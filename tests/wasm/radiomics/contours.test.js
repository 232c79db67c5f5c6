import { expect, test } from "vitest";
import { segmentation, structureSet } from "../../support/dicom.js";
import { nrrdFile } from "../../support/nrrd.js";
import {
  file,
  geometry,
  oblong,
  outline,
  pixelsOf,
  series,
  slices,
} from "../../support/small-scan.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench();
const own = { frame: "2.25.7", series: "2.25.1" };
const open = (files = series("", own)) => api.openScan(shared.workbench, files);
const solid = Uint32Array.of(1, 9, 2, 2, 9, 1);
const solidOutlines = [
  [
    [1.5, 0.5, 1],
    [3.5, 0.5, 1],
    [3.5, 1.5, 1],
    [1.5, 1.5, 1],
  ],
  [
    [1.5, 0.5, 2],
    [2.5, 0.5, 2],
    [2.5, 1.5, 2],
    [1.5, 1.5, 2],
  ],
];
const names = ["Lesion", "Solid"];

const structures = (tags) =>
  structureSet(
    geometry,
    { Lesion: [outline], Solid: solidOutlines, Isocentre: [[[1, 1, 1]]] },
    tags,
  );
const frames = [
  [1, oblong, 1],
  [2, solid, 2],
  [2, solid, 1],
].map(([segment, region, slice]) => ({ segment, slice, values: pixelsOf(region, slice) }));
const layers = slices.flatMap((slice) =>
  [...pixelsOf(oblong, slice)].flatMap((inside, at) => [inside, 7 * pixelsOf(solid, slice)[at]]),
);
const slicer = nrrdFile(geometry, Buffer.from(layers), {
  type: "uchar",
  dimension: 4,
  sizes: "2 7 5 3",
  kinds: "list domain domain domain",
  "space directions": "none (0.3,0.4,0) (-1.6,1.2,0) (0,0,3)",
  "space origin":
    "(-20,35,7)\nSegment0_Name:=Lesion\nSegment0_Layer:=0\nSegment0_LabelValue:=1\nSegment1_Name:=Solid\nSegment1_Layer:=1\nSegment1_LabelValue:=7",
});

test.each([
  ["RS.dcm", structures(own)],
  ["SEG", segmentation(geometry, names, frames, own)],
  ["two.seg.nrrd", slicer],
])("%s offers its overlapping regions, by number or by name", async (name, bytes) => {
  const [scan, files] = [await open(), [file(name, bytes)]];
  await expect(scan.openMask(files)).rejects.toMatchObject({
    code: "several_labels",
    choices: names.map((preview, at) => ({ value: String(at + 1), preview })),
  });
  expect(await scan.readMask(files, { label: 1 })).toEqual({ region: oblong, notes: [] });
  expect(await scan.openMask(files, { label: "solid" })).toEqual(solid);
  await expect(scan.openMask(files, { label: "Liver" })).rejects.toThrow(/no one label “Liver”/);
  await expect(scan.openMask([file(name, bytes.subarray(0, -6))], { label: 2 })).rejects.toThrow(
    /cut short|whole/,
  );
});

test("a plain mask offers its labels, with their sizes", async () => {
  const values = Buffer.concat(
    slices.map((slice) => pixelsOf(solid, slice).map((inside) => inside * 3 * slice)),
  );
  const [scan, files] = [
    await open(),
    [file("m.nrrd", nrrdFile(geometry, values, { type: "uchar" }))],
  ];
  await expect(scan.openMask(files)).rejects.toMatchObject({
    choices: [{ value: "3", preview: "2 voxels" }, { value: "6" }],
  });
  expect(await scan.openMask(files, { label: "3" })).toEqual(solid.subarray(0, 3));
});

test("contours of another examination are refused, and those of another phase are queried", async () => {
  const scan = await open();
  const read = (tags) => scan.readMask([file("RS", structures(tags))], { label: 1 });
  await expect(read({ frame: "2.25.8", series: "2.25.2" })).rejects.toMatchObject({
    code: "different_scan",
  });
  expect((await read({ ...own, series: "2.25.2" })).notes.join()).toMatch(/another series/);
});

test("of two series, the one that was contoured opens", async () => {
  const venous = { ...own, series: "2.25.2", description: "Venous", shift: 40 };
  const contours = file("x", structureSet(geometry, { Lesion: [outline] }, venous));
  const one = await api.caseOf("P", [...series("a", own), ...series("b", venous), contours]);
  const { rows } = await api.featureTable(shared.workbench, [one]);
  expect(rows[0].readers[0].features.MeanValue).toBe(102.5);
  expect(JSON.stringify(rows)).not.toContain("2.25.");
});
