// Typing in a published model, and the intervals of a fitted one, at usual and tenfold sizes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  defineModel,
  exampleCohort,
  loadWorkbench,
  readCoefficients,
  withCoefficients,
} from "gynrisk/workbench";
import { timedOnPage } from "../browser.ts";
import { command } from "../process.ts";
import { type Rows, timedStep } from "../row.ts";

function coefficients(count: number): string {
  const terms = Array.from({ length: count }, (_, at) => `Marker ${at + 1} (ng/L),0.0${at + 1}`);
  return ["term,coefficient", "intercept,-2", ...terms].join("\n");
}

export const rows: Rows = async function* (folder) {
  const workbench = await loadWorkbench({ workers: 1 });
  const [table, model] = [join(folder, "table.csv"), join(folder, "model.json")];
  for (const count of [12, 120]) {
    const text = coefficients(count);
    writeFileSync(table, text);
    const define = async () => {
      const found = await readCoefficients(workbench, text);
      const { file } = await defineModel(workbench, withCoefficients({ name: "Ours" }, found));
      if (!file) throw new Error("The table made no model.");
    };
    yield { work: `API: a model from a table of ${count} terms`, ours: () => timedStep(define) };
    yield {
      work: "The same by `gynrisk define`",
      ours: () => command(["define", table, "-o", model, "--name", "Ours"]),
    };
    yield {
      work: "The same on the page, to the drawn form",
      ours: () =>
        timedOnPage("models.html", async (page) => {
          await page.getByRole("button", { name: "Add a published model" }).click();
          await page.locator("textarea").fill(text);
          await page.getByText("Read the table").click();
          await page.locator(".definition[aria-busy=false] .read-as").last().waitFor();
        }),
    };
  }
  workbench.close();

  writeFileSync(table, exampleCohort(600).csv);
  const fit = ["--outcome", "Outcome=malignant", "--method", "logistic"];
  await command(["develop", table, ...fit, "-o", model], 1);
  for (const size of [10_000, 100_000]) {
    writeFileSync(table, exampleCohort(size).csv);
    yield {
      work: `\`gynrisk score\`: a fitted model's risks and intervals, ${size.toLocaleString("en")} rows`,
      ours: () => command(["score", table, "--model", model, "-o", join(folder, "risks.csv")], 1),
    };
  }
};
