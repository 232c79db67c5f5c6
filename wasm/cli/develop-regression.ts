import { parseArgs } from "node:util";
import { GynriskError } from "../src/error.ts";
import type { Candidate, DevelopOptions } from "../src/generated/options/develop.ts";
import { intendedUse } from "../src/intended-use.ts";
import { develop, externalRecipe, survey } from "../src/workbench/studies/development.ts";
import { nomogram } from "../src/workbench/studies/nomogram.ts";
import type { Recipe } from "../src/workbench/cohort/recipe.ts";
import { surveyBlocks } from "../src/workbench/report/candidates.ts";
import { cautionsSection } from "../src/workbench/report/cautions.ts";
import {
  developmentReport,
  developmentSections,
  developmentTitle,
  evaluationsOf,
} from "../src/workbench/report/development.ts";
import { developmentManuscript } from "../src/workbench/report/development-manuscript.ts";
import { withContent } from "../src/workbench/report/document.ts";
import { nomogramSvg } from "../src/workbench/report/nomogram.ts";
import { developmentSizeBlocks } from "../src/workbench/report/sample-size.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import { validate } from "../src/workbench/studies/validation.ts";
import { OptionError } from "../src/workbench/workers/messages.ts";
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
import { entryFlagsAt, flagsAt, optionsFrom, setEntryOptions } from "./flags.ts";
import { save } from "./outputs.ts";
import { gated } from "./questions.ts";
import { reportFlag, saveReport } from "./report.ts";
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
  withRenames,
} from "./table.ts";

const options = {
  ...outcomeFlags,
  ...flagsAt("develop"),
  ...entryFlagsAt("develop.predictors", "HEADER"),
  model: many("MODEL", "An existing model to compare with."),
  external: one("TABLE", "Validate on another table; --rename any header that differs."),
  survey: toggle("Show what each predictor costs, and fit nothing."),
  detail: toggle("Print every table, and the evaluation."),
  output: outputFlag("Write the model file."),
  points: one("FILE", "Write the model file of the points score."),
  nomogram: one("FILE", "Write the nomogram as SVG."),
  "nomogram-of": one("OUTCOME", "Which outcome’s, for a multinomial model."),
  report: reportFlag,
  ...tableFlags,
};

const parse = (args: string[]) => parseArgs({ args, allowPositionals: true, options });
type Values = ReturnType<typeof parse>["values"];

function optionsOf(values: Values, headers: string[], saved?: DevelopOptions): DevelopOptions {
  const given = overridden<DevelopOptions>(saved, optionsFrom("develop", values, headers));
  const [predictors, markers] = [given.predictors, given.markers].map((list) =>
    list?.map((entry): Candidate => (typeof entry === "string" ? { column: entry } : { ...entry })),
  );
  setEntryOptions("develop.predictors", values, headers, (name) => {
    const found = [...(predictors ?? []), ...(markers ?? [])].find(({ column }) => column === name);
    if (!found) throw new UsageError(`Name “${name}” with --predictor or --marker too.`);
    return found;
  });
  return { ...given, predictors, markers };
}

async function validateOn(table: Table, given: Recipe, { rename, external }: Values) {
  const recipe = await withRenames(table, given, rename);
  const subject = { table, recipe, replayed: true };
  return gated(subject, () => validate(table, recipe, control)).catch((error: unknown) => {
    if (!(error instanceof GynriskError) || error instanceof OptionError) throw error;
    throw new GynriskError(error.code, `${external ?? ""}: ${error.message}`);
  });
}

export const command: Command = {
  usage:
    "gynrisk develop TABLE --outcome HEADER=EVENT --method NAME [--predictor HEADER]... [-o MODEL]",
  summary: "Builds a model from a table, checks it, and writes its model file.",
  options: helpText(options),

  async run(args) {
    const { values, positionals } = parse(args);
    await checkTableOutputs(
      values,
      [...positionals, values.external, ...(values.model ?? [])],
      [values.output, values.points, values.nomogram, values.report],
    );
    const subject = await openTable(positionals, values);
    const { table, recipe } = subject;
    await chooseOutcome(subject, values);
    recipe.develop = optionsOf(values, table.layout.columns, recipe.develop);
    if (values.model) recipe.predictors = [];
    for (const name of values.model ?? [])
      recipe.predictors?.push({ model: await modelId(table.workbench, recipe, name) });

    if (values.survey) {
      const found = await gated(subject, () => survey(table, recipe));
      if (values.json) printJson(found);
      else
        console.log(
          sectionsText(
            withContent([
              cautionsSection([...found.warnings, ...(found.outliers ?? [])]),
              {
                id: "size",
                title: "Sample size",
                blocks: found.size ? developmentSizeBlocks(found.size) : [],
              },
              { id: "survey", title: "Candidates", blocks: surveyBlocks(found) },
            ]),
            true,
          ),
        );
      return 0;
    }
    const other =
      values.external === undefined ? undefined : await openTable([values.external], values);
    const result = await gated(
      subject,
      () => develop(table, recipe, control),
      async () => (await survey(table, recipe)).questions,
    );
    const asFile = (file: object) => `${JSON.stringify(file, null, 2)}\n`;
    if (values.output) await save(values.output, asFile(result.file));
    if (values["save-recipe"]) await saveRecipe(values["save-recipe"], subject, []);
    const external =
      other && (await validateOn(other.table, externalRecipe(recipe, result), values));
    await saveReport(values.report, developmentTitle(result), {
      html: () => developmentReport(result, external),
      manuscript: () => developmentManuscript(result, external),
    });
    if (values.nomogram) {
      const drawn = await nomogram(table.workbench, result.file, {}, {}, values["nomogram-of"]);
      await save(values.nomogram, nomogramSvg(drawn).text);
    }
    if (values.points) {
      const points = result.models[0]?.points;
      if (!points)
        throw new UsageError(
          "A points score needs every term to be yes or no, a category, a cut point or levels.",
        );
      await save(values.points, asFile(points.file));
    }
    if (values.json) {
      printJson({ ...result, external });
      return 0;
    }
    const evaluation = evaluationsOf(result, external).flatMap(({ part, sections }) =>
      sections
        .filter(
          ({ id }) =>
            values.detail ?? ["discrimination", "comparison"].some((start) => id.startsWith(start)),
        )
        .map((section) => ({ ...section, title: `${part}: ${section.title}` })),
    );
    console.log(
      `${sectionsText([...developmentSections(result, external), ...evaluation], values.detail)}\n\n${intendedUse}`,
    );
    return 0;
  },
};
