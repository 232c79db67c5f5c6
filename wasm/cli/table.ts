// What every command on a table shares.
import { readFile } from "node:fs/promises";
import type { parseArgs } from "node:util";
import type { Scores } from "../src/workbench/cohort.ts";
import { type Recipe, readRecipe } from "../src/workbench/recipe.ts";
import type { Block, Section } from "../src/workbench/report/document.ts";
import { qualityTable, sourcesTable } from "../src/workbench/report/sample.ts";
import type { Table } from "../src/workbench/table.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import { columns, pairs, printable, UsageError, withModelFile } from "./command.ts";
import { many, numberOption, one } from "./options.ts";
import { checkOutputs } from "./outputs.ts";
import { openSheet, readOptionsOf, sheetHelp, sheetOptions, unreadable } from "./sheet.ts";

export const tableOptions = {
  column: many,
  set: many,
  unit: many,
  code: many,
  keep: many,
  ...sheetOptions,
  decimal: one,
  seed: one,
  recipe: one,
  "save-recipe": one,
  json: { type: "boolean" },
} as const;

export const tableHelp = [
  ["--column finding=HEADER", "match a column; those with a finding's name are matched already"],
  ["--set finding=value", "one value for every row"],
  ["--unit finding=UNIT", "the unit of a column's numbers"],
  ["--code finding:CELL=value", "what a cell means, as in postmenopausal:2=yes"],
  ["--keep HEADER=VALUE", "keep only these rows; repeat it for more values"],
  ...sheetHelp,
  ["--decimal MARK", "the decimal mark, where the values leave it open"],
  ["--seed N", "of the resampling; 1 by default"],
  ["--recipe FILE", "saved choices, which any other option overrides"],
  ["--save-recipe FILE", "save these choices"],
  ["--json", "print what the API returns"],
];

type TableValues = ReturnType<typeof parseArgs<{ options: typeof tableOptions }>>["values"];

/** `name=value` arguments in which a name may come more than once. */
export function grouped(args: string[] = []): [string, string[]][] {
  const all = new Map<string, string[]>();
  for (const [name, value] of args.flatMap((arg) => Object.entries(pairs([arg]))))
    all.set(name, [...(all.get(name) ?? []), value]);
  return [...all];
}

/** The first with whatever the second gives. */
export const overridden = <T extends object>(saved: T | undefined, given: T): T => ({
  ...saved,
  ...(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as T),
});

async function recipeOf(values: TableValues): Promise<Recipe> {
  const path = values.recipe;
  const saved = path === undefined ? {} : readRecipe(await readFile(path).catch(unreadable(path)));
  const [matched, set] = [pairs(values.column ?? []), pairs(values.set ?? [])];
  const but = (all: Record<string, string> = {}, ...others: object[]) =>
    Object.fromEntries(
      Object.entries(all).filter(([id]) => others.every((other) => !(id in other))),
    );
  const codings = new Map(Object.entries(saved.codings ?? {}));
  for (const [key, value] of Object.entries(pairs(values.code ?? []))) {
    const [, finding, cell] = /^([^:]+):(.+)$/s.exec(key) ?? [];
    if (!finding || !cell) throw new UsageError("Write --code as finding:CELL=value.");
    codings.set(finding, { ...codings.get(finding), [cell]: value });
  }
  return overridden(saved, {
    ...readOptionsOf(values),
    decimal: values.decimal as Recipe["decimal"],
    seed: numberOption("seed", values.seed),
    columns: { ...but(saved.columns, set), ...matched },
    set: { ...but(saved.set, matched), ...set },
    // A saved unit belongs to the saved column.
    units: { ...but(saved.units, matched), ...pairs(values.unit ?? []) },
    codings: Object.fromEntries(codings),
    keep: values.keep && grouped(values.keep).map(([column, kept]) => ({ column, values: kept })),
  });
}

export async function openTable(
  positionals: string[],
  values: TableValues,
): Promise<{ table: Table; recipe: Recipe }> {
  const [path, extra] = positionals;
  if (!path || extra) throw new UsageError("Name one table: a CSV, text or xlsx file.");
  const recipe = await recipeOf(values);
  return { table: await openSheet(path, recipe), recipe };
}

/** The id of a built-in model, or of the model file at this path, which joins the recipe. */
export async function modelId(workbench: Workbench, recipe: Recipe, name: string): Promise<string> {
  const { value } = await workbench.pool.ask({ operation: "models" });
  if ([...(value as { id: string }[]), ...(recipe.models ?? [])].some(({ id }) => id === name))
    return name;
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

/** The same for a command on a table. Only a new recipe may replace the one that it reads. */
export async function checkTableOutputs(
  values: TableValues,
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
) {
  await checkOutputs(inputs, [...outputs, values["save-recipe"]]);
  await checkOutputs([values.recipe], outputs);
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
      ...blocks.filter((block) => detail || !("detail" in block)).map(blockText),
    ])
    .filter(Boolean)
    .join("\n\n");

export function scoresText({ rows, kept, notes, sources, quality, models }: Scores): string {
  const lines = models.map(({ label, n, left_out }) =>
    [
      `${label}: ${n} of ${kept} rows scored`,
      ...left_out.map((lost) => `${lost.reason} (${lost.rows})`),
    ].join("; "),
  );
  const subset = kept < rows ? [`${kept} of ${rows} rows were kept.`] : [];
  return [
    ...notes,
    ...subset,
    blockText(sourcesTable(sources)),
    blockText(qualityTable(quality, 8)),
    lines.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
