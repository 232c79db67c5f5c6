import type { Estimate } from "../../generated/replies/validate.ts";
import type { Plot, Point } from "./plot.ts";

/** AUCs with their intervals, one a row. */
export function forestPlot(
  title: string,
  rows: { label: string; auc?: Estimate; style?: number }[],
): Plot {
  const marks = rows.flatMap(({ auc, style }, at) => {
    if (!auc) return [];
    const point = (value = auc.value): Point => [value, at];
    const bar: [Point, Point] = [point(auc.low), point(auc.high)];
    return { style, dots: [point()], bars: [bar] };
  });
  const lowest = Math.min(0.5, ...rows.map(({ auc }) => auc?.low ?? auc?.value ?? 1));
  return {
    title,
    x: { label: "AUC with 95% interval", domain: [lowest, 1] },
    y: { rows: rows.map(({ label }) => label) },
    series: marks,
  };
}
