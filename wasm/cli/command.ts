import { readFile } from "node:fs/promises";
import type { Engine } from "../src/engine.ts";
import { GynriskError, messageOf } from "../src/error.ts";

export interface Command {
  usage: string;
  summary: string;
  options: string;
  /** The exit status: 0 only when there is a result. */
  run(args: string[]): Promise<number>;
}

export class UsageError extends Error {}

/** A flag as `parseArgs` takes it, with its help. */
export interface Flag {
  type: "string" | "boolean";
  multiple?: boolean;
  short?: string;
  /** The placeholder for the flag's value in the help, such as `FILE`. */
  value?: string;
  help: string;
}

// Flags that take no value, one, or any number. Those of a recipe's options come from flags.ts.
export const toggle = (help: string) => ({ type: "boolean", help }) as const;
export const one = (value: string, help: string) => ({ type: "string", value, help }) as const;
export const many = (value: string, help: string) =>
  ({ ...one(value, help), multiple: true }) as const;
export const outputFlag = (help: string) => ({ ...one("FILE", help), short: "o" }) as const;
export const jsonFlag = toggle("Print what the API returns.");

export function helpText(flags: Record<string, Flag>): string {
  const indent = " ".repeat(32);
  const lines = Object.entries(flags).map(([name, { short, value, help }]) => {
    const usage = `  ${short ? `-${short}, ` : ""}--${name} ${value ?? ""}  `;
    const start =
      usage.length > indent.length ? `${usage.trimEnd()}\n${indent}` : usage.padEnd(indent.length);
    return start + (help.match(/\S.{0,67}(?=\s|$)/g) ?? []).join(`\n${indent}`);
  });
  return lines.join("\n");
}

/** `name=value`, split at its first `=`, unless a later one ends one of the `names`. */
export function split(arg: string, names: string[] = []): [name: string, value: string] {
  const plain = (name: string) => name.trim().toLowerCase();
  const places = [...arg.matchAll(/=/g)].map(({ index }) => index);
  const at =
    places.findLast((end) => names.some((name) => plain(name) === plain(arg.slice(0, end)))) ??
    places[0];
  if (!at) throw new UsageError(`“${arg}” must be written as name=value.`);
  return [arg.slice(0, at), arg.slice(at + 1)];
}

/** Parses `name=value` arguments, and refuses a name that is given twice. */
export function pairs(args: string[], names?: string[]): Record<string, string> {
  const all = new Map<string, string>();
  for (const arg of args) {
    const [name, value] = split(arg, names);
    if (all.has(name)) throw new UsageError(`“${name}” is given twice.`);
    all.set(name, value);
  }
  return Object.fromEntries(all);
}

/** `name=value` arguments in which a name may come more than once. */
export function grouped(args: string[] = [], names?: string[]): [string, string[]][] {
  const all = new Map<string, string[]>();
  for (const [name, value] of args.map((arg) => split(arg, names)))
    all.set(name, [...(all.get(name) ?? []), value]);
  return [...all];
}

/** The id of a built-in model, or of the model file at this path once it has been added. */
export async function openModel(engine: Engine, name: string): Promise<string> {
  if (engine.models().some(({ id }) => id === name)) return name;
  return withModelFile(name, (bytes) => engine.addModel(bytes).file.id);
}

/** Hands over a model file's bytes, and names the file in any refusal. */
export async function withModelFile<T>(
  name: string,
  add: (bytes: Uint8Array) => T | Promise<T>,
): Promise<T> {
  const bytes = await readFile(name).catch((error: unknown) => {
    const absent = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = absent
      ? "is not a model or a file; `gynrisk models` lists the models."
      : `cannot be read: ${messageOf(error)}`;
    throw new GynriskError("unknown_model", `“${name}” ${cause}`);
  });
  try {
    return await add(bytes);
  } catch (error) {
    throw error instanceof GynriskError
      ? new GynriskError(error.code, `${name}: ${error.message}`)
      : error;
  }
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Replaces control characters, so that users' text cannot send escape codes to the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, " ");

/** Rows as lines, with their cells in columns. */
export function columns(given: string[][], indent = ""): string {
  const rows = given.map((row) => row.map((cell) => printable(cell).replaceAll("\n", " ")));
  const widths = (rows[0] ?? []).map((_, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  const line = (row: string[]) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return rows.map((row) => (indent + line(row)).trimEnd()).join("\n");
}
