import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { serve } from "../../scripts/lib/server.ts";

export const sizes = {
  phone: { width: 390, height: 844 },
  tablet: { width: 820, height: 1180 },
  desktop: { width: 1366, height: 900 },
};

export const launch = (args = []) =>
  chromium.launch({ executablePath: process.env.GYNRISK_BROWSER ?? "/usr/bin/chromium", args });

/**
 * Serves the built site under a sub-path for one test file. Each test gets browsers of its own,
 * and fails if a page logs an error, which a breach of the Content-Security-Policy does.
 */
export function useSite({ folder = "dist/site", base = "/some-repo/" } = {}) {
  const site = { folder, base, errors: [] };
  let browser;
  beforeAll(async () => {
    site.server = await serve(site);
    browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(site.errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    site.server?.close();
  });

  site.context = async (options = {}) => {
    const context = await browser.newContext({
      viewport: sizes.desktop,
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => site.errors.push(error.error().message));
    context.on(
      "console",
      (message) => message.type() === "error" && site.errors.push(message.text()),
    );
    return context;
  };
  /** `where` is a context, or the options for a new one. */
  site.open = async (path, where = {}) => {
    const page = await ("newPage" in where ? where : await site.context(where)).newPage();
    await page.goto(new URL(path, site.server.address).href);
    await ready(page);
    return page;
  };
  return site;
}

export async function ready(page) {
  await page
    .locator(":is(gyn-risk, gyn-cases):not([ready])")
    .first()
    .waitFor({ state: "detached" });
}

export const field = (scope, id) => scope.locator(`[data-finding="${id}"]`).first();

/** Opens the unit's settings, and what only the minor models need. */
export async function unfold(scope) {
  const folded = scope.locator(".fold[aria-expanded=false]");
  while ((await folded.count()) > 0) await folded.first().click();
}

/** Enters findings as a user would: a tap for a choice; for a number, its keys and then Enter. */
export async function enter(scope, findings) {
  for (const [id, value] of Object.entries(findings)) {
    if ((await field(scope, id).count()) === 0) await unfold(scope);
    const input = field(scope, id).locator("input").first();
    const type = await input.getAttribute("type");
    if (type === "radio") {
      await field(scope, id).locator(`input[value="${value}"]`).check();
    } else if (type === "datetime-local") {
      await input.fill(value);
      await input.press("Enter");
    } else {
      await input.clear();
      await input.pressSequentially(String(value));
      await input.press("Enter");
    }
  }
}

/** For `expect.poll`: an element's text, with its white space tidied. */
export const textOf = (locator) => async () =>
  (await locator.innerText()).replace(/\s+/g, " ").trim();

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

/** The name and content of the file that a click saves. */
export async function saved(page, target) {
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()) };
}

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function axeViolations(page) {
  await page.evaluate(axe);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`),
  );
}
