import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { button, saved } from "../../../support/browser.js";
import { exampleCohort } from "../../../support/workbench.js";

export default {
  async "validate.html"(page, marks) {
    const { csv } = exampleCohort(120);
    const marked = csv
      .replaceAll("North", marks.text)
      .replace(/,[\d.]+,Benign/g, `,${marks.number},Benign`);
    await page
      .getByLabel(/^Open (a|another) table$/)
      .setInputFiles({ name: "ward.csv", mimeType: "text/csv", buffer: Buffer.from(marked) });
    await page.getByRole("combobox", { name: "Outcome column" }).selectOption("Outcome");
    await page.getByRole("group", { name: "The event" }).getByLabel("malignant").check();
    await page.getByLabel("Impute blank cells").check();
    await page.getByRole("textbox", { name: "Imputations" }).fill("2");
    await button(page, "Validate").click();
    await page.locator("#calibration > details > summary").click();
    await button(page, "Recalibrate").click();
    await page.locator("#share summary").first().click();
    await page.getByRole("textbox", { name: "This centre’s name" }).fill("Ashford");
    await button(page, "Show what will leave").click();
    const { buffer } = await saved(page, button(page, "Save the summary"));
    for (const mark of [marks.text, marks.number]) expect(String(buffer)).not.toContain(mark);
    for (const name of [
      "Save for Word",
      "Save the model file",
      "Save PNG of ROC curves",
      "Save scores as xlsx",
      "Save the recipe",
      "Save the report",
    ])
      await saved(page, button(page, name));
  },

  async "pool.html"(page, marks) {
    await page.getByRole("textbox", { name: "Title" }).fill(marks.text);
    await page.getByRole("checkbox", { name: "ADNEX", exact: true }).check();
    await saved(page, button(page, "Save the protocol"));
    const summaries = ["a", "b"].map((name) => {
      const file = JSON.parse(readFileSync(`tests/wasm/saved/summary-${name}-format-1.json`));
      const buffer = Buffer.from(JSON.stringify({ ...file, centre: `${marks.text} ${name}` }));
      return { name: `${name}.json`, mimeType: "application/json", buffer };
    });
    await page.getByLabel("Open summaries").setInputFiles(summaries);
    await button(page, "Recalibrate").click();
    for (const name of ["Save the model file", "Save for Word", "Save the report"])
      await saved(page, button(page, name));
  },
};
