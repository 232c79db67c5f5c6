import { parseArgs } from "node:util";
import type { Evidence, NetworkModel } from "../src/workbench/studies/network-types.ts";
import {
  editNetwork,
  exploreNetwork,
  infer,
  lookUpTable,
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
import { loadWorkbench, type Workbench } from "../src/workbench/workbench.ts";
import {
  columns,
  type Command,
  helpText,
  jsonFlag,
  one,
  outputFlag,
  pairs,
  printJson,
  UsageError,
} from "./command.ts";
import { formatFor, namedNetwork } from "./network-file.ts";
import { checkOutputs, save, saveRows } from "./outputs.ts";

const options = {
  target: one("NODE[=STATE]", "Add its Markov blanket, and what would tell most about it."),
  "look-up": one("FILE", "Save the target’s look-up table, as CSV or .xlsx."),
  output: outputFlag("Save the network as .json, .bif, .net, .xdsl or .xml."),
  json: jsonFlag,
};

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
      listed(
        found.informative
          .slice(0, 5)
          .map(({ node, share }) => `${title(node)} (${percent(share)})`),
      ),
    ],
  ];
  return [
    columns(rows),
    `Probability of the evidence: ${significant(6)(found.evidence_probability)}`,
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
    let network = await namedNetwork(workbench, name);
    if (target) {
      const [node = "", event = node === network.target ? network.event : undefined] =
        target.split(/=(.*)/s);
      network = await editNetwork(workbench, network, { kind: "target", node, event });
    }
    if (output) await save(output, await writeNetwork(workbench, network, format));
    if (lookUp) {
      const table = await lookUpTable(workbench, network);
      if (table.risks.length === 0)
        throw new Error("The look-up table would have more than 4,096 rows.");
      await saveRows(lookUp, workbench, lookUpRows(network, table), () =>
        lookUpCsv(network, table),
      );
    }
    if (values.json) printJson(await infer(workbench, network, evidence));
    // A network that is too large for inference can still be converted.
    else if (!output || given.length > 0)
      console.log(await described(workbench, network, evidence, Boolean(target)));
    return 0;
  },
};
