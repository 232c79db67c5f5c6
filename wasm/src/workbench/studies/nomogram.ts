import type { Nomogram } from "../../generated/replies/nomogram.ts";
import type { ModelFile, ModelFileFormat1 } from "../../model-file.ts";
import type { Findings, Units } from "../../results.ts";
import type { Workbench } from "../workbench.ts";

export type * from "../../generated/replies/nomogram.ts";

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
  return (await workbench.pool.ask({ operation: "nomogram", request })).value;
}
