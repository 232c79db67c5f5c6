import type { Findings, Units } from "../../../wasm/src/index.ts";

/** The unit's settings: all that a calculator stores. */
export interface Settings {
  findings: Findings;
  units: Units;
}

const key = "gynrisk.settings";

// A browser may refuse storage. The settings then last as long as the page.
let known: Settings = { findings: {}, units: {} };

export function readSettings(): Settings {
  try {
    const { findings, units } = JSON.parse(localStorage.getItem(key) ?? "") as Partial<Settings>;
    known = { findings: { ...findings }, units: { ...units } };
  } catch {
    // Nothing is stored.
  }
  return known;
}

export function saveSetting(kind: keyof Settings, id: string, value: string): void {
  const settings = readSettings();
  known = { ...settings, [kind]: { ...settings[kind], [id]: value } };
  try {
    localStorage.setItem(key, JSON.stringify({ format: 1, ...known }));
  } catch {
    // See above.
  }
}
