import type { LassoPath } from "../../generated/replies/develop.ts";
import type { Block, Grid } from "./document.ts";
import { count, decimals, significant } from "./format.ts";
import type { Axis, Point, Series } from "./plot.ts";

function axisOver(label: string, values: number[]): Axis {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const margin = (high - low || 1) * 0.04;
  return { label, domain: [low - margin, high + margin] };
}

export function lassoBlocks({
  candidates,
  offered,
  path,
  traces,
  minimum,
  one_se,
  chosen,
  coefficients,
}: LassoPath): Block[] {
  const logs = path.map(({ lambda }) => Math.log(lambda));
  const x = axisOver("ln λ", logs);
  const upright = (at: number, { domain }: Axis): Series => ({
    line: domain.map((y): Point => [logs[at] ?? 0, y]),
  });
  const along = (values: number[]) => values.map((y, at): Point => [logs[at] ?? 0, y]);
  const band = path.map(({ deviance, standard_error: se }, at): [number, number, number] => [
    logs[at] ?? 0,
    deviance - se,
    deviance + se,
  ]);
  const deviance = axisOver(
    "Binomial deviance, ± 1 SE",
    band.flatMap((at) => at.slice(1)),
  );
  const perSd = axisOver("Coefficient per SD", [0, ...traces.flatMap(({ per_sd }) => per_sd)]);
  const kept = traces
    .map(({ name, per_sd }) => ({ name, size: per_sd[chosen] ?? 0 }))
    .filter(({ size }) => size !== 0)
    .sort((a, b) => b.size - a.size);
  const selected: Grid = {
    caption: "Coefficients of the LASSO",
    head: ["Term", "Coefficient"],
    rows: Object.entries(coefficients).map(([name, value]) => [name, significant(5)(value)]),
  };
  const penalty = (at: number) =>
    `λ = ${significant(3)(path[at]?.lambda)} (${count(path[at]?.selected)} kept)`;
  const blocks: Block[] = [
    {
      text: `Of ${count(candidates)} candidates, ${count(offered)} entered the LASSO. By 10-fold cross-validation the deviance is least at ${penalty(minimum)}, and within one standard error of that at ${penalty(one_se)}. The model uses the ${chosen === minimum ? "first" : "second"}.`,
    },
    {
      plot: {
        title: "Cross-validated deviance",
        x,
        y: deviance,
        series: [
          upright(minimum, deviance),
          upright(one_se, deviance),
          { style: 0, band, line: along(path.map((step) => step.deviance)) },
        ],
      },
      numbers: () => ({
        caption: "The path",
        head: ["λ", "Kept", "Deviance", "SE"],
        rows: path.map((step) => [
          significant(4)(step.lambda),
          count(step.selected),
          decimals(4)(step.deviance),
          decimals(4)(step.standard_error),
        ]),
      }),
    },
    {
      plot: {
        title: "Coefficient paths",
        x,
        y: perSd,
        series: [
          upright(chosen, perSd),
          ...traces.map(({ per_sd }, at) => ({ style: 5 * at, line: along(per_sd) })),
        ],
      },
      numbers: () => ({
        caption: "Coefficients per SD, by λ",
        head: ["λ", ...traces.map(({ name }) => name)],
        rows: path.map(({ lambda }, at) => [
          significant(4)(lambda),
          ...traces.map(({ per_sd }) => decimals(3)(per_sd[at])),
        ]),
      }),
    },
  ];
  if (kept.length > 0) {
    const dots = kept.map(({ size }, at): Point => [size, at]);
    blocks.push({
      plot: {
        title: "Selected coefficients",
        x: axisOver("Coefficient per SD", [0, ...kept.map(({ size }) => size)]),
        y: { rows: kept.map(({ name }) => name) },
        series: [{ style: 0, dots, bars: dots.map((dot) => [[0, dot[1]], dot]) }],
      },
      numbers: () => ({
        caption: "Coefficients per SD",
        head: ["Term", "Per SD"],
        rows: kept.map(({ name, size }) => [name, decimals(3)(size)]),
      }),
    });
  }
  return [...blocks, selected];
}
