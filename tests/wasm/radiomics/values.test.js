// Files whose voxels or values a reader may get wrong without noticing.
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { dicomSlice, multiFrame, rescale } from "../../support/dicom.js";
import {
  allValues,
  file,
  geometry,
  mask,
  oblong,
  series,
  slices,
  valuesIn,
  valuesOf,
  volume,
  zipOf,
} from "../../support/small-scan.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench();
const open = (files, options) => api.openScan(shared.workbench, [files].flat(), options);
const mean = async (scan, region = oblong) => (await scan.features(region)).features.MeanValue;

test("MONOCHROME1 says only how to show the values", async () => {
  const scan = await open(series("", { more: { "00280004": ["CS", "MONOCHROME1"] } }));
  expect(await valuesIn(scan)).toEqual(allValues);
});

test.each([[rescale(undefined)], [{ "00281054": ["LO", "MGML"] }]])(
  "a CT that is not in HU is refused: %j",
  async (more) => {
    await expect(open(series("", { more }))).rejects.toMatchObject({ code: "not_hounsfield" });
  },
);

test("padding is no part of a region, and is counted", async () => {
  const scan = await open(series("", { more: { "00280120": ["SS", 58], "00280121": ["SS", 60] } }));
  expect(await mean(scan)).toBe(66);
  expect(await scan.extent(oblong)).toMatchObject({
    voxels: 3,
    notes: [expect.stringMatching(/padding.*: 3/)],
  });
});

test.each([
  ["ISO_IR 100", Buffer.from("Bäcken venös", "latin1"), "Bäcken venös"],
  ["ISO_IR 192", Buffer.from("盆腔"), "盆腔"],
  ["ISO_IR 144", Buffer.from([0xc2, 0xd0, 0xd7]), "Таз"],
])("a series is named in its character set, %s", async (set, description, text) => {
  const named = series("a", { description, more: { "00080005": ["CS", set] } });
  const { choices } = await open([...named, ...series("b", { series: "2.25.2" })]).catch(
    (error) => error,
  );
  expect(choices[0].preview).toBe(`3 slices ${text}`);
});

test("a localiser and an exact copy are passed over, and a different slice in one place is not", async () => {
  const scout = series("scout", {
    series: "2.25.2",
    more: { "00080008": ["CS", "ORIGINAL\\PRIMARY\\LOCALIZER"] },
  });
  const scan = await open([...series(), ...scout, series("copy")[1]]);
  expect(await valuesIn(scan)).toEqual(allValues);
  expect(scan.layout.notes).toEqual(["Exact copies of a slice, passed over: 1."]);
  await expect(open([...series(), series("other", { shift: 1 })[1]])).rejects.toThrow(
    /same position/,
  );
});

test("the phases of one series are a choice", async () => {
  const files = [1, 2].flatMap((phase) =>
    series(`p${phase}-`, { shift: 30 * phase, more: { "00200012": ["IS", phase] } }),
  );
  await expect(open(files)).rejects.toMatchObject({
    choices: [{ preview: "3 slices, phase 1" }, { value: "2" }],
  });
  expect(await mean(await open(files, { series: "2" }))).toBe(122.5);
});

test.each([false, true])(
  "multi-frame CT has each frame's place and intercept; compressed: %s",
  async (isCompressed) => {
    const frames = [2, 0, 1].map((slice) => ({
      slice,
      intercept: -10 * slice,
      values: valuesOf(slice, 10 * slice),
    }));
    const whole = multiFrame(geometry, frames, isCompressed);
    const scan = await open(file("ct", whole));
    expect(await valuesIn(scan)).toEqual(allValues);
    expect(scan.layout.fingerprint).toBe((await open(series())).layout.fingerprint);
    api.expectNear(scan.layout.geometry.spacing, geometry.spacing);
    await expect(open(file("ct", whole.subarray(0, -20)))).rejects.toThrow(/cut short/);
  },
);

test("a tilted series is measured, and its mask comes back", async () => {
  const tilted = { ...geometry, axes: [...geometry.axes.slice(0, 2), [-0.24, 0.18, 1]] };
  const scan = await open(series("", { geometry: tilted }));
  expect(scan.layout.notes.join()).toMatch(/tilted/);
  expect(await mean(scan)).toBe(62.5);
  api.expectNear(
    [scan.layout.acquisition.slice_spacing, (await scan.extent(oblong)).millilitres],
    [3, 0.018],
  );
  expect(await scan.openMask([file("mask.nii.gz", await scan.exportMask(oblong))])).toEqual(oblong);
});

test("a slice without the standard's preamble opens", async () => {
  const bare = (slice) => {
    const bytes = dicomSlice(geometry, slice, valuesOf(slice));
    return file(String(slice), bytes.subarray(144 + bytes.readUInt32LE(140)));
  };
  expect(await valuesIn(await open(slices.map(bare)))).toEqual(allValues);
});

test.each([
  [
    "LAS",
    {
      space: "left-anterior-superior",
      "space directions": "(0.3,-0.4,0) (-1.6,-1.2,0) (0,0,3)",
      "space origin": "(-20,-35,7)",
    },
  ],
  [
    "RAS",
    {
      space: "RAS",
      "space directions": "(-0.3,-0.4,0) (1.6,-1.2,0) (0,0,3)",
      "space origin": "(20,-35,7)",
    },
  ],
  [
    "centimetres",
    {
      "space units": '"cm" "cm" "cm"',
      "space directions": "(.03,.04,0) (-.16,.12,0) (0,0,.3)",
      "space origin": "(-2,3.5,.7)",
    },
  ],
])("NRRD in %s lies where the same scan in DICOM does", async (_, fields) => {
  expect(await (await open(series())).openMask([mask("m.nrrd", oblong, fields)])).toEqual(oblong);
  expect(await (await open(volume("ct.nrrd", fields))).openMask([mask("m.nrrd")])).toEqual(oblong);
});

test("the spacing that a file lacks is asked for, and its mask's follows", async () => {
  const bare = { space: "", "space directions": "", "space origin": "" };
  await expect(open(volume("ct.nrrd", bare))).rejects.toMatchObject({ option: "spacing" });
  const scan = await open(volume("ct.nrrd", bare), { spacing: [0.5, 2, 3] });
  const region = await scan.openMask([mask("m.nrrd", oblong, bare)]);
  api.expectNear(
    [await mean(scan, region), (await scan.extent(region)).millilitres],
    [62.5, 0.018],
  );
});

test("NIfTI: a slope of 0 is no scaling, NaN is no value, and the sform comes first", async () => {
  const header = gunzipSync(await (await open(series())).exportMask(oblong)).subarray(0, 352);
  header.writeInt16LE(16, 70);
  header.writeInt16LE(32, 72);
  header.writeFloatLE(0, 112);
  header.writeFloatLE(-1024, 116);
  header.writeFloatLE(99, 268);
  const values = Float32Array.from(allValues).fill(NaN, 43, 46);
  const scan = await open(file("ct.nii", Buffer.concat([header, Buffer.from(values.buffer)])));
  expect(await mean(scan, await scan.openMask([mask("m.nrrd")]))).toBe(66);
  expect(scan.layout.notes.join()).toMatch(/sform and qform differ/);
});

test("a zipped volume is read as a stream, and its checksum still counts", async () => {
  const zip = await zipOf("ct.zip", [volume("ct.nrrd", { encoding: "gzip" })]);
  expect(await valuesIn(await open(zip))).toEqual(allValues);
  const bytes = Buffer.from(await zip.content.arrayBuffer());
  bytes[bytes.lastIndexOf("PK\x01\x02") + 16] ^= 1;
  await expect(open(file("ct.zip", bytes))).rejects.toThrow(/damaged/);
});
