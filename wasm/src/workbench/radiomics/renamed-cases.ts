// Regions whose case has gone from a study may belong to a folder that has only been renamed.
import { GynriskError } from "../../error.ts";
import type { Workbench } from "../workbench.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Control } from "../workers/pool.ts";
import type { Case } from "./cases.ts";
import { openScan } from "./scan.ts";
import type { NamedFile, Triple } from "./types.ts";

/** It stands in for a voxel size that the file lacks, which is no part of a fingerprint. */
const anySpacing: Triple = [1, 1, 1];

/** The fingerprint of each series among the files. One that does not open has none. */
async function fingerprintsIn(
  workbench: Workbench,
  files: NamedFile[],
  { signal }: Control,
  series?: string,
): Promise<string[]> {
  try {
    const options = { signal, series: series ?? "", spacing: anySpacing };
    const scan = await openScan(workbench, files, options);
    await scan.close();
    return [scan.layout.fingerprint];
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof GynriskError)) throw error;
    if (!(error instanceof ChoiceNeeded) || series) return [];
    const found: string[] = [];
    for (const { value } of error.choices)
      found.push(...(await fingerprintsIn(workbench, files, { signal }, value)));
    return found;
  }
}

/**
 * Reads the scans of the cases that have no drawing, to find those on which the `absent` cases of
 * `withRegions` were drawn. Gives each absent case's id, `from`, with that of its case here, `to`.
 */
export async function findRenamed(
  workbench: Workbench,
  cases: Case[],
  absent: Case[],
  control: Control = {},
): Promise<{ from: string; to: string }[]> {
  const sought = new Set(absent.filter(({ drawn }) => drawn?.fingerprint));
  const undrawn = cases.filter(({ drawn }) => !drawn?.regions.some(Boolean));
  const renamed = [];
  for (const [at, { id, image }] of undrawn.entries()) {
    if (sought.size === 0 || typeof image === "number") break;
    const fingerprints = await fingerprintsIn(workbench, image, control);
    const match = [...sought].find(({ drawn }) => fingerprints.includes(drawn?.fingerprint ?? ""));
    if (match && sought.delete(match)) renamed.push({ from: match.id, to: id });
    control.onProgress?.((at + 1) / undrawn.length);
  }
  return renamed;
}
