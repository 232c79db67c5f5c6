import { joined } from "../bytes.ts";
import { codecs } from "../images/codecs.ts";
import { named } from "../images/files.ts";
import { ChoiceNeeded, type Request } from "../workers/messages.ts";
import type { Control, Pool } from "../workers/pool.ts";
import { bytesOf, isSameGrid, type Region, splitAt } from "./region.ts";
import type { DrawnOn, ExtractionSettings, Files, GrowOptions, Mark, Triple } from "./types.ts";
import type { Acquisition, SlicePoint, ScanLayout, TrainingScans } from "./types.ts";

/** A workbench, or anything else with workers. */
interface Host {
  pool: Pool;
}

export interface MaskOptions extends Control {
  label?: number | string;
  file?: string;
}

export interface Mask {
  region: Region;
  notes: string[];
}

export interface ScanOptions extends Control {
  series?: string;
  /** In millimetres, for a file that does not record it. */
  spacing?: Triple;
  /** Opens the series that some regions were drawn on, or none. */
  drawnOn?: DrawnOn;
}

/** The small changes to a region by which features are tested for stability. */
export const perturbations = [
  "grown",
  "shrunk",
  "next_column",
  "previous_column",
  "next_row",
  "previous_row",
] as const;

let scans = 0;
const keyOf = (scan: number) => `scan ${scan}`;

/** An image that a worker holds. Slices are numbered from 0, DICOM's in rising position. */
export class Scan {
  readonly layout: ScanLayout;
  readonly #pool: Pool;
  readonly #id: number;

  constructor(pool: Pool, id: number, layout: ScanLayout) {
    this.#pool = pool;
    this.#id = id;
    this.layout = layout;
  }

  #ask<Name extends string>(
    operation: Name,
    more: object = {},
    input?: Request["input"],
    control?: Control,
  ) {
    return this.#pool.ask({ operation, request: { scan: this.#id, ...more }, input }, control);
  }

  /** A slice's pixel values, row by row. */
  async slice(slice: number): Promise<Float32Array> {
    return new Float32Array((await this.#ask("scan.slice", { slice })).output.buffer);
  }

  /** One column (`axis` 0) or one row (`axis` 1) of every slice in turn. */
  async section(axis: 0 | 1, index: number): Promise<Float32Array> {
    return new Float32Array((await this.#ask("scan.section", { axis, index })).output.buffer);
  }

  isScanOf({ fingerprint, geometry }: DrawnOn): boolean {
    const { layout } = this;
    return fingerprint ? fingerprint === layout.fingerprint : isSameGrid(geometry, layout.geometry);
  }

  /**
   * Reads NIfTI, NRRD, RTSTRUCT or DICOM SEG. Rejects with `ChoiceNeeded` if the file holds several
   * regions and no `label` names one, or if there are several masks and no `file` names one.
   */
  async readMask(files: Files, { label, file, ...control }: MaskOptions = {}): Promise<Mask> {
    const request = {
      layout: this.layout,
      files: await named(files),
      codecs: codecs(),
      label,
      file,
    };
    try {
      const { value, output } = await this.#ask("mask.open", request, undefined, control);
      return { region: new Uint32Array(output.buffer), notes: value };
    } catch (error) {
      const isOfLabels = error instanceof ChoiceNeeded && error.option === "label";
      throw isOfLabels ? Object.assign(error, { code: "several_labels" }) : error;
    }
  }

  /** The region alone of `readMask`. */
  async openMask(files: Files, options?: MaskOptions): Promise<Region> {
    return (await this.readMask(files, options)).region;
  }

  /** The bytes of a .nii.gz file on the scan's own grid. */
  async exportMask(region: Region, control?: Control): Promise<Uint8Array<ArrayBuffer>> {
    const request = { geometry: this.layout.geometry, region };
    return (await this.#ask("mask.export", request, undefined, control)).output;
  }

  /** The region with one more mark. */
  async draw(mark: Mark, region: Region = new Uint32Array()): Promise<Region> {
    const [before, on, after] = splitAt(region, mark.slice);
    const { output } = await this.#ask("region.draw", mark, bytesOf(on));
    return new Uint32Array(joined([bytesOf(before), output, bytesOf(after)]).buffer);
  }

  async #changed(operation: string, region: Region, more?: object): Promise<Region> {
    return new Uint32Array((await this.#ask(operation, more, bytesOf(region))).output.buffer);
  }

  /** The region with the voxels that are joined to one within a range of intensities. */
  async grow(
    from: SlicePoint & GrowOptions & { slice: number },
    region: Region = new Uint32Array(),
  ) {
    const { value, output } = await this.#ask("region.grow", from, bytesOf(region));
    return { ...value, region: new Uint32Array(output.buffer) as Region };
  }

  /** The region with the empty slices between its drawn ones interpolated. */
  fillBetweenSlices(region: Region): Promise<Region> {
    return this.#changed("region.fill_between", region);
  }

  largestPiece(region: Region): Promise<Region> {
    return this.#changed("region.keep_largest", region);
  }

  perturbed(region: Region, how: (typeof perturbations)[number]): Promise<Region> {
    return this.#changed("region.perturb", region, { how });
  }

  /** The region's volume, its separate pieces and the slices that it skips. */
  async extent(region: Region) {
    return (await this.#ask("region.extent", {}, bytesOf(region))).value;
  }

  /** The millimetres between two points of a slice. */
  async calliper(from: SlicePoint, to: SlicePoint): Promise<number> {
    return (await this.#ask("scan.calliper", { points: [from, to] })).value;
  }

  /** Where the region has its largest diameter, in millimetres; nothing if it is empty. */
  async largestSlice(region: Region) {
    const { value } = await this.#ask("region.largest", {}, bytesOf(region));
    return value ?? undefined;
  }

  /** Dice's overlap; nothing if both are empty. */
  async dice(first: Region, second: Region): Promise<number | undefined> {
    const input = joined([bytesOf(first), bytesOf(second)]);
    const { value } = await this.#ask("region.overlap", { first_bytes: first.byteLength }, input);
    return value ?? undefined;
  }

  /** `settings` may be a preset's name, and is `li-2d` unless given. */
  async features(region: Region, settings?: ExtractionSettings | string, control?: Control) {
    const { value } = await this.#ask("region.features", { settings }, bytesOf(region), control);
    return value;
  }

  /** Each way in which this scan is unlike those that a model was fitted to. */
  mismatches(training: TrainingScans) {
    return mismatches({ pool: this.#pool }, this.layout.acquisition, training);
  }

  async close(): Promise<void> {
    this.#pool.forget(keyOf(this.#id));
    await this.#ask("scan.close");
  }
}

/**
 * DICOM, a zip, NIfTI or NRRD. Rejects with `ChoiceNeeded` if there are several series, or if the
 * spacing is not recorded.
 */
export async function openScan(
  { pool }: Host,
  files: Files,
  { series, spacing, drawnOn, ...control }: ScanOptions = {},
): Promise<Scan> {
  const scan = ++scans;
  const request = { scan, files: await named(files), codecs: codecs(), series, spacing, drawnOn };
  const { value } = await pool.ask({ operation: "scan.open", request }, control, () => keyOf(scan));
  return new Scan(pool, scan, value);
}

/** An invented scan, with two readers' regions and its patient. It is the same everywhere. */
export async function openPhantom({ pool }: Host, number: number, seed = 1) {
  const scan = ++scans;
  const request = { scan, number, seed };
  const { value } = await pool.ask({ operation: "scan.phantom", request }, {}, () => keyOf(scan));
  const { patient, regions, ...layout } = value;
  return {
    scan: new Scan(pool, scan, layout),
    regions: regions.map((numbers): Region => Uint32Array.from(numbers)),
    patient,
  };
}

/**
 * Like `Scan.mismatches`, for a closed scan: it takes the `acquisition` saved with the features.
 */
export async function mismatches({ pool }: Host, acquisition: Acquisition, scans: TrainingScans) {
  const request = { acquisition, scans };
  const { value } = await pool.ask({ operation: "radiomics.mismatches", request });
  return value as { code: string; message: string }[];
}

/** The settings in full, or an `OptionError` that names the one at fault. */
export async function checkedSettings(
  { pool }: Host,
  settings?: ExtractionSettings | string,
  control?: Control,
) {
  return (await pool.ask({ operation: "radiomics.settings", request: { settings } }, control))
    .value;
}

export async function extractionPresets({ pool }: Host) {
  const { value } = await pool.ask({ operation: "radiomics.presets" });
  return value as Record<string, ExtractionSettings>;
}
