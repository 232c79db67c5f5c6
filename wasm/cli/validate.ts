import { parseArgs } from "node:util";
import { intendedUse } from "../src/report.ts";
import {
  nameOf,
  type PredictorChoice,
  type Recipe,
  type ValidateOptions,
} from "../src/workbench/recipe.ts";
import { estimate } from "../src/workbench/report/format.ts";
import { validationReport, validationSections } from "../src/workbench/report/validation.ts";
import type { Table } from "../src/workbench/table.ts";
import { exportCutOffs, recalibrate, validate } from "../src/workbench/validation.ts";
import { type Command, pairs, printJson, split, UsageError } from "./command.ts";
import { helpText, many, numberOption, one } from "./options.ts";
import { save, saveTable } from "./outputs.ts";
import { gated } from "./questions.ts";
import { control } from "./sheet.ts";
import {
  checkTableOutputs,
  chooseOutcome,
  grouped,
  modelId,
  openTable,
  outcomeHelp,
  outcomeOptions,
  overridden,
  saveRecipe,
  sectionsText,
  tableHelp,
  tableOptions,
} from "./table.ts";

const flag = { type: "boolean" } as const;
const options = {
  ...tableOptions,
  ...outcomeOptions,
  model: many,
  "low-model": many,
  risk: many,
  "percent-risk": many,
  marker: many,
  "low-marker": many,
  "cut-off": many,
  positive: many,
  apparent: many,
  baseline: many,
  by: one,
  "errors-by": one,
  classes: one,
  class: many,
  categories: one,
  specificity: one,
  prevalence: one,
  difference: one,
  compare: one,
  correlation: one,
  bootstrap: one,
  "case-control": flag,
  detail: flag,
  report: one,
  "cut-offs": one,
  recalibrate: one,
  output: { type: "string", short: "o" },
} as const;

const parse = (args: string[]) =>
  parseArgs({ args, allowPositionals: true, options, tokens: true });
type Parsed = ReturnType<typeof parse>;

/** In the order given, whatever their kinds. */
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
  for (const [name, text] of Object.entries(pairs(values["cut-off"] ?? [], all.map(nameOf))))
    named(name).cut_off = numberOption("cut-off", text);
  for (const [name, bands] of grouped(values.positive)) named(name).positive = bands;
  for (const name of values.apparent ?? []) named(name).apparent = true;
  return all;
}

/** A value of a column may hold `=`, and the name of a model's outcome does not. */
const splitAtLast = (arg: string) => split(arg, [arg.slice(0, arg.lastIndexOf("="))]);

const optionsOf = ({ values }: Parsed): ValidateOptions => ({
  baseline: values.baseline,
  by: values.by,
  errors_by: values["errors-by"],
  classes: values.classes,
  class_outcomes: values.class && Object.fromEntries(values.class.map(splitAtLast)),
  categories: values.categories
    ?.split(",")
    .flatMap((edge) => numberOption("categories", edge) ?? []),
  specificity: numberOption("specificity", values.specificity),
  prevalence: numberOption("prevalence", values.prevalence),
  difference: numberOption("difference", values.difference),
  bootstrap: numberOption("bootstrap", values.bootstrap),
  compare: values.compare as ValidateOptions["compare"],
  correlation: values.correlation as ValidateOptions["correlation"],
  case_control: values["case-control"],
});

export const command: Command = {
  usage:
    "gynrisk validate TABLE --outcome HEADER=EVENT (--model MODEL | --risk HEADER | --marker HEADER)...",
  summary:
    "Validate models, columns of risks and markers. With none named, every model whose findings are there.",
  options: helpText([
    ...outcomeHelp,
    ["--risk, --percent-risk", "a column of fractions, or of percentages"],
    ["--marker, --low-marker", "a column that rises, or falls, with the event"],
    ["--low-model MODEL", "a model whose score falls with the event"],
    ["--cut-off NAME=VALUE", "a cut-off of your own for a model, risk or marker"],
    ["--positive MODEL=BAND", "a band that counts as positive"],
    ["--apparent NAME", "it was fitted to these rows"],
    ["--case-control", "leave out what such a sample cannot show"],
    ["--prevalence P", "the pre-test probability; by default the sample's"],
    ["--specificity P", "at which to give sensitivity; 0.9 by default"],
    ["--by HEADER", "AUC by centre or subgroup, and pooled"],
    ["--errors-by HEADER", "misses and false alarms by this column"],
    ["--classes HEADER", "each of its values against the rest"],
    ["--class VALUE=OUTCOME", "the model's outcome that such a value stands for"],
    ["--baseline HEADER", "a column of the baseline table"],
    ["--categories 0.1,0.5", "edges for reclassification; by default quartiles"],
    ["--difference D", "the AUC difference for the sample size"],
    ["--compare all|first", "every pair, or each against the first"],
    ["--correlation kendall", "for Hanley and McNeil's test; by default pearson"],
    ["--bootstrap N", "2000 by default, and 0 beyond 10,000 rows"],
    ["--detail", "print every table"],
    ["--report FILE", "write the HTML report"],
    ["--cut-offs FILE", "write the first predictor's accuracy at every cut-off"],
    ["--recalibrate METHOD -o FILE", "refit the first model's intercept, or its slope too"],
    ...tableHelp,
  ]),

  async run(args) {
    const parsed = parse(args);
    const { values, positionals } = parsed;
    const { recalibrate: method, output } = values;
    if ((method === undefined) !== (output === undefined))
      throw new UsageError(
        "--recalibrate and -o FILE go together; --report FILE writes the report.",
      );
    if (method !== undefined && method !== "intercept" && method !== "slope")
      throw new UsageError("--recalibrate takes intercept or slope.");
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
    recipe.validate = overridden(recipe.validate, optionsOf(parsed));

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
