// The model files that the user chose to keep. Each has a key of its own, so that two tabs never
// write over each other's, and carries its own format.
import type { ModelFile } from "../../../wasm/src/model-file.ts";

export const prefix = "gynrisk.model.";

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

/** The kept files that are JSON. My models lists a damaged one, so that it can be removed. */
export const keptFiles = () =>
  [...keptModels().values()].flatMap((text) => {
    try {
      const file = JSON.parse(text) as ModelFile | null;
      return file?.id ? [file] : [];
    } catch {
      return [];
    }
  });
