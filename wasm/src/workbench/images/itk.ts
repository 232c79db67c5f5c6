// Runs ITK's readers in this worker. ITK-Wasm's own runner would copy each volume twice more, and
// needs a worker and a network client of its own.
import { GynriskError, messageOf } from "../../error.ts";
import type { Geometry, Triple } from "../radiomics/types.ts";
import type { CodecName, Codecs } from "./codecs.ts";

export interface Pipeline {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS_createDataFile(
    folder: string,
    name: string,
    data: Uint8Array,
    read: true,
    write: true,
    own: true,
  ): void;
  fs_readFile(path: string): Uint8Array<ArrayBuffer>;
  fs_unlink(path: string): void;
  ccall(name: string, result: "number", types: "number"[], values: number[]): number;
  callMain(args: string[]): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  UTF8ToString(pointer: number): string;
}

export interface Decoded {
  geometry: Geometry;
  /** False for colour, for a series in time and for whatever else is no volume of numbers. */
  isGrey: boolean;
  bytesPerValue: number;
  /** DICOM's, such as `0018|0060`. */
  tag: (key: string) => string | undefined;
  /** The bytes of a slice's rescaled values, as floats. Good until the pipeline's next run. */
  slice: (number: number) => Uint8Array;
}

interface Header {
  imageType: { dimension: number; componentType: keyof typeof arrays; components: number };
  size: number[];
  spacing: number[];
  origin: number[];
  metadata: [string, unknown][];
}

const arrays = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** Starts an ITK pipeline. Each task starts its own, so that the memory is freed when it ends. */
export async function start(codecs: Codecs, name: CodecName): Promise<Pipeline> {
  const [script, wasm] = codecs[name];
  try {
    const { default: create } = (await import(/* @vite-ignore */ script)) as {
      default: (options: object) => Promise<Pipeline>;
    };
    // Silence ITK's output, because its warnings may quote a file's DICOM tags.
    const quiet = () => undefined;
    return await create({ locateFile: () => wasm, stdout: quiet, stderr: quiet });
  } catch (error) {
    const message = `The image reader could not be loaded: ${messageOf(error)}`;
    throw new GynriskError("engine_unavailable", message);
  }
}

export const address = (pipeline: Pipeline, name: string, ...values: number[]) =>
  pipeline.ccall(
    `itk_wasm_${name}`,
    "number",
    [0, ...values].map(() => "number"),
    [0, ...values],
  ) >>> 0;

/** Runs the pipeline, and returns whether it succeeded. */
export function run(pipeline: Pipeline, ...args: string[]): boolean {
  const stack = pipeline.stackSave();
  try {
    return pipeline.callMain([...args, "--memory-io"]) === 0;
  } catch {
    return false;
  } finally {
    pipeline.stackRestore(stack);
  }
}

export const triple = (item: (axis: number) => number): Triple => [item(0), item(1), item(2)];

/**
 * Decodes an image; undefined if it is not in the pipeline's format. ITK uses `name`'s extension.
 */
export function decode(
  pipeline: Pipeline,
  name: string,
  bytes: Uint8Array,
  headerOnly = false,
): Decoded | undefined {
  pipeline.FS_createDataFile("/", name, bytes, true, true, true);
  const read = run(pipeline, name, "0", "1", ...(headerOnly ? ["--information-only"] : []));
  pipeline.fs_unlink(name);
  if (!read) return undefined;

  const json = pipeline.UTF8ToString(address(pipeline, "output_json_address", 1));
  const { imageType, size, spacing, origin, metadata } = JSON.parse(json) as Header;
  const { dimension, componentType, components } = imageType;
  const matrixAt = address(pipeline, "output_array_address", 1, 1);
  const matrix = new Float64Array(pipeline.HEAPU8.buffer, matrixAt, dimension ** 2);
  const direction = (axis: number) =>
    triple((row) =>
      Math.max(row, axis) < dimension
        ? (matrix[row * dimension + axis] ?? 0)
        : Number(row === axis),
    );
  const geometry: Geometry = {
    size: triple((axis) => size[axis] ?? 1),
    spacing: triple((axis) => spacing[axis] ?? 1),
    origin: triple((axis) => origin[axis] ?? 0),
    axes: [direction(0), direction(1), direction(2)],
  };
  const Values = arrays[componentType];
  const tags = new Map(metadata);
  const pixels = geometry.size[0] * geometry.size[1];
  return {
    geometry,
    isGrey: components === 1 && size.slice(3).every((length) => length === 1),
    bytesPerValue: Values.BYTES_PER_ELEMENT,
    tag: (key) => (tags.get(key) as string | undefined)?.replaceAll("\0", "").trim(),
    slice(number) {
      const first = address(pipeline, "output_array_address", 1, 0);
      const at = first + number * pixels * Values.BYTES_PER_ELEMENT;
      const values = new Values(pipeline.HEAPU8.buffer, at, pixels);
      const floats =
        values instanceof BigInt64Array || values instanceof BigUint64Array
          ? Float32Array.from(values, Number)
          : new Float32Array(values);
      return new Uint8Array(floats.buffer);
    },
  };
}
