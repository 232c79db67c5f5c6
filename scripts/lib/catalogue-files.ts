import { globSync, readFileSync } from "node:fs";
import type { Check, Finding, ModelFile, Question } from "../../wasm/src/model-file.ts";

/** A question's file, with what the site's build alone reads. */
export interface QuestionFile extends Question {
  /** Its place in the top bar, and its card on the home page: an outline and a shaded part. */
  page: { tab: string; order: number; description: string; drawing: [string, string] };
}

const from = "core/catalogue";
const read = (path: string): unknown => JSON.parse(readFileSync(`${from}/${path}`, "utf8"));
const readAll = (folder: string) => globSync(`${folder}/*.json`, { cwd: from }).sort().map(read);

export const catalogue = read("findings.json") as { findings: Finding[]; checks: Check[] };
export const models = readAll("models") as ModelFile[];
/** In the order of the top bar. */
export const questions = (readAll("questions") as QuestionFile[]).sort(
  (a, b) => a.page.order - b.page.order,
);
