// An invented scan of 7 x 5 x 3 voxels, whose every value says where it is.
import { zipSync } from "fflate";
import { dicomSlice } from "./dicom.js";
import { nrrdFile } from "./nrrd.js";
import { obliqueGeometry } from "./phantoms.js";
import { onSlice } from "./workbench.js";

export const geometry = obliqueGeometry([7, 5, 3]);
export const slices = [0, 1, 2];
export const valuesOf = (slice, shift = 0) =>
  Array.from({ length: 35 }, (_, at) => 100 * slice + at - 50 + shift);
export const allValues = slices.flatMap((slice) => valuesOf(slice));

/** Columns 1 to 3 of rows 1 and 2, on the middle slice. Its mean is 62.5. */
export const oblong = Uint32Array.of(1, 8, 3, 1, 15, 3);
export const outline = [
  [0.5, 0.5, 1],
  [3.5, 0.5, 1],
  [3.5, 2.5, 1],
  [0.5, 2.5, 1],
];
export const pixelsOf = (region, slice) => onSlice(region, slice, new Uint8Array(35));

export const file = (name, bytes) => ({ name, content: new Blob([bytes]) });

/** DICOM slices whose names start with `prefix`, and whose values are `tags.shift` higher. */
export const series = (prefix = "", tags = {}) =>
  slices.map((slice) =>
    file(
      `${prefix}${slice}.dcm`,
      dicomSlice(tags.geometry ?? geometry, slice, valuesOf(slice, tags.shift), tags),
    ),
  );

export const volume = (name, fields, shift) =>
  file(
    name,
    nrrdFile(
      geometry,
      Buffer.from(Int16Array.from(slices.flatMap((slice) => valuesOf(slice, shift))).buffer),
      fields,
    ),
  );

export const mask = (name, region = oblong, fields = {}) =>
  file(
    name,
    nrrdFile(geometry, Buffer.concat(slices.map((slice) => pixelsOf(region, slice))), {
      type: "uchar",
      ...fields,
    }),
  );

export async function zipOf(name, files) {
  const entries = files.map(async (one) => [
    one.name,
    new Uint8Array(await one.content.arrayBuffer()),
  ]);
  return file(name, zipSync(Object.fromEntries(await Promise.all(entries))));
}

export async function valuesIn(scan) {
  const read = [];
  for (let slice = 0; slice < scan.layout.geometry.size[2]; slice++)
    read.push(...(await scan.slice(slice)));
  return read;
}
