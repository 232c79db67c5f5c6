import { expect, test } from "vitest";
import { axeViolations, button, saved, sizes, textOf, useSite } from "../../support/browser.js";
import { cancers, clinic, rewritten, rowsOf } from "../../support/clinic.js";
import { csvOf, writeRecipe } from "../../support/workbench.js";

const site = useSite();
const tidy = clinic();
const upload = (page, label, name, text) =>
  page
    .getByLabel(label)
    .first()
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const openTable = (page, csv) => upload(page, /^Open (a|another) table$/, "ward.csv", csv);
const openRecipe = (page, recipe) =>
  upload(page, "Open a recipe", "recipe.json", writeRecipe(recipe));
const box = (page, name) => page.getByRole("combobox", { name, exact: true });
const meaning = (page, value, name) =>
  page.getByRole("radiogroup", { name: value }).getByRole("radio", { name });
const isGuarded = (page) => async () => (await page.locator("[in-use]").count()) === 1;

test("a clinic's sheet is asked about and coded, and every row counts", async () => {
  const page = await site.open("validate.html", { viewport: sizes.phone, colorScheme: "dark" });
  const twice = rowsOf(tidy, (list) => [...list, list[0]]);
  await openTable(
    page,
    rewritten(twice, {
      "Lesion diameter": (mm) => mm / 10,
      "Solid part diameter": (mm) => (mm ? `${mm} mm` : "none"),
      Histology: (dx, at) =>
        at > 0 && at < 9 ? ["awaiting", `Cyst ${at}`][Math.min(1, at - 1)] : dx,
    }),
  );
  await box(page, "Outcome column").selectOption("Histology");
  expect(await meaning(page, "awaiting", "Not known").isChecked()).toBe(true);
  await page.getByLabel(/Find among 14 values/).pressSequentially(" ca");
  await page.getByLabel(/Find among 14 values/).fill("ous ca");
  await page
    .getByRole("group", { name: "Mark these 2 as" })
    .getByText("Event", { exact: true })
    .click();
  await page.getByLabel(/Find among 14 values/).fill("");
  await page.getByLabel("Fibroma (").check();
  await page.getByLabel("Sarcoma (").check();
  await meaning(page, "Fibroma", "No event").check();
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(sizes.phone.width);

  await button(page, "They are in cm").click();
  await page.getByLabel("What “none” means").pressSequentially("0.0");
  await page.getByRole("checkbox", { name: "ADNEX", exact: true }).waitFor();
  await button(page, "Validate").click();
  await page.getByText("Answer this question first.").waitFor();
  await button(page, "Each patient’s worst mass").click();
  await button(page, "Validate").click();
  await expect
    .poll(textOf(page.locator("#cautions")))
    .toMatch(/121 rows are of 120.*“awaiting” \(1\)/);
  expect(await page.locator("#overview tbody tr").first().innerText()).toMatch(/ADNEX\s+119/);

  await saved(page, button(page, "Save the report"));
  await expect.poll(isGuarded(page)).toBe(true);
  const { outcome } = JSON.parse((await saved(page, button(page, "Save the recipe"))).buffer);
  await expect.poll(isGuarded(page)).toBe(false);
  expect(outcome.event.toSorted()).toEqual(cancers.event.toSorted());
  expect([outcome.no_event.length, outcome.unknown]).toEqual([10, ["awaiting"]]);
});

test("a recipe asks for a renamed column and a new diagnosis", async () => {
  const page = await site.open("validate.html");
  const no_event = ["Dermoid", "Fibroma"];
  await openRecipe(page, {
    outcome: { ...cancers, no_event },
    predictors: [{ marker: "Serum albumin" }],
  });
  await openTable(page, csvOf(tidy));
  await box(page, "“Serum albumin” is now").selectOption("Albumin");
  await page.getByText("“Endometrioma”, which the recipe has not met").waitFor();
  await meaning(page, "Endometrioma", "No event").check();
  await button(page, "Validate").click();
  await expect.poll(textOf(page.locator("#overview tbody"))).toMatch(/^Albumin 120/);
});

test("a refused recipe does not block the table, and can be cleared", async () => {
  const page = await site.open("validate.html");
  const recipe = { header_row: 500, keep: [{ column: "Age", from: 200 }] };
  await openRecipe(page, recipe);
  await openTable(page, csvOf(tidy));
  await expect.poll(textOf(page.getByRole("alert"))).toContain("No row is left");
  await box(page, "Outcome column").waitFor();
  await button(page, "Clear the recipe").click();
  await openTable(page, csvOf(clinic(50)));
  await page.getByText("50 rows and 12 columns").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a built model, its report and its recipe are each guarded until saved", async () => {
  const page = await site.open("develop.html");
  await openTable(
    page,
    rewritten(tidy, { Albumin: (albumin, at) => (at < 30 ? "normal" : albumin) }),
  );
  await box(page, "Outcome column").selectOption("Histology");
  await page.getByLabel("Serous ca (").check();
  await page.getByLabel("What “normal” means").pressSequentially("35");
  await page.getByText("every candidate: 120").waitFor();
  await button(page, "Build the model").click();
  for (const name of ["Save the recipe", "Save the model file", "Save the report"]) {
    await button(page, "Save the report").waitFor();
    await expect.poll(isGuarded(page)).toBe(true);
    await saved(page, button(page, name));
  }
  await expect.poll(isGuarded(page)).toBe(false);
});
