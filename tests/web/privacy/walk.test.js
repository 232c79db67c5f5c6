// One walk through every page with marked patient values. A page joins it with a file in steps/,
// whose default export maps the page's address to what a user does there.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { textOf, useSite } from "../../support/browser.js";
import { databaseText } from "../../support/register.js";

const site = useSite();
const marks = { number: "57.318642", text: "Zyxmarked" };
const marked = /318642|zyxmarked/i;
const steps = Object.values(
  import.meta.glob("./steps/*.js", { eager: true, import: "default" }),
).flatMap(Object.entries);

/** Run in the page: all that outlives it, or that another page could read. */
async function stores() {
  const all = [
    location.href,
    document.title,
    window.name,
    document.cookie,
    history.state,
    { ...localStorage },
    { ...sessionStorage },
  ];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys())
      all.push(name, request.url, await (await cache.match(request)).text());
  }
  for await (const name of (await navigator.storage.getDirectory()).keys())
    all.push(`A file is stored: ${name}`);
  return JSON.stringify(all);
}

test("every page is on the walk, under the policy, with nothing inline", () => {
  const pages = readdirSync("dist/site", { recursive: true }).filter((name) =>
    name.endsWith(".html"),
  );
  expect(steps.map(([path]) => path.split("#")[0]).sort()).toEqual(pages.sort());
  for (const name of pages) {
    const html = readFileSync(`dist/site/${name}`, "utf8");
    // A policy binds only what follows it.
    const [, before, policy] = /^([^]*?)Content-Security-Policy" content="(.*?)"/.exec(html);
    expect(before, name).not.toMatch(/<(script|link|img|body)/);
    expect(policy.replace("'wasm-unsafe-eval'", ""), name).toMatch(
      /^default-src 'none'(?!.*(unsafe|http|\*))/,
    );
    expect(html, name).not.toMatch(/<script(?![^>]* src=)|<style|<[^>]* (style|on\w+)=/);
  }
});

test(
  "the marks are in no request, address, history entry or store",
  { timeout: 400_000 },
  async () => {
    const context = await site.context({
      serviceWorkers: "allow",
      permissions: ["clipboard-write"],
    });
    const requests = [];
    const traces = [];
    context.on("request", (request) => requests.push(request));
    context.on("console", (message) => traces.push(message.text()));
    context.on("page", (page) => {
      page.on("websocket", (socket) => site.errors.push(`A socket was opened: ${socket.url()}`));
      page.on("download", (download) => traces.push(download.suggestedFilename(), download.url()));
    });
    await expect
      .poll(textOf((await site.open("index.html", context)).locator("#offline")), {
        timeout: 60_000,
      })
      .toMatch(/works? offline/);

    for (const [path, step] of steps) {
      const page = await site.open(path, context);
      await step(page, marks);
      const history = await (await context.newCDPSession(page)).send("Page.getNavigationHistory");
      traces.push(
        JSON.stringify(history),
        await page.evaluate(() =>
          JSON.stringify([window.name, history.state, { ...sessionStorage }]),
        ),
      );
      await page.close();
    }

    const last = await site.open("index.html", context);
    const kept = await last.evaluate(stores);
    expect(kept).toContain("oncology_centre");
    expect(kept).not.toContain("A file is stored");
    expect(requests.some((request) => request.serviceWorker())).toBe(true);
    const elsewhere = requests.filter(
      (request) =>
        request.method() !== "GET" ||
        (!/^(blob:|data:)/.test(request.url()) && !request.url().startsWith(site.server.address)),
    );
    expect(elsewhere.map((request) => request.url())).toEqual([]);
    const everything = [
      kept,
      await last.evaluate(databaseText),
      ...traces,
      JSON.stringify(await context.storageState({ indexedDB: true })),
      JSON.stringify(site.server.requests),
      ...requests.map((request) => JSON.stringify([request.url(), request.headers()])),
    ];
    expect(
      everything.filter((trace) => marked.test(trace)).map((trace) => trace.slice(0, 200)),
    ).toEqual([]);
  },
);

test("the policy stops a page, and a worker started as ours are, from reaching another origin", async () => {
  const page = await site.open("adnexal.html");
  site.server.requests.length = 0;
  const other = `${site.server.address.replace("127.0.0.1", "localhost")}index.html?leak`;
  const outcomes = await page.evaluate(async (address) => {
    const attempt = `fetch(${JSON.stringify(address)}).then(() => "sent", () => "stopped").then(postMessage)`;
    const worker = new Worker(
      URL.createObjectURL(new Blob([attempt], { type: "text/javascript" })),
      { type: "module" },
    );
    const fromWorker = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    return [
      await fetch(address).then(
        () => "sent",
        () => "stopped",
      ),
      await fromWorker,
    ];
  }, other);
  expect(outcomes).toEqual(["stopped", "stopped"]);
  expect(site.server.requests.filter(({ url }) => url.includes("leak"))).toEqual([]);
  site.errors.length = 0;
});
