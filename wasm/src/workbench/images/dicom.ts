// The series among DICOM files. The headers are read first, and then one file at a time, so that
// the volume is in memory only once.
import type { ScanLayout } from "../radiomics/types.ts";
import type { Context } from "../workers/serve.ts";
import type { Candidate } from "./candidates.ts";
import type { Codecs } from "./codecs.ts";
import { sourcesOf } from "./contours.ts";
import { type Dicom, holdsContours, parseDicom, tags } from "./dicom-file.ts";
import { frameCount, frameGeometry, FrameReader } from "./dicom-frames.ts";
import type { Entry } from "./entries.ts";

function contrastOf(file: Dicom) {
  const agents = file.items("ContrastBolusAgentSequence");
  const all = (read: (one: Dicom) => string | undefined) =>
    [file, ...agents].flatMap((one) => read(one) ?? []);
  const names = all((one) => one.text(one === file ? "ContrastBolusAgent" : "CodeMeaning"));
  const route = (one: Dicom) =>
    one.item("ContrastBolusAdministrationRouteSequence")?.text("CodeMeaning") ??
    one.text("ContrastBolusRoute");
  return {
    agent: names.length > 0 ? names.join(" ") : undefined,
    route: all(route).join(" "),
    ingredient: file.code("ContrastBolusIngredient"),
    volume: file.number("ContrastBolusVolume") ?? agents[0]?.number("ContrastBolusVolume"),
  };
}

function headerOf(file: Dicom, frame: number) {
  const [content, rescale] = [
    file.group("FrameContentSequence", frame),
    file.group("PixelValueTransformationSequence", frame),
  ];
  const phase = [
    file.number("AcquisitionNumber"),
    file.number("TemporalPositionIdentifier"),
    content.code("StackID"),
    content.set.uint32(tags.TemporalPositionIndex),
  ];
  const isFrame = frameCount(file) > 1;
  return {
    geometry: frameGeometry(file, frame),
    series: file.code("SeriesInstanceUID"),
    thickness: file.group("PixelMeasuresSequence", frame).number("SliceThickness"),
    phase: phase.join(),
    instance: isFrame ? frame : file.number("InstanceNumber"),
    is_frame: isFrame,
    is_copy: false,
    modality: file.code("Modality"),
    image_type:
      file.group("CTImageFrameTypeSequence", frame).code("FrameType") ?? file.code("ImageType"),
    has_rescale:
      Boolean(rescale.number("RescaleSlope")) && rescale.number("RescaleIntercept") !== undefined,
    rescale_type: rescale.code("RescaleType"),
  };
}

const aboutSeries = (file: Dicom) => ({
  description: file.text("SeriesDescription") ?? "",
  frame: file.code("FrameOfReferenceUID"),
  kvp: file.group("CTXRayDetailsSequence", 0).number("KVP"),
  contrast: contrastOf(file),
});

interface Slice {
  entry: Entry;
  frame: number;
  header: ReturnType<typeof headerOf>;
  about: ReturnType<typeof aboutSeries>;
}

/** The frames of a file that can be placed in the patient. */
export function slicesIn(entry: Entry, file: Dicom): Slice[] {
  const about = aboutSeries(file);
  const frames = Array.from({ length: frameCount(file) }, (_, frame) => ({
    entry,
    frame,
    about,
    header: headerOf(file, frame),
  }));
  return frames.filter(({ header }) => header.geometry);
}

/** Marks each slice that repeats an earlier one's series, phase, place and pixels. */
async function markCopies(slices: Slice[], reader: FrameReader): Promise<void> {
  const byPlace = new Map<string, Slice>();
  for (const slice of slices) {
    const { series, phase, geometry } = slice.header;
    const key = JSON.stringify([series, phase, geometry]);
    const first = byPlace.get(key);
    if (!first) byPlace.set(key, slice);
    else {
      const read = ({ entry, frame }: Slice) => reader.pixels(entry, frame).catch(() => undefined);
      const [a, b] = [await read(first), await read(slice)];
      slice.header.is_copy =
        a !== undefined &&
        JSON.stringify(a.format) === JSON.stringify(b?.format) &&
        a.bytes.every((byte, at) => byte === b?.bytes[at]);
    }
  }
}

export const noImage =
  "No image was found. Give DICOM slices or a zip of them, or a .nii, .nii.gz or .nrrd file.";
const unplaced =
  "These DICOM files are in colour, or lack a position or a pixel spacing, as screen captures do. Export the CT series itself.";

export interface DicomFiles {
  candidates: Candidate[];
  /** RTSTRUCT and SEG, and the identifiers of the series that they were drawn on. */
  contours: Entry[];
  contoured: string[];
  notes: string[];
  /** What to say if there is no candidate. */
  absence: string;
}

export async function findSeries(
  { call, progress }: Context,
  codecs: Codecs,
  entries: Entry[],
  scan: number,
): Promise<DicomFiles> {
  const found: DicomFiles = {
    candidates: [],
    contours: [],
    contoured: [],
    notes: [],
    absence: noImage,
  };
  const slices: Slice[] = [];
  let others = 0;
  for (const [at, entry] of entries.entries()) {
    const file = parseDicom(await entry.read());
    if (file && holdsContours(file)) {
      found.contours.push(entry);
      found.contoured.push(...sourcesOf(file).series);
    } else {
      const own = file ? slicesIn(entry, file) : [];
      for (const slice of own) slices.push(slice);
      others += Number(own.length === 0);
      if (file?.element("PixelData")) found.absence = unplaced;
    }
    progress((0.3 * at) / entries.length);
  }
  if (slices.length === 0) return found;

  const reader = new FrameReader(codecs);
  await markCopies(slices, reader);
  const copies = slices.filter(({ header }) => header.is_copy).length;
  if (copies > 0) found.notes.push(`Exact copies of a slice, passed over: ${copies}.`);
  if (others > 0) found.notes.push(`Files passed over, as they are no readable slice: ${others}.`);

  const headers = (some: Slice[]) => ({ scan, slices: some.map(({ header }) => header) });
  const groups = call("scan.split", headers(slices)).value as {
    slices: number[];
    phase: number;
    is_localiser: boolean;
  }[];
  found.candidates = groups.map(({ slices: places, phase, is_localiser }) => {
    const own = places.flatMap((at) => slices[at] ?? []);
    const { description = "", ...about } = own[0]?.about ?? {};
    const words = `${own.length} ${own.length === 1 ? "slice" : "slices"} ${description}`.trim();
    return {
      description: phase > 0 ? `${words}, phase ${phase}` : words,
      identifier: own[0]?.header.series,
      isLocaliser: is_localiser,
      begin: () => ({
        layout: call("scan.begin_series", { ...headers(own), ...about }).value as ScanLayout,
        async *slices() {
          for (const { entry, frame } of own) yield await reader.pixels(entry, frame);
        },
      }),
    };
  });
  return found;
}
