// Writes the catalogue into the package as modules, one for each question with its models and
// their findings, so that a page fetches only its own. The models of no question are under "other".
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import type { ModelFile } from "../wasm/src/model-file.ts";
import { catalogue, models, questions } from "./lib/catalogue-files.ts";

const to = "dist/package/engine/catalogue";

/** The engine reads text. */
const asText = (file: unknown) => JSON.stringify(JSON.stringify(file));
const byId = (files: { id: string }[]) =>
  `[${files.map((file) => `["${file.id}",${asText(file)}]`).join(",")}]`;

function findingsNamedIn(value: unknown) {
  const words = new Set(JSON.stringify(value).match(/\w+/g));
  return catalogue.findings.filter(({ id }) => words.has(id));
}

/** The findings that the files name, those that these rest on, and the checks among them. */
function catalogueFor(files: unknown[]) {
  let findings = findingsNamedIn(files);
  for (let known = 0; known < findings.length;) {
    known = findings.length;
    findings = findingsNamedIn(
      findings.map(({ id, asked, derived, implied }) => [id, asked, derived, implied]),
    );
  }
  const checks = catalogue.checks.filter(({ when }) =>
    findingsNamedIn(when).every((named) => findings.includes(named)),
  );
  return { findings, checks };
}

const partOf = ({ id }: ModelFile) =>
  questions.find((question) => question.models.includes(id))?.id ?? "other";
const parts = [...questions.map(({ id }) => id), "other"];

rmSync(to, { recursive: true, force: true });
mkdirSync(to, { recursive: true });
for (const part of parts) {
  const question = questions
    .filter(({ id }) => id === part)
    .map((file) => ({ ...file, page: undefined }));
  const own = models.filter((model) => partOf(model) === part);
  writeFileSync(
    `${to}/${part}.js`,
    `export const findings = ${asText(catalogueFor([question, own]))};
export const questions = ${byId(question)};
export const models = ${byId(own)};\n`,
  );
}
writeFileSync(`${to}/findings.js`, `export const findings = ${asText(catalogue)};\n`);
writeFileSync(
  `${to}/index.js`,
  `export const allFindings = () => import("./findings.js");
export const parts = {${parts.map((part) => `${part}: () => import("./${part}.js")`).join(", ")}};\n`,
);
writeFileSync(
  `${to}/index.d.ts`,
  `type Files = [id: string, json: string][];
export declare const allFindings: () => Promise<{ findings: string }>;
export declare const parts: Record<string, () => Promise<{ findings: string; questions: Files; models: Files }>>;\n`,
);
