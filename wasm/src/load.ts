import { binary } from "#binary";
import createModule from "#engine/calculator.js";
import { type CatalogueFiles, catalogueFiles } from "./catalogue.ts";
import { Engine } from "./engine.ts";
import { GynriskError, messageOf } from "./error.ts";

export interface LoadOptions {
  /** Where calculator.wasm is, if not beside the script. */
  wasm?: string | URL;
  /** Fetches only these questions and their models. */
  questions?: string[];
}

/** Starts an engine. It rejects if WebAssembly cannot run here, or gets a known answer wrong. */
export const load = (options: LoadOptions = {}): Promise<Engine> =>
  startEngine(catalogueFiles(options.questions), options.wasm);

export async function startEngine(
  fetched: Promise<CatalogueFiles>,
  wasm?: string | URL,
): Promise<Engine> {
  const [module, files] = await Promise.all([
    binary("calculator", wasm).then(createModule),
    fetched,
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
