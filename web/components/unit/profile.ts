// The unit's profile in this browser. Format 1 held only `findings` and `units`.
import { blankProfile, type Profile } from "../../../wasm/src/unit-profile.ts";

const key = "gynrisk.settings";

let known = blankProfile();
/** Whether `known` is newer than what is stored, because the browser refused it. */
let unstored = false;

export function storedProfile(): Profile {
  try {
    if (!unstored) {
      const stored = JSON.parse(localStorage.getItem(key) ?? "{}") as Record<string, unknown>;
      delete stored.format;
      known = { ...blankProfile(), ...stored };
    }
  } catch {
    // Storage is refused or unreadable, so use the profile in memory.
  }
  return known;
}

/** Changes the newest profile, whichever tab stored it. False if it lasts only as long as the page. */
export function changeProfile(change: (profile: Profile) => void): boolean {
  known = structuredClone(storedProfile());
  change(known);
  try {
    localStorage.setItem(key, JSON.stringify({ format: 2, ...known }));
    unstored = false;
  } catch {
    unstored = true;
  }
  return !unstored;
}
