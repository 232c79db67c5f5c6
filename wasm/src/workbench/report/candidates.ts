// The tables about a development's patients and predictors.
import type { Development, Survey, TwoGroups } from "../../generated/replies/develop.ts";
import type { Tally } from "../cohort/cohort.ts";
import type { Block, Grid } from "./document.ts";
import { oddsRatioText } from "./effects.ts";
import { count, decimals, pValue, significant } from "./format.ts";

export const byOutcome = ({ rows, events, non_events, unknown }: Tally) =>
  rows === 0
    ? "0"
    : `${count(rows)} (${count(events)} with the event, ${count(non_events)} without${unknown > 0 ? `, ${count(unknown)} not known` : ""})`;

export const rowsUsed = ({ used, left_out, to_impute }: Survey) =>
  to_impute?.rows
    ? `Rows used: ${byOutcome(used)}. Of those, with a blank to impute: ${byOutcome(to_impute)}. Left out: ${byOutcome(left_out)}.`
    : `Rows with an outcome and every candidate: ${byOutcome(used)}. Left out: ${byOutcome(left_out)}.`;

/** How a measurement can enter a model. */
export const formNames = {
  number: "A number",
  log: "Its logarithm",
  spline: "A spline",
  log_spline: "A spline of its logarithm",
  cut: "Cut points",
  levels: "Levels",
};

export const correlationTable = ({ correlations }: Survey): Grid => ({
  caption: "Correlations between predictors",
  head: ["Predictor", "With", "Spearman’s ρ"],
  rows: correlations.slice(0, 100).map(({ first, second, r }) => [first, second, decimals(2)(r)]),
  note:
    correlations.length > 100
      ? `The strongest 100 of ${count(correlations.length)} pairs.`
      : undefined,
  detail: true,
});

export function surveyBlocks(found: Survey): Block[] {
  const passed = found.columns.filter(
    ({ role, passed_over: why }) =>
      !role && why && !["outcome", "centre", "second reader", "empty"].includes(why),
  );
  return [
    {
      text:
        rowsUsed(found) +
        passed
          .map(({ column, passed_over: why = "" }) => ` “${column}” is left out (${why}).`)
          .join(""),
    },
    {
      caption: "What each predictor costs",
      head: ["Predictor", "Missing or unreadable", "Rows lost to it alone", "Read at a limit"],
      rows: found.columns
        .filter(({ role, missing, censored }) => role && missing.rows + censored > 0)
        .map(({ column, missing, cost, censored }) => [
          column,
          byOutcome(missing),
          byOutcome(cost),
          count(censored),
        ]),
    },
    correlationTable(found),
  ];
}

export function twoGroupsTable(caption: string, head: string[], groups: TwoGroups[] = []): Grid {
  const brief = significant(3);
  return {
    caption,
    head: [...head, "p"],
    rows: groups.flatMap(({ name, quartiles, levels = [], counts = [], p }) =>
      quartiles
        ? [
            [
              name,
              ...quartiles.map(
                ([low, median, high]) => `${brief(median)} (${brief(low)} to ${brief(high)})`,
              ),
              pValue(p),
            ],
          ]
        : levels.map((level, at) => [
            `${name}: ${level}`,
            ...counts.map((group) => count(group[at])),
            at === 0 ? pValue(p) : "",
          ]),
    ),
    note: "Medians with quartiles and the Mann-Whitney test, or counts and the chi-square test.",
  };
}

/** What the odds ratios of these terms' categories and levels are against. */
export function referenceNote({ references = {}, options }: Development, terms: string[]) {
  const stepped = [...(options.predictors ?? []), ...(options.markers ?? [])].flatMap((one) => {
    if (typeof one === "string" || one.as !== "levels" || !terms.includes(one.column)) return [];
    const steps = one.cuts ? `over ${one.cuts.join(", ")}` : one.order?.join(", ");
    return [`${one.column} is for each level up${steps ? ` (${steps})` : ""}.`];
  });
  const compared = Object.entries(references)
    .filter(([column]) => terms.includes(column))
    .map(([column, value]) => `${column} is compared with “${value}”.`);
  return [...compared, ...stepped].join(" ");
}

export function univariableTable(result: Development): Grid {
  const { univariable = [], reference } = result;
  const firth = univariable.filter(({ separated }) => separated).map(({ term }) => term);
  return {
    caption: "Each candidate on its own",
    head: ["Term", "Odds ratio (95% CI)", "Likelihood-ratio p"],
    rows: univariable.flatMap(({ effects, test }) =>
      effects.map(({ name, odds_ratio }, at) => [
        name,
        oddsRatioText(odds_ratio),
        at === 0 ? pValue(test?.p) : "",
      ]),
    ),
    note: [
      reference &&
        "Odds ratios are of the event against the rest; tests are across all the outcomes.",
      referenceNote(
        result,
        univariable.map(({ term }) => term),
      ),
      firth.length > 0 &&
        `Because of separation, the odds ratios are Firth’s for ${firth.join(", ")}.`,
    ]
      .filter(Boolean)
      .join(" "),
  };
}
