// The files that a command writes.
import { stat, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { GynriskError, messageOf } from "../src/error.ts";
import { UsageError } from "./command.ts";

/** Refuses, before any work, to write over the table or to write two things to one file. */
export async function checkOutputs(
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
) {
  const identity = (path: string) =>
    stat(path).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => resolve(path),
    );
  const taken = await Promise.all(inputs.filter((path) => path !== undefined).map(identity));
  for (const path of outputs.filter((given) => given !== undefined)) {
    const own = await identity(path);
    if (taken.includes(own))
      throw new UsageError(`Writing “${path}” would replace a file that this command uses.`);
    taken.push(own);
  }
}

export const save = (path: string, content: string | Uint8Array) =>
  writeFile(path, content).catch((error: unknown) => {
    throw new GynriskError("unwritable_file", `“${path}” cannot be written: ${messageOf(error)}`);
  });
