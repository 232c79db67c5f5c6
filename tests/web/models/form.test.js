import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  ready,
  saved,
  sizes,
  textOf,
  useSite,
} from "../../support/browser.js";
import { addEntry, group, readTable, setFields } from "../../support/definition-form.js";
import { firstCells, read, spans } from "../../support/docs.js";

const site = useSite();
const standing = (page) => expect.poll(textOf(page.locator("#standing")));
const formulas = (page) => expect.poll(() => page.locator(".read-as code").allTextContents());

/** With ascites and a marker of 2 the log odds are 0.5, and the risk is 62.2%. */
async function drafted(where) {
  const page = await site.open("models.html", where);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Add a published model").click();
  await readTable(page, "Term\tβ\nIntercept\t−1\nAscites\t1\nMarker (ng/L)\t0.25");
  await setFields(page, { "The model’s name": "Ours" });
  await addEntry(page, "Add a worked example", "Example 1", {
    Ascites: "Yes",
    "Marker (ng/L)": 2,
    "Risk (%)": "62.2",
  });
  await standing(page).toContain("It agrees with a worked example");
  return page;
}

async function isOnClinicPage(page) {
  const clinic = await site.open("adnexal.html", page.context());
  const ids = await clinic
    .locator("gyn-risk")
    .evaluate(({ assessment }) => assessment.sheets[0].results.map(({ model }) => model));
  await clinic.close();
  return ids.includes("ours");
}

test("a draft survives a reload, Back and a new tab, to its last key", async () => {
  const page = await drafted();
  const citation = (tab) => tab.getByLabel("Citation");
  await citation(page).pressSequentially("Smith 2020");
  await page.reload();
  expect(await citation(page).inputValue()).toBe("Smith 2020");
  await page.getByRole("link", { name: "Read the guide" }).click();
  await page.goBack();
  expect(await page.locator("textarea").inputValue()).toContain("Marker (ng/L)");
  await standing(page).toContain("It agrees");

  const other = await site.open("models.html", page.context());
  await citation(other).pressSequentially("a");
  await expect.poll(() => citation(page).inputValue()).toBe(await citation(other).inputValue());
  await button(page, "Discard the draft").click();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

test("a kept model is edited, and is off its clinic page while its example disagrees", async () => {
  const page = await drafted();
  await setFields(page, { "Its clinic page": "Adnexal mass" });
  await button(page, "Keep the model").dblclick();
  await page.locator("#model").waitFor();
  expect(await isOnClinicPage(page)).toBe(true);

  await page.reload();
  await button(page, "Edit Ours").click();
  await setFields(group(page, "Ascites"), { Coefficient: "1.1" });
  await expect
    .poll(textOf(group(page, "Example 1")))
    .toContain("The risk is 64.57%, and the paper has 62.2%");
  await button(page, "Keep the model").click();
  await expect.poll(textOf(page.locator(".kept"))).toContain("On no clinic page");
  expect(await isOnClinicPage(page)).toBe(false);
  await enter(page, { ascites: "yes", Marker: 2 });
  await expect
    .poll(textOf(page.locator("gyn-risk .results")))
    .toContain("may have been typed in wrongly");

  await button(page, "Edit Ours").click();
  await setFields(group(page, "Ascites"), { Coefficient: "1" });
  await setFields(page, { "The model’s name": "<b>Renamed</b>" });
  await button(page, "Keep the model").click();
  await button(page, "Edit <b>Renamed</b>").waitFor();
  const file = JSON.parse((await saved(page, button(page, "Save the model file"))).buffer);
  expect(file).toMatchObject({ id: "ours", version: "1.0.2", evidence: "local" });
  expect(await page.locator(".kept li").count()).toBe(1);
  expect(await isOnClinicPage(page)).toBe(true);
});

test("a clinic page will not open the file of a model that is unchecked", async () => {
  const page = await drafted();
  await button(page, "Remove: Example 1").click();
  const { name, buffer } = await saved(page, button(page, "Save its file"));
  const clinic = await site.open("adnexal.html", page.context());
  await enter(clinic, { age: 50 });
  await clinic
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, buffer, mimeType: "application/json" });
  await clinic.getByText("cannot join a clinic page").waitFor();
  await enter(clinic, { age: 51 });
  expect(await clinic.locator("gyn-risk").evaluate(({ patient }) => patient.findings.age)).toBe(
    "51",
  );
});

test("renaming a finding keeps its terms and its example, and a double click removes one term", async () => {
  const page = await drafted();
  await page.locator("[aria-label^='New finding']").getByLabel("Name").pressSequentially("Serum ");
  await formulas(page).toEqual(["ascites", "serum_marker"]);
  await standing(page).toContain("It agrees");
  await button(page, "Remove: Ascites").dblclick();
  await formulas(page).toEqual(["serum_marker"]);
  await button(page, "Undo").click();
  await formulas(page).toEqual(["ascites", "serum_marker"]);
  await button(page, "Add a term").dblclick();
  await formulas(page).toEqual(["ascites", "serum_marker", ""]);
});

test("each label in the guide is read as it says", async () => {
  const guide = "docs/published-models.md";
  const labels = firstCells(guide, "Label").flatMap(spans);
  const rows = read(guide).split("\n");
  const page = await site.open("models.html");
  await button(page, "Add a published model").click();
  await readTable(page, `term\tcoefficient\n${labels.map((label) => `${label}\t1`).join("\n")}`);
  await formulas(page).toEqual(
    labels.map((label) => spans(rows.find((row) => row.startsWith(`| \`${label}\``)))[1]),
  );
});

test("a model that was typed in with format 1 opens in the form", async () => {
  const page = await site.open("models.html");
  await page
    .getByLabel("Open a model file")
    .setInputFiles("tests/wasm/saved/definition-format-1.json");
  await button(page, "Edit this model").click();
  await standing(page).toContain("It agrees with a worked example");
  const file = JSON.parse((await saved(page, button(page, "Save its file"))).buffer);
  expect(file.steps).toEqual(
    JSON.parse(readFileSync("tests/wasm/saved/definition-format-1.json")).steps,
  );
});

test.each([
  ["phone", "dark"],
  ["desktop", "light"],
])("the whole form fits a %s and passes axe in the %s", async (size, colorScheme) => {
  const page = await drafted({ viewport: sizes[size], colorScheme });
  for (const label of ["Add bands", "Add an exclusion", "Add a term", "It has several outcomes"])
    await button(page, label).click();
  await group(page, "Marker (ng/L)")
    .getByRole("button", { name: /Adjust/ })
    .click();
  await button(page, "Keep the model").click();
  await standing(page).toContain("faults to mend");
  await ready(page);
  await page.evaluate(() => scrollTo(0, 0));
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  expect(await page.locator(".kept").count()).toBe(0);
});
