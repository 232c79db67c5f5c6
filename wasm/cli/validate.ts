import { parseArgs } from "node:util";
import type { RecalibrateOptions } from "../src/generated/options/validate.ts";
import { intendedUse } from "../src/intended-use.ts";
import { recalibrateSchema, optionsIn } from "../src/workbench/option-schema.ts";
import { nameOf, type PredictorChoice, type Recipe } from "../src/workbench/cohort/recipe.ts";
import { estimate } from "../src/workbench/report/format.ts";
import { validationReport, validationSections } from "../src/workbench/report/validation.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import { exportCutOffs, recalibrate, validate } from "../src/workbench/studies/validation.ts";
import {
  type Command,
  helpText,
  many,
  one,
  outputFlag,
  printJson,
  toggle,
  UsageError,
} from "./command.ts";
import { entryFlagsAt, flagsAt, optionsFrom, setEntryOptions, textsOf } from "./flags.ts";
import { save, saveTable } from "./outputs.ts";
import { gated } from "./questions.ts";
import { control } from "./sheet.ts";
import {
  checkTableOutputs,
  chooseOutcome,
  modelId,
  openTable,
  outcomeFlags,
  overridden,
  saveRecipe,
  sectionsText,
  tableFlags,
} from "./table.ts";

const refits = optionsIn(recalibrateSchema).method?.enum ?? [];

const options = {
  ...outcomeFlags,
  model: many("MODEL", "A model."),
  "low-model": many("MODEL", "A model whose score falls with the event."),
  risk: many("HEADER", "A column of risks, as fractions."),
  "percent-risk": many("HEADER", "A column of risks, as percentages."),
  marker: many("HEADER", "A column that rises with the event."),
  "low-marker": many("HEADER", "A column that falls with the event."),
  ...entryFlagsAt("predictors", "NAME"),
  ...flagsAt("validate"),
  detail: toggle("Print every table."),
  report: one("FILE", "Write the HTML report."),
  "cut-offs": one("FILE", "Write the first predictor’s accuracy at every cut-off."),
  recalibrate: one(refits.join("|"), "Refit the first model’s intercept, or its slope too."),
  output: outputFlag("Write the recalibrated model."),
  ...tableFlags,
};

const parse = (args: string[]) =>
  parseArgs({ args, allowPositionals: true, options, tokens: true });
type Parsed = ReturnType<typeof parse>;

/** The predictors in command-line order, whatever their kinds. */
async function predictorsOf({ tokens, values }: Parsed, table: Table, recipe: Recipe) {
  const given: PredictorChoice[] = [];
  for (const token of tokens) {
    if (token.kind !== "option" || token.value === undefined) continue;
    const { name, value } = token;
    const low = name.startsWith("low-") || undefined;
    if (name.endsWith("model"))
      given.push({ model: await modelId(table.workbench, recipe, value), low });
    if (name.endsWith("marker")) given.push({ marker: value, low });
    if (name.endsWith("risk")) given.push({ risk: value, percent: name !== "risk" || undefined });
  }
  const all = given.length > 0 ? given : (recipe.predictors ?? []);
  const named = (name: string) => {
    const found = all.find((choice) => nameOf(choice) === name);
    if (!found) throw new UsageError(`“${name}” is not one of the models, risks or markers given.`);
    return found;
  };
  setEntryOptions("predictors", values, all.map(nameOf), named);
  return all;
}

export const command: Command = {
  usage:
    "gynrisk validate TABLE --outcome HEADER=EVENT (--model MODEL | --risk HEADER | --marker HEADER)...",
  summary:
    "Validate models, columns of risks and markers. With none named, every model whose findings are there.",
  options: helpText(options),

  async run(args) {
    const parsed = parse(args);
    const { values, positionals } = parsed;
    const { output } = values;
    const method = values.recalibrate as RecalibrateOptions["method"];
    if ((method === undefined) !== (output === undefined))
      throw new UsageError(
        "--recalibrate and -o FILE go together; --report FILE writes the report.",
      );
    if (method !== undefined && !refits.includes(method))
      throw new UsageError(`--recalibrate takes ${refits.join(" or ")}.`);
    await checkTableOutputs(
      values,
      [...positionals, ...(values.model ?? []), ...(values["low-model"] ?? [])],
      [output, values.report],
      [values["cut-offs"]],
    );

    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    await chooseOutcome(subject, values);
    recipe.predictors = await predictorsOf(parsed, table, recipe);
    // A class may hold `=`, and the name of a model's outcome does not.
    const classes = textsOf(values, "class").map((arg) => arg.slice(0, arg.lastIndexOf("=")));
    recipe.validate = overridden(recipe.validate, optionsFrom("validate", values, classes));

    const result = await gated(subject, () => validate(table, recipe, control));
    const first = result.predictors[0]?.name ?? "";
    if (values["cut-offs"]) {
      await saveTable(values["cut-offs"], (format, onOutput) =>
        exportCutOffs(table, recipe, first, format, { ...control, onOutput }),
      );
    }
    if (values.report) await save(values.report, validationReport(result));
    if (values["save-recipe"]) await saveRecipe(values["save-recipe"], subject, result.sources);
    if (output) {
      const model = result.predictors.find(({ kind }) => kind === "model")?.name ?? first;
      const { file, intercept, slope } = await recalibrate(table, recipe, model, { method });
      await save(output, `${JSON.stringify(file, null, 2)}\n`);
      console.error(
        `Wrote ${file.id}: intercept ${estimate(intercept)}, slope ${estimate(slope)}.`,
      );
    }
    if (values.json) printJson(result);
    else
      console.log(
        `${sectionsText(validationSections(result, 8), values.detail)}\n\n${intendedUse}`,
      );
    return 0;
  },
};
