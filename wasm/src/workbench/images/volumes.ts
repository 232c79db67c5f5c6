// What NIfTI and NRRD have in common. ITK is first given the header with the grid made tiny, so that
// the core can refuse a size before memory is spent, and then each slice as a file of its own, so
// that the volume is never in memory twice.
import { GynriskError } from "../../error.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { Decoded } from "./itk.ts";

/** Its slices are asked for in order, as the bytes of floats. */
export interface Volume {
  geometry: Geometry;
  slice: (number: number) => Promise<Uint8Array>;
}

/** The checks on one file. `format` says what it should have been. */
export function checksOf(name: string, format: string) {
  const damaged = (): never => {
    const message = `“${name}” is damaged or cut short, or is not ${format}.`;
    throw new GynriskError("invalid_image", message);
  };
  const grey = (file?: Decoded): Decoded => {
    if (file?.isGrey !== false) return file ?? damaged();
    const message = `“${name}” has several values for each voxel, as in colour, over time or in overlapping segments. Save one of them alone.`;
    throw new GynriskError("invalid_image", message);
  };
  return { damaged, grey };
}

/**
 * A stream reader whose `fill` refuses a truncated file. ITK would pad it with zeros, which on CT
 * look like water.
 */
export function readerOf(stream: ReadableStream<Uint8Array>, damaged: () => never) {
  const reader = stream.getReader();
  const next = async () => (await reader.read().catch(damaged)).value;
  let left: Uint8Array = new Uint8Array();
  return {
    async fill(bytes: Uint8Array): Promise<Uint8Array> {
      for (let at = 0; at < bytes.length;) {
        const part = left.length > 0 ? left : ((await next()) ?? damaged());
        bytes.set(part.subarray(0, bytes.length - at), at);
        left = part.subarray(bytes.length - at);
        at += part.length;
      }
      return bytes;
    },
    /** Reads to the end of the stream, because gzip's checksum comes last. */
    async finish(): Promise<void> {
      while (await next());
    },
  };
}
