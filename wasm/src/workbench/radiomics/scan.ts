import { joined } from "../bytes.ts";
import { codecs } from "../images/codecs.ts";
import { named } from "../images/files.ts";
import type { Request } from "../workers/messages.ts";
import type { Control, Pool } from "../workers/pool.ts";
import { bytesOf, type Region, splitAt } from "./region.ts";
import type { ExtractionSettings, Files, Mark } from "./types.ts";
import type { Acquisition, SlicePoint, ScanLayout, TrainingScans } from "./types.ts";

/** A workbench, or anything else with workers. */
interface Host {
  pool: Pool;
}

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

  /** Reads a NIfTI or NRRD mask. `label` is needed only if it holds several. */
  async openMask(file: Files, { label, ...control }: Control & { label?: number } = {}) {
    const request = { files: await named(file), codecs: codecs(), label };
    const { output } = await this.#ask("mask.open", request, undefined, control);
    return new Uint32Array(output.buffer) as Region;
  }

  /** The bytes of a .nii.gz file on the scan's own grid. */
  async exportMask(region: Region, control?: Control): Promise<Uint8Array<ArrayBuffer>> {
    const request = { geometry: this.layout.geometry, region, codecs: codecs() };
    return (await this.#ask("mask.export", request, undefined, control)).output;
  }

  /** The region with one more mark. */
  async draw(mark: Mark, region: Region = new Uint32Array()): Promise<Region> {
    const [before, on, after] = splitAt(region, mark.slice);
    const { output } = await this.#ask("region.draw", mark, bytesOf(on));
    return new Uint32Array(joined([bytesOf(before), output, bytesOf(after)]).buffer);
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

/** DICOM slices, a zip, NIfTI or NRRD. Rejects with `ChoiceNeeded` if there are several series. */
export async function openScan(
  { pool }: Host,
  files: Files,
  { series, ...control }: Control & { series?: string } = {},
): Promise<Scan> {
  const scan = ++scans;
  const request = { scan, files: await named(files), codecs: codecs(), series };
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

export async function extractionPresets({ pool }: Host) {
  const { value } = await pool.ask({ operation: "radiomics.presets" });
  return value as Record<string, ExtractionSettings>;
}
