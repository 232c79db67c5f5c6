import { parseArgs } from "node:util";
import type { TableFormat } from "../src/workbench/tables/layout.ts";
import { type Command, helpText, many, outputFlag } from "./command.ts";
import { print, saveTable, type Write } from "./outputs.ts";
import { gated } from "./questions.ts";
import { control } from "./sheet.ts";
import {
  scoresText,
  checkTableOutputs,
  modelId,
  openTable,
  saveRecipe,
  tableFlags,
} from "./table.ts";

const options = {
  model: many("MODEL", "A model to score; repeat it for more."),
  output: outputFlag("Write here; as a workbook if the name ends in .xlsx."),
  ...tableFlags,
};

export const command: Command = {
  usage: "gynrisk score TABLE --model MODEL... [-o FILE]",
  summary: "Score every row, and write CSV. Without --model, every model whose findings are there.",
  options: helpText(options),

  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const inputs = [...positionals, ...(values.model ?? [])];
    await checkTableOutputs(values, inputs, [], [values.output]);
    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    if (values.model) recipe.predictors = [];
    for (const name of values.model ?? [])
      recipe.predictors?.push({ model: await modelId(table.workbench, recipe, name) });

    const scores = await gated(subject, () => table.score(recipe, { ...control, values: false }));
    const scored = scores.models.some(({ n }) => n > 0);
    const exported = (format: TableFormat | "json", onOutput: Write) =>
      table.exportScores(recipe, format, { ...control, onOutput });
    if (values.output) await saveTable(values.output, exported);
    if (values["save-recipe"]) await saveRecipe(values["save-recipe"], subject, scores.sources);
    if (values.json || !values.output) await exported(values.json ? "json" : "csv", print);
    if (!values.json || !scored) console.error(scoresText(scores));
    return scored ? 0 : 1;
  },
};
