import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dicomFiles } from "./dicom.js";
import { openPhantom } from "./workbench.js";

/** Writes a phantom as a case's folder: DICOM slices, and a mask for each of `readers`. */
export async function writeCase(workbench, folder, number, { readers = 2, ...tags } = {}) {
  const { scan, regions, patient } = await openPhantom(workbench, number);
  mkdirSync(folder, { recursive: true });
  for (const file of await dicomFiles(scan, tags))
    writeFileSync(join(folder, file.name), new Uint8Array(await file.arrayBuffer()));
  for (const [reader, name] of ["mask.nii.gz", "mask2.nii.gz"].slice(0, readers).entries())
    writeFileSync(join(folder, name), await scan.exportMask(regions[reader]));
  await scan.close();
  return patient;
}

/** Oblique, with unequal spacings, so that with unequal sides no slip of an axis can hide. */
export const obliqueGeometry = (size) => ({
  size,
  spacing: [0.5, 2, 3],
  origin: [-20, 35, 7],
  axes: [
    [0.6, 0.8, 0],
    [-0.8, 0.6, 0],
    [0, 0, 1],
  ],
});
