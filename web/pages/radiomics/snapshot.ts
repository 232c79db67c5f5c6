import { type Case, isSameRegion, type Region } from "gynrisk/workbench";

/** A case's drawn regions at one moment. A region is never changed in place. */
export type Snapshot = (Region | undefined)[];

export const snapshotOf = ({ drawn }: Case): Snapshot => [drawn?.regions[0], drawn?.regions[1]];

/** Whether a case has the regions that it had then, even if they were changed and changed back. */
export const isAsThen = (one: Case, then: Snapshot = []) =>
  snapshotOf(one).every((now, reader) => {
    const before = then[reader];
    return now === before || (now && before && isSameRegion(now, before));
  });
