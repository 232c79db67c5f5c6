import { expect } from "vitest";
import { button, enter, saved } from "../../../support/browser.js";
import { databaseText } from "../../../support/register.js";
import { commit } from "../../../support/teaching.js";

let file;

export default {
  async "learn.html#missing-test"(page, marks) {
    await enter(page, { progesterone_48h: marks.number });
    await commit(page, "20%");
    await button(page, "Next case").click();
  },
  // The teacher's set is kept in the browser, as the page says, and only until she deletes it.
  async "teach.html"(page, marks) {
    await button(page, "Postmenopausal bleeding").click();
    await page.getByLabel("Vignette").fill(marks.text);
    await enter(page, { age: marks.number });
    await expect.poll(() => page.evaluate(databaseText)).toContain(marks.number);
    file = await saved(page, button(page, "Save"));
    await button(page, "Share").click();
    await button(page, "Copy: Link").click();
    await button(page, "Close").click();
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete the set").click();
    await page.getByText("No cases yet").waitFor();
  },
  async "cases.html"(page, marks) {
    await page.locator("[type=file]").setInputFiles({ ...file, mimeType: "application/json" });
    await button(page, "Start").click();
    await page.getByText(marks.text).waitFor();
  },
};
