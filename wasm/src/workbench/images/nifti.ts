import { GynriskError } from "../../error.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { Context } from "../workers/serve.ts";
import { ByteReader } from "./byte-reader.ts";
import type { Entry } from "./entries.ts";
import type { PixelFormat } from "./pixels.ts";
import { damaged, noOrientation, refusal, slicesFrom, type Volume } from "./volumes.ts";

const headerLength = 352;
const formsDiffer =
  "The file states its position twice, and its sform and qform differ. The sform is used: check the patient's left and right.";

interface Header {
  geometry: Geometry;
  format: PixelFormat;
  offset: number;
  has_spacing: boolean;
  has_orientation: boolean;
  forms_differ: boolean;
}

function headerOf({ call }: Context, name: string, bytes: Uint8Array): Header {
  try {
    return call("scan.nifti_header", {}, bytes).value as Header;
  } catch (error) {
    // These two messages continue a sentence that starts with the file's name.
    if (error instanceof GynriskError && ["invalid_image", "several_values"].includes(error.code))
      throw refusal(name, error.message);
    throw error;
  }
}

export async function openNifti(context: Context, entry: Entry): Promise<Volume> {
  const reader = await new ByteReader(
    await entry.stream(),
    damaged(entry.name, "NIfTI-1"),
  ).unpacking();
  const header = headerOf(context, entry.name, await reader.fill(new Uint8Array(headerLength)));
  await reader.skip(header.offset - headerLength);
  return {
    geometry: header.geometry,
    hasSpacing: header.has_spacing,
    wasPlacedOtherwise: header.forms_differ || !header.has_spacing,
    layers: 1,
    segments: [],
    notes: [
      ...(header.forms_differ ? [formsDiffer] : []),
      ...(header.has_orientation ? [] : [noOrientation]),
    ],
    slices: () => slicesFrom(reader, header.geometry, header.format),
    close: () => reader.close(),
  };
}
