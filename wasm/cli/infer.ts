import { parseArgs } from "node:util";
import type { Exploration } from "../src/generated/replies/network.ts";
import type { Evidence, NetworkModel } from "../src/generated/values/network.ts";
import { type ModelFile, shareableModel } from "../src/model-file.ts";
import {
  editNetwork,
  exploreNetwork,
  infer,
  lookUpTable,
  networkSensitivity,
  posteriorInterval,
  writeNetwork,
} from "../src/workbench/studies/network.ts";
import { percent, significant } from "../src/workbench/report/format.ts";
import {
  lookUpCsv,
  lookUpRows,
  nodeTitle,
  titleIn,
  unitIn,
} from "../src/workbench/report/network.ts";
import {
  intervalText,
  samplingText,
  sensitivitySection,
} from "../src/workbench/report/network-uncertainty.ts";
import { loadWorkbench, type Workbench } from "../src/workbench/workbench.ts";
import {
  columns,
  type Command,
  helpText,
  jsonFlag,
  one,
  outputFlag,
  pairs,
  printable,
  printJson,
  toggle,
  UsageError,
} from "./command.ts";
import { formatFor, namedNetwork } from "./network-file.ts";
import { checkOutputs, save, saveRows } from "./outputs.ts";
import { sectionsText } from "./table.ts";

const options = {
  target: one("NODE[=STATE]", "Add its Markov blanket, and what would tell most about it."),
  sensitivity: toggle(
    "Add the table entries that move the target most, and its shift with the prior’s weight.",
  ),
  interval: toggle("Add the target’s 95% credible interval, from a learned network’s counts."),
  "look-up": one("FILE", "Save the target’s look-up table, as CSV or .xlsx."),
  output: outputFlag("Save the network as .json, .bif, .net, .xdsl or .xml."),
  share: toggle("Leave out of the saved model file whatever counts or identifies its patients."),
  encoding: one("NAME", "The network file’s encoding, if it is not UTF-8."),
  json: jsonFlag,
};

function evidenceText({ evidence_probability, sampling }: Exploration): string {
  if (!sampling?.evidence_relative_error) return significant(6)(evidence_probability);
  return `≈${significant(3)(evidence_probability)}, with a relative standard error of ${percent(sampling.evidence_relative_error)}`;
}

async function described(
  workbench: Workbench,
  network: NetworkModel,
  evidence: Evidence,
  withTarget: boolean,
) {
  const found = await exploreNetwork(workbench, network, evidence);
  const rows = network.nodes.map(({ name, states }, at) => {
    const { observed, texts = [] } = found.nodes[at] ?? {};
    const unit = unitIn(network, name);
    return [
      unit ? `${name} (${unit})` : name,
      observed === undefined
        ? states.map((state, place) => `${state}: ${texts[place] ?? ""}`).join(", ")
        : `= ${states[observed] ?? ""}`,
    ];
  });
  const title = (at: number) => (network.nodes[at] ? nodeTitle(network.nodes[at]) : "");
  const listed = (names: string[]) => names.join(", ") || "none";
  const about = [
    [`Markov blanket of ${titleIn(network, network.target)}`, listed(found.blanket.map(title))],
    ["d-separated from it", listed(found.separated.map(title))],
    [
      "Most informative",
      found.sampling
        ? "not ranked from samples"
        : listed(
            found.informative
              .slice(0, 5)
              .map(({ node, share }) => `${title(node)} (${percent(share)})`),
          ),
    ],
  ];
  return [
    columns(rows),
    `Probability of the evidence: ${evidenceText(found)}`,
    found.sampling && samplingText(found.sampling),
    withTarget && columns(about),
    network.origin?.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const command: Command = {
  usage: "gynrisk infer NETWORK [node=state]...",
  summary: "Every node's probabilities in a Bayesian network: BIF, NET, XDSL, XMLBIF, or a model.",
  options: `Each node=state is evidence. A node with cut points also takes a measurement.\n\n${helpText(options)}`,
  async run(args) {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [name, ...given] = positionals;
    if (!name)
      throw new UsageError("Name a network: a file, or a model such as pul-teaching-network.");
    const { output, target, "look-up": lookUp } = values;
    const evidence = pairs(given);
    const format = output === undefined ? undefined : formatFor(output);
    await checkOutputs([name], [output], [lookUp]);
    const workbench = await loadWorkbench({ workers: 1 });
    let network = await namedNetwork(workbench, name, values.encoding);
    if (target) {
      const [node = "", event] = target.split(/=(.*)/s);
      network = await editNetwork(workbench, network, { kind: "target", node, event });
    }
    if (output) {
      const text = await writeNetwork(workbench, network, format);
      const isShared = values.share && format === "model";
      await save(
        output,
        isShared ? `${JSON.stringify(shareableModel(JSON.parse(text) as ModelFile))}\n` : text,
      );
    }
    if (lookUp) {
      const table = await lookUpTable(workbench, network);
      if (table.risks.length === 0)
        throw new Error("The look-up table would have more than 4,096 rows.");
      await saveRows(lookUp, workbench, lookUpRows(network, table), () =>
        lookUpCsv(network, table),
      );
    }
    const interval = values.interval
      ? await posteriorInterval(workbench, network, evidence)
      : undefined;
    const sensitivity = values.sensitivity
      ? await networkSensitivity(workbench, network, evidence)
      : undefined;
    if (values.json) {
      printJson({ ...(await infer(workbench, network, evidence)), interval, sensitivity });
      return 0;
    }
    const parts = [
      // Converting a file needs no inference.
      (!output || given.length > 0) &&
        (await described(workbench, network, evidence, Boolean(target))),
      interval &&
        `${titleIn(network, network.target)}: ${network.event} is ${interval.risk.text}. ${intervalText(interval)}`,
      sensitivity && sectionsText([sensitivitySection(network, sensitivity)]),
    ].filter(Boolean);
    if (parts.length > 0) console.log(printable(parts.join("\n\n")));
    return 0;
  },
};
