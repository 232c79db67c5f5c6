import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  saved,
  sizes,
  textOf,
  useSite,
} from "../../support/browser.js";
import { hospitals } from "../../support/hospitals.js";

const site = useSite();
const box = (page, name) => page.getByRole("combobox", { name, exact: true });
const json = (file) => ({ ...file, mimeType: "application/json" });
const labels = { ca125: "CA-125", age: "Age", postmenopausal: "Postmenopausal" };

async function choose(page, name, files) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByText(name, { exact: true }).click();
  await (await chooser).setFiles(files);
}

/** One hospital, on a device of its own, from the protocol to its summary. */
async function summaryOf({ name, csv, outcome: [column, event], columns }, protocol) {
  const page = await site.open("validate.html");
  await choose(page, "Open a protocol", json(protocol));
  await page.getByText("Three hospitals").first().waitFor();
  await page
    .getByLabel(/^Open (a|another) table$/)
    .setInputFiles({ name: `${name}.csv`, mimeType: "text/csv", buffer: Buffer.from(csv) });
  await box(page, "Outcome column").selectOption(column);
  await page.getByRole("group", { name: "The event" }).getByLabel(event).check();
  for (const [id, header] of Object.entries(columns))
    await box(page, labels[id]).selectOption(header);
  await page.getByRole("textbox", { name: "This centre’s name" }).fill(name);
  await button(page, "Show what will leave").click();
  const summary = await saved(page, button(page, "Save the summary"));
  await page.getByText("The file itself").click();
  expect(await page.locator(".leaving").textContent()).toBe(String(summary.buffer));
  return json(summary);
}

test("three hospitals go from one protocol to a Word report and the adnexal page", async () => {
  const page = await site.open("pool.html");
  await page.getByRole("textbox", { name: "Title" }).fill("Three hospitals");
  await page.getByRole("checkbox", { name: "ADNEX", exact: true }).check();
  await box(page, "Add a marker").selectOption("ca125");
  await box(page, "Add subgroups by").selectOption("postmenopausal");
  await page.getByRole("textbox", { name: "Imputations" }).fill("5");
  const protocol = await saved(page, button(page, "Save the protocol"));
  expect(await axeViolations(page)).toEqual([]);

  const summaries = [];
  for (const hospital of hospitals) summaries.push(await summaryOf(hospital, protocol));
  await choose(page, "Open summaries", summaries);
  await expect.poll(textOf(page.locator("#step-summaries"))).toMatch(/Ashford, Brook and Carrick/);
  const word = await saved(page, button(page, "Save for Word"));
  expect(word.buffer.toString("latin1")).toMatch(/^PK.*word\/media\/.*\.png/s);

  await page.locator("#step-summaries summary").click();
  await choose(page, "Open summaries", { ...summaries[0], name: "again.json" });
  await expect.poll(textOf(page.getByRole("alert"))).toContain("Ashford");

  await box(page, "For").selectOption("Brook");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("ADNEX at Brook");
  await button(page, "Recalibrate").click();
  await button(page, "Keep under My models").click();
  const clinic = await site.open("adnexal.html", page.context());
  await enter(clinic, {
    oncology_centre: "yes",
    age: 60,
    postmenopausal: "yes",
    lesion_diameter: 45,
  });
  await button(clinic, "Simple cyst").click();
  await expect
    .poll(textOf(clinic.locator("[data-model]", { hasText: "ADNEX at Brook" }).first()))
    .toMatch(/\d%/);
}, 120_000);

test("the example fits a phone, in the dark", async () => {
  const page = await site.open("pool.html", { viewport: sizes.phone, colorScheme: "dark" });
  await button(page, "Try a synthetic example").click();
  await page.locator("#results").waitFor();
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(sizes.phone.width);
});

test("a tick keeps what was being typed when it was pressed", async () => {
  const page = await site.open("pool.html");
  await box(page, "Add a marker").selectOption("ca125");
  await page.getByRole("textbox", { name: /^Cut-offs/ }).pressSequentially("200");
  await page.getByRole("checkbox", { name: "ADNEX", exact: true }).check();
  const { predictors } = JSON.parse((await saved(page, button(page, "Save the protocol"))).buffer);
  expect(predictors).toMatchObject([{ marker: "ca125", cut_off: [200] }, { model: "adnex" }]);
});
