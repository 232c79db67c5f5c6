import { onSlice, type Region } from "../radiomics/region.ts";
import type { Geometry } from "../radiomics/types.ts";
import type { Task } from "../workers/serve.ts";

/** A region as compressed NIfTI, which holds the scan's grid and nothing else of it. */
export const writeMask: Task = async ({ call }, { request }) => {
  const { scan, geometry, region } = request as {
    scan: number;
    geometry: Geometry;
    region: Region;
  };
  const [columns, rows, slices] = geometry.size;
  let slice = 0;
  const file = new ReadableStream<Uint8Array<ArrayBuffer>>({
    start: (controller) => controller.enqueue(call("mask.nifti_header", { scan }).output),
    pull(controller) {
      if (slice === slices) controller.close();
      else controller.enqueue(onSlice(region, slice++, new Uint8Array(columns * rows)));
    },
  });
  const packed = new Response(file.pipeThrough(new CompressionStream("gzip")));
  return { output: new Uint8Array(await packed.arrayBuffer()) };
};
