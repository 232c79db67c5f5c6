// A teacher's case set, at usual and tenfold sizes.
import { readFileSync } from "node:fs";
import { timedOnPage } from "../browser.ts";
import type { Rows } from "../row.ts";

/** Learn's cases, repeated under new ids. */
function caseSet(count: number): Buffer {
  const learn = JSON.parse(readFileSync("web/pages/learn/learn.json", "utf8")) as {
    cases: object[];
  };
  const cases = Array.from({ length: count }, (_, at) => ({
    ...learn.cases[at % learn.cases.length],
    id: `case-${at}`,
  }));
  return Buffer.from(JSON.stringify({ ...learn, cases }));
}

export const rows: Rows = function* () {
  for (const count of [10, 100]) {
    const file = { name: "cases.json", mimeType: "application/json", buffer: caseSet(count) };
    yield {
      work: `teach.html: opening a set of ${count} cases, and starting it as a student`,
      ours: () =>
        timedOnPage("teach.html", async (page) => {
          await page.getByLabel("Open", { exact: true }).setInputFiles(file);
          await page.getByRole("button", { name: "Try or project" }).click();
          await page.getByRole("button", { name: "Commit" }).waitFor();
        }),
    };
  }
};
