import { allFindings, parts } from "#engine/catalogue/index.js";

/** The built-in files as text, each by its id. */
export interface CatalogueFiles {
  findings: string;
  questions: [string, string][];
  models: [string, string][];
}

/** Fetches these questions with their models, by default all there are, and every finding. */
export async function catalogueFiles(questions?: string[]): Promise<CatalogueFiles> {
  const wanted = Object.entries(parts).filter(([id]) => questions?.includes(id) ?? true);
  const [{ findings }, ...fetched] = await Promise.all([
    allFindings(),
    ...wanted.map(([, fetch]) => fetch()),
  ]);
  const all = (kind: "questions" | "models") =>
    fetched.flatMap((part) => part[kind]).sort(([a], [b]) => (a < b ? -1 : 1));
  return { findings, questions: all("questions"), models: all("models") };
}

/** Fetches one question with its models, and only the findings that they read. */
export const filesOfQuestion = (id: string): Promise<CatalogueFiles> =>
  (Object.hasOwn(parts, id) ? parts[id]?.() : undefined) ?? catalogueFiles();
