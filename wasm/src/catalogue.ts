import { findings, parts } from "#engine/catalogue/index.js";

/** The built-in files as text, each by its id. */
export interface CatalogueFiles {
  findings: string;
  questions: [string, string][];
  models: [string, string][];
}

/** Fetches these questions with their models; by default, all there is. */
export async function catalogueFiles(questions?: string[]): Promise<CatalogueFiles> {
  const wanted = Object.entries(parts).filter(([id]) => questions?.includes(id) ?? true);
  const fetched = await Promise.all(wanted.map(([, fetch]) => fetch()));
  const all = (kind: "questions" | "models") =>
    fetched.flatMap((part) => Object.entries(part[kind])).sort(([a], [b]) => (a < b ? -1 : 1));
  return { findings, questions: all("questions"), models: all("models") };
}
