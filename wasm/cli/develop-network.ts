import { parseArgs } from "node:util";
import { learnNetwork, studyNetwork, updateNetwork } from "../src/workbench/network-learning.ts";
import type { NetworkOptions, Priors } from "../src/workbench/network-types.ts";
import { writeNetwork } from "../src/workbench/network.ts";
import { reportHtml } from "../src/workbench/report/document.ts";
import { networkSections } from "../src/workbench/report/network.ts";
import { type Command, pairs, printJson, split, UsageError } from "./command.ts";
import { formatFor, namedNetwork } from "./network-file.ts";
import { many, one, helpText, numberOption } from "./options.ts";
import { save } from "./outputs.ts";
import { gated } from "./questions.ts";
import { control } from "./sheet.ts";
import {
  checkTableOutputs,
  chooseOutcome,
  openTable,
  outcomeHelp,
  outcomeOptions,
  overridden,
  saveRecipe,
  sectionsText,
  tableHelp,
  tableOptions,
} from "./table.ts";

const options = {
  ...tableOptions,
  method: one,
  ...outcomeOptions,
  predictor: many,
  cuts: many,
  bins: one,
  prior: one,
  priors: one,
  "prior-weight": one,
  require: many,
  forbid: many,
  "max-parents": one,
  restarts: one,
  bootstrap: one,
  splits: one,
  trainings: one,
  "held-out": one,
  m1: one,
  name: one,
  synthetic: { type: "boolean" },
  report: one,
  output: { type: "string", short: "o" },
} as const;

const methods = {
  network: learnNetwork,
  "network-study": studyNetwork,
  "network-update": updateNetwork,
};

type Values = ReturnType<typeof parseArgs<{ options: typeof options }>>["values"];

function optionsOf(values: Values, headers: string[]): NetworkOptions {
  const edges = (given?: string[]) => given?.map((edge) => split(edge, headers));
  const cuts = Object.entries(pairs(values.cuts ?? [], headers)).map(
    ([name, list]): [string, number[]] => [
      name,
      list.split(",").flatMap((cut) => numberOption("cuts", cut) ?? []),
    ],
  );
  return {
    name: values.name,
    predictors: values.predictor,
    cuts: values.cuts && Object.fromEntries(cuts),
    bins: numberOption("bins", values.bins),
    priors: values.priors as Priors | undefined,
    prior_weight: numberOption("prior-weight", values["prior-weight"]),
    required: edges(values.require),
    forbidden: edges(values.forbid),
    max_parents: numberOption("max-parents", values["max-parents"]),
    restarts: numberOption("restarts", values.restarts),
    bootstrap: numberOption("bootstrap", values.bootstrap),
    splits: numberOption("splits", values.splits),
    trainings: numberOption("trainings", values.trainings),
    held_out: numberOption("held-out", values["held-out"]),
    m1: values.m1,
    synthetic: values.synthetic,
  };
}

export const command: Command = {
  usage:
    "gynrisk develop TABLE --outcome HEADER=EVENT --method network [--predictor HEADER]... [-o MODEL]",
  summary: "Learns a Bayesian network from a table, with or without an expert's priors.",
  options: helpText([
    ["--method NAME", "network; network-study, for Gevaert's whole study; or network-update"],
    ...outcomeHelp.slice(2),
    ["--predictor HEADER", "a column or a finding; by default the findings that are there"],
    ["--cuts NAME=A,B", "cut points; otherwise --bins N quantiles, 3 by default"],
    ["--prior NETWORK", "gives the nodes, cut points and priors, or is the network to update"],
    ["--priors WHICH", "none, structure, parameters or both; by default all that it has"],
    ["--prior-weight N", "how many cases the prior is worth; 10 by default"],
    ["--require, --forbid FROM=TO", " an edge"],
    ["--max-parents, --restarts, --bootstrap N", ""],
    ["--splits N, --trainings N, --held-out SHARE, --m1 NODE", ""],
    ["--name TEXT", "the network's name"],
    ["--synthetic", "mark it as learned from synthetic patients"],
    ["-o, --output FILE", "save it as .json, .bif, .net, .xdsl or .xml"],
    ["--report FILE", "save the report as HTML"],
    ...tableHelp,
  ]),
  async run(args) {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { method = "network", output, report, "save-recipe": recipePath } = values;
    if (!Object.hasOwn(methods, method))
      throw new UsageError(`--method must be one of ${Object.keys(methods).join(", ")}.`);
    const format = output === undefined ? undefined : formatFor(output);
    await checkTableOutputs(values, [...positionals, values.prior], [output, report]);
    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    const { workbench, layout } = table;
    await chooseOutcome(subject, values);
    const prior =
      values.prior === undefined ? undefined : await namedNetwork(workbench, values.prior);
    recipe.network = overridden(recipe.network, { ...optionsOf(values, layout.columns), prior });

    const learn = methods[method as keyof typeof methods];
    const result = await gated(subject, () => learn(table, recipe, control));
    const sections = networkSections(result);
    if (output) await save(output, await writeNetwork(workbench, result.network, format));
    if (report) await save(report, reportHtml(result.network.name, sections));
    if (recipePath) await saveRecipe(recipePath, subject);
    if (values.json) printJson(result);
    else console.log(sectionsText(sections));
    return 0;
  },
};
