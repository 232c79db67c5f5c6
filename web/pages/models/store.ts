// The model files that the user chose to keep. Each has a key of its own, so that two tabs never
// write over each other's, and carries its own format.
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { download } from "../../components/shared/download.ts";

const prefix = "gynrisk.model.";

/** The text of each stored model file, by id. */
export function keptModels(): Map<string, string> {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return new Map(
      keys.sort().map((key) => [key.slice(prefix.length), localStorage.getItem(key) ?? ""]),
    );
  } catch {
    // A browser may refuse storage.
    return new Map();
  }
}

const openedFrom = new WeakMap<ModelFile, string>();

/**
 * Records the text that a file was opened from, so that it still counts as kept after migration.
 */
export const noteSource = (file: ModelFile, text: string) => openedFrom.set(file, text);

export const isKept = (file: ModelFile) =>
  [JSON.stringify(file), openedFrom.get(file)].includes(keptModels().get(file.id) ?? "");

/** Asks before it replaces another model with the same id, and says whether it was kept. */
export function keepModel(file: ModelFile): boolean {
  const replaces = keptModels().has(file.id) && !isKept(file);
  if (replaces && !confirm(`Another model is kept as “${file.id}”. Replace it?`)) return false;
  try {
    localStorage.setItem(prefix + file.id, JSON.stringify(file));
    return true;
  } catch (cause) {
    throw new Error(
      "This browser has no room for the model, or refuses to store it. Save its file instead.",
      { cause },
    );
  }
}

export const removeModel = (id: string) => localStorage.removeItem(prefix + id);

export const saveModel = (file: ModelFile) =>
  download(`${file.id}.json`, `${JSON.stringify(file, null, 2)}\n`, "application/json");
