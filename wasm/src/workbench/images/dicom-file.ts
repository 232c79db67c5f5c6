// A DICOM file's tags by name. dicom-parser finds the elements.
import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import dicomParser, { type DataSet, type Element } from "dicom-parser";
import { inflateSync } from "fflate";
import { joined } from "../bytes.ts";

/** These are the only tags that are read. */
export const tags = {
  TransferSyntaxUID: "x00020010",
  SpecificCharacterSet: "x00080005",
  ImageType: "x00080008",
  Modality: "x00080060",
  CodeMeaning: "x00080104",
  SeriesDescription: "x0008103e",
  ReferencedSeriesSequence: "x00081115",
  FrameType: "x00089007",
  ContrastBolusAgent: "x00180010",
  ContrastBolusAgentSequence: "x00180012",
  ContrastBolusAdministrationRouteSequence: "x00180014",
  SliceThickness: "x00180050",
  KVP: "x00180060",
  ContrastBolusRoute: "x00181040",
  ContrastBolusVolume: "x00181041",
  ContrastBolusIngredient: "x00181048",
  CTXRayDetailsSequence: "x00189325",
  CTImageFrameTypeSequence: "x00189329",
  StudyInstanceUID: "x0020000d",
  SeriesInstanceUID: "x0020000e",
  AcquisitionNumber: "x00200012",
  InstanceNumber: "x00200013",
  ImagePositionPatient: "x00200032",
  ImageOrientationPatient: "x00200037",
  FrameOfReferenceUID: "x00200052",
  TemporalPositionIdentifier: "x00200100",
  StackID: "x00209056",
  FrameContentSequence: "x00209111",
  PlanePositionSequence: "x00209113",
  PlaneOrientationSequence: "x00209116",
  TemporalPositionIndex: "x00209128",
  SamplesPerPixel: "x00280002",
  PhotometricInterpretation: "x00280004",
  NumberOfFrames: "x00280008",
  Rows: "x00280010",
  Columns: "x00280011",
  PixelSpacing: "x00280030",
  BitsAllocated: "x00280100",
  BitsStored: "x00280101",
  HighBit: "x00280102",
  PixelRepresentation: "x00280103",
  PixelPaddingValue: "x00280120",
  PixelPaddingRangeLimit: "x00280121",
  RescaleIntercept: "x00281052",
  RescaleSlope: "x00281053",
  RescaleType: "x00281054",
  PixelMeasuresSequence: "x00289110",
  PixelValueTransformationSequence: "x00289145",
  SegmentationType: "x00620001",
  SegmentSequence: "x00620002",
  SegmentNumber: "x00620004",
  SegmentLabel: "x00620005",
  SegmentIdentificationSequence: "x0062000a",
  ReferencedSegmentNumber: "x0062000b",
  MaximumFractionalValue: "x0062000e",
  ReferencedFrameOfReferenceSequence: "x30060010",
  RTReferencedStudySequence: "x30060012",
  RTReferencedSeriesSequence: "x30060014",
  StructureSetROISequence: "x30060020",
  ROINumber: "x30060022",
  ReferencedFrameOfReferenceUID: "x30060024",
  ROIName: "x30060026",
  ROIContourSequence: "x30060039",
  ContourSequence: "x30060040",
  ContourGeometricType: "x30060042",
  NumberOfContourPoints: "x30060046",
  ContourData: "x30060050",
  ReferencedROINumber: "x30060084",
  SharedFunctionalGroupsSequence: "x52009229",
  PerFrameFunctionalGroupsSequence: "x52009230",
  PixelData: "x7fe00010",
};
export type Tag = keyof typeof tags;

export const syntaxes = {
  implicit: "1.2.840.10008.1.2",
  explicit: "1.2.840.10008.1.2.1",
  deflated: "1.2.840.10008.1.2.1.99",
  bigEndian: "1.2.840.10008.1.2.2",
};

/** By the number that ends a Specific Character Set. Any other is read as Latin-1. */
const encodings: Record<string, string | undefined> = {
  13: "shift_jis",
  58: "gb18030",
  87: "iso-2022-jp",
  101: "iso-8859-2",
  109: "iso-8859-3",
  110: "iso-8859-4",
  126: "iso-8859-7",
  127: "iso-8859-6",
  138: "iso-8859-8",
  144: "iso-8859-5",
  148: "iso-8859-9",
  149: "euc-kr",
  166: "windows-874",
  192: "utf-8",
  203: "iso-8859-15",
  18030: "gb18030",
  GBK: "gbk",
};

const ascii = new TextDecoder();

/** A file's data set, or an item of one of its sequences. */
export class Dicom {
  readonly set: DataSet;
  readonly #file: Dicom;

  constructor(set: DataSet, file?: Dicom) {
    this.set = set;
    this.#file = file ?? this;
  }

  element(tag: Tag): Element | undefined {
    return this.set.elements[tags[tag]];
  }

  bytes(tag: Tag): Uint8Array | undefined {
    const element = this.element(tag);
    return (
      element &&
      this.set.byteArray.subarray(element.dataOffset, element.dataOffset + element.length)
    );
  }

  /** A code, an identifier or a number as text. An empty tag gives an empty text. */
  code(tag: Tag): string | undefined {
    const bytes = this.bytes(tag);
    return bytes && ascii.decode(bytes).replaceAll("\0", "").trim();
  }

  /** Words, in the file's character set. */
  text(tag: Tag): string | undefined {
    const bytes = this.bytes(tag);
    const [last = ""] = /(\d+|GBK)$/.exec(this.#file.code("SpecificCharacterSet") ?? "") ?? [];
    const text = bytes && new TextDecoder(encodings[last] ?? "latin1").decode(bytes);
    // ISO 2022's escapes, which name the character set again, start with a control character.
    return text?.replace(/\p{Cc}(\$?[()-][A-Za-z])?/gu, "").trim();
  }

  /** A list of numbers that are written as text; empty unless all of them are numbers. */
  numbers(tag: Tag): number[] {
    const numbers =
      this.code(tag)
        ?.split("\\")
        .map((part) => Number(part.trim() || NaN)) ?? [];
    return numbers.every(Number.isFinite) ? numbers : [];
  }

  number(tag: Tag): number | undefined {
    return this.numbers(tag)[0];
  }

  /** A binary number of 16 bits. */
  short(tag: Tag, isSigned = false): number | undefined {
    return isSigned ? this.set.int16(tags[tag]) : this.set.uint16(tags[tag]);
  }

  items(tag: Tag): Dicom[] {
    return (this.element(tag)?.items ?? []).flatMap(({ dataSet }) =>
      dataSet ? new Dicom(dataSet, this.#file) : [],
    );
  }

  item(tag: Tag, at = 0): Dicom | undefined {
    const set = this.element(tag)?.items?.[at]?.dataSet;
    return set && new Dicom(set, this.#file);
  }

  /** Where a frame's tags of one kind are: in its own group, the shared group, or the file itself. */
  group(sequence: Tag, frame: number): Dicom {
    return (
      this.item("PerFrameFunctionalGroupsSequence", frame)?.item(sequence) ??
      this.item("SharedFunctionalGroupsSequence")?.item(sequence) ??
      this
    );
  }
}

/** A file without the standard's preamble starts with a tag of group 8, in little-endian order. */
function syntaxWithoutPreamble(bytes: Uint8Array): string | undefined {
  if (bytes[0] !== 8 || bytes[1] !== 0) return undefined;
  return /^[A-Z]{2}$/.test(ascii.decode(bytes.subarray(4, 6)))
    ? syntaxes.explicit
    : syntaxes.implicit;
}

/**
 * Nothing if it is not DICOM, or is damaged. Without `whole` it stops where the pixels start, and so
 * does not find the fragments of compressed ones.
 */
export function parseDicom(bytes: Uint8Array, whole = false): Dicom | undefined {
  try {
    const set = dicomParser.parseDicom(bytes, {
      TransferSyntaxUID: syntaxWithoutPreamble(bytes),
      untilTag: whole ? undefined : tags.PixelData,
      inflater: (file, start) =>
        joined([file.subarray(0, start), inflateSync(file.subarray(start))]),
    });
    return new Dicom(set);
  } catch {
    return undefined;
  }
}

export const holdsContours = (file: Dicom) =>
  ["RTSTRUCT", "SEG"].includes(file.code("Modality") ?? "");
