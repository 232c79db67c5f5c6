import { GynriskError } from "./error.ts";
import { fileText } from "./text.ts";

export interface FileKind {
  kind: string;
  /** The newest. Every earlier one must be readable as it stands. */
  format: number;
  /** As in "The file is not …". */
  name: string;
  /** Of the errors about it. */
  code: string;
  /** By default 32. */
  megabytes?: number;
}

/** The members of a JSON file that gynrisk saved, but for its `kind` and `format`. */
export function openSavedFile(
  content: string | Uint8Array,
  { kind, format, name, code, megabytes = 32 }: FileKind,
  keys: readonly string[],
): Record<string, unknown> {
  const refusal = (cause: string) => new GynriskError(code, cause);
  if (content.length > megabytes << 20)
    throw refusal(`The file is over ${megabytes} MB, so it is not ${name}.`);
  const text = fileText(content);
  let file: Record<string, unknown>;
  try {
    file = (JSON.parse(text) ?? {}) as typeof file;
  } catch {
    throw refusal(`The file is not ${name}: it is not JSON, or is cut short.`);
  }
  const { kind: givenKind, format: given, ...members } = file;
  if (givenKind !== kind) throw refusal(`The file is not ${name}.`);
  if (typeof given !== "number" || !Number.isInteger(given) || given < 1)
    throw refusal("format: is not a known format.");
  if (given > format) {
    const message = `The file has format ${given}, and this release reads up to ${format}. Update gynrisk.`;
    throw new GynriskError("newer_format", message);
  }
  const stray = Object.keys(members).find((key) => !keys.includes(key));
  if (stray) throw refusal(`“${stray}” is not a known key.`);
  return members;
}
