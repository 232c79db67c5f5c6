// The frames of a DICOM image, whether its file has one or many: where each lies, and its pixels.
import dicomParser from "dicom-parser";
import { GynriskError } from "../../error.ts";
import { joined } from "../bytes.ts";
import { triple } from "../radiomics/region.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { Codecs } from "./codecs.ts";
import { type Dicom, parseDicom, syntaxes, type Tag, tags } from "./dicom-file.ts";
import type { Entry } from "./entries.ts";
import { baseName } from "./files.ts";
import { decode, type Pipeline, start } from "./itk.ts";
import { bytesPerValue, type PixelFormat, type Pixels, type PixelType } from "./pixels.ts";

/** 0 for a file that is no grey image. A multi-frame file counts only if it places each frame. */
export function frameCount(file: Dicom): number {
  const isGrey = file.code("PhotometricInterpretation")?.startsWith("MONOCHROME") ?? false;
  if (!isGrey || file.code("Modality") === "RTDOSE") return 0;
  const count = file.number("NumberOfFrames") ?? 1;
  return count <= (file.element("PerFrameFunctionalGroupsSequence")?.items?.length ?? 1)
    ? count
    : 0;
}

/** As a grid of one slice; nothing if the frame lacks its position, orientation or spacing. */
export function frameGeometry(file: Dicom, frame: number): Geometry | undefined {
  const origin = file.group("PlanePositionSequence", frame).numbers("ImagePositionPatient");
  const cosines = file.group("PlaneOrientationSequence", frame).numbers("ImageOrientationPatient");
  const [down, across] = file.group("PixelMeasuresSequence", frame).numbers("PixelSpacing");
  const [columns, rows] = [file.short("Columns"), file.short("Rows")];
  if (origin.length !== 3 || cosines.length !== 6 || !down || !across || !columns || !rows)
    return undefined;
  const cosine = (axis: number, part: number) => cosines[3 * axis + (part % 3)] ?? 0;
  return {
    size: [columns, rows, 1],
    spacing: [across, down, 1],
    origin: triple((part) => origin[part] ?? 0),
    axes: [
      triple((part) => cosine(0, part)),
      triple((part) => cosine(1, part)),
      triple(
        (part) =>
          cosine(0, part + 1) * cosine(1, part + 2) - cosine(0, part + 2) * cosine(1, part + 1),
      ),
    ],
  };
}

function formatOf(file: Dicom, frame: number): PixelFormat | undefined {
  const [allocated = 0, isSigned] = [
    file.short("BitsAllocated"),
    file.short("PixelRepresentation") === 1,
  ];
  if (![1, 8, 16, 32].includes(allocated)) return undefined;
  const rescale = file.group("PixelValueTransformationSequence", frame);
  const padding = file.short("PixelPaddingValue", isSigned);
  return {
    type: allocated === 1 ? "bit" : (`${isSigned ? "" : "u"}int${allocated}` as PixelType),
    big_endian: file.code("TransferSyntaxUID") === syntaxes.bigEndian,
    bits: file.short("BitsStored"),
    slope: rescale.number("RescaleSlope"),
    intercept: rescale.number("RescaleIntercept"),
    padding:
      padding === undefined
        ? undefined
        : [padding, file.short("PixelPaddingRangeLimit", isSigned) ?? padding],
  };
}

/** A frame's bytes among the fragments of compressed pixels. */
function compressedFrame(file: Dicom, frame: number): Uint8Array | undefined {
  const { set } = file;
  const [element, frames] = [file.element("PixelData"), frameCount(file)];
  const fragments = element?.fragments ?? [];
  const last = fragments.at(-1);
  if (!element || !last || last.position + last.length + 8 > set.byteArray.length) return undefined;
  try {
    if (frames === 1)
      return dicomParser.readEncapsulatedPixelDataFromFragments(set, element, 0, fragments.length);
    if (fragments.length === frames)
      return dicomParser.readEncapsulatedPixelDataFromFragments(set, element, frame);
    const offsets = element.basicOffsetTable?.length
      ? element.basicOffsetTable
      : dicomParser.createJPEGBasicOffsetTable(set, element);
    return offsets.length === frames
      ? dicomParser.readEncapsulatedImageFrame(set, element, frame, offsets)
      : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A file of one compressed frame and nothing that says how to show it, from which GDCM gives the
 * stored values. From the file itself it would invert MONOCHROME1, and rescale all frames alike.
 */
function bareFile(file: Dicom, compressed: Uint8Array): Uint8Array {
  const shorts = (...values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
  const long = (value: number) => new Uint8Array(Uint32Array.of(value).buffer);
  const text = (value: string) => new TextEncoder().encode(value.length % 2 ? `${value}\0` : value);
  const element = (tag: string, type: string, value: Uint8Array) =>
    joined([
      shorts(parseInt(tag.slice(1, 5), 16), parseInt(tag.slice(5), 16)),
      text(type),
      shorts(value.length),
      value,
    ]);
  const copied = (...names: Tag[]) =>
    names.map((name) => element(tags[name], "US", shorts(file.short(name) ?? 0)));
  const item = (value: Uint8Array) => [shorts(0xfffe, 0xe000), long(value.length), value];
  const secondaryCapture = text("1.2.840.10008.5.1.4.1.1.7");
  const meta = joined([
    element("x00020002", "UI", secondaryCapture),
    element(tags.TransferSyntaxUID, "UI", text(file.code("TransferSyntaxUID") ?? "")),
  ]);
  return joined([
    new Uint8Array(128),
    text("DICM"),
    element("x00020000", "UL", long(meta.length)),
    meta,
    element("x00080016", "UI", secondaryCapture),
    element(tags.SamplesPerPixel, "US", shorts(1)),
    element(tags.PhotometricInterpretation, "CS", text("MONOCHROME2 ")),
    ...copied("Rows", "Columns", "BitsAllocated", "BitsStored", "HighBit", "PixelRepresentation"),
    element(tags.PixelData, "OB", new Uint8Array()),
    long(0xffffffff),
    ...item(new Uint8Array()),
    ...item(compressed),
    shorts(0xfffe, 0xe0dd, 0, 0),
  ]);
}

/** Reads frames' pixels. It keeps the last two files, and loads GDCM when one is compressed. */
export class FrameReader {
  readonly #codecs: Codecs;
  readonly #files = new Map<Entry, Dicom | undefined>();
  #gdcm?: Promise<Pipeline>;

  constructor(codecs: Codecs) {
    this.#codecs = codecs;
  }

  async #open(entry: Entry): Promise<Dicom | undefined> {
    const file = this.#files.get(entry) ?? (await this.#parse(entry));
    this.#files.delete(entry);
    for (const old of [...this.#files.keys()].slice(0, -1)) this.#files.delete(old);
    this.#files.set(entry, file);
    return file;
  }

  async #parse(entry: Entry): Promise<Dicom | undefined> {
    const bytes = await entry.read();
    const file = parseDicom(bytes);
    return file?.element("PixelData")?.hadUndefinedLength ? parseDicom(bytes, true) : file;
  }

  async #pixels(file: Dicom, frame: number): Promise<Pixels | undefined> {
    const format = formatOf(file, frame);
    if (!format) return undefined;
    if (file.element("PixelData")?.hadUndefinedLength) {
      const compressed = compressedFrame(file, frame);
      const gdcm = await (this.#gdcm ??= start(this.#codecs));
      const decoded = compressed && decode(gdcm, bareFile(file, compressed));
      return decoded && { bytes: decoded.bytes.slice(), format: { ...format, ...decoded.format } };
    }
    // Frames of single bits follow one another without regard to bytes.
    const length =
      (file.short("Columns") ?? 0) * (file.short("Rows") ?? 0) * bytesPerValue(format.type);
    const [from, to] = [frame * length, Math.ceil((frame + 1) * length)];
    const all = file.bytes("PixelData");
    if (!all || all.length < to) return undefined;
    return {
      bytes: all.subarray(Math.floor(from), to),
      format: { ...format, first: (from % 1) * 8 },
    };
  }

  async pixels(entry: Entry, frame: number): Promise<Pixels> {
    const file = await this.#open(entry);
    const pixels = file && (await this.#pixels(file, frame));
    if (pixels) return pixels;
    const message = `The pixels of “${baseName(entry.name)}” are damaged or cut short, or compressed in a way that is not read.`;
    throw new GynriskError("invalid_image", message);
  }
}
