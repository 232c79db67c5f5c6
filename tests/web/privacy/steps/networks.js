import { button, saved } from "../../../support/browser.js";

export default {
  async "network.html"(page, marks) {
    const rows = Array.from(
      { length: 40 },
      (_, row) =>
        `${row % 3 ? "failing" : "ectopic"},${row % 2 ? marks.text : "other"},${row ? row : marks.number}\n`,
    );
    await page.getByRole("radio", { name: "Learn" }).check();
    await page.getByLabel(/^Open (a|another) table$/).setInputFiles({
      name: "ward.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(`Outcome,Ward,Level\n${rows.join("")}`),
    });
    await page.getByRole("combobox", { name: "Outcome column" }).selectOption("Outcome");
    await page.getByRole("group", { name: "The event" }).getByLabel("ectopic").check();
    for (const name of ["Ward", "Level"])
      await page.getByRole("checkbox", { name, exact: true }).check();
    await button(page, "Learn one network").click();
    for (const name of ["Save the model file", "Save the report"])
      await saved(page, button(page, name));
    await button(page, "Explore this network").click();
    await page.locator(`[data-state="Ward: ${marks.text}"]`).click();
    await saved(page, button(page, "Save"));
  },
};
