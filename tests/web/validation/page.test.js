import { expect, test } from "vitest";
import { axeViolations, button, saved, sizes, textOf, useSite } from "../../support/browser.js";
import { hasOutsideData, outside } from "../../support/data.js";
import { csvOf, exampleCohort } from "../../support/workbench.js";

const site = useSite();
const openTable = (page, name, buffer) =>
  page.getByLabel(/^Open (a|another) table$/).setInputFiles({ name, mimeType: "text/csv", buffer });

async function chooseEvent(page, column, value) {
  await page.getByRole("combobox", { name: "Outcome column" }).selectOption(column);
  await page.getByRole("group", { name: "The event" }).getByLabel(value).check();
}

const unfold = (page, id) => page.locator(`#${id} > details > summary`).click();

test("the example is validated, explored, recalibrated and saved", async () => {
  const page = await site.open("validate.html", { viewport: sizes.phone, colorScheme: "dark" });
  await button(page, "Try a synthetic example").click();
  await page.locator("#overview").waitFor();
  await unfold(page, "accuracy");
  await unfold(page, "calibration");
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(sizes.phone.width);

  const explored = textOf(page.locator(".explorer thead"));
  const before = await explored();
  await page.locator(".draggable").click({ position: { x: 250, y: 20 } });
  await expect.poll(explored).not.toBe(before);
  await page.getByRole("textbox", { name: "Your cut-off" }).fill("20");
  await page.keyboard.press("Enter");
  await expect.poll(explored).toContain("≥ 20%");
  await button(page, "Put this cut-off in the report").click();

  const report = String((await saved(page, button(page, "Save the report"))).buffer);
  expect(report).toMatch(/synthetic patients.*Chosen \(apparent\): ≥ 20%/s);
  expect(String((await saved(page, button(page, "Save SVG of ROC curves"))).buffer)).toMatch(
    /^<svg xmlns/,
  );
  expect(
    (await saved(page, button(page, "Save PNG of ROC curves"))).buffer.toString("latin1", 1, 4),
  ).toBe("PNG");
  expect(
    (await saved(page, button(page, "Save scores as xlsx"))).buffer.toString("latin1", 0, 2),
  ).toBe("PK");

  await unfold(page, "calibration");
  await button(page, "Recalibrate").click();
  const { buffer } = await saved(page, button(page, "Save the model file"));
  expect(JSON.parse(buffer).evidence).toBe("illustrative");
  await button(page, "Open as a calculator").click();
  await page.locator('gyn-risk [data-finding="lesion_diameter"]').waitFor();
});

test("an edit clears the results; a bad file, a cancel and a refused leave lose nothing", async () => {
  const page = await site.open("validate.html");
  await openTable(page, "ward.csv", Buffer.from(exampleCohort(2000).csv));
  await chooseEvent(page, "Outcome", "malignant");
  await page.getByText("Other options").click();
  const samples = page.getByRole("textbox", { name: "Bootstrap samples" });
  await samples.fill("100000");
  await button(page, "Validate").click();
  await button(page, "Cancel").click();
  await page.getByText("Validating was cancelled").waitFor();
  await samples.fill("0");
  await button(page, "Validate").click();
  await page.locator("#discrimination").waitFor();

  await unfold(page, "step-table");
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Try a synthetic example").click();
  page.once("dialog", (dialog) => dialog.accept());
  await openTable(page, "empty.csv", Buffer.from("\n"));
  await expect.poll(textOf(page.getByRole("alert"))).toContain("empty");
  await unfold(page, "rows");
  expect(await page.locator("#rows").innerText()).toContain("2,000 rows");

  await unfold(page, "step-plan");
  await page.getByLabel("This is a case-control sample").check();
  await page.locator("#discrimination").waitFor({ state: "detached" });
  const recipe = JSON.parse((await saved(page, button(page, "Save the recipe"))).buffer);
  expect(recipe).toMatchObject({ columns: { age: "Age" }, validate: { case_control: true } });
});

test("a recipe carries a model that was recalibrated on the page", async () => {
  const page = await site.open("validate.html");
  await openTable(page, "ward.csv", Buffer.from(exampleCohort(200).csv));
  await chooseEvent(page, "Outcome", "malignant");
  await button(page, "Validate").click();
  await unfold(page, "calibration");
  await button(page, "Recalibrate").click();
  await button(page, "Save the model file").waitFor();
  await unfold(page, "step-plan");
  await page.getByLabel("ADNEX, recalibrated").check();
  const { models } = JSON.parse((await saved(page, button(page, "Save the recipe"))).buffer);
  expect(models).toMatchObject([{ id: "adnex-local", evidence: "local" }]);
});

test("an event and a subset are ticked among thirty diagnoses and centres", async () => {
  const page = await site.open("validate.html");
  const named = (word) => Array.from({ length: 90 }, (_, at) => `${word} ${at % 30}`);
  await openTable(
    page,
    "ward.csv",
    Buffer.from(csvOf({ Dx: named("Dx"), Site: named("Site"), age: Array(90).fill(50) })),
  );
  await chooseEvent(page, "Dx", "Dx 29 (");
  await page.getByText("Keep a subset").click();
  await page.getByRole("combobox", { name: "Add a condition on" }).selectOption("Site");
  await page.getByLabel("Site 29 (").check();
  await page.getByText("3 kept").waitFor();
});

test("a PUL rule is given its direction and its positive band", async () => {
  const page = await site.open("validate.html");
  const same = (value) => Array(5).fill(value);
  const ward = {
    Failing: ["yes", "yes", "yes", "no", "no"],
    hcg_0h: same(1000),
    hcg_48h: [300, 800, 1200, 1100, 2000],
    hours_between: same(48),
    red_flags: same("no"),
  };
  await openTable(page, "pul.csv", Buffer.from(csvOf(ward)));
  await chooseEvent(page, "Failing", "yes");
  const rule = page.getByRole("group", { name: "hCG ratio", exact: true });
  await rule.getByRole("combobox").selectOption("low");
  await rule.getByLabel("Under 0.87").check();
  await button(page, "Validate").click();
  // Five of the six pairs are in order, and two of the three events are under 0.87.
  await expect
    .poll(textOf(page.locator("#overview tr", { hasText: "hCG ratio" })))
    .toMatch(/0\.833 .*Under 0\.87 66\.7% .* 100\.0%/);
});

test("a class is matched to an outcome, markup stays text, and a killed worker loses nothing", async () => {
  const page = await site.open("validate.html");
  const [header, cell] = ["<img src=x>", "=<b id=x>1</b>"];
  const csv = exampleCohort(200).csv.replace("Histology", header).replaceAll("Borderline", cell);
  await openTable(page, "<i>.csv", Buffer.from(csv));
  await chooseEvent(page, "Outcome", "malignant");
  await page.getByText("Other options").click();
  for (const name of ["Subgroups", "Each against the rest"])
    await page.getByRole("combobox", { name }).selectOption(header);
  await page.getByRole("combobox", { name: `“${cell}”` }).selectOption("borderline");

  await page.workers()[0].evaluate(() => {
    self.postMessage = () => {
      delete self.postMessage;
      reportError(new Error("killed"));
    };
  });
  await button(page, "Validate").click();
  await expect.poll(textOf(page.getByRole("alert"))).toMatch(/stopped .*killed.* is kept/);
  site.errors.length = 0;
  await button(page, "Validate").click();
  await unfold(page, "outcomes");
  expect(await textOf(page.locator("#outcomes"))()).toContain(
    `ADNEX ${cell} Probability of Borderline`,
  );
  expect(await page.locator("main :is(img, #x, i)").count()).toBe(0);
  expect(String((await saved(page, button(page, "Save the report"))).buffer)).not.toMatch(
    /<img|<b id/,
  );
  expect(String((await saved(page, button(page, "Save scores as CSV"))).buffer)).toContain(
    `"'${cell}"`,
  );
});

test.skipIf(!hasOutsideData)(
  "the Soochow workbook gives four predictors side by side",
  async () => {
    const page = await site.open("validate.html");
    await page.getByLabel(/^Open (a|another) table$/).setInputFiles(outside("tables/soochow.xlsx"));
    await chooseEvent(page, "TYPE", "0 (171 rows)");
    expect(await page.getByLabel("Teaching network").count()).toBe(0);
    await button(page, "Validate").click();
    await expect
      .poll(textOf(page.locator("#overview tbody")))
      .toMatch(/CPH-I 326.*ROMA 326.*CA125 332 .* 0\.834.*HE4 329 .* 0\.896/);
    await button(page, "Impute them 50 times").click();
    await expect
      .poll(textOf(page.locator("#overview tbody")), { timeout: 30_000 })
      .toMatch(/CPH-I 349.*ROMA 349.*CA125 349.*HE4 349/);
  },
);

test("a click on Validate straight after typing counts, and “10,50” is two cut-offs", async () => {
  const page = await site.open("validate.html");
  await openTable(page, "ward.csv", Buffer.from(exampleCohort(200).csv));
  await chooseEvent(page, "Outcome", "malignant");
  await page
    .getByRole("textbox", { name: /^Cut-offs/ })
    .first()
    .pressSequentially("10,50");
  await button(page, "Validate").click({ delay: 150 });
  await unfold(page, "accuracy");
  await expect.poll(textOf(page.locator("#accuracy"))).toMatch(/≥ 10\b.*≥ 50\b/);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#overview").getByRole("button", { name: /^Copy/ }).first().click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/Predictor\tRows\tEvents\tAUC/);
});
