import type { AdviceRow, Linear, ModelFile, Network, Question, Step } from "./model-file.ts";

/** Text, or a formula or name to be set as code. */
export type Cell = string | { code: string };
export type Block = { text: Cell[] } | { list: string[] } | { head: string[]; rows: Cell[][] };
export interface Chapter {
  title: string;
  blocks: Block[];
}

const code = (value: string | number): Cell => ({ code: String(value) });
const condition = (when: string | undefined, otherwise = "otherwise"): Cell =>
  when ? code(when) : otherwise;
const percent = (share?: number) =>
  share === undefined ? "" : `${Number((100 * share).toPrecision(10))}%`;
const table = (head: string[], rows: Cell[][]): Block[] =>
  rows.length > 0 ? [{ head, rows }] : [];

function linearBlocks(
  name: string,
  { link = "identity", outcomes, intercept, terms = [] }: Linear,
): Block[] {
  const links = {
    identity: " is the sum of each coefficient times its term.",
    logit: " is 1 / (1 + exp(−z)), where z is the sum of each coefficient times its term.",
    softmax: ` gives each outcome exp(z) over the sum of them all, where z is the sum of each coefficient times its term, and 0 for ${outcomes?.[0] ?? ""}.`,
  };
  const row = (term: Cell, values: number | number[]) => [term, ...[values].flat().map(String)];
  return [
    { text: [code(name), links[link]] },
    {
      head: ["Term", ...(outcomes?.slice(1) ?? ["Coefficient"])],
      rows: [
        row("Intercept", intercept),
        ...terms.map(({ id, value = id, coefficient }) => row(code(value), coefficient)),
      ],
    },
  ];
}

const networkBlocks = (name: string, { target, nodes }: Network): Block[] => [
  { text: [code(name), " is the posterior of ", code(target), " in a Bayesian network."] },
  {
    head: ["Node", "States", "Parents", "Table"],
    rows: nodes.map((node) => [
      code(node.name),
      node.states.join("; "),
      node.parents?.join(", ") ?? "",
      node.basis ?? "",
    ]),
  },
];

function stepBlocks(step: Step): Block[] {
  const about: Block[] = step.about ? [{ text: [step.about] }] : [];
  if ("linear" in step) return [...linearBlocks(step.name, step.linear), ...about];
  if ("network" in step) return [...networkBlocks(step.name, step.network), ...about];
  if ("value" in step) return [{ text: [code(`${step.name} = ${step.value}`)] }, ...about];
  if ("table" in step) {
    return [
      { text: [code(step.name), " is the value in the first row that holds."] },
      {
        head: ["When", "Value"],
        rows: step.table.map((row) => [condition(row.when), code(row.then)]),
      },
      ...about,
    ];
  }
  const inner = typeof step.model === "string" ? step.model : step.model.id;
  return [
    {
      text: [
        code(step.name),
        " is the model ",
        code(inner),
        ...(step.when ? [", used when ", code(step.when)] : []),
        ".",
      ],
    },
    ...(typeof step.model === "string" ? [] : formulaBlocks(step.model)),
    ...about,
  ];
}

const formulaBlocks = ({ steps = [], result = {} }: ModelFile): Block[] => [
  ...steps.flatMap(stepBlocks),
  ...(["score", "risk"] as const).flatMap((key) =>
    result[key] === undefined ? [] : { text: [code(`${key} = ${result[key]}`)] },
  ),
  ...table(
    ["Outcome", "Probability"],
    (result.probabilities ?? []).map(({ outcome, label = outcome, value }) => [label, code(value)]),
  ),
];

const adviceRows = (rows: AdviceRow[], above: string[] = []): Cell[][] =>
  rows.flatMap(({ when, text = "", then }) => {
    const all = when ? [...above, when] : above;
    const terms = all.map((one) => (all.length > 1 && /\bor\b/.test(one) ? `(${one})` : one));
    return then ? adviceRows(then, all) : [[condition(terms.join(" and ")), text]];
  });

/**
 * Everything that a model file says of itself, for a page or a document to set. Given the
 * engine's `questions`, it includes the exclusions that the model has from its question.
 */
export function reference(file: ModelFile, questions: Question[] = []): Chapter[] {
  const shared = (questions.find(({ id }) => id === file.question)?.exclusions ?? []).filter(
    ({ except }) => !except?.includes(file.id),
  );
  const { population, bands = [], advice = [], performance = [], caveats = [] } = file;
  const fitted = file.provenance?.date ? `, fitted on ${file.provenance.date}` : "";
  const byEdges = bands.some(({ from }) => from !== undefined);
  const chapters: Chapter[] = [
    {
      title: "Population",
      blocks: [
        { text: [population.description] },
        ...table(
          ["No result when", "Because"],
          [...shared, ...(population.exclusions ?? [])].map(({ when, text }) => [
            condition(when),
            text,
          ]),
        ),
        ...table(
          ["A warning when", "Because"],
          (population.cautions ?? []).map(({ when, text }) => [condition(when, "always"), text]),
        ),
      ],
    },
    { title: "Formula", blocks: formulaBlocks(file) },
    {
      title: "Bands",
      blocks: table(
        ["Category", "Band", byEdges ? "From" : "When"],
        bands.map(({ id, label, from, when }) => [
          code(id),
          label,
          byEdges ? (from === undefined ? "" : code(from)) : condition(when),
        ]),
      ),
    },
    { title: "Advice", blocks: table(["First that holds", "Advice"], adviceRows(advice)) },
    {
      title: "Performance",
      blocks: table(
        ["Source", "n", "AUC", "Sensitivity", "Specificity"],
        performance.map((row) => [
          row.source,
          String(row.n ?? ""),
          String(row.auc ?? ""),
          percent(row.sensitivity),
          percent(row.specificity),
        ]),
      ),
    },
    { title: "Limits", blocks: caveats.length > 0 ? [{ list: caveats }] : [] },
    {
      title: "Source",
      blocks: [
        { text: [file.citation] },
        { text: [file.checked] },
        { text: [code(file.id), `, version ${file.version}, ${file.evidence}${fitted}.`] },
      ],
    },
  ];
  return chapters.filter(({ blocks }) => blocks.length > 0);
}
