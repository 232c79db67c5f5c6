import { expect } from "vitest";
import { button, enter, ready, saved } from "../../../support/browser.js";
import { addToRegister, databaseText, switchOn, unlock } from "../../../support/register.js";

export default {
  "unit.html": (page) => page.getByLabel("The unit’s name").fill("An invented unit"),
  async "register.html"(page, marks) {
    await page.getByText("The register is off").waitFor();
    // Every calculator has been used by now.
    expect(await page.evaluate(databaseText)).toBe("[]");
    await switchOn(page, `${marks.text} passphrase`);
    const scan = await page.context().newPage();
    await scan.goto(new URL("adnexal.html", page.url()).href).then(() => ready(scan));
    await enter(scan, { age: marks.number, lesion_diameter: marks.number });
    await addToRegister(scan, marks.text);
    await scan.getByText("She is in the register").waitFor();
    await scan.close();
    await page.getByLabel(/^Outcome of/).selectOption("borderline");
    const { buffer } = await saved(page, button(page, "Back up"));
    const stored = await page.evaluate(databaseText);
    expect(stored).toContain("age-encryption.org");
    expect(stored + buffer).not.toMatch(/318642|zyxmarked|borderline|adnexal|AGE-SECRET/i);
    await button(page, "Lock").click();
    expect(await page.content()).not.toMatch(/318642|zyxmarked/i);
    await unlock(page, `${marks.text} passphrase`);
    await button(page, "Validate: Adnexal mass").click();
    await page.locator("gyn-validate .outcome").waitFor({ state: "attached" });
  },
};
