import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axeViolations, button, enter, sizes, textOf, useSite } from "../../support/browser.js";
import { uncertainModel } from "../../support/uncertain-model.js";

const site = useSite();
const open = (page, name, content) =>
  page
    .getByLabel("Open a model file")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("a wrong file is told what it is, and never in a parser's words", async () => {
  const page = await site.open("models.html");
  for (const [name, content, words] of [
    [
      "table.csv",
      "term,coefficient\nage,1\n",
      "“table.csv” is not a model file. One ends in .json",
    ],
    ["scan.png", readFileSync("docs/images/network.png"), "“scan.png” is not a model file."],
    ["empty.json", "", "“empty.json” is not a model file."],
    ["case.json", readFileSync("tests/wasm/saved/case-format-2.json"), "It is a saved case"],
    [
      "cut.json",
      JSON.stringify(uncertainModel, null, 1).slice(0, 200),
      "It is not valid JSON, from line",
    ],
  ]) {
    await open(page, name, content);
    await expect.poll(textOf(page.getByRole("alert"))).toContain(words);
    expect(await textOf(page.getByRole("alert"))()).not.toMatch(
      /parse|syntax|unexpected|expected/i,
    );
  }
});

test("a risk shows its interval, the threshold that it spans and what it does not cover", async () => {
  const page = await site.open("models.html");
  await open(page, "small.json", JSON.stringify(uncertainModel));
  await page.locator("gyn-risk[ready]").waitFor();
  await enter(page, { age: 45 });
  const shown = await textOf(page.locator("gyn-risk .results"))();
  for (const words of [
    "95% interval 3.0% to 17.9%",
    "Low risk, but uncertain",
    "spans 10% (High risk)",
    "does not cover",
  ])
    expect(shown).toContain(words);
  expect(shown).not.toContain("Reassure her");
  expect(await page.locator(".scale .interval").count()).toBe(1);
  await page.evaluate(() => scrollTo(0, 0));
  expect(await axeViolations(page)).toEqual([]);
});

test("no two labels of a published model's nomogram touch", async () => {
  const page = await site.open("models.html");
  const list = page.getByRole("combobox", { name: "Or a published model" });
  for (const name of (await list.locator("option").allInnerTexts()).slice(1)) {
    await list.selectOption({ label: name.trim() });
    const labels = page.locator(
      `.nomogram svg[aria-label*="${name.trim().split(" ")[0]}"] text[text-anchor]`,
    );
    await labels.first().waitFor();
    const touching = await labels.evaluateAll((all) => {
      const boxes = all.map((label) => [label.getBBox(), label.textContent]);
      return boxes.flatMap(([a, first]) =>
        boxes
          .filter(([b]) => b.y === a.y && b.x > a.x && b.x < a.x + a.width + 6)
          .map(([, second]) => `${first} ${second}`),
      );
    });
    expect(touching, name).toEqual([]);
  }
});

test("the list of a fit's models shows the whole of each name", async () => {
  const page = await site.open("develop.html", { viewport: sizes.phone });
  await button(page, "Try Giannella 2014").click();
  const list = page.getByRole("combobox", { name: "Model to save, keep or try" });
  await list.waitFor({ timeout: 60_000 });
  const [width, needed] = await list.evaluate((select) => {
    const shown = select.offsetWidth;
    Object.assign(select.style, { width: "max-content", maxWidth: "none" });
    return [shown, select.offsetWidth];
  });
  expect(width).toBeGreaterThanOrEqual(needed);
});
