import { parse } from "node:path";
import { parseArgs } from "node:util";
import { readSchema } from "../src/generated/schemas.ts";
import { intendedUse } from "../src/intended-use.ts";
import {
  type CoefficientTable,
  type DefinedModel,
  defineModel,
  type Definition,
  type DefinitionBand,
  type DefinitionExample,
  type DefinitionScale,
  readCoefficients,
  withCoefficients,
} from "../src/workbench/studies/definition.ts";
import type { ReadOptions } from "../src/workbench/tables/layout.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import {
  columns,
  type Command,
  helpText,
  jsonFlag,
  many,
  one,
  outputFlag,
  pairs,
  printable,
  printJson,
  split,
  UsageError,
} from "./command.ts";
import { flagsAt, optionsFrom } from "./flags.ts";
import { checkOutputs, save } from "./outputs.ts";
import { openSheet } from "./sheet.ts";

const options = {
  output: outputFlag("Write the model file here."),
  name: one("TEXT", "The model's name; by default that of its file."),
  event: one("TEXT", "Completes “About 12 in 100 women with these findings have …”."),
  citation: one("TEXT", "The paper."),
  population: one("TEXT", "Whom it was built on."),
  question: one("ID", "Its clinic page, or none; by default the one that its findings belong to."),
  numbers: many(
    "HEADER",
    "The column that holds the model. Repeat it for each outcome but the reference.",
  ),
  reference: one("OUTCOME", "The reference outcome, where there are several."),
  counts: many("OUTCOME", "An outcome that counts towards the risk, where there are several."),
  scale: one(
    "coefficient|odds_ratio|points",
    "What the numbers are, where the header does not say.",
  ),
  term: many(
    "LABEL=FORMULA",
    "What a term stands for, as in “Solid part=min(solid_diameter, 50)”.",
  ),
  band: many(
    "LEVEL[:FROM]=LABEL",
    "From the lowest up: “low=Low risk”, then “high:10%=High risk”.",
  ),
  example: many(
    "PAIRS",
    "A worked example from the paper: “age=55; ascites=yes; risk=37.4%”. It may give score or an outcome's name too.",
  ),
  ...flagsAt(readSchema),
  json: jsonFlag,
};

/** Opens the table with a header of one row: a first term with a mistyped number must not join it. */
async function openCoefficients(path: string, read: ReadOptions): Promise<Table> {
  const table = await openSheet(path, read);
  const { header_row, notes } = table.layout;
  return notes.length > 0 ? openSheet(path, { ...read, header_row }) : table;
}

async function coefficientsIn(table: Table, headers?: string[], scale?: DefinitionScale) {
  const found = await readCoefficients(table.workbench, table, { scale });
  if (found.terms && !headers) return found;
  const positions = headers?.map(
    (name) => found.columns.find(({ header }) => header === name)?.position ?? -1,
  );
  if (positions && !positions.includes(-1))
    return readCoefficients(table.workbench, table, { scale, columns: positions });
  const choices = found.columns.map(({ header, sample }) => [`--numbers "${header}"`, sample]);
  throw new UsageError(`Say which column holds the model.\n${columns(choices, "  ")}`);
}

function bandOf(arg: string): DefinitionBand {
  const [start, label] = split(arg);
  const [level, from] = start.split(":");
  return { label, level: level as DefinitionBand["level"], from };
}

function exampleOf(arg: string, { outcomes = [] }: Definition): DefinitionExample {
  const { risk, score, ...given } = pairs(arg.split(";").flatMap((pair) => pair.trim() || []));
  const labels = outcomes.map(({ label = "" }) => label);
  const findings = Object.fromEntries(
    Object.entries(given).filter(([name]) => !labels.includes(name)),
  );
  return { findings, risk, score, outcomes: labels.map((label) => given[label] ?? "") };
}

function setFormulas({ terms = [] }: Definition, args: string[] = []) {
  const labels = terms.map(({ label = "" }) => label);
  for (const [label, formula] of Object.entries(pairs(args, labels))) {
    const term = terms[labels.indexOf(label)];
    if (!term) throw new UsageError(`“${label}” is not a term. They are: ${labels.join("; ")}.`);
    term.factors = [{ formula }];
  }
}

function setEvents({ outcomes = [] }: Definition, labels: string[] = []) {
  const names = outcomes.map(({ label }) => label).join("; ");
  if (outcomes.length > 0 && labels.length === 0)
    throw new UsageError(`Name with --counts each outcome that counts towards the risk: ${names}.`);
  for (const label of labels) {
    const outcome = outcomes.find((one) => one.label === label);
    if (!outcome)
      throw new UsageError(`“${label}” is not an outcome. The table has ${names || "only one"}.`);
    outcome.event = true;
  }
}

/** Every fault that stands in the way of the file, an example that does not agree among them. */
function faultsOf({ problems, examples = [], inputs }: DefinedModel, definition: Definition) {
  const faults = problems
    .filter(({ severity }) => severity === "error")
    .map(({ name, message }) => (name ? `“${name}”: ${message}` : message));
  examples.forEach(({ agrees, message }, at) => {
    const stray = Object.keys(definition.examples?.[at]?.findings ?? {}).find(
      (id) => !inputs.includes(id),
    );
    if (stray) faults.push(`Example ${at + 1}: “${stray}” is none of ${inputs.join(", ")}.`);
    else if (!agrees) faults.push(`Example ${at + 1}: ${message}`);
  });
  return faults;
}

function forPeople(
  made: DefinedModel,
  { terms = [] }: Definition,
  { notes = [] }: CoefficientTable,
) {
  const rows = terms.map(({ label = "", values = [], intercept }, at) => [
    label,
    values.join("  "),
    intercept ? "intercept" : (made.formulas?.[at] ?? ""),
  ]);
  const own = made.file?.findings?.map(({ id, type = "number" }) => `${id} (${type})`);
  return printable(
    [
      columns([["Term", "Number", "Read as"], ...rows]),
      "",
      ...(own ? [`New findings: ${own.join(", ")}.`] : []),
      ...notes,
      ...made.problems
        .filter(({ severity }) => severity === "warning")
        .map(({ message }) => message),
      made.account,
      ...(made.checked === false
        ? ["It cannot join a clinic page until one agrees: add --example."]
        : []),
      "",
      intendedUse,
    ].join("\n"),
  );
}

export const command: Command = {
  usage: "gynrisk define COEFFICIENTS -o MODEL",
  summary:
    "Make a model file from a table with the columns term, and coefficient, odds_ratio or points.",
  options: helpText(options),

  async run(args) {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [path, extra] = positionals;
    if (!path || extra) throw new UsageError("Name one table: a workbook, or CSV or other text.");
    await checkOutputs([path], [values.output]);
    const table = await openCoefficients(path, optionsFrom(readSchema, values));
    const found = await coefficientsIn(
      table,
      values.numbers,
      values.scale as DefinitionScale | undefined,
    );
    const {
      name = parse(values.output ?? path).name,
      event,
      citation,
      population,
      question,
    } = values;
    const outcomes = [{ label: values.reference ?? "None of these" }];
    const definition = withCoefficients(
      { name, event, citation, population, question, outcomes },
      found,
    );
    setFormulas(definition, values.term);
    setEvents(definition, values.counts);
    definition.bands = values.band?.map(bandOf);
    definition.examples = values.example?.map((arg) => exampleOf(arg, definition));

    const made = await defineModel(table.workbench, definition);
    const blanks = (found.left_out ?? []).map(
      (label) => `“${label}” has no number. Give it one, or remove its row.`,
    );
    const faults = [...blanks, ...faultsOf(made, definition)];
    const notes = [...table.layout.notes, ...(found.notes ?? [])];
    if (values.json) printJson({ ...made, file: faults.length > 0 ? undefined : made.file, notes });
    else if (faults.length === 0) console.log(forPeople(made, definition, { ...found, notes }));
    for (const fault of faults) console.error(`gynrisk: ${printable(fault)}`);
    if (faults.length > 0) return 1;
    if (values.output) await save(values.output, `${JSON.stringify(made.file, null, 2)}\n`);
    else console.error("gynrisk: nothing was saved. Add -o MODEL.");
    return 0;
  },
};
