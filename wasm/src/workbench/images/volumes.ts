// What NIfTI and NRRD have in common. The core checks the header's size before memory is spent, and
// the file is then read a slice at a time, so that the volume is never in memory twice.
import { GynriskError } from "../../error.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { ByteReader } from "./byte-reader.ts";
import { baseName } from "./files.ts";
import { bytesPerValue, type PixelFormat, type Pixels } from "./pixels.ts";

/** One of the regions in a mask or a set of contours. Users choose it by its label or its name. */
export interface Segment {
  label: number;
  name?: string;
}

export interface Volume {
  geometry: Geometry;
  /** Without it, `geometry` has voxels of 1 mm. */
  hasSpacing: boolean;
  /** Whether format 1 of the regions file may record another geometry for the same file. */
  wasPlacedOtherwise: boolean;
  /** How many values each voxel has. */
  layers: number;
  /** Those that 3D Slicer's header names, each with its layer and its value there. */
  segments: (Segment & { layer: number; value: number })[];
  notes: string[];
  /** The slices of one layer in turn. Each is good until the next. They can be read only once. */
  slices: (layer?: number) => AsyncIterable<Pixels>;
  close: () => Promise<void>;
}

export const refusal = (name: string, cause: string) =>
  new GynriskError("invalid_image", `“${baseName(name)}” ${cause}.`);

export const damaged = (name: string, format: string) => (): never => {
  throw refusal(name, `is damaged or cut short, or is not ${format}`);
};

export const noOrientation =
  "The file does not record its orientation, so left and right may be exchanged.";

export async function* slicesFrom(reader: ByteReader, { size }: Geometry, format: PixelFormat) {
  const bytes = new Uint8Array(size[0] * size[1] * (format.step ?? 1) * bytesPerValue(format.type));
  for (let slice = 0; slice < size[2]; slice++) yield { bytes: await reader.fill(bytes), format };
  await reader.finish();
}
