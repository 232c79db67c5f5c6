import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { writeServiceWorker } from "../../scripts/site/offline.ts";
import { button, enter, ready, textOf, useSite } from "../support/browser.js";

const site = useSite();
beforeEach(() => void (site.folder = "dist/site"));

const bleeding = {
  age: 70,
  recurrent_bleeding: "no",
  hypertension: "yes",
  endometrial_thickness: 9,
};
const version = (page) => textOf(page.locator("#version"));
const ours = (page) =>
  page.evaluate(
    async () => (await caches.keys()).filter((name) => name.includes("/some-repo/")).length,
  );
const checkForUpdate = (page) =>
  page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

/** A later build of the site, with a part that is loaded on demand. */
async function nextBuild() {
  const folder = mkdtempSync(join(tmpdir(), "gynrisk-next-"));
  cpSync("dist/site", folder, { recursive: true });
  writeFileSync(join(folder, "assets/large-part.js"), "export {};");
  for (const name of readdirSync(join(folder, "assets")).filter((one) => one.startsWith("status")))
    appendFileSync(join(folder, "assets", name), "\n");
  await writeServiceWorker(folder);
  return folder;
}

async function visit(path = "index.html") {
  const context = await site.context({ serviceWorkers: "allow" });
  const page = await site.open(path, context);
  await expect
    .poll(textOf(page.locator("#offline")), { timeout: 60_000 })
    .toMatch(/works? offline/);
  return { context, page };
}

/** The server loses its files too, because a service worker's requests escape `setOffline`. */
async function goOffline(context) {
  await context.setOffline(true);
  site.folder = "nowhere";
}

test("after one visit to the home page, every calculator works with the network off", async () => {
  const { context } = await visit("./");
  await goOffline(context);
  const page = await site.open("bleeding.html", context);
  await page.reload();
  await enter(page, bleeding);
  await expect.poll(textOf(page.locator(".lead"))).toMatch(/4 Positive/);
  for (const [path, part] of [
    ["adnexal.html", ".lead"],
    ["register.html", "form"],
    ["pul.html", ".graph"],
    ["learn.html#bayes", ".estimate"],
    ["teach.html", ".adders"],
    ["./", ".cards"],
    ["docs/models/adnex.html", "table"],
  ]) {
    await (await site.open(path, context)).locator(part).first().waitFor();
  }
});

test("offline, a part that was never fetched says so and leads back", async () => {
  const { context } = await visit();
  await goOffline(context);
  const page = await site.open("radiomics.html", context);
  await page.getByRole("heading", { name: "not on this device yet" }).waitFor();
  await page.getByRole("link", { name: "Go to the calculators" }).click();
  await page.locator(".cards").first().waitFor();
  site.errors.length = 0;
});

test("a server that changes a file is named as the reason that nothing works offline", async () => {
  site.folder = await nextBuild();
  appendFileSync(join(site.folder, "pul.html"), "<p>Our hospital's banner</p>");
  const page = await site.open("index.html", { serviceWorkers: "allow" });
  await expect
    .poll(textOf(page.locator("#offline")), { timeout: 60_000 })
    .toMatch(/Not available offline.*server has changed it/);
  site.errors.length = 0;
});

test("it can be installed", async () => {
  const { context, page } = await visit();
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const { errors, url, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  for (const { src } of JSON.parse(data).icons)
    expect((await fetch(new URL(src, url))).status).toBe(200);
});

test("a larger part is cached on request, and not before", async () => {
  site.folder = await nextBuild();
  site.server.requests.length = 0;
  const { context, page } = await visit();
  expect(
    site.server.requests.filter(({ url }) => /assets\/(large-part|workbench)/.test(url)),
  ).toEqual([]);
  await button(page, "Make everything available offline").click();
  await expect
    .poll(textOf(page.locator("#offline")), { timeout: 60_000 })
    .toBe("Everything works offline.");
  await goOffline(context);
  expect(await page.evaluate(async () => (await fetch("assets/large-part.js")).text())).toBe(
    "export {};",
  );
  const validation = await site.open("validate.html", context);
  await button(validation, "Try a synthetic example").click();
  await validation.locator("#overview").waitFor();
});

test("stale version: an update is offered, waits for the case and for consent, and touches only our caches", async () => {
  const { context, page: first } = await visit("bleeding.html");
  const old = await version(first)();
  await first.evaluate(() =>
    Promise.all(
      ["theirs", `gynrisk ${location.origin}/other/ 1234`].map((name) => caches.open(name)),
    ),
  );
  await enter(first, bleeding);
  site.folder = await nextBuild();
  await checkForUpdate(first);
  await first.getByText("A new version of gynrisk is ready.").waitFor();
  expect(await button(first, "Update now").isDisabled()).toBe(true);
  await expect.poll(textOf(first.locator(".lead"))).toMatch(/4 Positive/);

  // Closing every tab is not consent.
  await first.close();
  const page = await site.open("bleeding.html", context);
  expect(await version(page)()).toBe(old);
  const other = await site.open("bleeding.html", context);
  await enter(other, bleeding);

  await goOffline(context);
  await Promise.all([page.waitForEvent("load"), button(page, "Update now").click()]);
  await ready(page);
  expect(await version(page)()).not.toBe(old);
  await expect.poll(textOf(other.locator(".lead"))).toMatch(/4 Positive/);
  expect(await version(other)()).toBe(old);

  await other.close();
  await page.reload();
  await expect.poll(() => ours(page)).toBe(2);
  expect(await page.evaluate(async () => (await caches.keys()).length)).toBe(4);
});

test("a deployment that is caught half done is not installed", async () => {
  const { page } = await visit("bleeding.html");
  const old = await version(page)();
  site.folder = await nextBuild();
  writeFileSync(join(site.folder, "pul.html"), readFileSync("dist/site/pul.html"));
  const state = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
  });
  expect(state).toBe("redundant");
  await page.reload();
  await expect.poll(textOf(page.locator("#offline"))).toMatch(/works? offline/);
  expect([await version(page)(), await page.locator("#update").isVisible()]).toEqual([old, false]);
  site.errors.length = 0;
});
