// The flags that ask for a recalibrated model.
import type { PoolRecalibrateOptions } from "../src/generated/options/protocol.ts";
import type { Recalibration } from "../src/generated/replies/validate.ts";
import { optionsIn, recalibrateSchema } from "../src/workbench/option-schema.ts";
import { estimate } from "../src/workbench/report/format.ts";
import { one, outputFlag, UsageError } from "./command.ts";
import { save } from "./outputs.ts";

const refits = optionsIn(recalibrateSchema).method?.enum ?? [];

export const recalibrationFlags = {
  recalibrate: one(refits.join("|"), "Refit the first model’s intercept, or its slope too."),
  "for-centre": one("NAME", "Recalibrate for this centre, and not for the average one."),
  name: one("TEXT", "The recalibrated model’s name."),
  output: outputFlag("Write the recalibrated model."),
};

export function recalibrationAsked(
  values: Partial<Record<keyof typeof recalibrationFlags, string>>,
): PoolRecalibrateOptions | undefined {
  const { recalibrate: method, "for-centre": centre, name, output } = values;
  if ([method, centre, name, output].every((given) => given === undefined)) return undefined;
  if (method === undefined || output === undefined)
    throw new UsageError("--recalibrate and -o FILE go together; --report FILE writes the report.");
  if (!refits.includes(method)) throw new UsageError(`--recalibrate takes ${refits.join(" or ")}.`);
  return { method: method as PoolRecalibrateOptions["method"], centre, name };
}

export async function saveRecalibration(path?: string, made?: Recalibration) {
  if (!path || !made) return;
  const { file, intercept, slope } = made;
  await save(path, `${JSON.stringify(file, null, 2)}\n`);
  console.error(`Wrote ${file.id}: intercept ${estimate(intercept)}, slope ${estimate(slope)}.`);
}
