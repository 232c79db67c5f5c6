import type { ModelFile, ModelFileFormat1 } from "../model-file.ts";
import type { Findings, Units } from "../results.ts";
import type { Workbench } from "./workbench.ts";

export interface NomogramMark {
  label: string;
  points: number;
}

export interface NomogramAxis {
  label: string;
  /** The name of the step that it shows, where that is an earlier sum such as a Radscore. */
  step?: string;
  marks: NomogramMark[];
  /** Where the case lies. The outcome's has the unrounded result too. */
  entered?: NomogramMark & { value?: number };
}

export interface Nomogram {
  name: string;
  illustrative?: true;
  /** The scales hold only where this does, as ROMA's do for one side of the menopause. */
  condition?: string;
  /** Of a multinomial model: each outcome that has a nomogram, which is all but the reference. */
  outcomes?: { outcome: string; label: string; drawn?: true }[];
  /** On a scale of 0 to 100 points. */
  axes: NomogramAxis[];
  /** These two are on a scale of 0 to `greatest_total`. */
  total: NomogramAxis;
  outcome: NomogramAxis;
  greatest_total: number;
}

/**
 * A model's scales, with a case on them. Rejects with the code `no_nomogram` if it is not a sum.
 * `outcome` is the id or label of one of a multinomial model's `outcomes`; by default the first.
 */
export async function nomogram(
  workbench: Workbench,
  model: string | ModelFile | ModelFileFormat1,
  findings: Findings = {},
  units: Units = {},
  outcome?: string,
): Promise<Nomogram> {
  const id = typeof model === "string" ? model : (await workbench.addModel(model)).id;
  const request = { model: id, findings, units, outcome };
  return (await workbench.pool.ask({ operation: "nomogram", request })).value as Nomogram;
}
