import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Spawn } from "./messages.ts";

export const spawn: Spawn = ({ wasm }, onMessage) => {
  const worker = new Worker(new URL("./worker.node.js", import.meta.url), {
    // The parent's flags, such as --input-type, need not suit a worker.
    execArgv: [],
    // Files pass through in small pieces, which a larger nursery would only keep for longer.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });
  const died = (message: string, code = "engine_failed") =>
    onMessage({ failure: { code, message } });
  worker
    .on("message", onMessage)
    .on("error", ({ code, message }: NodeJS.ErrnoException) =>
      died(message, code === "ERR_WORKER_OUT_OF_MEMORY" ? "out_of_memory" : undefined),
    )
    .on("exit", () => died("its worker was ended"));
  return {
    wasm: wasm instanceof URL ? fileURLToPath(wasm) : wasm,
    post: (request) => worker.postMessage(request),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
};
