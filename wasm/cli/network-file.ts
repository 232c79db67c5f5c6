import { extname } from "node:path";
import type { NetworkFormat } from "../src/generated/options/network.ts";
import type { NetworkModel } from "../src/workbench/studies/network-types.ts";
import { openNetwork } from "../src/workbench/studies/network.ts";
import type { Workbench } from "../src/workbench/workbench.ts";
import { UsageError, withModelFile } from "./command.ts";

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
export async function namedNetwork(workbench: Workbench, name: string): Promise<NetworkModel> {
  const { value } = await workbench.pool.ask({ operation: "models" });
  if ((value as { id: string }[]).some(({ id }) => id === name))
    return openNetwork(workbench, { model: name });
  return withModelFile(name, (bytes) => openNetwork(workbench, bytes));
}
