// Regions as DICOM keeps them: outlines in an RTSTRUCT, and frames of pixels in a SEG.
import { GynriskError } from "../../error.ts";
import type { Reply } from "../workers/messages.ts";
import type { Context } from "../workers/serve.ts";
import type { Dicom } from "./dicom-file.ts";
import { frameCount, frameGeometry, type FrameReader } from "./dicom-frames.ts";
import type { Entry } from "./entries.ts";
import { baseName } from "./files.ts";
import { chosenSegment } from "./segments.ts";

export interface Wanted {
  scan: number;
  label?: number | string;
}

const damaged = ({ name }: Entry) =>
  new GynriskError("invalid_mask", `“${baseName(name)}” is damaged or cut short.`);

/** The frames of reference and the series that contours were drawn on. */
export function sourcesOf(file: Dicom) {
  const frames = file.items("ReferencedFrameOfReferenceSequence");
  const series = frames
    .flatMap((frame) => frame.items("RTReferencedStudySequence"))
    .flatMap((study) => study.items("RTReferencedSeriesSequence"))
    .concat(file.items("ReferencedSeriesSequence"));
  return {
    frames: [
      ...[file, ...frames].map((one) => one.code("FrameOfReferenceUID")),
      ...file
        .items("StructureSetROISequence")
        .map((one) => one.code("ReferencedFrameOfReferenceUID")),
    ].filter(Boolean),
    series: series.map((one) => one.code("SeriesInstanceUID") ?? "").filter(Boolean),
  };
}

export function readStructures(
  { call }: Context,
  entry: Entry,
  file: Dicom,
  { scan, label }: Wanted,
): Reply {
  const list = file.element("ROIContourSequence");
  if (!list || list.dataOffset + list.length > file.set.byteArray.length) throw damaged(entry);
  const names = new Map(
    file
      .items("StructureSetROISequence")
      .map((one) => [one.number("ROINumber"), one.text("ROIName")]),
  );
  // Points and open lines, such as an isocentre, enclose nothing.
  const structures = file
    .items("ROIContourSequence")
    .map((one) => ({
      label: one.number("ReferencedROINumber") ?? 0,
      name: names.get(one.number("ReferencedROINumber")),
      contours: one
        .items("ContourSequence")
        .filter((contour) => contour.code("ContourGeometricType")?.startsWith("CLOSED")),
    }))
    .filter(({ contours }) => contours.length > 0);
  const outlines = chosenSegment(structures, label).contours.map((contour) => {
    const numbers = contour.numbers("ContourData");
    if (numbers.length !== 3 * (contour.number("NumberOfContourPoints") ?? NaN))
      throw damaged(entry);
    return numbers;
  });
  const lengths = outlines.map(({ length }) => length / 3);
  return call(
    "mask.contours",
    { scan, lengths },
    new Uint8Array(Float64Array.from(outlines.flat()).buffer),
  );
}

export async function readSegmentation(
  { call, progress }: Context,
  reader: FrameReader,
  entry: Entry,
  file: Dicom,
  { scan, label }: Wanted,
): Promise<Reply> {
  const segments = file
    .items("SegmentSequence")
    .map((one) => ({ label: one.short("SegmentNumber") ?? 0, name: one.text("SegmentLabel") }))
    .filter((one) => one.label > 0);
  const wanted = chosenSegment(segments, label).label;
  // A label map's frames hold every segment, and other frames one each.
  const isLabelMap = file.code("SegmentationType") === "LABELMAP";
  const segmentOf = (frame: number) =>
    file.group("SegmentIdentificationSequence", frame).short("ReferencedSegmentNumber");
  const frames = Array.from({ length: frameCount(file) }, (_, frame) => frame);
  const first = frameGeometry(file, 0);
  if (frames.length === 0 || !first) throw damaged(entry);
  call("mask.begin", { scan, geometry: first, label: isLabelMap ? wanted : undefined });
  const full = isLabelMap ? undefined : (file.short("MaximumFractionalValue") ?? 1);
  for (const frame of frames.filter((one) => isLabelMap || segmentOf(one) === wanted)) {
    const geometry = frameGeometry(file, frame);
    if (!geometry) throw damaged(entry);
    const { bytes, format } = await reader.pixels(entry, frame);
    call(
      "mask.store",
      { scan, slice: 0, geometry, full, format: { ...format, padding: undefined } },
      bytes,
    );
    progress(frame / frames.length);
  }
  return call("mask.finish", { scan });
}
