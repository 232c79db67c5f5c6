import type { Priors } from "../../generated/options/network.ts";
import type { NetworkNode } from "../../model-file.ts";
import { intendedUse } from "../../intended-use.ts";
import type {
  FittedNetwork,
  LearnedNetwork,
  LookUp,
  NetworkAccuracy,
  NetworkStudy,
} from "../../generated/replies/network.ts";
import type { NetworkModel } from "../../generated/values/network.ts";
import { csvLines } from "../tables/csv.ts";
import type { Cell } from "../tables/packed.ts";
import { cautionsSection } from "./cautions.ts";
import { type Block, type Figure, type Grid, type Section, withContent } from "./document.ts";
import { absent, count, decimals, estimate, percent, pValue, significant } from "./format.ts";

export const priorNames: Record<Priors, string> = {
  none: "No priors",
  structure: "Structure prior",
  parameters: "Parameter prior",
  both: "Both priors",
};

export const nodeTitle = (node: NetworkNode) => node.label ?? node.name;

export function titleIn({ nodes }: NetworkModel, name: string): string {
  return nodes.find((node) => node.name === name)?.label ?? name;
}

/** The unit of a measurement's cut points. */
export const unitIn = ({ units = {} }: NetworkModel, name: string) =>
  Object.hasOwn(units, name) ? units[name] : undefined;

/** The network with each measurement's unit after its label, for wherever its states are shown. */
export function withUnits(network: NetworkModel): NetworkModel {
  const nodes = network.nodes.map((node) => {
    const unit = unitIn(network, node.name);
    return unit ? { ...node, label: `${nodeTitle(node)} (${unit})` } : node;
  });
  return { ...network, nodes };
}

/** Every combination of the nodes' states, the last changing fastest. */
export const stateCombinations = (nodes: NetworkNode[]) =>
  nodes.reduce<string[][]>(
    (rows, { states }) => rows.flatMap((row) => states.map((state) => [...row, state])),
    [[]],
  );

export function lookUpRows(network: NetworkModel, { nodes, risks }: LookUp): Cell[][] {
  const blanket = nodes.flatMap((at) => withUnits(network).nodes[at] ?? []);
  return [
    [...blanket.map(nodeTitle), `P(${titleIn(network, network.target)} = ${network.event})`],
    ...stateCombinations(blanket).map((states, at) => [...states, risks[at] ?? "impossible"]),
    [],
    ...[...(network.origin ?? []), intendedUse].map((line) => [line]),
  ];
}

export const lookUpCsv = (network: NetworkModel, table: LookUp) =>
  csvLines(lookUpRows(network, table));

type Curves = [label: string, accuracy: NetworkAccuracy | undefined][];
const given = (curves: Curves) =>
  curves.flatMap(([label, one]) => (one ? [{ label, ...one }] : []));

const accuracyGrid = (caption: string, curves: Curves, note: string): Grid => ({
  caption,
  head: ["Model", "Rows", "Events", "AUC (95% CI)", "Threshold", "Sensitivity", "Specificity"],
  rows: given(curves).map((one) => [
    one.label,
    count(one.n),
    count(one.events),
    estimate(one.auc),
    `≥ ${significant(8)(100 * one.threshold)}%`,
    estimate(one.sensitivity, percent),
    estimate(one.specificity, percent),
  ]),
  note,
});

const rocFigure = (title: string, curves: Curves): Figure => ({
  plot: {
    title,
    x: { label: "1 − specificity", domain: [0, 1] },
    y: { label: "Sensitivity", domain: [0, 1] },
    series: [
      {
        line: [
          [0, 0],
          [1, 1],
        ],
      },
      ...given(curves).map(({ label, curve }, style) => ({ label, style, line: curve })),
    ],
  },
  numbers: () => ({
    caption: title,
    head: ["Model", "1 − specificity", "Sensitivity"],
    rows: given(curves).flatMap(({ label, curve }) =>
      curve.map((point) => [label, ...point.map(decimals(3))]),
    ),
  }),
});

function cohortSection(result: FittedNetwork | NetworkStudy): Section {
  const { network, n, without_outcome, sources, converged } = result;
  const held = "held_out" in result ? ` and ${count(result.held_out.n)} held out` : "";
  const blocks: Block[] = [
    ...(network.origin ?? []).map((line, at) => (at === 0 ? { text: line } : { warning: line })),
    {
      text: `${count(n)} rows were learned from${held}. ${count(without_outcome)} were left out for having no outcome.`,
    },
    ...sources.flatMap(({ fault }) => (fault ? [{ warning: `Taken as missing: ${fault}` }] : [])),
    ...(converged ? [] : [{ warning: "EM had not converged after 500 iterations." }]),
    {
      caption: "The nodes",
      head: ["Node", "Read from", "States", "Parents", "Missing", "Unreadable", "Read at a limit"],
      rows: withUnits(network).nodes.map((node, at) => [
        nodeTitle(node),
        sources[at]?.columns.join(", ") ?? absent,
        node.states.join("; "),
        node.parents?.length
          ? node.parents.map((name) => titleIn(network, name)).join(", ")
          : absent,
        ...[sources[at]?.missing, sources[at]?.unreadable, sources[at]?.censored].map(count),
      ]),
      note: "A value that cannot be read, or that others in its row contradict, counts as missing. Rows with missing values are kept.",
    },
  ];
  return { id: "learned", title: "The network", blocks };
}

const apparentNote = "These rows chose the model and its threshold, so the figures are optimistic.";

function learnedSections({
  network,
  priors,
  score,
  edges_dropped,
  apparent,
  confidence = [],
}: LearnedNetwork): Section[] {
  const edges: Grid = {
    caption: "Edges in the bootstrap",
    head: ["Edge", "Found", "Pointing this way"],
    rows: confidence
      .filter(({ strength }) => strength >= 0.1)
      .map(({ from, to, strength, direction }) => [
        `${titleIn(network, from)} → ${titleIn(network, to)}`,
        percent(strength),
        percent(direction),
      ]),
    note: "Those found in at least 10% of the replicates. Near 50% pointing one way, the cases do not settle the direction.",
  };
  const thinned = `The best structure was too densely connected to be used, so its ${count(edges_dropped)} weakest edges were dropped. That is a sign of too many nodes for these rows.`;
  return [
    {
      id: "edges",
      title: "Search",
      blocks: [
        { text: `${priorNames[priors]}. The log score is ${decimals(2)(score)}.` },
        ...(edges_dropped > 0 ? [{ warning: thinned }] : []),
        edges,
      ],
    },
    {
      id: "apparent",
      title: "Accuracy",
      blocks: [accuracyGrid("Apparent accuracy", [["Network", apparent]], apparentNote)],
    },
  ];
}

function sizeFigure({ comparison }: NetworkStudy): Figure {
  const points = comparison.flatMap(({ by_size }) => by_size);
  const title = "AUC against sample size";
  return {
    plot: {
      title,
      x: { label: "Cases learned from", domain: [0, Math.max(...points.map(({ n }) => n))] },
      y: { label: "Mean AUC", domain: [Math.min(0.5, ...points.map(({ auc }) => auc)), 1] },
      series: comparison.map(({ priors, by_size }, style) => {
        const line = by_size.map(({ n, auc }): [number, number] => [n, auc]);
        return { label: priorNames[priors], style, line, dots: line };
      }),
    },
    numbers: () => ({
      caption: title,
      head: ["Cases", ...(comparison[0]?.by_size ?? []).map(({ n }) => count(n))],
      rows: comparison.map(({ priors, by_size }) => [
        priorNames[priors],
        ...by_size.map(({ auc }) => decimals(3)(auc)),
      ]),
    }),
  };
}

function besideM1({ m1 }: NetworkStudy): Block {
  if (!m1) return { text: "There is no M1: no measurement was chosen for it." };
  if (m1.failure) return { warning: `M1 could not be fitted. ${m1.failure}` };
  return {
    text: `M1 is a multinomial logistic regression on ${m1.measurement}. On the ${count(m1.held_out?.n)} held-out rows that have it, the network’s AUC minus M1’s is ${estimate(m1.difference)}. The p value is ${pValue(m1.hanley_mcneil?.p)} by Hanley and McNeil’s test, and ${pValue(m1.delong?.p)} by DeLong’s.`,
  };
}

function studySections(study: NetworkStudy): Section[] {
  const { comparison, priors, trainings, apparent, held_out, m1 } = study;
  const heldOut: Curves = [
    ["Network", held_out],
    ["M1", m1?.held_out],
  ];
  const flattered =
    study.network.rests_on?.length === 2
      ? [
          {
            text: "Patients drawn from the teaching network make it a right prior by construction. An expert’s will help less.",
          },
        ]
      : [];
  const table: Grid = {
    caption: `${count(comparison[0]?.aucs.length)} stratified 70/30 splits of the building set`,
    head: ["Priors", "Mean AUC", "SD", "p against the best"],
    rows: comparison.map((one) => [
      priorNames[one.priors],
      decimals(4)(one.mean_auc),
      decimals(4)(one.sd),
      one.priors === priors ? "Best" : pValue(one.against_best?.p),
    ]),
    note: "Wilcoxon’s rank-sum test, as in Gevaert 2006. The splits share their patients, so p describes this cohort and no other.",
  };
  return [
    { id: "priors", title: "Which priors help", blocks: [...flattered, table, sizeFigure(study)] },
    {
      id: "training",
      title: "Training and threshold",
      blocks: [
        {
          text: `${priorNames[priors]}: of ${count(trainings)} trainings, the one with the highest AUC was kept. The threshold is where sensitivity + specificity is greatest.`,
        },
        accuracyGrid(
          "On the building set",
          [
            ["Network", apparent],
            ["M1", m1?.apparent],
          ],
          apparentNote,
        ),
      ],
    },
    {
      id: "validation",
      title: "Validation",
      blocks: [
        accuracyGrid("On the held-out rows", heldOut, "No choice was made on these rows."),
        besideM1(study),
        rocFigure("ROC curves on the held-out rows", heldOut),
      ],
    },
  ];
}

export const networkSections = (result: FittedNetwork | LearnedNetwork | NetworkStudy): Section[] =>
  withContent([
    cautionsSection(result.warnings, result.notes),
    cohortSection(result),
    ...("score" in result ? learnedSections(result) : []),
    ...("comparison" in result ? studySections(result) : []),
  ]);
