// Keeping, removing and saving the user's model files.
import type { ModelFile } from "../../../wasm/src/model-file.ts";
import { placeModel } from "../../../wasm/src/unit-profile.ts";
import { download } from "../../components/shared/download.ts";
import { keptModels, prefix } from "../../components/unit/kept-models.ts";
import { changeProfile, storedProfile } from "../../components/unit/profile.ts";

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

export function removeModel(id: string): void {
  localStorage.removeItem(prefix + id);
  const { leads, pages } = storedProfile();
  if (!Object.hasOwn(pages, id) && !Object.values(leads).includes(id)) return;
  changeProfile((profile) => placeModel(profile, id, undefined));
}

export const saveModel = (file: ModelFile) =>
  download(`${file.id}.json`, `${JSON.stringify(file, null, 2)}\n`, "application/json");
