import type { Section } from "../src/workbench/report/document.ts";
import { reportDocx } from "../src/workbench/report/word.ts";
import { one } from "./command.ts";
import { save } from "./outputs.ts";

export const reportFlag = one(
  "FILE",
  "Write the report: a manuscript pack for Word if the name ends in .docx, and otherwise HTML.",
);

export async function saveReport(
  path: string | undefined,
  title: string,
  { html, manuscript }: { html: (title: string) => string; manuscript: () => Section[] },
) {
  if (path)
    await save(path, /\.docx$/i.test(path) ? await reportDocx(title, manuscript()) : html(title));
}
