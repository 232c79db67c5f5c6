import type { Engine } from "../../../wasm/src/index.ts";
import { load } from "../../../wasm/src/load.ts";

let shared: Promise<Engine> | undefined;

/** A model of the user's own gets an engine of its own, so that two with one id cannot be confused. */
export const engineFor = (hasOwnModel: boolean) => (hasOwnModel ? load() : (shared ??= load()));
