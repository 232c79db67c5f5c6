import type { Findings, Units } from "../../../wasm/src/index.ts";
import { withUnit } from "../calculator/draft.ts";

/** What was entered, each number with its unit, so that it means the same in any other form. */
export const withUnits = (findings: Findings, units: Units): Findings =>
  Object.fromEntries(
    Object.entries(findings)
      .filter(([, value]) => value !== undefined)
      .map(([id, value]) => [id, withUnit(value, units[id])]),
  );
