// Whether the risks are right: calibration, and how the risks are spread in each outcome.
import type { Calibration, Predictor, Validation } from "../../generated/replies/validate.ts";
import { labelOf } from "./discrimination.ts";
import type { Figure, Grid, Section } from "./document.ts";
import { count, decimals, estimate, percent, range } from "./format.ts";
import type { Plot, Point, Series } from "./plot.ts";

export interface Calibrated {
  label: string;
  style: number;
  calibration: Calibration;
}

export const calibrated = (predictors: Predictor[]) =>
  predictors.flatMap(({ calibration, ...one }, style) =>
    calibration ? { label: labelOf(one), style, calibration, brier: one.brier } : [],
  );

export const calibrationPlot = (title: string, series: Series[]): Plot => ({
  title,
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
    ...series,
  ],
});

const lineOf = ({ curve = [] }: Calibration) =>
  curve.map(({ risk, observed }): Point => [risk, observed.value]);

export function calibrationFigure({ label, calibration }: Calibrated): Figure {
  const { curve = [], groups, event_risks, non_event_risks } = calibration;
  const plot = calibrationPlot(`Calibration of ${label}`, [
    {
      label: "Smooth curve with 95% band; dots are groups by risk",
      style: 0,
      line: lineOf(calibration),
      band: curve.map(({ risk, observed: { value, low = value, high = value } }) => [
        risk,
        low,
        high,
      ]),
    },
    {
      dots: groups.map(({ risk, observed }) => [risk, observed.value]),
      bars: groups.map(({ risk, observed: { value, low = value, high = value } }) => [
        [risk, low],
        [risk, high],
      ]),
    },
  ]);
  if (event_risks && non_event_risks) {
    plot.histograms = [
      { label: "Event", shares: event_risks.shares },
      { label: "No event", shares: non_event_risks.shares },
    ];
  }
  return {
    plot,
    note: "Beneath are the risks of each outcome, as shares of it on a square-root scale.",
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

/** Several curves in one plot, without their bands. */
export const calibrationCurves = (title: string, all: Calibrated[]): Figure => ({
  plot: calibrationPlot(
    title,
    all.map(({ label, style, calibration }) => ({ label, style, line: lineOf(calibration) })),
  ),
  note: "Above the diagonal the risks are too low, and below it too high.",
  numbers: () => ({
    caption: title,
    head: ["Curve", "Predicted", "Observed"],
    rows: all.flatMap(({ label, calibration: { curve = [] } }) =>
      curve.map(({ risk, observed }) => [label, percent(risk), estimate(observed, percent)]),
    ),
  }),
});

export function riskSpreadFigure(all: Calibrated[]): Figure {
  const outcomes = [
    { key: "event_risks", name: "With the event", style: 1 },
    { key: "non_event_risks", name: "Without it", style: 0 },
  ] as const;
  const series = outcomes.map(({ key, name, style }, side): Series => {
    const marks = all.flatMap(({ calibration }, at) => {
      const [low = NaN, median = NaN, high = NaN] = calibration[key]?.quartiles ?? [];
      const row = 2 * at + side;
      return calibration[key]
        ? {
            dot: [median, row] as Point,
            box: [
              [low, row],
              [high, row],
            ] as [Point, Point],
          }
        : [];
    });
    return {
      label: name,
      style,
      dots: marks.map(({ dot }) => dot),
      boxes: marks.map(({ box }) => box),
    };
  });
  return {
    plot: {
      title: "Risks by outcome",
      x: { label: "Predicted risk: median and quartiles", domain: [0, 1] },
      y: { rows: all.flatMap(({ label }) => [label, ""]) },
      series,
    },
    note: "For each predictor, the upper bar is of the patients with the event.",
    numbers: () => ({
      caption: "Risks by outcome: median (quartiles)",
      head: ["Predictor", ...outcomes.map(({ name }) => name)],
      rows: all.map(({ label, calibration }) => [
        label,
        ...outcomes.map(({ key }) => {
          const [low, median, high] = calibration[key]?.quartiles ?? [];
          return `${percent(median)} (${range(low, high, percent)})`;
        }),
      ]),
    }),
  };
}

export function calibrationSection({ predictors }: Validation): Section {
  const all = calibrated(predictors);
  const grid: Grid = {
    caption: "Calibration, with 95% intervals",
    head: ["Predictor", "Rows", "Slope", "Calibration-in-the-large", "O:E", "Brier"],
    rows: all.map(({ label, calibration: one, brier }) => [
      label,
      count(one.n),
      ...[one.slope, one.in_the_large, one.observed_expected].map((part) =>
        estimate(part, decimals(2)),
      ),
      decimals(3)(brier),
    ]),
    note: "A slope under 1 means that the risks are too extreme. Calibration-in-the-large above 0, or O:E above 1, means that they are too low.",
  };
  const certain = all
    .filter(({ calibration }) => calibration.certain > 0)
    .map(({ label, calibration: one }) => ({
      warning: `${label}: ${count(one.certain)} risks are exactly 0 or 1, and ${count(one.certain_and_wrong)} of them proved wrong. The slope, calibration-in-the-large and the curve leave them out, and no recalibration can mend them.`,
    }));
  return {
    id: "calibration",
    title: "Calibration",
    about: "Are the risks right? Curves, slope and recalibration",
    // A lone predictor's figure is among the essentials.
    blocks: [grid, ...certain, ...(all.length > 1 ? all.map(calibrationFigure) : [])],
  };
}
