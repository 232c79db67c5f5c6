import readWorkbook from "read-excel-file/universal";
import { expect, test } from "vitest";
import { axeViolations, saved, sizes, textOf, useSite } from "../../support/browser.js";
import { rowsXml, xlsxOf } from "../../support/workbooks.js";

const site = useSite();

test.each(["xlsx", "xls", "ods"])(
  "an %s workbook's sheet and hidden rows are asked for",
  async (kind) => {
    const page = await site.open("validate.html", { viewport: sizes.tablet });
    await page
      .getByLabel(/^Open (a|another) table$/)
      .setInputFiles(`tests/reference/workbooks/libreoffice.${kind}`);
    await page.getByRole("button", { name: /^Hidden age, CA125/ }).click();
    await page.getByText("2 of the sheet's 4 rows are hidden").waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await page.getByRole("button", { name: /only the 2 shown/ }).click();
    const panel = textOf(page.locator(".panel").first());
    await expect.poll(panel).toMatch(/2 rows and 3 columns.*left out: 2, from row 3/);

    await page.getByText("How it was read").click();
    await page.getByRole("combobox", { name: "Hidden rows" }).selectOption("include");
    await expect.poll(panel).toMatch(/4 rows and 3 columns.*included: 2, from row 3/);
    const { buffer } = await saved(page, page.getByRole("button", { name: /xlsx/ }).first());
    const [{ data }] = await readWorkbook(new Blob([buffer]));
    expect(data.map(([age]) => age)).toEqual(["age", 54, 61, 47, 70]);
  },
);

test("another file may be opened while a large workbook is being read", async () => {
  const page = await site.open("validate.html");
  const open = (name, buffer) =>
    page
      .getByLabel(/^Open (a|another) table$/)
      .setInputFiles({ name, mimeType: "text/plain", buffer });
  const rows = rowsXml([["a", "b"]]) + rowsXml([Array(25).fill(1)]).repeat(400_000);
  const started = page.workers()[0] ?? (await page.waitForEvent("worker"));
  await open("large.xlsx", Buffer.from(xlsxOf({ Data: rows })));
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await Promise.all([started.waitForEvent("close"), open("small.csv", Buffer.from("a,b\n1,2\n"))]);
  await expect.poll(textOf(page.locator(".panel").first())).toContain("small.csv: 1 rows");
});

test("sheets too long to be previewed whole are offered", async () => {
  const page = await site.open("validate.html");
  const rows = rowsXml([["a", "b"]]) + rowsXml([[1, 2]]).repeat(20_000);
  const buffer = Buffer.from(xlsxOf({ First: rows, Second: rows }));
  await page
    .getByLabel(/^Open (a|another) table$/)
    .setInputFiles({ name: "two.xlsx", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: /^Second/ }).click();
  await expect.poll(textOf(page.locator(".panel").first())).toContain("20,000 rows");
});
