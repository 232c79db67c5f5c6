import type { DevelopedModel, Development, Points } from "../../generated/replies/develop.ts";
import type { Validation } from "../../generated/replies/validate.ts";
import {
  referenceNote,
  rowsUsed,
  surveyBlocks,
  twoGroupsTable,
  univariableTable,
} from "./candidates.ts";
import { cautionsSection } from "./cautions.ts";
import {
  type Block,
  type Grid,
  paragraph,
  reportHtml,
  type Section,
  withContent,
} from "./document.ts";
import { imputedSentence, shrinkageSentence } from "./development-methods.ts";
import { effectFigures, oddsRatioText } from "./effects.ts";
import { absent, count, decimals, percent, pValue, significant } from "./format.ts";
import {
  centresBlocks,
  centresParagraph,
  instabilityFigures,
  instabilityParagraph,
} from "./instability.ts";
import { lassoBlocks } from "./lasso.ts";
import { developmentSizeBlocks, developmentSizeSentence } from "./sample-size.ts";
import { validationSections } from "./validation.ts";

const three = decimals(3);
const names = (list: string[] = []) => list.join(", ") || "none";

function cautions(model: DevelopedModel, { models }: Development): Block[] {
  const { file, status, constant, collinear, separating, terms, checks, lasso } = model;
  const failed = (checks.bootstrap?.failed ?? 0) + (checks.cross_validation?.failed ?? 0);
  return [
    status === "separated" &&
      `Separation by ${names(separating)}: maximum likelihood has no finite estimate, so the fit is Firth’s, ${model.profiled ? "with profile intervals and penalised tests" : "and those terms have no intervals"}.`,
    constant && `Constant, and so given a coefficient of 0: ${names(constant)}.`,
    collinear &&
      `Collinear with earlier predictors, and so given a coefficient of 0: ${names(collinear)}.`,
    terms.length === 0 && "No predictor was selected, so every patient gets the same risk.",
    lasso?.path[lasso.chosen]?.selected === 0 && "The LASSO kept nothing.",
    (model.events_per_parameter ?? 10) < 10 &&
      `There are only ${decimals(1)(model.events_per_parameter)} patients of the rarer outcome for each parameter.`,
    checks.bootstrap?.biased &&
      !model.instability &&
      "With so many candidates for these patients the bootstrap corrects too little. Do not quote it.",
    failed > 0 && `${count(failed)} resamples gave no model, and are not in the corrected figures.`,
    !checks.corrected && "It has no corrected AUC: the apparent one flatters it.",
  ].flatMap((text) =>
    text ? [{ warning: models.length > 1 ? `${file.name}: ${text}` : text }] : [],
  );
}

function summaryTable({ models, test, options }: Development, external?: Validation): Grid {
  const parts = Object.entries({ "Test part": test, External: external }).filter(
    ([, part]) => part,
  );
  return {
    caption: "AUC, apparent and corrected",
    head: [
      "Model",
      "Apparent",
      "Corrected",
      ...parts.map(([name]) => name),
      "Parameters",
      "Events per parameter",
      "Events per candidate",
      "AIC",
    ],
    rows: models.map(
      ({
        file,
        checks: { apparent, corrected, events_per_candidate },
        parameters,
        events_per_parameter,
        aic,
      }) => [
        file.name,
        three(apparent.c),
        corrected ? `${three(corrected.auc)} (${corrected.by.replace("_", "-")})` : absent,
        ...parts.map(([, part]) =>
          three(part?.predictors.find(({ name }) => name === file.id)?.auc),
        ),
        count(parameters),
        decimals(1)(events_per_parameter),
        decimals(1)(events_per_candidate),
        decimals(1)(aic),
      ],
    ),
    note: `Every resample repeats ${options.method === "recommended" ? "the imputation and the fit" : "every step: scaling, knots, cut points, screening and selection"}. Events are those of the rarer outcome.`,
  };
}

function checkBlocks({ checks, instability, shrinkage }: DevelopedModel): Block[] {
  const { apparent, cross_validation: folds, halves, stability = [] } = checks;
  // Where its optimism is too small, the bootstrap may have been run for the instability alone.
  const bootstrap = checks.bootstrap?.biased && instability ? undefined : checks.bootstrap;
  const measures = [
    ["c", "C (AUC)"],
    ["somers_d", "Somers’ D"],
    ["slope", "Calibration slope"],
  ] as const;
  const blocks: Block[] = [
    {
      caption: `Internal validation${shrinkage?.method === "uniform" ? ", before shrinkage" : ""}`,
      head: [
        "Measure",
        "Apparent",
        ...(bootstrap
          ? ["Optimism", `Bootstrap-corrected${bootstrap.biased ? " (too high)" : ""}`]
          : []),
        ...(folds ? ["Cross-validated"] : []),
      ],
      rows: measures.map(([key, label]) => [
        label,
        ...[
          apparent[key],
          ...(bootstrap ? [bootstrap[key]?.optimism, bootstrap[key]?.corrected] : []),
          ...(folds ? [folds[key]] : []),
        ].map((value) => three(value)),
      ]),
      note: Object.entries({ "bootstrap samples": bootstrap, folds })
        .flatMap(([name, run]) =>
          run ? [`${count(run.failed)} of ${count(run.resamples)} ${name} failed.`] : [],
        )
        .join(" "),
    },
    {
      caption: "How often resamples selected each term",
      head: ["Term", "Selected"],
      rows: stability.map(({ term, share }) => [term, percent(share)]),
      detail: true,
    },
  ];
  if (halves) {
    blocks.push({
      text: halves.failed
        ? "Split halves: no model could be fitted to one half."
        : `Split halves: one half selected ${halves.same_predictors ? "the same" : "other"} predictors (${names(halves.selected)}). R² was ${three(halves.training_r_squared)} there and ${three(halves.test_r_squared)} in the other half, a shrinkage of ${three(halves.shrinkage)}.`,
    });
  }
  return blocks;
}

function modelSection(model: DevelopedModel, at: number, result: Development): Section {
  const { file, effects, terms, tests = [], steps = [], screened, lasso } = model;
  const { reference } = result;
  const curves = tests.some(({ linearity }) => linearity);
  return {
    id: `model-${at + 1}`,
    title: file.name,
    blocks: [
      ...(screened ? [{ text: `Passed the screen: ${names(screened)}.` }] : []),
      {
        caption: "Stepwise selection",
        head: ["Term", "Step", "p", "AIC"],
        rows: steps.map(({ term, entered, test, aic }) => [
          term,
          entered ? "entered" : "left",
          pValue(test?.p),
          decimals(1)(aic),
        ]),
      },
      // Two models that share a Radscore show it once.
      ...(lasso && at === 0 ? lassoBlocks(lasso) : []),
      ...effectFigures(model),
      {
        caption: "The multivariable model",
        head: ["Term", "Coefficient", "SE", "Odds ratio (95% CI)"],
        rows: effects.map(({ name, outcome, coefficient, odds_ratio }) => [
          outcome ? `${outcome}: ${name}` : name,
          significant(5)(coefficient?.value),
          significant(4)(coefficient?.se),
          oddsRatioText(odds_ratio),
        ]),
        note: [
          reference && `Each outcome is compared with ${reference}.`,
          referenceNote(result, terms),
          model.shrinkage && "The coefficients are shrunken.",
          effects.some(({ curved }) => curved) &&
            "A spline’s coefficients have no odds ratios of their own.",
          (steps.length > 0 || screened !== undefined || lasso) &&
            "These patients also chose the terms, so intervals and p values are too hopeful.",
        ]
          .filter(Boolean)
          .join(" "),
      },
      {
        caption: result.imputation ? "Wald tests, pooled by the D1 rule" : "Likelihood-ratio tests",
        head: ["Term", "χ²", "df", "p", ...(curves ? ["p for a curve in the logit"] : [])],
        rows: tests.map(({ term, test, linearity }) => [
          term,
          decimals(2)(test?.statistic),
          count(test?.df),
          pValue(test?.p),
          ...(curves ? [pValue(linearity?.p)] : []),
        ]),
        note: curves
          ? "The last column tests a restricted cubic spline against a straight line."
          : undefined,
      },
      ...checkBlocks(model),
    ],
  };
}

const pointsBlocks = ({ items, cut_offs, cut_off, auc, model_auc, auc_lost }: Points): Block[] => [
  {
    text: `The apparent AUC is ${three(auc)} with whole points and ${three(model_auc)} with the coefficients: rounding cost ${three(auc_lost)}. Youden’s cut-off is ${cut_off} or more.`,
  },
  {
    caption: "Points",
    head: ["Finding", "Points"],
    rows: items.map(({ name, points }) => [name, decimals(0)(points)]),
  },
  {
    caption: "Cut-offs of the score",
    head: ["Positive from", "Sensitivity", "Specificity", "Risk at this score"],
    rows: cut_offs.map((row) => [
      decimals(0)(row.cut_off),
      percent(row.sensitivity),
      percent(row.specificity),
      percent(row.risk),
    ]),
  },
];

/** How the models were built and checked. */
export function developmentSections(result: Development, external?: Validation): Section[] {
  const { models, training, survey, options, seed, version } = result;
  const [first] = models;
  const { points, instability } = first ?? {};
  const centres = first?.checks.centres;
  const subset =
    result.apparent?.keep.length &&
    "The model was built on a subset, and every row of the external table was used.";
  const elsewhere = (external?.warnings ?? [])
    .filter(({ predictors }) => !predictors)
    .map((one) => ({ ...one, message: `External table: ${one.message}` }));
  return withContent([
    cautionsSection([...result.warnings, ...elsewhere], result.notes),
    {
      id: "size",
      title: "Sample size",
      blocks:
        result.size && options.method === "recommended" ? developmentSizeBlocks(result.size) : [],
    },
    {
      id: "summary",
      title: "Summary",
      blocks: [
        {
          text: `Fitted to ${count(training.n)} ${options.synthetic ? "synthetic " : ""}patients, ${count(training.events)} with the event, by the method “${options.method ?? "logistic"}” of gynrisk ${version} with seed ${seed}.`,
        },
        ...(survey && survey.left_out.rows > 0 ? [{ warning: rowsUsed(survey) }] : []),
        ...paragraph(imputedSentence(result), first && shrinkageSentence(first)),
        ...models.flatMap((model) => cautions(model, result)),
        ...(options.method === "li" && !options.second_reader
          ? [
              {
                text: "There is one reader, so no feature was tested for agreement between readers.",
              },
            ]
          : []),
        ...(options.method === "li" && options.outliers !== "keep"
          ? [
              {
                text: `Features beyond Tukey’s fences of the training part were ${options.outliers === "median" ? "replaced by the median, as in Li 2021, which makes an extreme tumour an average one" : "clipped to them"}.`,
              },
            ]
          : []),
        ...(external && subset ? [{ warning: subset }] : []),
        summaryTable(result, external),
      ],
    },
    {
      id: "candidates",
      title: "Patients and candidates",
      blocks: [
        ...(survey ? surveyBlocks(survey) : []),
        ...(result.size && options.method !== "recommended"
          ? [{ text: developmentSizeSentence(result.size) }]
          : []),
        twoGroupsTable(
          "Balance of the two parts",
          ["Variable", "Training", "Test"],
          result.balance,
        ),
        twoGroupsTable(
          "Radscore by outcome",
          ["Part", "Without the event", "With the event"],
          result.radscore,
        ),
        univariableTable(result),
      ],
    },
    ...models.map((model, at) => modelSection(model, at, result)),
    {
      id: "instability",
      title: "Instability",
      blocks: instability
        ? [...instabilityParagraph(instability), ...instabilityFigures(instability)]
        : [],
    },
    {
      id: "centres",
      title: "Leaving out one centre at a time",
      blocks: centres ? [...centresParagraph(centres), ...centresBlocks(centres)] : [],
    },
    { id: "points", title: "Points score", blocks: points ? pointsBlocks(points) : [] },
  ]);
}

/** Validation's own sections, for each part that there is, the most trustworthy first. */
export const evaluationsOf = ({ apparent, test }: Development, external?: Validation) =>
  Object.entries({
    "External table": external,
    "Test part": test,
    "Training part (apparent)": apparent,
  }).flatMap(([part, found]) => (found ? [{ part, sections: validationSections(found) }] : []));

export const developmentTitle = ({ options }: Development) =>
  `Model development report${options.synthetic ? " on synthetic patients" : ""}`;

/** One self-contained HTML file, with no patient's row in it. */
export const developmentReport = (result: Development, external?: Validation) =>
  reportHtml(developmentTitle(result), [
    ...developmentSections(result, external),
    ...evaluationsOf(result, external).flatMap(({ part, sections }) =>
      sections.map((section) => ({ ...section, title: `${part}: ${section.title}` })),
    ),
  ]);
