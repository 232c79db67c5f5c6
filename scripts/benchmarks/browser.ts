import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { serve } from "../lib/server.ts";
import { peakMegabytes } from "./process.ts";
import { timedStep, type Timing } from "./row.ts";

/** A checkout's built site, and a browser of its own. */
export async function openSite({
  checkout = ".",
  args,
}: { checkout?: string; args?: string[] } = {}) {
  const server = await serve({ folder: join(checkout, "dist/site") });
  const browser = await chromium.launch({ executablePath: process.env.GYNRISK_BROWSER, args });
  return {
    server,
    browser,
    async page(path: string) {
      const page = await browser.newPage({ serviceWorkers: "block" });
      page.setDefaultTimeout(300_000);
      await page.goto(server.address + path, { waitUntil: "networkidle" });
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** The peak of the largest tab's process, which holds its workers too. Only Linux keeps it. */
export async function tabMegabytes(browser: Browser): Promise<number | undefined> {
  if (process.platform !== "linux") return undefined;
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const tabs = processInfo.filter(({ type }) => type === "renderer");
  return Math.max(
    ...tabs.map(({ id }) => peakMegabytes(readFileSync(`/proc/${id}/status`, "utf8"))),
  );
}

/** One run of some steps on a page that has loaded, in a browser of its own. */
export async function timedOnPage(
  path: string,
  steps: (page: Page) => Promise<unknown>,
  checkout = ".",
): Promise<Timing> {
  const site = await openSite({ checkout });
  try {
    const page = await site.page(path);
    const timing = await timedStep(() => steps(page), 1);
    return { ...timing, megabytes: await tabMegabytes(site.browser) };
  } finally {
    await site.close();
  }
}
