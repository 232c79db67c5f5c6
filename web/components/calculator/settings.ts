import type { Findings, Units } from "../../../wasm/src/index.ts";

/** The clinic's settings, which are all that a calculator stores. */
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
    // Storage is refused or unreadable, so use the settings in memory.
  }
  return known;
}

export function saveSetting(kind: keyof Settings, id: string, value: string): void {
  const settings = readSettings();
  known = { ...settings, [kind]: { ...settings[kind], [id]: value } };
  try {
    localStorage.setItem(key, JSON.stringify({ format: 1, ...known }));
  } catch {
    // Storage is refused, so the settings last only as long as the page.
  }
}
