import { parseArgs } from "node:util";
import { writeRecipe } from "../src/workbench/recipe.ts";
import { confirmed } from "../src/workbench/cohort.ts";
import type { TableFormat } from "../src/workbench/tables/layout.ts";
import { type Command, printJson } from "./command.ts";
import { helpText, many } from "./options.ts";
import { print, save, saveTable, type Write } from "./outputs.ts";
import { control } from "./sheet.ts";
import {
  scoresText,
  checkTableOutputs,
  modelId,
  openTable,
  tableHelp,
  tableOptions,
} from "./table.ts";

export const command: Command = {
  usage: "gynrisk score TABLE --model MODEL... [-o FILE]",
  summary: "Score every row, and write CSV. Without --model, every model whose findings are there.",
  options: helpText([
    ["-o FILE", "write here; as a workbook if the name ends in .xlsx"],
    ...tableHelp,
  ]),

  async run(args) {
    const options = {
      ...tableOptions,
      model: many,
      output: { type: "string", short: "o" },
    } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    await checkTableOutputs(values, [...positionals, ...(values.model ?? [])], [values.output]);
    const { table, recipe } = await openTable(positionals, values);
    if (values.model) recipe.predictors = [];
    for (const name of values.model ?? [])
      recipe.predictors?.push({ model: await modelId(table.workbench, recipe, name) });

    const scores = await table.score(recipe, { ...control, values: values.json ?? false });
    const scored = scores.models.some(({ n }) => n > 0);
    const exported = (format: TableFormat, onOutput: Write) =>
      table.exportScores(recipe, format, { ...control, onOutput });
    if (values.json) printJson(scores);
    if (values.output) await saveTable(values.output, exported);
    else if (!values.json) await exported("csv", print);
    if (values["save-recipe"])
      await save(values["save-recipe"], writeRecipe(confirmed(recipe, scores.sources)));
    if (!values.json || !scored) console.error(scoresText(scores));
    return scored ? 0 : 1;
  },
};
