import { binary } from "#binary";
import createModule from "#engine/calculator.js";
import { catalogueFiles } from "./catalogue.ts";
import { Engine } from "./engine.ts";
import { GynriskError, messageOf } from "./error.ts";

export interface LoadOptions {
  /** Where calculator.wasm is, if not beside the script. */
  wasm?: string | URL;
  /** Fetches only these questions and their models. */
  questions?: string[];
}

/** Starts an engine. It rejects if WebAssembly cannot run here, or gets a known answer wrong. */
export async function load(options: LoadOptions = {}): Promise<Engine> {
  const [module, files] = await Promise.all([
    binary("calculator", options.wasm).then(createModule),
    catalogueFiles(options.questions),
  ]).catch((cause: unknown) => {
    const message = `The calculation engine could not start: ${messageOf(cause)}`;
    throw new GynriskError("engine_unavailable", message, { cause });
  });
  module.setFindings(files.findings);
  for (const [id, file] of files.questions) module.addQuestion(id, file);
  for (const [id, file] of files.models) module.addModel(id, file);
  const utf8 = new TextDecoder();
  const engine = new Engine((operation, request) =>
    utf8.decode(module.respond(operation, request) as Uint8Array),
  );
  // A model’s worked examples run when it is first used, so this checks known answers.
  for (const { models } of engine.questions) engine.describe(models[0] ?? "");
  return engine;
}
