import { binary } from "#binary";
import createModule from "#engine/calculator.js";
import { Engine } from "./engine.ts";
import { GynriskError, messageOf } from "./error.ts";

export interface LoadOptions {
  /** Where calculator.wasm is, if not beside the script. */
  wasm?: string | URL;
}

/** Their worked examples cover the arithmetic, the logarithms and the rounding. Any other model’s run when it is first used. */
const knownAnswers = ["cph-i", "he4-score"];

/** Starts an engine. It rejects if WebAssembly cannot run here, or gets a known answer wrong. */
export async function load(options: LoadOptions = {}): Promise<Engine> {
  const module = await binary("calculator", options.wasm)
    .then(createModule)
    .catch((cause: unknown) => {
      const message = `The calculation engine could not start: ${messageOf(cause)}`;
      throw new GynriskError("engine_unavailable", message, { cause });
    });
  const utf8 = new TextDecoder();
  const engine = new Engine((operation, request) =>
    utf8.decode(module.respond(operation, request) as Uint8Array),
  );
  for (const model of knownAnswers) engine.describe(model);
  return engine;
}
