import { readFileSync } from "node:fs";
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
import { hasOutsideData, outside } from "../../support/data.js";
import { develop, exampleCohort, expectNear, useWorkbench } from "../../support/workbench.js";

const site = useSite();
const shared = useWorkbench({ workers: 1 });
const box = (page, name) => page.getByRole("combobox", { name, exact: true });
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

test("a guided example becomes a calculator that is kept, used and removed", async () => {
  const context = await site.context({ viewport: sizes.phone, colorScheme: "dark" });
  const page = await site.open("develop.html", context);
  await button(page, "Try Giannella 2014").click();
  await expect
    .poll(textOf(page.locator("#points")), { timeout: 30_000 })
    .toContain("rounding cost");
  expect(await axeViolations(page)).toEqual([]);
  expect(await overflow(page)).toBe(0);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await button(page, "Keep under My models").click();

  const mine = await site.open("models.html", context);
  mine.on("dialog", (dialog) => dialog.accept());
  await button(mine, "Use Synthetic model").click();
  await enter(mine, {
    age: 70,
    recurrent_bleeding: "yes",
    hypertension: "no",
    endometrial_thickness: 12,
  });
  const { risk } = await mine.locator("gyn-risk").evaluate((element) => element.result);
  const shown = `${(100 * risk).toFixed(1)}%`;
  await expect.poll(() => mine.locator(".nomogram svg").textContent()).toContain(shown);
  expect(String((await saved(mine, button(mine, "Save the nomogram as SVG"))).buffer)).toContain(
    shown,
  );
  await mine.evaluate(() => scrollTo(0, 0));
  expect(await axeViolations(mine)).toEqual([]);
  expect(await overflow(mine)).toBe(0);
  await button(mine, "Remove Synthetic model").click();
  expect(await mine.evaluate(() => localStorage.length)).toBe(0);
});

test("an external table is validated, and an edit withdraws the results", async () => {
  const page = await site.open("develop.html");
  await button(page, "Try Wilailak 2015").click();
  const external = (text) =>
    page.getByLabel("Validate on an external table").setInputFiles({
      name: "other.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(text, "latin1"),
    });
  const { csv } = exampleCohort(150, 3);
  const [header, first] = csv.split("\n");
  const other = csv.replace("Outcome", "Result").replace(header.split(",")[0], "Patient id");
  await external(`${other}${first}\n`.replaceAll("South", "Süd"));
  await page.getByRole("button", { name: /windows-1252/i }).click();
  await box(page, "“Outcome” is now").selectOption("Result");
  await button(page, "Each patient’s first row").click();
  await button(page, "Validate on this table").click();
  await page.locator('[aria-pressed="true"]', { hasText: "External table" }).waitFor();
  await box(page, "Use of Pain").selectOption("");
  await expect.poll(() => page.locator("#results").count()).toBe(0);
});

test("a nomogram is only ever of the model in the calculator", async () => {
  const table = await shared.open(exampleCohort(100).csv);
  const upload = async (event) => {
    const options = { predictors: ["Age"], bootstrap: 0, id: "same", name: "<img src=x>" };
    const { file } = await develop(table, {
      outcome: { column: "Outcome", event },
      develop: options,
    });
    return {
      name: "m.json",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(file)),
    };
  };
  const page = await site.open("models.html");
  await box(page, "Or a published model").selectOption("adnex");
  await box(page, "Outcome").selectOption("metastatic");
  await page.getByRole("img", { name: "Nomogram of ADNEX: Metastatic" }).waitFor();

  await page.getByLabel("Open a model file").setInputFiles(await upload("malignant"));
  await enter(page, { age: 50 });
  await page.getByText("points in all").waitFor();
  expect(await page.locator("main img").count()).toBe(0);
  const drawn = await textOf(page.locator("#nomogram"))();
  await page.locator("gyn-risk input[type=file]").setInputFiles(await upload("benign"));
  await page.getByText("A different model here has the id “same”").waitFor();
  await expect.poll(textOf(page.locator("#nomogram"))).toBe(drawn);
});

test("the case in the calculator outlasts a look at the report, and Build follows an edit", async () => {
  const page = await site.open("develop.html");
  await button(page, "Try Giannella 2014").click();
  await button(page, "Calculator and nomogram").click();
  await enter(page, { age: 70 });
  await button(page, "How it was built and checked").click();
  await button(page, "Calculator and nomogram").click();
  expect(await page.getByRole("textbox", { name: "Age" }).inputValue()).toBe("70");

  await button(page, "Build the model").evaluate((one) => one.scrollIntoView({ block: "center" }));
  await page.getByLabel("Name of the model").fill("Renamed");
  await button(page, "Build the model").click();
  await page.getByRole("heading", { name: "Renamed" }).waitFor();
});

test.skipIf(!hasOutsideData)(
  "a model from soochow.xlsx gives each patient the fit's risk in a fresh browser",
  async () => {
    const path = outside("tables/soochow.xlsx");
    const page = await site.open("develop.html");
    await page.getByLabel(/^Open (a|another) table$/).setInputFiles(path);
    await box(page, "Outcome column").selectOption("TYPE");
    await page.getByRole("group", { name: "The event" }).getByLabel("0 (171 rows)").check();
    await box(page, "Method").selectOption("logistic");
    await button(page, "Leave every predictor out").click();
    const names = ["Age", "Menopause", "Ca", "LYM%", "HE4", "CA125"];
    await expect.poll(() => box(page, "Use of AFP").inputValue()).toBe("");
    for (const name of names) await box(page, `Use of ${name}`).selectOption("predictor");
    await box(page, "Form of CA125").selectOption("log");
    await button(page, "Build the model").click();
    const { buffer } = await saved(page, button(page, "Save the model file"));

    const table = await shared.open(readFileSync(path));
    const predictors = names.map((column) => ({
      column,
      as: column === "CA125" ? "log" : undefined,
    }));
    const { training, columns } = await develop(table, {
      outcome: { column: "TYPE", event: "0" },
      develop: { predictors, bootstrap: 0 },
    });
    const lines = readFileSync(outside("tables/soochow.csv"), "utf8")
      .split("\n")
      .map((line) => line.split(","));
    const cases = training.lines.map((line) =>
      Object.fromEntries(
        Object.entries(columns).map(([id, header]) => [
          id,
          lines[line - 1][lines[0].indexOf(header)].replace(/["\s]/g, ""),
        ]),
      ),
    );
    expect(cases).toHaveLength(326);

    const fresh = await site.open("models.html");
    await fresh
      .getByLabel("Open a model file")
      .setInputFiles({ name: "model.json", mimeType: "application/json", buffer });
    const risks = await fresh.locator("gyn-risk[ready]").evaluate(async (element, all) => {
      const found = [];
      // The nomogram need not follow all of these.
      element.parentElement.addEventListener(
        "gyn-risk-result",
        (event) => event.stopPropagation(),
        true,
      );
      for (const one of all) {
        for (const [id, value] of Object.entries(one)) {
          const field = element.shadowRoot.querySelector(`[data-finding="${id}"]`);
          const input = field.querySelector("input");
          if (input.type === "radio")
            field.querySelector(`[value="${value === "1" ? "yes" : "no"}"]`).click();
          else {
            input.value = value;
            input.dispatchEvent(new Event("input"));
            input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
          }
        }
        await element.updateComplete;
        found.push(element.result.risk);
      }
      return found;
    }, cases);
    expectNear(risks, training.risks, 1e-10);
  },
  120_000,
);

test("a field shows its method's default, and a bad value is refused by the field's label", async () => {
  const page = await site.open("develop.html");
  await button(page, "Try Timmerman 2005").click();
  await page.locator("#results").waitFor({ timeout: 60_000 });
  await page.getByText("Selection and checks").click();
  const training = page.getByRole("textbox", { name: "Training part, %" });
  expect(await training.getAttribute("placeholder")).toBe("70");
  expect(await box(page, "Stepwise selection").inputValue()).toBe("both");
  await training.fill("150");
  await training.blur();
  await expect
    .poll(textOf(page.getByRole("alert")))
    .toContain("“Training part” must be a number above 0% and no more than 100%, not 150%.");

  await box(page, "Method").selectOption("lasso");
  await expect.poll(() => training.getAttribute("placeholder")).toBe("100");
  expect(await box(page, "Stepwise selection").count()).toBe(0);
  expect(await box(page, "Penalty").inputValue()).toBe("minimum");
});
