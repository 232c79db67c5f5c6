// Some budgets are shares of release 0.3.0's time. The two builds run in turn, as a machine's speed drifts.
import type { Row, Timing } from "./row.ts";

/** A checkout of 0.3.0 in which scripts/build has run. */
export const baseline = process.env.GYNRISK_BASELINE;

export const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

function middle(timings: Timing[]): Timing {
  const seconds = median(timings.map((one) => one.seconds));
  return { answers: [], ...timings.find((one) => one.seconds === seconds), seconds };
}

/** The two sides of a row, each the median of its rounds. `work` takes the folder of a checkout. */
export async function besideBaseline(
  rounds: number,
  work: (checkout: string) => Promise<Timing>,
): Promise<Pick<Row, "ours" | "peer">> {
  const ours: Timing[] = [];
  const theirs: Timing[] = [];
  while (ours.length < rounds) {
    ours.push(await work("."));
    if (baseline) theirs.push(await work(baseline));
  }
  const run = () => (baseline ? middle(theirs) : "no checkout in GYNRISK_BASELINE");
  return {
    ours: () => Promise.resolve(middle(ours)),
    peer: { name: "0.3.0", run, tolerance: 1e-9 },
  };
}
