import { button, enter, saved } from "../../../support/browser.js";
import { readTable } from "../../../support/definition-form.js";

export default {
  async "models.html"(page, marks) {
    page.on("dialog", (dialog) => dialog.accept());
    // The step before this one has kept it.
    await button(page, "Use Local model").click();
    await enter(page, { Marker: marks.number });
    await saved(page, button(page, "Save the nomogram as SVG"));

    await button(page, "Add a published model").click();
    await readTable(page, "term,coefficient\nintercept,-3\nage,0.05");
    await page.getByLabel("The model’s name").fill("Typed in");
    await button(page, "Try it").click();
    await page.locator("#model").waitFor();
    await enter(page, { age: marks.number });
    await saved(page, button(page, "Save its file"));

    // Patients' rows are pasted by mistake, in a tab that is then closed with its draft.
    const other = await page.context().newPage();
    await other.goto(page.url());
    await readTable(other, `Name\tAge\tCA-125\n${marks.text}\t50\t${marks.number}`);
    await other.getByText("Tick the column").waitFor();
    await other.close();
  },
};
