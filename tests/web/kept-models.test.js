import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { button, enter, useSite } from "../support/browser.js";
import answers from "../wasm/saved/0.3.0/answers.json";

const site = useSite();

test("a model that 0.3.0 kept opens with the same risk, and is still known as kept", async () => {
  const text = readFileSync("tests/wasm/saved/0.3.0/regression.json", "utf8").trim();
  const page = await site.open("models.html");
  await page.evaluate((kept) => localStorage.setItem("gynrisk.model.regression", kept), text);
  await page.reload();
  await button(page, "Use Local model").click();
  const { findings, result } = answers.models.regression;
  await enter(page, { ...findings, Bilateral: "yes" });
  expect(await page.locator("gyn-risk").evaluate((element) => element.result.risk)).toBe(
    result.risk,
  );
  expect(await button(page, "Keep under My models").count()).toBe(0);
});
