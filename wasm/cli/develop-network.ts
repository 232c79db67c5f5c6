import { parseArgs } from "node:util";
import {
  learnNetwork,
  studyNetwork,
  updateNetwork,
} from "../src/workbench/studies/network-learning.ts";
import { writeNetwork } from "../src/workbench/studies/network.ts";
import { reportHtml } from "../src/workbench/report/document.ts";
import { networkSections } from "../src/workbench/report/network.ts";
import { type Command, helpText, one, outputFlag, printJson, UsageError } from "./command.ts";
import { flagsAt, optionsFrom, textsOf } from "./flags.ts";
import { formatFor, namedNetwork } from "./network-file.ts";
import { save } from "./outputs.ts";
import { gated } from "./questions.ts";
import { control } from "./sheet.ts";
import {
  checkTableOutputs,
  chooseOutcome,
  openTable,
  outcomeFlags,
  overridden,
  saveRecipe,
  sectionsText,
  tableFlags,
} from "./table.ts";

const options = {
  method: one("NAME", "network; network-study, for Gevaert’s whole study; or network-update."),
  ...outcomeFlags,
  ...flagsAt("network"),
  output: outputFlag("Save it as .json, .bif, .net, .xdsl or .xml."),
  report: one("FILE", "Write the HTML report."),
  ...tableFlags,
};

const methods = {
  network: learnNetwork,
  "network-study": studyNetwork,
  "network-update": updateNetwork,
};

export const command: Command = {
  usage:
    "gynrisk develop TABLE --outcome HEADER=EVENT --method network [--predictor HEADER]... [-o MODEL]",
  summary: "Learns a Bayesian network from a table, with or without an expert's priors.",
  options: helpText(options),
  async run(args) {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const { method = "network", output, report, "save-recipe": recipePath } = values;
    if (!Object.hasOwn(methods, method))
      throw new UsageError(`--method must be one of ${Object.keys(methods).join(", ")}.`);
    const format = output === undefined ? undefined : formatFor(output);
    const priorName = textsOf(values, "prior").at(-1);
    await checkTableOutputs(values, [...positionals, priorName], [output, report]);
    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    const { workbench, layout } = table;
    await chooseOutcome(subject, values);
    const prior = priorName === undefined ? undefined : await namedNetwork(workbench, priorName);
    recipe.network = overridden(recipe.network, {
      ...optionsFrom("network", values, layout.columns),
      prior,
    });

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
