import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { transformWithOxc } from "vite";
import type { Build } from "../../web/offline/protocol.ts";
import { questions } from "../lib/catalogue-files.ts";

const corePages = [
  "index",
  ...questions.map(({ id }) => id),
  "register",
  "unit",
  "learn",
  "cases",
  "teach",
  "embed",
].map((page) => `${page}.html`);
const hash = (content: Buffer | string) => createHash("sha256").update(content);

/** The clinic's pages, the manual, and every asset that those name, directly or not, but for the
 * workbench's, which the register fetches only when it is asked for an audit. */
function coreOf(files: Map<string, Buffer>): Set<string> {
  const isSeed = (path: string) =>
    corePages.includes(path) || /^(docs\/.*\.(html|png)|icon.*|manifest.*)$/.test(path);
  const core = new Set([...files.keys()].filter(isSeed));
  for (const path of core) {
    const source = /\.(html|js|css)$/.test(path) ? String(files.get(path)) : "";
    // Vite lists at a script's head all that its later imports may need, the audit's included.
    const text = source.replace(/m\.f=\[.*?\]/, "");
    for (const other of files.keys()) {
      if (
        other.startsWith("assets/") &&
        !other.startsWith("assets/audit-") &&
        text.includes(other.slice("assets/".length))
      )
        core.add(other);
    }
  }
  return core;
}

/** Names the build in each page's footer, and writes the service worker with its list of files. */
export async function writeServiceWorker(site: string): Promise<void> {
  const paths = readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "service-worker.js")
    .map((entry) => relative(site, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
  const files = new Map(paths.map((path) => [path, readFileSync(join(site, path))]));
  const id = hash(Buffer.concat([...files.values()]))
    .digest("hex")
    .slice(0, 8);

  const core = coreOf(files);
  const build: Build = { id, core: {}, extra: {} };
  for (const [path, content] of files) {
    const stamped = path.endsWith(".html")
      ? String(content).replace(/(id="version">Version \S+) \(.*?\)/, `$1 (${id})`)
      : content;
    writeFileSync(join(site, path), stamped);
    build[core.has(path) ? "core" : "extra"][path] = `sha256-${hash(stamped).digest("base64")}`;
  }

  const source = "web/offline/worker/service-worker.ts";
  const { code } = await transformWithOxc(readFileSync(source, "utf8"), source);
  writeFileSync(
    join(site, "service-worker.js"),
    `const newest = ${JSON.stringify(build)};\n${code.replace(/^export \{\};?$/m, "")}`,
  );
}
