// The files that a command writes.
import { randomBytes } from "node:crypto";
import { constants, rmSync, type Stats, writeFileSync } from "node:fs";
import { access, open, readdir, readlink, realpath, rename, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { GynriskError, messageOf } from "../src/error.ts";
import type { TableFormat } from "../src/workbench/tables/layout.ts";
import type { Cell } from "../src/workbench/tables/packed.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import { UsageError } from "./command.ts";

export type Write = (piece: string | Uint8Array) => void;

const interrupts = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const existing = (path: string) => stat(path).catch(() => undefined);
const identityOf = ({ dev, ino }: Stats) => `${dev} ${ino}`;
const isWorkbookName = (path: string) => /\.xlsx$/i.test(path);

const unwritable = (path: string, cause: string) =>
  new GynriskError("unwritable_file", `“${path}” cannot be written: ${cause}`);

/** Where a path leads through its links, whether or not anything is there yet. */
async function destination(path: string, links = 40): Promise<string> {
  const link = links > 0 ? await readlink(path).catch(() => undefined) : undefined;
  if (link === undefined) return resolve(path);
  return destination(resolve(await realpath(dirname(path)), link), links - 1);
}

async function checkWritable(path: string) {
  const found = await existing(path);
  if (!path || found?.isDirectory() || /[\\/]$/.test(path))
    throw unwritable(path, "it must name a file, and not a folder.");
  const requireAccess = (own: string, cause: string) =>
    access(own, constants.W_OK).catch(() => Promise.reject(unwritable(path, cause)));
  if (found) await requireAccess(path, "it is read-only.");
  if (found && !found.isFile()) return;
  const folder = dirname(await destination(path));
  if (!(await existing(folder))?.isDirectory())
    throw unwritable(path, `there is no folder “${dirname(path)}”.`);
  await requireAccess(folder, "its folder is read-only.");
}

/**
 * The identities of a file, or of all files under a folder. Tables at the top of the folder are
 * left out, because the command does not read them.
 */
async function identitiesAt(path: string): Promise<string[]> {
  const found = await existing(path);
  if (!found?.isDirectory()) return found?.isFile() ? [identityOf(found)] : [];
  const names = await readdir(path, { recursive: true }).catch(() => []);
  const read = names.filter((name) => !/^[^\\/]*\.(csv|xlsx)$/i.test(name));
  const files = await Promise.all(read.map((name) => existing(join(path, name))));
  return files.flatMap((file) => (file?.isFile() ? [identityOf(file)] : []));
}

/**
 * Refuses, before any work, a file that cannot be written, one that the command reads, and two
 * things to one file. Only `tables` may have a workbook's name.
 */
export async function checkOutputs(
  inputs: (string | undefined)[],
  outputs: (string | undefined)[],
  tables: (string | undefined)[] = [],
) {
  const misnamed = outputs.find((path) => path && isWorkbookName(path));
  if (misnamed)
    throw new UsageError(`“${misnamed}” is a workbook's name, and what it would hold is no table.`);
  const paths = [...outputs, ...tables].filter((path) => path !== undefined);
  if (paths.length === 0) return;
  const read = await Promise.all(inputs.filter((path) => path !== undefined).map(identitiesAt));
  const taken = new Set(read.flat());
  for (const path of paths) {
    await checkWritable(path);
    const found = await existing(path);
    if (found && !found.isFile()) continue;
    const target = await destination(path);
    const own = found ? identityOf(found) : join(await realpath(dirname(target)), basename(target));
    if (taken.has(own))
      throw new UsageError(`Writing “${path}” would replace a file that this command uses.`);
    taken.add(own);
  }
}

/** Writes beside the file and then renames, so that it is always the old one or the new, whole. */
async function replace(path: string, produce: (write: Write) => unknown) {
  const failed = (error: unknown) => {
    throw unwritable(path, messageOf(error));
  };
  const old = await existing(path);
  // Write directly to a pipe or a device such as /dev/stdout, which a rename would replace.
  const direct = old && !old.isFile();
  const target = direct ? path : await destination(path);
  const draft = direct ? path : join(dirname(target), `.gynrisk-${randomBytes(6).toString("hex")}`);
  const discard = () => direct || rmSync(draft, { force: true });
  const interrupted = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of interrupts) process.once(signal, interrupted);
  try {
    // Patients' rows must not become readable by more people than the old file was.
    const file = await open(draft, direct ? "w" : "wx", old?.mode).catch(failed);
    try {
      await produce((piece) => {
        try {
          writeFileSync(file.fd, piece);
        } catch (error) {
          failed(error);
        }
      });
      if (!direct && old) await file.chmod(old.mode).catch(() => undefined);
      if (!direct) await file.sync().catch(failed);
    } finally {
      await file.close();
    }
    if (!direct) await rename(draft, target).catch(failed);
  } finally {
    discard();
    for (const signal of interrupts) process.off(signal, interrupted);
  }
}

export const save = (path: string, content: string | Uint8Array) =>
  replace(path, (write) => write(content));

/** As a workbook if the name ends in .xlsx, and otherwise as CSV. */
export const saveTable = (path: string, produce: (format: TableFormat, write: Write) => unknown) =>
  replace(path, (write) => produce(isWorkbookName(path) ? "xlsx" : "csv", write));

/** A small table, with the function that gives its CSV. */
export const saveRows = (path: string, workbench: Workbench, rows: Cell[][], csv: () => string) =>
  saveTable(path, async (format, write) =>
    write(format === "csv" ? csv() : await workbench.workbookOf(rows, "Results")),
  );

export const print: Write = (piece) => void process.stdout.write(piece);
