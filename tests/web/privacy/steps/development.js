import { button, saved } from "../../../support/browser.js";
import { csvOf } from "../../../support/workbench.js";

export default {
  async "develop.html"(page, marks) {
    const rows = Array.from({ length: 40 }, (_, at) => at);
    const csv = csvOf({
      Name: rows.map((at) => `${marks.text} ${at}`),
      Marker: rows.map((at) => (at % 7 === 0 ? marks.number : 10 + at + (at % 3 === 0 ? 25 : 0))),
      Outcome: rows.map((at) => (at % 3 === 0 ? "malignant" : "benign")),
    });
    await page
      .getByLabel(/^Open (a|another) table$/)
      .setInputFiles({ name: "ward.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
    await page.getByRole("combobox", { name: "Outcome column" }).selectOption("Outcome");
    await page.getByRole("group", { name: "The event" }).getByLabel("malignant").check();
    await button(page, "Build the model").click();
    for (const name of ["Save the report", "Save for Word", "Save the model file"])
      await saved(page, button(page, name));
    await button(page, "Keep under My models").click();
  },
};
