// Runs ITK's build of GDCM in this worker. ITK-Wasm's own runner would copy each image twice more,
// and needs a worker and a network client of its own.
import { GynriskError, messageOf } from "../../error.ts";
import type { Codecs } from "./codecs.ts";
import { bytesPerValue, type Pixels, type PixelType } from "./pixels.ts";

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
  fs_unlink(path: string): void;
  ccall(name: string, result: "number", types: "number"[], values: number[]): number;
  callMain(args: string[]): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  UTF8ToString(pointer: number): string;
}

interface Header {
  imageType: { componentType: PixelType };
  size: number[];
}

/** Each task starts its own pipeline, so that the memory is freed when it ends. */
export async function start({ dicom: [script, wasm] }: Codecs): Promise<Pipeline> {
  try {
    const { default: create } = (await import(/* @vite-ignore */ script)) as {
      default: (options: object) => Promise<Pipeline>;
    };
    const quiet = () => undefined;
    return await create({ locateFile: () => wasm, stdout: quiet, stderr: quiet });
  } catch (error) {
    const message = `The image reader could not be loaded: ${messageOf(error)}`;
    throw new GynriskError("engine_unavailable", message);
  }
}

const address = (pipeline: Pipeline, name: string, ...values: number[]) =>
  pipeline.ccall(
    `itk_wasm_${name}`,
    "number",
    [0, ...values].map(() => "number"),
    [0, ...values],
  ) >>> 0;

/** The pixels of a DICOM file, good until the pipeline's next run; nothing if it is damaged. */
export function decode(pipeline: Pipeline, file: Uint8Array): Pixels | undefined {
  const [name, stack] = ["slice.dcm", pipeline.stackSave()];
  pipeline.FS_createDataFile("/", name, file, true, true, true);
  try {
    if (pipeline.callMain([name, "0", "1", "--memory-io"]) !== 0) return undefined;
  } catch {
    return undefined;
  } finally {
    pipeline.stackRestore(stack);
    pipeline.fs_unlink(name);
  }
  const json = pipeline.UTF8ToString(address(pipeline, "output_json_address", 1));
  const { imageType, size } = JSON.parse(json) as Header;
  const type = imageType.componentType;
  const first = address(pipeline, "output_array_address", 1, 0);
  const length = size.reduce((all, side) => all * side, bytesPerValue(type));
  return { bytes: pipeline.HEAPU8.subarray(first, first + length), format: { type } };
}
