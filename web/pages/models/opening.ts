import { kindOfSavedFile, type Workbench } from "gynrisk/workbench";
import { messageOf } from "../../../wasm/src/error.ts";
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { fileText } from "../../../wasm/src/text.ts";
import { noteSource } from "./store.ts";

/** gynrisk's other files, by the kind that each says it is. */
const elsewhere: Record<string, string | undefined> = {
  recipe: "It is a recipe: open it under Validate or Build, with its table.",
  protocol: "It is a protocol: open it under Validate or Pool.",
  summary: "It is a centre’s summary: open it under Pool.",
  "gynrisk-case": "It is a saved case: open it on its calculator’s page.",
  "gynrisk-unit": "It is a unit’s profile: open it under This unit.",
};
const whatOneIs =
  "One ends in .json, and is saved by gynrisk. For a paper’s table of coefficients, choose “Add a published model”; for a table of patients, go to Validate or Build.";

/** What to do with a file that is no model file at all; nothing if it may be one. */
function adviceOn(bytes: Uint8Array): string | undefined {
  let text: string;
  try {
    text = fileText(bytes);
  } catch {
    // A model file that was saved again in another encoding still starts as one.
    return bytes[0] === "{".charCodeAt(0) ? undefined : whatOneIs;
  }
  if (!text.trimStart().startsWith("{")) return whatOneIs;
  const kind = kindOfSavedFile(text) ?? /"kind"\s*:\s*"([\w-]+)"/.exec(text)?.[1] ?? "";
  return (
    elsewhere[kind] ?? (/"(evidence|population|steps)"\s*:/.test(text) ? undefined : whatOneIs)
  );
}

export async function openModelFile(workbench: Workbench, file: File): Promise<ModelFile> {
  const notOne = `“${file.name}” is not a model file.`;
  if (file.size > 32 << 20) throw new Error(`${notOne} It is larger than 32 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const model = await workbench.addModel(bytes);
    noteSource(model, await file.text());
    return model;
  } catch (cause) {
    const advice = adviceOn(bytes);
    const message = advice
      ? `${notOne} ${advice}`
      : `The model file “${file.name}” cannot be used. ${messageOf(cause)}`;
    throw new Error(message, { cause });
  }
}
