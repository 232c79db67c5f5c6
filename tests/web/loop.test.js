// Work that an impatient user could lose, or change without a word, between a scan and the next.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, enter, field, textOf, useSite } from "../support/browser.js";
import { clinic, rewritten } from "../support/clinic.js";

const site = useSite();
const box = (page, name) => page.getByRole("combobox", { name, exact: true });
const local = JSON.parse(readFileSync("tests/wasm/saved/0.3.0/adnex-local.json", "utf8"));
const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Two taps at one place, with the page left to answer the first. */
async function doubleTap(page, target, answered) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await answered();
  }
}

test("an open calculator follows the unit from the next patient, and a reload keeps a typed setting", async () => {
  const context = await site.context();
  const scan = await site.open("adnexal.html", context);
  await enter(scan, { age: 58 });
  const unit = await site.open("unit.html", context);
  await unit.getByLabel("Keep a model file").setInputFiles(fileOf("a.json", JSON.stringify(local)));
  await box(unit, "The model that leads").first().selectOption(local.id);
  const threshold = unit.getByRole("textbox", { name: /^Local risk threshold/ });
  await threshold.pressSequentially("15");
  await unit.reload();
  expect(await threshold.inputValue()).toBe("15");

  const patient = () => scan.locator("gyn-risk").evaluate((element) => element.patient);
  expect((await patient()).lead).toBeUndefined();
  await button(scan, "New patient").click();
  await scan.getByText("now follows the unit’s changed profile").waitFor();
  expect(await patient()).toMatchObject({ lead: local.id, findings: { local_threshold: "15" } });
  await button(scan, "Undo").click();
  expect(await field(scan, "age").locator("input").inputValue()).toBe("58");
});

test("Validate keeps every model, acts once on a double tap, and cautions before a summary leaves", async () => {
  const page = await site.open("validate.html");
  const columns = clinic(80, 9);
  delete columns["Oncology centre"];
  const csv = rewritten(columns, {
    Histology: (value, row) => (row < 3 ? "keine OP" : /ca|Sarcoma/.test(value) ? "Krebs" : "gut"),
  });
  await page.getByLabel("Open a table").setInputFiles(fileOf("ward.csv", csv));
  await box(page, "Outcome column").selectOption("Histology");
  await page.getByRole("group", { name: "The event" }).getByLabel("Krebs").check();
  await box(page, "Oncology centre").selectOption("One value for every row");
  await box(page, "Oncology centre, for every row").selectOption("No");

  for (const name of ["Ours", "Theirs"]) {
    const file = fileOf("model.json", JSON.stringify({ ...local, name }));
    await page.getByLabel("Add a model file").setInputFiles(file);
    await page.getByRole("checkbox", { name }).check();
  }
  await page.getByRole("group", { name: "Ours" }).getByLabel("Fitted to these rows").check();
  await button(page, "Validate").click();
  await expect
    .poll(textOf(page.locator("#overview")), { timeout: 20_000 })
    .toMatch(/Ours.*Theirs \(2\)/);
  await page.getByText("Ours: It was fitted to these rows").waitFor();

  await page.locator("#share summary").click();
  await page.getByRole("textbox", { name: "This centre’s name" }).fill("Invented");
  await button(page, "Show what will leave").click();
  await page.locator("#share").getByText("left out: “keine OP” (3)").waitFor();

  await page.locator("#calibration summary").first().click();
  const idle = () => page.getByText("Recalibrating: done").waitFor({ state: "attached" });
  await doubleTap(page, button(page, "Recalibrate"), idle);
  await page.locator("#step-plan summary").first().click();
  await page.getByRole("checkbox", { name: "Ours" }).uncheck();
  await page.getByText("Recalibrated under your earlier choices").waitFor();
  expect(await page.locator(".made").count()).toBe(1);

  // The next marker's button moves under the finger.
  for (const name of ["Albumin", "Age"])
    await box(page, "Add a marker or a column of risks").selectOption(name);
  const gone = () => button(page, "Remove Albumin").waitFor({ state: "detached" });
  await doubleTap(page, button(page, "Remove Albumin"), gone);
  expect(await button(page, "Remove Age").count()).toBe(1);
});
