// Opening the file of a table.
import { openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { GynriskError, messageOf } from "../src/error.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import type { ReadOptions } from "../src/workbench/tables/layout.ts";
import { loadWorkbench } from "../src/workbench/workbench.ts";
import { ChoiceNeeded } from "../src/workbench/workers/messages.ts";
import type { Control } from "../src/workbench/workers/pool.ts";
import { columns } from "./command.ts";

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

/** A file of up to this many bytes is read while the workbench starts. A larger one is streamed. */
const readAtOnce = 30e6;

export async function openSheet(path: string, options: ReadOptions): Promise<Table> {
  const [workbench, content] = await Promise.all([
    loadWorkbench(),
    stat(path)
      .then<Blob | Uint8Array>((found) =>
        found.size > readAtOnce ? openAsBlob(path) : readFile(path),
      )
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
