// The examples and the promises of docs/embedding.md and docs/hosting.md.
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { serve } from "../../scripts/lib/server.ts";
import { button, enter, field, textOf, useSite } from "../support/browser.js";
import { blocks, firstCells, read, spans } from "../support/docs.js";
import { commit } from "../support/teaching.js";

const site = useSite();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-course-"));
const host = await serve({ folder });
afterAll(() => {
  host.close();
  rmSync(folder, { recursive: true });
});

const guide = "docs/embedding.md";
const example = (address) =>
  blocks(guide, "html")[0].replace("https://example.org/gynrisk/", address);

function course(body) {
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
  writeFileSync(join(folder, "index.html"), head + body);
  return site.open(host.address);
}

async function takeTheLesson(page) {
  const explanation = page.getByText("A test multiplies the odds");
  expect(await explanation.isVisible()).toBe(false);
  await page.getByRole("slider", { name: "How likely is cancer?" }).press("End");
  await button(page, "Commit and see the result").click();
  await explanation.waitFor();
  await field(page, "pretest_probability").locator("input").fill("50");
  // 3 + 1 + 1 points; even odds, times 4.41
  await expect.poll(textOf(page.locator(".lead"))).toMatch(/5 Positive.*81\.5%/);
}

test("the element's example teaches, under the policy that the guide says is enough", async () => {
  const { origin } = new URL(site.server.address);
  const policy = `default-src 'none'; img-src data:; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}`;
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  await takeTheLesson(await course(meta + example(site.server.address)));
});

test("the set's examples play, and tell the host of the answer", async () => {
  writeFileSync(join(folder, "cases.json"), blocks(guide, "json")[0]);
  cpSync("dist/package/element", join(folder, "pinned"), { recursive: true });
  const page = await course(
    blocks(guide, "html")[1].replace("https://example.org/gynrisk/", "./pinned/"),
  );
  await button(page, "Start").click();
  const logged = page.waitForEvent("console");
  await commit(page, "40%");
  expect((await logged).text()).toBe("bayes true");
});

test("a pinned copy of the element needs nothing from the site", async () => {
  const pinned = spans(read(guide)).find((code) => code.startsWith("dist/package"));
  cpSync(pinned, join(folder, "0.1.0"), { recursive: true });
  site.server.requests.length = 0;
  await takeTheLesson(await course(example("./0.1.0/")));
  expect(site.server.requests).toEqual([]);
});

test("the frame's example asks for an estimate, grows with its script and takes a theme", async () => {
  const [script, address] = ["<script", "embed.html#"].map((start) =>
    spans(read(guide)).find((code) => code.startsWith(start)),
  );
  const page = await course(
    `${script.replace("SITE/", site.server.address)}<iframe src="${site.server.address}${address}&theme=dark"></iframe>`,
  );
  const frame = page.frameLocator("iframe");
  await frame.getByText("Your estimate").waitFor();
  await expect
    .poll(async () => (await page.locator("iframe").boundingBox()).height)
    .toBeGreaterThan(600);
  expect(await frame.locator("html").evaluate((root) => getComputedStyle(root).colorScheme)).toBe(
    "dark",
  );
});

test("every property that the guide offers for a theme changes the picture", async () => {
  const page = await course(`${example(site.server.address)}`);
  await takeTheLesson(page);
  await button(page, "Start again").click();
  const element = page.locator("gyn-risk");
  const plain = await element.screenshot();
  for (const property of firstCells(guide, "Property").flatMap(spans)) {
    const value = { font: "serif", radius: "0px" }[property.split("-").at(-1)] ?? "orange";
    await element.evaluate((one, style) => (one.style = style), `${property}: ${value}`);
    expect((await element.screenshot()).equals(plain), property).toBe(false);
  }
});

test("on an intranet without HTTPS, and with only the types that the guide names, the calculators work online", async () => {
  const named = read("docs/hosting.md").matchAll(/`(\.\w+)` as `(.+?)`/g);
  const types = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };
  for (const [, extension, type] of named) types[extension] = type;
  const context = await site.context({ serviceWorkers: "allow" });
  await context.route("**", (route) => {
    const path = new URL(route.request().url()).pathname.replace("/tools/gynrisk", "dist/site");
    return route.fulfill({ body: readFileSync(path), contentType: types[/\.\w+$/.exec(path)] });
  });
  const page = await site.open("http://intranet.invalid/tools/gynrisk/bleeding.html", context);
  await enter(page, {
    age: 58,
    recurrent_bleeding: "yes",
    hypertension: "yes",
    endometrial_thickness: 7,
  });
  await expect.poll(textOf(page.locator("#offline"))).toMatch(/needs HTTPS/);
  await button(page, "Copy report").click();
  expect(await page.getByLabel("Report text").inputValue()).toContain("RHEA: 5, Positive");
});

test("compression shrinks the site's code to about a third", () => {
  const files = globSync("dist/site/**/*.{wasm,js,css}").map((path) => readFileSync(path));
  const size = (all) => all.reduce((sum, { length }) => sum + length, 0);
  expect(size(files.map((file) => gzipSync(file))) / size(files)).toBeCloseTo(1 / 3, 1);
});

test("the site is built for the oldest browsers that the guide names", () => {
  const [, safari, chrome, firefox] = /iPadOS ([\d.]+), Chrome (\d+) and Firefox (\d+)/.exec(
    read("docs/hosting.md"),
  );
  expect(read("vite.config.ts")).toContain(
    `["safari${safari}", "chrome${chrome}", "firefox${firefox}"]`,
  );
});
