// The report's sections for predictors that give probabilities: calibration and net benefit.
import type { Calibration, Validation } from "../../generated/replies/validate.ts";
import { labelOf } from "./discrimination.ts";
import type { Figure, Grid, Section } from "./document.ts";
import { count, decimals, estimate, percent, pValue } from "./format.ts";
import type { Point } from "./plot.ts";

function calibrationFigure(label: string, { curve = [], groups }: Calibration): Figure {
  return {
    plot: {
      title: `Calibration of ${label}`,
      x: { label: "Predicted risk", domain: [0, 1] },
      y: { label: "Observed proportion", domain: [0, 1] },
      series: [
        {
          label: "Perfect calibration",
          line: [
            [0, 0],
            [1, 1],
          ],
        },
        {
          label: "Smooth curve with 95% band; dots are groups by risk",
          style: 0,
          line: curve.map(({ risk, observed }) => [risk, observed.value]),
          band: curve.map(({ risk, observed: { value, low = value, high = value } }) => [
            risk,
            low,
            high,
          ]),
        },
        {
          dots: groups.map(({ risk, observed }) => [risk, observed.value]),
          bars: groups.map(({ risk, observed: { low = 0, high = 1 } }) => [
            [risk, low],
            [risk, high],
          ]),
        },
      ],
    },
    numbers: () => ({
      caption: `Predicted and observed risk by ${label}`,
      head: ["Part", "Predicted", "Observed"],
      rows: [
        ...groups.map(({ n, risk, observed }) => [
          `Group of ${count(n)}`,
          percent(risk),
          estimate(observed, percent),
        ]),
        ...curve.map(({ risk, observed }) => ["Curve", percent(risk), estimate(observed, percent)]),
      ],
    }),
  };
}

export function calibrationSection({ predictors }: Validation): Section {
  const all = predictors.flatMap((one) =>
    one.calibration ? { ...one.calibration, label: labelOf(one), brier: one.brier } : [],
  );
  const grid: Grid = {
    caption: "Calibration, with 95% intervals",
    head: [
      "Predictor",
      "Rows",
      "Slope",
      "Calibration-in-the-large",
      "O:E",
      "Brier",
      "Hosmer-Lemeshow p",
    ],
    rows: all.map((one) => [
      one.label,
      count(one.n),
      ...[one.slope, one.in_the_large, one.observed_expected].map((part) =>
        estimate(part, decimals(2)),
      ),
      decimals(3)(one.brier),
      pValue(one.hosmer_lemeshow?.p),
    ]),
    note: "A slope under 1 means that the risks are too extreme. Calibration-in-the-large above 0, or O:E above 1, means that they are too low.",
  };
  const certain = all
    .filter((one) => one.certain > 0)
    .map((one) => ({
      warning: `${one.label}: ${count(one.certain)} risks are exactly 0 or 1, and ${count(one.certain_and_wrong)} of them proved wrong. The slope, calibration-in-the-large and the curve leave them out, and no recalibration can mend them.`,
    }));
  return {
    id: "calibration",
    title: "Calibration",
    about: "Are the risks right? Curves, slope and recalibration",
    blocks: [grid, ...certain, ...all.map((one) => calibrationFigure(one.label, one))],
  };
}

export function decisionSection({ predictors }: Validation): Section {
  const all = predictors.flatMap(({ decision_curve: curve, ...one }, style) =>
    curve ? { label: labelOf(one), n: one.n, style, curve } : [],
  );
  // The "treat all" line depends on the rows used, so each distinct sample gets its own.
  const share = (one: (typeof all)[number]) => one.curve[0]?.treat_all ?? 0;
  const samples = all.filter(
    (one, at) => all.findIndex((other) => share(other) === share(one)) === at,
  );
  const top = Math.max(...all.map(share));
  const four = decimals(4);
  const numbers = (): Grid => ({
    caption: "Net benefit",
    head: ["Predictor", "Threshold", "Net benefit", "Treating all"],
    rows: all.flatMap(({ label, curve }) =>
      curve.map((at) => [label, percent(at.threshold), four(at.net_benefit), four(at.treat_all)]),
    ),
  });
  const thresholds = [0.01, 0.05, 0.1, 0.2, 0.3, 0.5];
  const brief: Grid = {
    caption: "Net benefit at some thresholds (treating all in brackets)",
    head: ["Predictor", "Rows", ...thresholds.map((at) => `${100 * at}%`)],
    rows: all.map(({ label, n, curve }) => [
      label,
      count(n),
      ...curve
        .filter((at) => thresholds.includes(at.threshold))
        .map((at) => `${decimals(3)(at.net_benefit)} (${decimals(3)(at.treat_all)})`),
    ]),
  };
  const figure: Figure = {
    plot: {
      title: "Decision curves",
      x: { label: "Risk threshold", domain: [0, 1] },
      y: { label: "Net benefit", domain: [-0.15 * top, 1.05 * top] },
      series: [
        {
          line: [
            [0, 0],
            [1, 0],
          ],
        },
        ...samples.map(({ curve }, at) => ({
          label: at === 0 ? "Treat all (falling) and treat none (level)" : undefined,
          line: curve.map((point): Point => [point.threshold, point.treat_all]),
        })),
        ...all.map(({ label, style, curve }) => ({
          label,
          style,
          line: curve.map((point): Point => [point.threshold, point.net_benefit]),
        })),
      ],
    },
    numbers,
  };
  return {
    id: "decisions",
    title: "Decision curves",
    about: "Net benefit at each threshold of risk",
    blocks: all.length > 0 ? [brief, figure] : [],
  };
}
