// Opening the file of a table.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import type { parseArgs } from "node:util";
import { GynriskError, messageOf } from "../src/error.ts";
import type { Table } from "../src/workbench/table.ts";
import type { ReadOptions } from "../src/workbench/tables/layout.ts";
import { loadWorkbench } from "../src/workbench/workbench.ts";
import { ChoiceNeeded } from "../src/workbench/workers/messages.ts";
import type { Control } from "../src/workbench/workers/pool.ts";
import { columns, UsageError } from "./command.ts";
import { numberOption, one } from "./options.ts";

export const sheetOptions = {
  sheet: one,
  separator: one,
  encoding: one,
  "header-row": one,
  "hidden-rows": one,
  "row-names": one,
} as const;

export const sheetHelp = [
  ["--sheet, --separator, --encoding, --header-row", ""],
  ["--hidden-rows include|exclude", "what to do with a sheet's hidden or filtered rows"],
  ["--row-names yes|no", "whether rows start with names that have no header, as from R"],
];

type SheetValues = ReturnType<typeof parseArgs<{ options: typeof sheetOptions }>>["values"];

function wordOption<Word extends string>(name: string, given: string | undefined, words: Word[]) {
  const word = words.find((one) => one === given);
  if (given !== word) throw new UsageError(`--${name} takes ${words.join(" or ")}.`);
  return word;
}

export const readOptionsOf = (values: SheetValues): ReadOptions => ({
  sheet: values.sheet,
  separator: values.separator,
  encoding: values.encoding,
  header_row: numberOption("header-row", values["header-row"]),
  hidden_rows: wordOption("hidden-rows", values["hidden-rows"], ["include", "exclude"]),
  row_names: wordOption("row-names", values["row-names"], ["yes", "no"]),
});

export const unreadable = (path: string) => (error: unknown) => {
  const absent = (error as NodeJS.ErrnoException).code === "ENOENT";
  throw new GynriskError(
    "unreadable_file",
    absent ? `There is no file “${path}”.` : `“${path}” cannot be read: ${messageOf(error)}`,
  );
};

/** Shows progress on a terminal. */
export const control: Control = {
  onProgress(fraction) {
    if (process.stderr.isTTY)
      process.stderr.write(fraction < 1 ? `\r${Math.floor(100 * fraction)}%` : "\r    \r");
  },
};

export async function openSheet(path: string, options: ReadOptions): Promise<Table> {
  const [workbench, content] = await Promise.all([
    loadWorkbench(),
    stat(path)
      .then<Blob | Uint8Array>((found) => (found.isFile() ? openAsBlob(path) : readFile(path)))
      .catch(unreadable(path)),
  ]);
  return workbench.openTable(content, options, control).catch((error: unknown) => {
    if (!(error instanceof ChoiceNeeded)) throw error;
    const choices = error.choices.map(({ value, preview = "" }) => [
      `--${error.option.replaceAll("_", "-")} ${value.includes(" ") ? `"${value}"` : value}`,
      preview,
    ]);
    throw new GynriskError(error.code, `${error.message}\n${columns(choices, "  ")}`);
  });
}
