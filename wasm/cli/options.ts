// Declaring a command's options and reading their values.
import { UsageError } from "./command.ts";

/** Options that take a value, once or many times. */
export const one = { type: "string" } as const;
export const many = { type: "string", multiple: true } as const;

export const helpText = (rows: string[][]) =>
  rows
    .map(([option = "", meaning = ""]) => `  ${option.padEnd(27)} ${meaning}`.trimEnd())
    .join("\n");

export function numberOption(name: string, text?: string): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError(`--${name} must be a number, not “${text}”.`);
}
