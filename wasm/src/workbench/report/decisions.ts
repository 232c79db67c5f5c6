// Net benefit: decision curves, and its intervals at the chosen thresholds.
import type { Benefit, Predictor, Validation } from "../../generated/replies/validate.ts";
import { labelOf } from "./discrimination.ts";
import type { Figure, Grid, Section } from "./document.ts";
import { chosenPercent, count, decimals, estimate, percent } from "./format.ts";
import type { Point } from "./plot.ts";

export const benefitText = (at?: Benefit, digits = 3) =>
  estimate(at && { ...at, value: at.net_benefit }, decimals(digits));

const withCurves = (predictors: Predictor[]) =>
  predictors.flatMap(({ decision_curve: curve, ...one }, style) =>
    curve ? { label: labelOf(one), n: one.n, style, curve } : [],
  );

export function decisionFigure(predictors: Predictor[]): Figure {
  const all = withCurves(predictors);
  // The "treat all" line depends on the rows used, so each distinct sample gets its own.
  const share = (one: (typeof all)[number]) => one.curve[0]?.treat_all ?? 0;
  const samples = all.filter(
    (one, at) => all.findIndex((other) => share(other) === share(one)) === at,
  );
  const top = Math.max(...all.map(share));
  const banded = all.length === 1;
  return {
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
          label: banded ? `${label}, with 95% band` : label,
          style,
          line: curve.map((point): Point => [point.threshold, point.net_benefit]),
          band: banded
            ? curve.map(
                ({
                  threshold,
                  net_benefit,
                  low = net_benefit,
                  high = net_benefit,
                }): [number, number, number] => [threshold, low, high],
              )
            : undefined,
        })),
      ],
    },
    note: "A model is of use at the thresholds where it is above both grey lines.",
    numbers: () => ({
      caption: "Net benefit",
      head: ["Predictor", "Threshold", "Net benefit", "Treating all"],
      rows: all.flatMap(({ label, curve }) =>
        curve.map((at) => [
          label,
          percent(at.threshold),
          benefitText(at, 4),
          decimals(4)(at.treat_all),
        ]),
      ),
    }),
  };
}

export function decisionSection({ predictors }: Validation): Section {
  const chosen: Grid = {
    caption: "Net benefit at the decision thresholds, with 95% intervals",
    head: ["Predictor", "Threshold", "Net benefit", "Treating all", "Gain over treating all"],
    rows: predictors.flatMap((one) =>
      (one.net_benefit ?? []).map((at) => [
        labelOf(one),
        chosenPercent(at.threshold),
        benefitText(at),
        decimals(3)(at.treat_all),
        estimate(at.over_treat_all),
      ]),
    ),
    note: "A predictor that gives no risk acts on its main cut-off. Treating nobody has a net benefit of 0.",
  };
  const thresholds = [0.01, 0.05, 0.1, 0.2, 0.3, 0.5];
  const brief: Grid = {
    caption: "Net benefit at some thresholds (treating all in brackets)",
    head: ["Predictor", "Rows", ...thresholds.map((at) => chosenPercent(at))],
    rows: withCurves(predictors).map(({ label, n, curve }) => [
      label,
      count(n),
      ...curve
        .filter((at) => thresholds.includes(at.threshold))
        .map((at) => `${decimals(3)(at.net_benefit)} (${decimals(3)(at.treat_all)})`),
    ]),
  };
  return {
    id: "decisions",
    title: "Net benefit",
    about: "At each threshold of risk, with intervals",
    blocks: [chosen, brief],
  };
}
