// A validation across centres, from their summaries or from one table's column of centres.
import type { Forest, PooledPredictor, PooledValidation } from "../../generated/replies/pool.ts";
import type { Pooled } from "../studies/pooling.ts";
import { type About, recalibrationBlocks } from "./about.ts";
import { cautionsSection, warningBlocks } from "./cautions.ts";
import {
  type Block,
  type Grid,
  paragraph,
  reportHtml,
  type Section,
  withAppendix,
  withContent,
  withoutEmptyColumns,
} from "./document.ts";
import {
  absent,
  chosenPercent,
  count,
  decimals,
  estimate,
  listed,
  percent,
  pValue,
  quoted,
  range,
} from "./format.ts";
import {
  centreCurves,
  centresForest,
  centreText,
  type Measure,
  predictionText,
} from "./pool-figures.ts";
import { patientsText, sharedRule } from "./protocol.ts";
import { calibrationSentence } from "./sentences.ts";

const [two, three] = [decimals(2), decimals(3)];

/** Each measure that the figures have, with its forest. */
function measuresOf(predictor: PooledPredictor): [Measure, Forest][] {
  const { forests, cut_offs, net_benefit = [] } = predictor;
  const all: [Measure, Forest | undefined][] = [
    [{ name: "AUC", write: three, limits: [0, 1] }, forests.auc],
    [{ name: "O:E", write: two, reference: 1, log: true }, forests.observed_expected],
    [{ name: "Calibration slope", write: two, reference: 1 }, forests.slope],
    ...cut_offs.flatMap((at): [Measure, Forest][] => [
      [
        { name: `Sensitivity at ${sharedRule(predictor, at)}`, write: percent, limits: [0, 1] },
        at.sensitivity,
      ],
      [
        { name: `Specificity at ${sharedRule(predictor, at)}`, write: percent, limits: [0, 1] },
        at.specificity,
      ],
    ]),
    ...net_benefit.map((forest): [Measure, Forest] => [
      { name: `Net benefit at ${chosenPercent(forest.threshold)}`, write: three, reference: 0 },
      forest,
    ]),
  ];
  return all.flatMap(([measure, forest]) => (forest ? [[measure, forest]] : []));
}

const withheldAt = ({ centres }: Forest) =>
  centres.filter(({ left_out }) => left_out === "withheld").map(({ centre }) => centre);

export function pooledParagraph(one: PooledPredictor): Block[] {
  const {
    forests,
    cut_offs: [main],
    net_benefit: [benefit] = [],
  } = one;
  const { auc } = forests;
  const centres = auc.centres.filter(({ left_out }) => !left_out).length;
  const bounds = main?.sensitivity.if_withheld;
  return paragraph(
    auc.pooled
      ? `${one.label} had a pooled AUC of ${estimate(auc.pooled)} across ${centres} centres${auc.prediction ? `, and in a new centre it would lie from ${predictionText(auc, three)}` : ""}.`
      : `${one.label} had an AUC with a variance in fewer than two centres, so it was not pooled.`,
    calibrationSentence(one, forests.observed_expected?.pooled, forests.slope?.pooled),
    main?.sensitivity.pooled &&
      `At ${sharedRule(one, main)}, its sensitivity was ${estimate(main.sensitivity.pooled, percent)}.`,
    main &&
      bounds &&
      `${listed(withheldAt(main.sensitivity))} withheld a count: with 4 to 1 misses there, pooled sensitivity would be ${range(...bounds, percent)}.`,
    main?.specificity.pooled &&
      `Its specificity was ${estimate(main.specificity.pooled, percent)}.`,
    benefit?.pooled &&
      `Its net benefit at ${chosenPercent(benefit.threshold)} was ${estimate(benefit.pooled)}.`,
  );
}

export function pooledTable({ predictors }: PooledValidation): Grid {
  const threshold = predictors.flatMap(({ net_benefit = [] }) => net_benefit)[0]?.threshold;
  return withoutEmptyColumns({
    caption: "Pooled performance, with 95% intervals",
    head: [
      "Predictor",
      "Patients",
      "Events",
      "AUC",
      "O:E",
      "Slope",
      "Positive",
      "Sensitivity",
      "Specificity",
      "Net benefit",
    ],
    rows: predictors.map((one) => {
      const {
        forests,
        cut_offs: [main],
      } = one;
      return [
        one.label,
        count(one.n),
        count(one.events),
        estimate(forests.auc.pooled),
        estimate(forests.observed_expected?.pooled, two),
        estimate(forests.slope?.pooled, two),
        main ? sharedRule(one, main) : absent,
        estimate(main?.sensitivity.pooled, percent),
        estimate(main?.specificity.pooled, percent),
        estimate(one.net_benefit?.[0]?.pooled),
      ];
    }),
    note: `Each figure is that of the average centre.${threshold ? ` Net benefit is at ${chosenPercent(threshold)}.` : ""}`,
  });
}

export const centresTable = ({ centres, predictors }: PooledValidation): Grid =>
  withoutEmptyColumns({
    caption: "The centres: patients with the event; without it",
    head: [
      "Centre",
      "Summarised",
      "With an outcome",
      "With an imputed value",
      ...predictors.map(({ label }) => label),
    ],
    rows: centres.map((one, at) => [
      one.centre,
      one.date ?? absent,
      patientsText(one.patients),
      one.incomplete ? patientsText(one.incomplete) : absent,
      ...predictors.map(({ patients }) => patientsText(patients[at])),
    ]),
    note: `A count is withheld if it, or its difference from another, is from 1 to 4.${centres.some(({ incomplete }) => incomplete) && !centres.every(({ incomplete }) => incomplete) ? " A dash means that nothing was imputed, or that the count is withheld." : ""}`,
  });

function subgroupTable(one: PooledPredictor, at: number, by: string): Grid {
  const { levels = [], p = {} } = one.subgroups[at] ?? {};
  const ps = [p.auc, p.observed_expected, p.slope, p.sensitivity, p.specificity];
  return withoutEmptyColumns({
    caption: `${one.label} by ${by}, pooled over the centres`,
    head: [by, "Patients", "Events", "AUC", "O:E", "Slope", "Sensitivity", "Specificity"],
    rows: [
      ...levels.map(({ level, n, events, forests, cut_offs: [main] }) => [
        level,
        count(n),
        count(events),
        estimate(forests.auc.pooled),
        estimate(forests.observed_expected?.pooled, two),
        estimate(forests.slope?.pooled, two),
        estimate(main?.sensitivity.pooled, percent),
        estimate(main?.specificity.pooled, percent),
      ]),
      ...(levels.length > 0
        ? [
            [
              "Difference, p",
              "",
              "",
              ...ps.map((value) => (value === undefined ? "" : pValue(value))),
            ],
          ]
        : []),
    ],
    note: "A figure needs two centres that did not withhold it. The tests take the subgroups’ pooled figures to be independent.",
  });
}

export function predictorBlocks(
  one: PooledPredictor,
  { centres, subgroups }: PooledValidation,
): Block[] {
  const measures = measuresOf(one);
  const inTheLarge = one.forests.in_the_large;
  const listedMeasures = inTheLarge
    ? measures.toSpliced(3, 0, [{ name: "Calibration-in-the-large", write: two }, inTheLarge])
    : measures;
  const every = one.ratio_with_every_centre?.pooled;
  const summary: Grid = {
    caption: `${one.label}: each measure pooled, and where a new centre would lie`,
    head: [
      "Measure",
      "Centres",
      "Pooled",
      "A new centre",
      "τ²",
      "I²",
      "With 4 to 1 misses where withheld",
    ],
    rows: listedMeasures.map(([{ name, write }, forest]) => [
      name,
      `${forest.centres.filter(({ left_out }) => !left_out).length} of ${centres.length}`,
      estimate(forest.pooled, write),
      predictionText(forest, write),
      three(forest.tau_squared),
      percent(forest.i_squared),
      range(forest.if_withheld?.[0], forest.if_withheld?.[1], write),
    ]),
    note:
      every &&
      `With the centres that had no events, O:E is ${estimate(every, two)} by a Poisson model.`,
  };
  const byCentre: Grid = {
    caption: `${one.label} in each centre`,
    head: ["Centre", ...measures.map(([{ name }]) => name)],
    rows: centres.map(({ centre }, at) => [
      centre,
      ...measures.map(([{ write }, forest]) =>
        forest.centres[at] ? centreText(forest.centres[at], write) : absent,
      ),
    ]),
    detail: true,
  };
  return [
    withoutEmptyColumns(summary),
    ...subgroups.map((by, at) => subgroupTable(one, at, by)),
    ...measures
      .filter(([, forest]) => forest.centres.some((centre) => centre.estimate))
      .map(([measure, forest]) =>
        centresForest(
          `${one.label}: ${measure.name.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}, by centre`,
          forest,
          measure,
        ),
      ),
    ...centreCurves(one),
    byCentre,
  ];
}

export const poolingMethod = ({ protocol, predictors }: PooledValidation): Block[] =>
  paragraph(
    `Each centre’s patients were analysed on their own${protocol.impute ? `, with ${protocol.impute} imputations by chained equations pooled by Rubin’s rules within the centre` : ", without imputation"}.`,
    "The logit of the AUC, the logarithm of O:E, the calibration slope and calibration-in-the-large were pooled with random effects (REML), with Hartung and Knapp’s interval, never narrower than Wald’s, and a prediction interval by t on two degrees of freedom fewer than the centres.",
    "Sensitivity and specificity were pooled by a bivariate binomial mixed model, and net benefit by a trivariate one that adds the prevalence, both by Laplace’s approximation.",
    predictors.some(({ curves }) => curves) &&
      `Each centre fitted a restricted cubic spline with knots at risks of ${listed((protocol.knots ?? []).map((knot) => chosenPercent(knot)))}, and the fitted log odds were pooled at each risk.`,
  );

const predictorSections = (result: PooledValidation, prefix = ""): Section[] =>
  result.predictors.map((one, at) => ({
    id: `centres-${at + 1}`,
    title: prefix + one.label,
    about: `Forest plots${one.curves ? " and calibration curves" : ""} by centre`,
    blocks: predictorBlocks(one, result),
  }));

/** The part of one table's validation that pools its centres. */
export const centresSections = (result: PooledValidation): Section[] => [
  {
    id: "centres",
    title: "Across the centres",
    blocks: [
      ...warningBlocks(result.warnings),
      ...result.predictors.slice(0, 1).flatMap(pooledParagraph),
      pooledTable(result),
      { ...centresTable(result), note: undefined, detail: true },
    ],
  },
  ...predictorSections(result, "By centre: "),
];

export const sharingMethod = ({ code, version }: Pooled) =>
  `Every centre followed protocol ${code} and shared only a summary, with no patient’s row. Counts from 1 to 4 were withheld, with anything from which one would follow. The summaries were pooled with gynrisk ${version}.`;

export function poolSections(result: Pooled): Section[] {
  const [first, ...others] = predictorSections(result);
  return withContent([
    cautionsSection(result.warnings),
    {
      id: "overview",
      title: result.protocol.title ?? "Across the centres",
      blocks: [
        ...result.predictors.slice(0, 3).flatMap(pooledParagraph),
        pooledTable(result),
        centresTable(result),
      ],
    },
    ...(first ? [{ ...first, about: undefined }, ...others] : []),
    {
      id: "methods",
      title: "Methods",
      about: "Paragraphs for your paper",
      blocks: [...paragraph(sharingMethod(result)), ...poolingMethod(result)],
    },
  ]);
}

export const aboutPool = ({ version, date, code }: Pooled, about: About): Section => ({
  id: "about",
  title: "About this report",
  blocks: [
    ...paragraph(
      `Made with gynrisk ${version} on ${date}, under protocol ${code}${about.files ? `, from ${listed(about.files.map(quoted))}` : ""}.`,
      !about.recalibrations?.length && "No model was recalibrated.",
    ),
    ...recalibrationBlocks(about),
  ],
});

export const poolReport = (
  result: Pooled,
  title = "Multicentre validation report",
  about: About = {},
) => reportHtml(title, withAppendix([aboutPool(result, about), ...poolSections(result)]));
