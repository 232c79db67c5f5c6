import type { Section } from "./document.ts";

export const docxType = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

/** Any sections as a Word file, with their tables and figures numbered. */
export const reportDocx = async (title: string, sections: Section[]) =>
  (await import("./word-writer.ts")).writeDocx(title, sections);
