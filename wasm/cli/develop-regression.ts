import { parseArgs } from "node:util";
import { GynriskError } from "../src/error.ts";
import { intendedUse } from "../src/report.ts";
import {
  type Candidate,
  type DevelopOptions,
  methods,
} from "../src/workbench/development-results.ts";
import { develop, externalRecipe, survey } from "../src/workbench/development.ts";
import { nomogram } from "../src/workbench/nomogram.ts";
import type { Recipe } from "../src/workbench/recipe.ts";
import { surveyBlocks } from "../src/workbench/report/candidates.ts";
import { cautionsSection } from "../src/workbench/report/cautions.ts";
import {
  developmentReport,
  developmentSections,
  evaluationsOf,
} from "../src/workbench/report/development.ts";
import { withContent } from "../src/workbench/report/document.ts";
import { nomogramSvg } from "../src/workbench/report/nomogram.ts";
import type { Table } from "../src/workbench/table.ts";
import { validate } from "../src/workbench/validation.ts";
import { type Command, printJson, UsageError } from "./command.ts";
import { helpText, numberOption } from "./options.ts";
import { save } from "./outputs.ts";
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
  withRenames,
} from "./table.ts";

const each = <const Name extends string, const Kind>(names: Name[], kind: Kind) =>
  Object.fromEntries(names.map((name) => [name, kind])) as Record<Name, Kind>;

const numeric = [
  "screen",
  "p",
  "reduced",
  "mrmr",
  "training",
  "bootstrap",
  "folds",
  "repeats",
] as const;
const worded = [
  "method",
  "centre",
  "selection",
  "criterion",
  "lambda",
  "outliers",
  "id",
  "name",
  "event",
] as const;

const parse = (args: string[]) =>
  parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...tableOptions,
      ...outcomeOptions,
      ...each(
        [
          ...numeric,
          ...worded,
          "second-reader",
          "bands",
          "external",
          "report",
          "points",
          "nomogram",
          "nomogram-of",
        ],
        { type: "string" },
      ),
      ...each(
        [
          "predictor",
          "marker",
          "feature",
          "as",
          "cap",
          "cuts",
          "order",
          "force",
          "interaction",
          "model",
        ],
        { type: "string", multiple: true },
      ),
      ...each(["halves", "survey", "detail"], { type: "boolean" }),
      output: { type: "string", short: "o" },
    },
  });
type Values = ReturnType<typeof parse>["values"];

const numbers = (name: string, text: string) =>
  text.split(",").map((part) => numberOption(name, part) ?? NaN);

function optionsOf(values: Values, headers: string[], saved: DevelopOptions = {}): DevelopOptions {
  const whole = (list?: (string | Candidate)[]) =>
    list?.map((one) => (typeof one === "string" ? { column: one } : { ...one }));
  const predictors = whole(values.predictor ?? saved.predictors);
  const markers = whole(values.marker ?? saved.markers);
  const named = (column: string): Candidate => {
    const found = [...(predictors ?? []), ...(markers ?? [])].find((one) => one.column === column);
    if (!found) throw new UsageError(`Name “${column}” with --predictor or --marker too.`);
    return found;
  };
  for (const [column, [as]] of grouped(values.as, headers))
    named(column).as = as as Candidate["as"];
  for (const [column, [cap]] of grouped(values.cap, headers))
    named(column).cap = numberOption("cap", cap);
  for (const [column, cuts] of grouped(values.cuts, headers))
    named(column).cuts = numbers("cuts", cuts.join());
  for (const [column, order] of grouped(values.order, headers)) named(column).order = order;
  for (const column of values.force ?? []) named(column).forced = true;
  return overridden<DevelopOptions>(saved, {
    ...Object.fromEntries(numeric.map((name) => [name, numberOption(name, values[name])])),
    ...Object.fromEntries(worded.map((name) => [name, values[name]])),
    predictors,
    markers,
    features: values.feature,
    second_reader: values["second-reader"],
    interactions:
      values.interaction &&
      grouped(values.interaction, headers).flatMap(([first, rest]) =>
        rest.map((second): [string, string] => [first, second]),
      ),
    bands: values.bands === undefined ? undefined : numbers("bands", values.bands),
    halves: values.halves,
  });
}

async function validateOn(table: Table, given: Recipe, { rename, external }: Values) {
  const recipe = await withRenames(table, given, rename);
  const subject = { table, recipe, replayed: true };
  return gated(subject, () => validate(table, recipe, control)).catch((error: unknown) => {
    if (!(error instanceof GynriskError)) throw error;
    throw new GynriskError(error.code, `${external ?? ""}: ${error.message}`);
  });
}

export const command: Command = {
  usage:
    "gynrisk develop TABLE --outcome HEADER=EVENT --method NAME [--predictor HEADER]... [-o MODEL]",
  summary: "Builds a model from a table, checks it, and writes its model file.",
  options: helpText([
    ["--method NAME", methods.join(", ")],
    ...outcomeHelp,
    ["--predictor HEADER", "by default every column but ids, free text and the mostly empty"],
    ["--as HEADER=FORM", "number, category, levels, log, spline or cut"],
    ["--cap HEADER=N", "a larger value counts as this"],
    ["--cuts HEADER=N,N", "cut points, for cut or levels"],
    ["--order HEADER=VALUE", "a category's values in turn, the reference first"],
    ["--interaction HEADER=HEADER", ""],
    ["--force HEADER", "selection keeps it"],
    ["--marker HEADER", "one competing model for each"],
    ["--feature HEADER", "for li; by default every other column of numbers"],
    ["--second-reader SUFFIX", "what follows a feature's header for the second reader"],
    ["--screen P", "keep candidates with a univariable p under this"],
    ["--selection WAY", "none, forward, backward or both, at --p P or by --criterion aic"],
    ["--reduced N", "also a model of the first N terms"],
    ["--mrmr N, --lambda one_se, --outliers clip|median|keep", ""],
    ["--training SHARE", "split by outcome, and by --centre HEADER"],
    ["--bootstrap N, --folds N, --repeats N, --halves", ""],
    ["--model MODEL", "an existing model to compare with"],
    ["--external TABLE", "validate on another table; --rename any header that differs"],
    ["--bands 0.1,0.5", "the risks at which bands start"],
    ["--id, --name, --event", "for the model file"],
    ["--survey", "show what each predictor costs, and fit nothing"],
    ["--detail", "print every table, and the evaluation"],
    ["-o, --points, --nomogram, --report FILE", ""],
    ["--nomogram-of OUTCOME", "which outcome's, for a multinomial model"],
    ...tableHelp,
  ]),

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
              cautionsSection(found.warnings),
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
    if (values.report) await save(values.report, developmentReport(result, external));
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
