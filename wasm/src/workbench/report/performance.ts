// A predictor's main figures in one row: for subgroups, common rows and other analyses.
import type { Differences, Performance } from "../../generated/replies/validate.ts";
import { type Grid, withoutEmptyColumns } from "./document.ts";
import { chosenPercent, count, decimals, estimate, percent, pValue } from "./format.ts";

/** `names` fill the first columns. With `p`, a last row tests the differences between the rows. */
export function performanceTable(
  caption: string,
  heads: string[],
  rows: { names: string[]; found: Performance }[],
  { counts = true, p }: { counts?: boolean; p?: Differences } = {},
): Grid {
  const threshold = rows.flatMap(({ found }) => found.net_benefit ?? [])[0]?.threshold;
  const columns: [head: string, cell: (found: Performance) => string, p?: number][] = [
    ["Rows", ({ n }) => (counts ? count(n) : "")],
    ["Events", ({ events }) => (counts ? count(events) : "")],
    ["AUC", ({ auc }) => estimate(auc), p?.auc],
    ["O:E", (found) => estimate(found.observed_expected, decimals(2)), p?.observed_expected],
    ["Slope", ({ slope }) => estimate(slope, decimals(2)), p?.slope],
    ["Sensitivity", ({ accuracy }) => estimate(accuracy?.sensitivity, percent), p?.sensitivity],
    ["Specificity", ({ accuracy }) => estimate(accuracy?.specificity, percent), p?.specificity],
    [
      `Net benefit at ${chosenPercent(threshold)}`,
      (found) => decimals(3)(found.net_benefit?.[0]?.net_benefit),
    ],
  ];
  const tests = ["Difference, p", ...heads.slice(1).map(() => "")];
  return withoutEmptyColumns({
    caption,
    head: [...heads, ...columns.map(([head]) => head)],
    rows: [
      ...rows.map(({ names, found }) => [...names, ...columns.map(([, cell]) => cell(found))]),
      ...(p
        ? [[...tests, ...columns.map(([, , value]) => (value === undefined ? "" : pValue(value)))]]
        : []),
    ],
  });
}
