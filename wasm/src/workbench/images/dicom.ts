import { GynriskError } from "../../error.ts";
import type { Geometry, ScanLayout } from "../radiomics/types.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Context } from "../workers/serve.ts";
import { isWholeDicom } from "./cut-short.ts";
import type { Entry } from "./entries.ts";
import { decode, type Decoded, type Pipeline } from "./itk.ts";

interface Slice {
  entry: Entry;
  /** The series description, shown when choosing a series and never saved. */
  description: string;
  modality?: string;
  header: { geometry: Geometry; series?: string; thickness: number; kvp: number; agent?: string };
}

/** These are the only tags that are read. */
const sliceOf = (entry: Entry, { geometry, tag }: Decoded): Slice => ({
  entry,
  description: tag("0008|103e") ?? "",
  modality: tag("0008|0060"),
  header: {
    geometry,
    series: tag("0020|000e"),
    thickness: Number(tag("0018|0050")),
    kvp: Number(tag("0018|0060")),
    agent: tag("0018|0010"),
  },
});

/**
 * Whether a slice has its position, orientation and pixel spacing; ITK would invent missing ones.
 */
const isPlaced = ({ tag }: Decoded) => ["0020|0032", "0020|0037", "0028|0030"].every(tag);

export const noImage =
  "No image was found. Give DICOM slices or a zip of them, or a .nii, .nii.gz or .nrrd file.";
const framesAdvice =
  "Export it from the PACS with one slice a file, or convert it to NIfTI or NRRD.";

/** `multiFrame` counts the files that hold a whole stack, whose frames' tags ITK does not give. */
async function findSlices(gdcm: Pipeline, entries: Entry[], progress: Context["progress"]) {
  const found: Slice[] = [];
  let [multiFrame, unplaced] = [0, 0];
  for (const [at, entry] of entries.entries()) {
    const file = decode(gdcm, "slice.dcm", await entry.read(), true);
    if (file && file.geometry.size[2] > 1) multiFrame++;
    else if (file?.isGrey && isPlaced(file)) found.push(sliceOf(entry, file));
    else if (file) unplaced++;
    progress(at / entries.length);
  }
  return { found, multiFrame, unplaced };
}

/** Series are numbered from 1, the longest first. */
function chosen(all: Slice[][], series?: string): Slice[] {
  const slices = series === undefined && all.length === 1 ? all[0] : all[Number(series) - 1];
  if (slices) return slices;
  const choices = all.map(({ 0: first, length }, at) => ({
    value: String(at + 1),
    preview: `${length} ${length === 1 ? "slice" : "slices"} ${first?.description ?? ""}`.trim(),
  }));
  const absent = series === undefined ? "" : `There is no series ${series}. `;
  throw new ChoiceNeeded(
    `${absent}The files hold ${all.length} series. Choose one.`,
    "series",
    choices,
  );
}

/**
 * Reads the headers, and then one file at a time, so that the volume is in memory only once. Where
 * there is no slice, it gives the reason.
 */
export async function readSeries(
  { call, progress }: Context,
  gdcm: Pipeline,
  entries: Entry[],
  { scan, series }: { scan: number; series?: string },
): Promise<ScanLayout | string> {
  const { found, multiFrame, unplaced } = await findSlices(gdcm, entries, (done) =>
    progress(0.3 * done),
  );
  if (found.length === 0) {
    if (multiFrame > 0) return `This is multi-frame DICOM, which is not read. ${framesAdvice}`;
    return unplaced > 0
      ? "These DICOM files are in colour, or lack a position or a pixel spacing, as screen captures do. Export the CT series itself."
      : noImage;
  }
  const headers = (slices: Slice[]) => ({ scan, slices: slices.map(({ header }) => header) });
  const places = call("scan.split", headers(found)).value as number[][];
  const slices = chosen(
    places.map((one) => one.flatMap((at) => found[at] ?? [])),
    series,
  );
  const layout = call("scan.begin_series", headers(slices)).value as ScanLayout;
  for (const [slice, { entry }] of slices.entries()) {
    const bytes = await entry.read();
    const file = decode(gdcm, "slice.dcm", bytes);
    if (!file || !isWholeDicom(bytes, file))
      throw new GynriskError(
        "invalid_image",
        `The pixels of “${entry.name}” are damaged or cut short.`,
      );
    call("scan.store", { scan, slice }, file.slice(0));
    progress(0.3 + (0.7 * slice) / slices.length);
  }

  const notes = [...(layout.notes ?? [])];
  const others = entries.length - found.length - multiFrame;
  if (multiFrame > 0) notes.push(`Multi-frame DICOM was passed over. ${framesAdvice}`);
  if (others > 0) notes.push(`Files passed over, as they are no readable slice: ${others}.`);
  if (slices[0]?.modality !== "CT") notes.push("This is not a CT: its values are not HU.");
  return { ...layout, notes };
}
