// The JSON files that say what they are, as `"gynrisk": "recipe"` does, and carry a format.
import { GynriskError } from "../error.ts";
import { fileText } from "../text.ts";

type Kind = "recipe" | "protocol";

/** What a file says that it is; nothing for a model file, or for anything else. */
export const kindOfSavedFile = (content: string | Uint8Array) =>
  /"gynrisk"\s*:\s*"(\w+)"/.exec(fileText(content))?.[1];

/** The file's other members. Its format may be no newer than this one. */
export function readSavedFile(content: string | Uint8Array, kind: Kind, format: number): object {
  const refusal = (cause: string) => new GynriskError(`invalid_${kind}`, cause);
  const text = fileText(content);
  let file: { gynrisk?: unknown; format?: unknown } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch {
    throw refusal(`This is not a ${kind}: it is not valid JSON.`);
  }
  const { gynrisk, format: given, ...members } = file ?? {};
  if (gynrisk !== kind) {
    const cause = typeof gynrisk === "string" ? `is a ${gynrisk}` : `lacks "gynrisk": "${kind}"`;
    throw refusal(`This is not a ${kind}: it ${cause}.`);
  }
  if (typeof given === "number" && given > format) {
    throw new GynriskError(
      "newer_format",
      `The ${kind} has format ${given}, and this release reads up to ${format}. Update gynrisk.`,
    );
  }
  if (given !== format) throw refusal(`The ${kind}’s format must be ${format}.`);
  return members;
}

export const writeSavedFile = (kind: Kind, format: number, members: object) =>
  `${JSON.stringify({ gynrisk: kind, format, ...members }, null, 2)}\n`;
