// Writes the catalogue into the package as modules, one for each question with its models, so that
// a page fetches only its own. The models of no question are under "other".
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { ModelFile, Question } from "../wasm/src/model-file.ts";

const from = "core/catalogue";
const to = "dist/package/engine/catalogue";

const read = (path: string): unknown => JSON.parse(readFileSync(`${from}/${path}`, "utf8"));
const readAll = (folder: string) => globSync(`${folder}/*.json`, { cwd: from }).sort().map(read);
/** The engine reads text. */
const asText = (file: unknown) => JSON.stringify(JSON.stringify(file));
const byId = (files: { id: string }[]) =>
  `{${files.map((file) => `"${file.id}":${asText(file)}`).join(",")}}`;

const questions = readAll("questions") as Question[];
const models = readAll("models") as ModelFile[];
const partOf = ({ id }: ModelFile) =>
  questions.find((question) => question.models.includes(id))?.id ?? "other";
const parts = [...questions.map(({ id }) => id), "other"];

rmSync(to, { recursive: true, force: true });
mkdirSync(to, { recursive: true });
for (const part of parts) {
  writeFileSync(
    `${to}/${part}.js`,
    `export const questions = ${byId(questions.filter(({ id }) => id === part))};
export const models = ${byId(models.filter((model) => partOf(model) === part))};\n`,
  );
}
writeFileSync(
  `${to}/index.js`,
  `export const findings = ${asText(read("findings.json"))};
export const parts = {${parts.map((part) => `${part}: () => import("./${part}.js")`).join(", ")}};\n`,
);
writeFileSync(
  `${to}/index.d.ts`,
  `export declare const findings: string;
export declare const parts: Record<string, () => Promise<Record<"questions" | "models", Record<string, string>>>>;\n`,
);
