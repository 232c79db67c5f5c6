import { globSync, readFileSync } from "node:fs";
import { type ModelFile, networkOf } from "../../wasm/src/model-file.ts";
import { layoutOf } from "../../web/components/network/graph.ts";
import type { Layout } from "../../web/components/network/layout.ts";

/** Laid out once here, so that a calculator page need not load the layout library. */
export async function builtInLayouts(): Promise<[string, Layout][]> {
  const layouts: [string, Layout][] = [];
  for (const path of globSync("core/catalogue/models/*.json")) {
    const file = JSON.parse(readFileSync(path, "utf8")) as ModelFile;
    const network = networkOf(file);
    if (network) layouts.push([file.id, await layoutOf(network)]);
  }
  return layouts;
}
