import { extname } from "node:path";
import { GynriskError } from "../src/error.ts";
import type { NetworkFormat } from "../src/generated/options/network.ts";
import type { NetworkModel } from "../src/generated/values/network.ts";
import { openNetwork } from "../src/workbench/studies/network.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import { ChoiceNeeded } from "../src/workbench/workers/messages.ts";
import { columns, UsageError, withModelFile } from "./command.ts";

const formats: Record<string, NetworkFormat> = {
  ".json": "model",
  ".bif": "bif",
  ".net": "net",
  ".xdsl": "xdsl",
  ".xml": "xmlbif",
  ".xmlbif": "xmlbif",
  ".xbif": "xmlbif",
};

export function formatFor(path: string): NetworkFormat {
  const format = formats[extname(path).toLowerCase()];
  if (!format)
    throw new UsageError(`“${path}” must end in one of ${Object.keys(formats).join(", ")}.`);
  return format;
}

/** A built-in model's id, or the path of a file in any format. */
export async function namedNetwork(
  workbench: Workbench,
  name: string,
  encoding?: string,
): Promise<NetworkModel> {
  const { value } = await workbench.pool.ask({ operation: "models" });
  if ((value as { id: string }[]).some(({ id }) => id === name))
    return openNetwork(workbench, { model: name });
  const explain = (error: unknown) => {
    if (!(error instanceof ChoiceNeeded)) throw error;
    const choices = error.choices.map(({ value, preview = "" }) => [
      `--encoding ${value}`,
      preview,
    ]);
    throw new GynriskError(
      error.code,
      `${error.message} gynrisk infer takes one of these:\n${columns(choices, "  ")}`,
    );
  };
  return withModelFile(name, (bytes) => openNetwork(workbench, bytes, { encoding }).catch(explain));
}
