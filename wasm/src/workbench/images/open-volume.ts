import { GynriskError } from "../../error.ts";
import type { Context } from "../workers/serve.ts";
import type { Entry } from "./entries.ts";
import { isMaskName } from "./files.ts";
import { openNifti } from "./nifti.ts";
import { openNrrd } from "./nrrd.ts";
import type { Volume } from "./volumes.ts";

export const openVolume = (context: Context, entry: Entry): Promise<Volume> =>
  (/\.nrrd$/i.test(entry.name) ? openNrrd : openNifti)(context, entry);

/** Whether a NIfTI or NRRD file is a mask, by its name or else its values. A damaged one is not. */
export async function isMaskVolume(context: Context, entry: Entry): Promise<boolean> {
  if (isMaskName(entry.name)) return true;
  let volume: Volume | undefined;
  try {
    volume = await openVolume(context, entry);
    if (volume.segments.length > 0) return true;
    const pixels = volume.geometry.size[0] * volume.geometry.size[1];
    for await (const { bytes, format } of volume.slices()) {
      if (!context.call("mask.could_be", { format, pixels }, bytes).value) return false;
    }
    return true;
  } catch (error) {
    if (error instanceof GynriskError) return false;
    throw error;
  } finally {
    await volume?.close();
  }
}
