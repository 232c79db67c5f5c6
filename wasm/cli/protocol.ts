import { parseArgs } from "node:util";
import type { Recipe } from "../src/workbench/cohort/recipe.ts";
import { protocolTable } from "../src/workbench/report/protocol.ts";
import { checkProtocol, writeProtocol } from "../src/workbench/studies/pooling.ts";
import { loadWorkbench } from "../src/workbench/workbench.ts";
import {
  type Command,
  helpText,
  jsonFlag,
  many,
  outputFlag,
  printJson,
  UsageError,
} from "./command.ts";
import { flagsAt, optionsFrom } from "./flags.ts";
import { checkOutputs, save } from "./outputs.ts";
import { predictorFlags, predictorsOf } from "./predictors.ts";
import { blockText } from "./table.ts";

const options = {
  ...predictorFlags,
  marker: many(
    "NAME",
    "A marker that rises with the event: a finding’s id, such as ca125, or any other name.",
  ),
  ...flagsAt("validate.protocol"),
  output: outputFlag("Write the protocol."),
  json: jsonFlag,
};

export const command: Command = {
  usage: "gynrisk protocol (--model MODEL | --marker NAME)... -o FILE",
  summary: "Write the protocol that every hospital of a multicentre validation follows.",
  options: helpText(options),

  async run(args) {
    const parsed = parseArgs({ args, options, tokens: true });
    const { values } = parsed;
    if (!values.output) throw new UsageError("Name the protocol’s file with -o FILE.");
    await checkOutputs([...(values.model ?? []), ...(values["low-model"] ?? [])], [values.output]);
    const workbench = await loadWorkbench();
    const recipe: Recipe = {};
    const predictors = await predictorsOf(parsed, workbench, recipe);
    const checked = await checkProtocol(workbench, {
      ...optionsFrom("validate.protocol", values),
      predictors,
    });
    await save(values.output, writeProtocol(checked.protocol));
    if (values.json) printJson(checked);
    else console.log(blockText(protocolTable(checked)));
    return 0;
  },
};
