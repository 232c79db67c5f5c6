import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { dicomSlice } from "../../support/dicom.js";
import { nrrdFile } from "../../support/nrrd.js";
import { obliqueGeometry } from "../../support/phantoms.js";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench();
const geometry = obliqueGeometry([7, 5, 6]);
const values = Array.from({ length: 210 }, (_, at) => 100 * at - 1000);
const bytes = (Values = Int16Array) => Buffer.from(Values.from(values).buffer);
const open = (...files) => api.openScan(shared.workbench, files);
const nrrd = (...given) => new File([nrrdFile(geometry, ...given)], "ct.nrrd");
const directions = "(0.3,0.4,0) (-1.6,1.2,0) (0,0,3)";
const listOf = (length) => ({
  dimension: 4,
  sizes: `${length} 7 5 6`,
  kinds: "list domain domain domain",
  "space directions": `none ${directions}`,
});

test.each([
  ["raw", () => nrrd(bytes())],
  ["gzipped", () => nrrd(bytes(), { encoding: "gzip" })],
  ["with Windows' line ends", () => nrrd(bytes(), {}, "\r\n")],
  ["big-endian", () => nrrd(bytes().swap16(), { endian: "big" })],
  ["of doubles", () => nrrd(bytes(Float64Array), { type: "double" })],
  ["as text", () => nrrd(Buffer.from(values.join(" ")), { encoding: "ascii", endian: "" })],
  ["at an offset", () => nrrd(Buffer.concat([Buffer.from("skip"), bytes()]), { "byte skip": 4 })],
  ["as a list of one", () => nrrd(bytes(), listOf(1))],
])("NRRD %s has its grid and its values", async (_, file) => {
  const scan = await open(file());
  const flat = ({ size, spacing, origin, axes }) => [size, spacing, origin, axes].flat(2);
  api.expectNear(flat(scan.layout.geometry), flat(geometry));
  const read = [];
  for (let slice = 0; slice < 6; slice++) read.push(...(await scan.slice(slice)));
  expect(read).toEqual(values);
});

test("NRRD that is cut short, or has layers, is refused", async () => {
  for (const encoding of ["raw", "gzip"]) {
    const cut = new File([nrrd(bytes(), { encoding }).slice(0, -2)], "cut.nrrd");
    await expect(open(cut)).rejects.toThrow("“cut.nrrd” is damaged or cut short");
  }
  await expect(open(nrrd(bytes(Int32Array), listOf(2)))).rejects.toThrow(/overlapping segments/);
});

test("a header that claims too much is refused for its size, before any value is read", async () => {
  const tooLarge = { code: "image_too_large" };
  for (const encoding of ["raw", "gzip", "ascii"]) {
    const file = nrrd(bytes(), { sizes: "4000 4000 4000", encoding });
    await expect(open(file)).rejects.toMatchObject(tooLarge);
  }
  const scan = await open(nrrd(bytes()));
  const nifti = gunzipSync(await scan.exportMask(Uint32Array.of(0, 0, 2)));
  for (const at of [42, 44]) nifti.writeInt16LE(32_000, at);
  await expect(open(new File([nifti], "ct.nii"))).rejects.toMatchObject(tooLarge);
  await expect(scan.openMask(new File([nifti], "mask.nii"))).rejects.toMatchObject(tooLarge);
});

test("frames that do not say where they lie are refused", async () => {
  const stack = dicomSlice(geometry, 0, values, { more: { "00280008": ["IS", 6] } });
  await expect(open(new File([stack], "all.dcm"))).rejects.toThrow(/lack a position/);
});

test("of two volumes that are no masks, one is chosen", async () => {
  await expect(open(nrrd(bytes()), new File([nrrd(bytes())], "venous.nrrd"))).rejects.toMatchObject(
    {
      choices: [{ preview: "ct.nrrd" }, { preview: "venous.nrrd" }],
    },
  );
});

test.each(["dist/site/assets", "dist/package/engine/itk"])(
  "%s has the codecs' licence beside them",
  (folder) => {
    const names = readdirSync(folder);
    expect(names.join()).toMatch(/gdcm-read.*\.wasm/);
    const licence = names.find((name) => name.startsWith("itk-wasm-licence"));
    expect(readFileSync(`${folder}/${licence}`, "utf8")).toBe(
      readFileSync("node_modules/@itk-wasm/image-io/LICENSE", "utf8"),
    );
  },
);
