// Results in plain sentences, with their numbers. The core gives the verdicts that they put in words.
import type {
  Estimate,
  LevelVerdict,
  Predictor,
  SlopeVerdict,
  Validation,
} from "../../generated/replies/validate.ts";
import { namedPairs } from "./comparisons.ts";
import { benefitText } from "./decisions.ts";
import { cutOffText, labelOf, mainAccuracy } from "./discrimination.ts";
import { type Block, paragraph } from "./document.ts";
import { chosenPercent, count, decimals, estimate, listed, percent, pValue } from "./format.ts";
import { groupName } from "./groups.ts";

const levels = {
  too_low: "too low",
  too_high: "too high",
  unclear: "not clearly too high or too low",
};
const spreads = {
  too_extreme: "too extreme",
  too_modest: "too close together",
  unclear: "not clearly too extreme",
};

export const pText = (p?: number) =>
  `p ${pValue(p)
    .replace(/^(?!<)/, "= ")
    .replace("<", "< ")}`;

export function calibrationSentence(
  { risks_are, spread_is }: { risks_are?: LevelVerdict; spread_is?: SlopeVerdict },
  ratio?: Estimate,
  slope?: Estimate,
): string {
  const inside = (figure?: Estimate) => estimate(figure, decimals(2)).replace(/ \((.*)\)/, ", $1");
  const parts = [
    risks_are && `${levels[risks_are]} on average (O:E ${inside(ratio)})`,
    spread_is && `${spreads[spread_is]} (slope ${inside(slope)})`,
  ].filter((part) => part !== undefined);
  return parts.length > 0 ? `Its risks were ${parts.join(", and ")}.` : "";
}

function accuracySentence(one: Predictor): string | undefined {
  const at = mainAccuracy(one);
  if (!at) return undefined;
  const rule = at.printed === undefined ? "its own cut-off" : cutOffText(one, at.printed);
  return `At ${rule}${at.apparent ? " (apparent)" : ""}, it found ${estimate(at.sensitivity, percent)} of the events and cleared ${estimate(at.specificity, percent)} of the others.`;
}

function benefitSentence({
  net_benefit: [at] = [],
  useful_between: between,
  decision_curve,
}: Predictor) {
  const chosen =
    at &&
    `Its net benefit at ${chosenPercent(at.threshold)} was ${benefitText(at)}, against ${decimals(3)(at.treat_all)} for treating all`;
  if (!decision_curve) return chosen && `${chosen}.`;
  const range = between
    ? `did better than treating all or none from ${chosenPercent(between[0])} to ${chosenPercent(between[1])}`
    : "did no better than treating all or none at any threshold";
  return chosen ? `${chosen}, and it ${range}.` : `It ${range}.`;
}

/** The four essentials of one predictor, and its accuracy. */
export function predictorParagraph(one: Predictor): Block[] {
  if (!one.delong) return paragraph(`${one.label} had no result in rows of both outcomes.`);
  const { calibration } = one;
  const [withEvent, without] = [calibration?.event_risks, calibration?.non_event_risks].map(
    (spread) => spread?.quartiles[1],
  );
  return paragraph(
    `${labelOf(one)} had an AUC of ${estimate(one.delong)} in ${count(one.n)} patients, ${count(one.events)} with the event.`,
    calibration &&
      calibrationSentence(calibration, calibration.observed_expected, calibration.slope),
    withEvent !== undefined &&
      `The median risk was ${percent(withEvent)} with the event and ${percent(without)} without.`,
    benefitSentence(one),
    accuracySentence(one),
  );
}

/** The first predictor in full, and a word on the rest. */
export function leadParagraphs({ predictors }: Validation): Block[] {
  const [lead, ...rest] = predictors.filter(({ delong }) => delong);
  const aucs = rest
    .toSorted((a, b) => (a.auc ?? 0) - (b.auc ?? 0))
    .map((one) => `${decimals(3)(one.auc)} (${labelOf(one)})`);
  const whose = (verdict: LevelVerdict) => {
    const names = rest.filter(({ calibration }) => calibration?.risks_are === verdict).map(labelOf);
    return names.length > 0 && `The risks of ${listed(names)} were ${levels[verdict]} on average.`;
  };
  return [
    ...(lead ? predictorParagraph(lead) : []),
    ...paragraph(
      aucs.length === 1 && `The other AUC was ${aucs.join()}.`,
      aucs.length > 1 && `The other AUCs ran from ${aucs[0] ?? ""} to ${aucs.at(-1) ?? ""}.`,
      whose("too_low"),
      whose("too_high"),
    ),
  ];
}

/** The first predictor against each other one. */
export const comparisonParagraph = (result: Validation) =>
  paragraph(
    ...namedPairs(result)
      .filter(({ pair, difference }) => pair[0] === 0 && difference)
      .map(
        (one) =>
          `On the ${count(one.n)} rows that both had, the AUC of ${one.first} minus that of ${one.second} was ${estimate(one.difference)}${one.p === undefined ? "" : `, ${pText(one.p)}`}.`,
      ),
  );

/** Every predictor's, so that none is picked out by its p value. */
export function subgroupParagraph({ predictors, by = "" }: Validation): Block[] {
  const parts = predictors.flatMap(({ label, subgroups }) => {
    const shares = (subgroups?.groups ?? []).flatMap((one) =>
      one.accuracy?.sensitivity
        ? `${percent(one.accuracy.sensitivity.value)} for “${groupName(one)}”`
        : [],
    );
    const p = subgroups?.p.sensitivity;
    return p !== undefined && shares.length <= 6 ? `${label}, ${listed(shares)} (${pText(p)})` : [];
  });
  return paragraph(parts.length > 0 && `By ${by}, the sensitivities were: ${parts.join("; ")}.`);
}
