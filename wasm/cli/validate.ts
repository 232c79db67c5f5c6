import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { intendedUse } from "../src/intended-use.ts";
import { cautionsSection } from "../src/workbench/report/cautions.ts";
import { validationManuscript } from "../src/workbench/report/manuscript.ts";
import { summaryBlocks } from "../src/workbench/report/protocol.ts";
import { validationReport, validationSections } from "../src/workbench/report/validation.ts";
import {
  readProtocol,
  recalibrateCentres,
  summarise,
  withProtocol,
  writeSummary,
} from "../src/workbench/studies/pooling.ts";
import { exportCutOffs, recalibrate, validate } from "../src/workbench/studies/validation.ts";
import { type Command, helpText, one, printJson, toggle, UsageError } from "./command.ts";
import { flagsAt, optionsFrom, textsOf } from "./flags.ts";
import { save, saveTable } from "./outputs.ts";
import { predictorFlags, predictorsOf } from "./predictors.ts";
import { gated, type Subject } from "./questions.ts";
import { recalibrationAsked, recalibrationFlags, saveRecalibration } from "./recalibration.ts";
import { reportFlag, saveReport } from "./report.ts";
import { control, unreadable } from "./sheet.ts";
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
  ...outcomeFlags,
  ...predictorFlags,
  ...flagsAt("validate"),
  protocol: one("FILE", "Follow a multicentre protocol, which names the predictors."),
  summary: one("FILE", "Write this centre’s summary, for `gynrisk pool`."),
  "centre-name": one("NAME", "This centre’s name in the summary."),
  detail: toggle("Print every table."),
  report: reportFlag,
  "cut-offs": one("FILE", "Write the first predictor’s accuracy at every cut-off."),
  ...recalibrationFlags,
  ...tableFlags,
};

const parse = (args: string[]) =>
  parseArgs({ args, allowPositionals: true, options, tokens: true });
type Parsed = ReturnType<typeof parse>;

/** Puts what to validate, and how, into the recipe. */
async function choosePlan(subject: Subject, parsed: Parsed) {
  const { values } = parsed;
  const { table, recipe } = subject;
  // A class may hold `=`, and the name of a model's outcome does not.
  const classes = textsOf(values, "class").map((arg) => arg.slice(0, arg.lastIndexOf("=")));
  recipe.validate = overridden(recipe.validate, optionsFrom("validate", values, classes));
  if (values.protocol !== undefined) {
    const content = await readFile(values.protocol).catch(unreadable(values.protocol));
    const { centre } = recipe.validate;
    Object.assign(
      recipe,
      withProtocol(recipe, (await readProtocol(table.workbench, content)).protocol),
    );
    recipe.validate = overridden(recipe.validate, { centre });
  }
  if (!recipe.validate.protocol) {
    recipe.predictors = await predictorsOf(parsed, table.workbench, recipe);
    return;
  }
  const settled = [...Object.keys(predictorFlags), "thresholds", "impute", "knots"].find(
    (flag) => flag in values,
  );
  if (settled) throw new UsageError(`--${settled} cannot go with a protocol, which settles it.`);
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
    const refit = recalibrationAsked(values);
    if ((values.summary === undefined) !== (values["centre-name"] === undefined))
      throw new UsageError("--summary FILE and --centre-name NAME go together.");
    await checkTableOutputs(
      values,
      [...positionals, ...(values.model ?? []), ...(values["low-model"] ?? []), values.protocol],
      [values.output, values.report, values.summary],
      [values["cut-offs"]],
    );

    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    await chooseOutcome(subject, values);
    await choosePlan(subject, parsed);

    const centre_name = values["centre-name"];
    const shared =
      centre_name === undefined
        ? undefined
        : await gated(subject, () => summarise(table, recipe, { centre_name, ...control }));
    const leaving = shared
      ? [{ id: "summary", title: "The summary", blocks: summaryBlocks(shared) }]
      : [];
    const saveShared = () =>
      shared && values.summary && save(values.summary, writeSummary(shared.file));
    // A centre with one outcome has no validation of its own, and still counts in a pool.
    if (shared?.both_outcomes === false) {
      await saveShared();
      if (values.json) printJson(shared);
      else console.log(sectionsText([cautionsSection(shared.warnings), ...leaving]));
      return 0;
    }

    const result = await gated(subject, () => validate(table, recipe, control));
    const first = result.predictors[0]?.name ?? "";
    const model = result.predictors.find(({ kind }) => kind === "model")?.name ?? first;
    const refitting = result.centres || refit?.centre ? recalibrateCentres : recalibrate;
    const made = refit && (await refitting(table, recipe, model, refit));
    await saveShared();
    if (values["cut-offs"]) {
      await saveTable(values["cut-offs"], (format, onOutput) =>
        exportCutOffs(table, recipe, first, format, { ...control, onOutput }),
      );
    }
    const about = {
      files: positionals.map((path) => basename(path)),
      recalibrations: made && [made],
    };
    await saveReport(values.report, "Validation report", {
      html: (title) => validationReport(result, title, about),
      manuscript: () => validationManuscript(result, about),
    });
    if (values["save-recipe"]) await saveRecipe(values["save-recipe"], subject, result.sources);
    await saveRecalibration(values.output, made);
    if (values.json) printJson(result);
    else
      console.log(
        `${sectionsText([...validationSections(result, 8), ...leaving], values.detail)}\n\n${intendedUse}`,
      );
    return 0;
  },
};
