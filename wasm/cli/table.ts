// What every command on a table shares.
import { readFile } from "node:fs/promises";
import type { parseArgs, ParseArgsOptionsConfig } from "node:util";
import { confirmed, type Scores, type Source } from "../src/workbench/cohort/cohort.ts";
import { outcomeValues, withEveryMeaning, withMeaning } from "../src/workbench/cohort/gate.ts";
import { absentHeaders, renamed } from "../src/workbench/cohort/recipe-headers.ts";
import { type Recipe, readRecipe, writeRecipe } from "../src/workbench/cohort/recipe.ts";
import { warningBlocks } from "../src/workbench/report/cautions.ts";
import type { Block, Section } from "../src/workbench/report/document.ts";
import { qualityTable, sourcesTable } from "../src/workbench/report/sample.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import { readOptionsIn } from "../src/workbench/tables/layout.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import {
  columns,
  grouped,
  jsonFlag,
  many,
  one,
  pairs,
  printable,
  UsageError,
  withModelFile,
} from "./command.ts";
import { flagsAt, optionsFrom, textsOf } from "./flags.ts";
import { checkOutputs, save } from "./outputs.ts";
import { gated, type Subject } from "./questions.ts";
import { openSheet, unreadable } from "./sheet.ts";

export const tableFlags = {
  ...flagsAt(""),
  recipe: one("FILE", "Saved choices, which any other flag overrides."),
  rename: many("OLD=NEW", "A header of the recipe that has changed. With no NEW, do without it."),
  "save-recipe": one("FILE", "Save these choices."),
  json: jsonFlag,
};

/** The flags of a command that needs an outcome. */
export const outcomeFlags = {
  outcome: many("HEADER=EVENT", "Repeat it for more values that are the event."),
  "also-event": many("VALUE", "One more, beside those of a recipe."),
  "no-event": many("VALUE", "A value that is no event; by default every other that is known."),
  unknown: many("VALUE", "A value that is not known, beside UNK, awaiting and the like."),
};

type ValuesOf<Options extends ParseArgsOptionsConfig> = ReturnType<
  typeof parseArgs<{ options: Options }>
>["values"];
type TableValues = ValuesOf<typeof tableFlags>;

/** `saved`, overridden by every defined property of `given`. */
export const overridden = <T extends object>(saved: T | undefined, given: T): T => ({
  ...saved,
  ...(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as T),
});

/**
 * Splits `NAME:CELL=value`. A header may hold any character, and a cell or a value may hold `>=`.
 */
function splitCoding(arg: string, headers: string[]): [name: string, cell: string, value: string] {
  const header = headers
    .filter((one) => arg.toLowerCase().startsWith(`${one.toLowerCase()}:`) && one.includes(":"))
    .sort((a, b) => b.length - a.length)[0];
  const name = header ?? arg.slice(0, Math.max(0, arg.indexOf(":")));
  const [, cell, value] = /^:(.*[^<>])=(.*)$/s.exec(arg.slice(name.length)) ?? [];
  if (!name || !cell || value === undefined)
    throw new UsageError("Write --code as NAME:CELL=value.");
  return [name, cell, value];
}

/** Applies to the recipe each `--rename` whose old header this table lacks. */
export async function withRenames(table: Table, recipe: Recipe, renames: string[] = []) {
  if (renames.length === 0) return recipe;
  const absent = (await absentHeaders(table, recipe)).map(({ header }) => header);
  return Object.entries(pairs(renames, absent))
    .filter(([header]) => absent.includes(header))
    .reduce((made, [header, to]) => renamed(made, header, to), recipe);
}

function withOptions(saved: Recipe, values: TableValues, headers: string[]): Recipe {
  const given: Recipe = optionsFrom("", values);
  const { columns: matched = {}, set = {}, units = {} } = given;
  const but = (all: Record<string, string> = {}, ...others: object[]) =>
    Object.fromEntries(
      Object.entries(all).filter(([id]) => others.every((other) => !(id in other))),
    );
  // A column that is given to a finding no longer stands for the one that it was saved with.
  const stillMatched = Object.entries(but(saved.columns, set)).map(([id, header]) => [
    id,
    Object.values(matched).includes(header) ? "" : header,
  ]);
  const codings = new Map(Object.entries(saved.codings ?? {}));
  for (const arg of textsOf(values, "code")) {
    const [name, cell, value] = splitCoding(arg, headers);
    codings.set(name, { ...codings.get(name), [cell]: value });
  }
  const asWritten = new Set([
    ...(saved.as_written ?? []),
    ...(given.as_written ?? []),
    ...Object.keys(units),
  ]);
  const keep = grouped(textsOf(values, "keep"), headers);
  return overridden(saved, {
    ...given,
    columns: { ...(Object.fromEntries(stillMatched) as Record<string, string>), ...matched },
    set: { ...but(saved.set, matched), ...set },
    // A saved unit belongs to the saved column.
    units: { ...but(saved.units, matched), ...units },
    codings: Object.fromEntries(codings),
    as_written: asWritten.size > 0 ? [...asWritten] : undefined,
    keep: keep.length > 0 ? keep.map(([column, kept]) => ({ column, values: kept })) : undefined,
  });
}

export async function openTable(positionals: string[], values: TableValues): Promise<Subject> {
  const [path, extra] = positionals;
  if (!path || extra) throw new UsageError("Name one table: a workbook, or CSV or other text.");
  const from = values.recipe;
  const saved = from === undefined ? {} : readRecipe(await readFile(from).catch(unreadable(from)));
  const reading = overridden<Recipe>(saved, readOptionsIn(optionsFrom("", values)));
  const table = await openSheet(path, reading);
  const replayed = await withRenames(table, reading, values.rename);
  return {
    table,
    recipe: withOptions(replayed, values, table.layout.columns),
    replayed: from !== undefined,
  };
}

/** Puts the outcome of the options into the recipe, which must then have one. */
export async function chooseOutcome(subject: Subject, values: ValuesOf<typeof outcomeFlags>) {
  const { table, recipe } = subject;
  const [named, another] = grouped(values.outcome, table.layout.columns);
  if (another) throw new UsageError("--outcome must name one column.");
  let outcome = named ? { column: named[0], event: named[1] } : recipe.outcome;
  if (!outcome) throw new UsageError("Name the event with --outcome HEADER=EVENT.");
  if (values.unknown) outcome = withMeaning(outcome, values.unknown, "unknown");
  if (values["also-event"]) outcome = withMeaning(outcome, values["also-event"], "event");
  recipe.outcome = outcome;
  if (!values["no-event"]) return;
  // Listing any value as "no event" ends that default for the rest, so list them all first.
  const found = await gated(subject, () => outcomeValues(table, recipe));
  recipe.outcome = withMeaning(withEveryMeaning(outcome, found), values["no-event"], "no_event");
}

/**
 * Saves the recipe with every outcome value's meaning, so a later table's new values are queried.
 */
export async function saveRecipe(path: string, { table, recipe }: Subject, sources?: Source[]) {
  const matched = sources ?? (await table.inspect(recipe)).sources;
  await save(path, writeRecipe(confirmed(recipe, matched, await outcomeValues(table, recipe))));
}

/** The id of a built-in model, or of the model file at this path, which joins the recipe. */
export async function modelId(workbench: Workbench, recipe: Recipe, name: string): Promise<string> {
  const { value } = await workbench.pool.ask({ operation: "models" });
  if ([...value, ...(recipe.models ?? [])].some(({ id }) => id === name)) return name;
  const file = await withModelFile(name, (bytes) => workbench.addModel(bytes));
  if (
    recipe.models?.some(
      (other) => other.id === file.id && JSON.stringify(other) !== JSON.stringify(file),
    )
  ) {
    throw new UsageError(`Two different model files have the id “${file.id}”. Change one.`);
  }
  recipe.models = [...(recipe.models ?? []), file];
  return file.id;
}

/** `checkOutputs` for a command on a table. Only `--save-recipe` may overwrite the input recipe. */
export async function checkTableOutputs(
  values: TableValues,
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
  tables: (string | undefined)[] = [],
) {
  await checkOutputs(inputs, [...outputs, values["save-recipe"]], tables);
  await checkOutputs([values.recipe], outputs, tables);
}

export function blockText(block: Block): string {
  if ("text" in block) return printable(block.text);
  if ("warning" in block) return printable(`! ${block.warning}`);
  if (!("rows" in block) || block.rows.length === 0) return "";
  const parts = [block.caption, columns([block.head, ...block.rows], "  "), block.note];
  return printable(parts.filter(Boolean).join("\n"));
}

export const sectionsText = (sections: Section[], detail = false) =>
  sections
    .flatMap(({ title, blocks }) => [
      title.toUpperCase(),
      ...blocks.filter((block) => detail || !("detail" in block && block.detail)).map(blockText),
    ])
    .filter(Boolean)
    .join("\n\n");

export function scoresText(scores: Scores): string {
  const { warnings, rows, kept, notes, sources, quality, models } = scores;
  const lines = models.map(({ label, n, left_out }) =>
    [
      `${label}: ${n} of ${kept} rows scored`,
      ...left_out.map((lost) => `${lost.reason} (${lost.rows})`),
    ].join("; "),
  );
  const subset = kept < rows ? [`${kept} of ${rows} rows were kept.`] : [];
  return [
    ...warningBlocks(warnings).map(blockText),
    ...notes,
    ...subset,
    blockText(sourcesTable(sources)),
    blockText(qualityTable(quality, 8)),
    lines.join("\n"),
    models.find(({ covers }) => covers)?.covers,
  ]
    .filter(Boolean)
    .join("\n\n");
}
