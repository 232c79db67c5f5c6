// What a clinician feels: load, and the wait after an edit, on a slow network and a slow processor.
import { join } from "node:path";
import lighthouse from "lighthouse";
import type { BrowserContext, Page } from "playwright-core";
import { load } from "../../../wasm/src/load.ts";
import { serve } from "../../lib/server.ts";
import { baseline, besideBaseline, median } from "../baseline.ts";
import { openSite } from "../browser.ts";
import { type Row, type Rows, timed, type Timing } from "../row.ts";

/** Lighthouse's slow 4G: 150 ms a round trip, and 1.6 Mbit/s. */
const slow4g = {
  offline: false,
  latency: 150,
  downloadThroughput: 204_800,
  uploadThroughput: 96_000,
};
const debuggingPort = 9333;

/** In the order of the form. */
const examinations = {
  adnexal: {
    oncology_centre: "no",
    assay: "roche",
    age: "55",
    postmenopausal: "yes",
    hormonal_therapy: "no",
    ovarian_cancer_history: "no",
    lesion_type: "multilocular_solid",
    lesion_diameter: "84",
    locules: "6",
    solid_diameter: "18",
    papillations: "1",
    acoustic_shadows: "no",
    colour_score: "2",
    papillary_flow: "no",
    pain: "no",
    bilateral: "no",
    ascites: "no",
    metastases: "no",
    peritoneal_nodules: "no",
    ca125: "42",
    he4: "61",
  },
  bleeding: {
    postmenopausal: "yes",
    hrt: "no",
    tamoxifen: "no",
    lynch_or_cowden: "no",
    recurrent_bleeding: "no",
    endometrium_visible: "yes",
    endometrial_thickness: "9",
    focal_lesion: "no",
    age: "70",
    hypertension: "yes",
  },
  pul: {
    red_flags: "no",
    hcg_0h: "600",
    hcg_48h: "900",
    hours_between: "48",
    progesterone_0h: "30",
    progesterone_48h: "25",
    gestation_days: "40",
    bleeding: "yes",
  },
};

/** The worst order: with the measurements in and the choices open, the ranges are at their widest. */
const measurementsFirst = {
  ...{
    age: "",
    lesion_diameter: "",
    solid_diameter: "",
    ca125: "",
    he4: "",
    lesion_type: "",
    locules: "",
  },
  ...examinations.adnexal,
};

async function slowPage(context: BrowserContext, network?: typeof slow4g) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await session.send("Network.enable");
  if (network) await session.send("Network.emulateNetworkConditions", network);
  await page.addInitScript(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => console.debug(`usable ${performance.now()}`);
    // The message arrives once the first frame that has a field is painted.
    const watch = () => {
      const root = document.querySelector("gyn-risk")?.shadowRoot;
      if (root?.querySelector(".field input")) port2.postMessage(0);
      else requestAnimationFrame(watch);
    };
    watch();
  });
  return page;
}

/** It listens rather than polls, because polling would run Playwright's own script in the page. */
async function secondsToUsable(page: Page, address: string): Promise<number> {
  const said = page.waitForEvent("console", (message) => message.text().startsWith("usable "));
  await page.goto(address, { waitUntil: "commit" });
  const seconds = Number((await said).text().split(" ")[1]) / 1000;
  await page.locator("gyn-risk[ready]").waitFor();
  return seconds;
}

/** Run in the page: milliseconds from each edit to the end of the frame that paints it. */
async function editTimes(findings: Record<string, string>): Promise<number[]> {
  const root = document.querySelector("gyn-risk")?.shadowRoot;
  const times: number[] = [];
  const time = (edit: () => void) =>
    new Promise<void>((done) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(void times.push(performance.now() - start));
        port2.postMessage(0);
        const start = performance.now();
        edit();
      }),
    );
  for (const fold of root?.querySelectorAll<HTMLElement>(".fold[aria-expanded=false]") ?? [])
    await time(() => fold.click());
  for (const [id, value] of Object.entries(findings)) {
    const input = root?.querySelector<HTMLInputElement>(
      `[name="${id}"][value="${value}"], #${id}-input`,
    );
    if (!input) throw new Error(`The form has no ${id}`);
    input.scrollIntoView({ block: "center" });
    await new Promise((rested) => setTimeout(rested, 150));
    if (input.type === "radio") {
      await time(() => input.click());
      continue;
    }
    input.value = value;
    await time(() => input.dispatchEvent(new Event("input")));
    await time(() => input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" })));
  }
  return times;
}

export const rows: Rows = async function* () {
  const engine = await load();
  const calls = 2000;
  const perCall = async (call: () => unknown): Promise<Timing> => {
    const { seconds } = await timed(() =>
      Promise.resolve(Array.from({ length: calls }, call).map(() => 0)),
    );
    return { seconds: seconds / calls, answers: [] };
  };
  yield {
    work: "API: ADNEX for one patient",
    ours: () => perCall(() => engine.calculate("adnex", examinations.adnexal)),
  };
  yield {
    work: "API: every adnexal model, the lead explained",
    ours: () =>
      perCall(() => engine.assess({ question: "adnexal", findings: examinations.adnexal })),
  };

  const site = await openSite({ args: [`--remote-debugging-port=${debuggingPort}`] });
  const { server, browser } = site;
  const servers = new Map([[".", server]]);
  if (baseline) servers.set(baseline, await serve({ folder: join(baseline, "dist/site") }));
  const serverOf = (checkout: string) => servers.get(checkout) ?? server;
  const threeQuarters = { ratio: 1.33 };
  const fresh = (serviceWorkers: "allow" | "block") =>
    browser.newContext({ viewport: { width: 820, height: 1180 }, serviceWorkers });
  const medianOf = async (runs: number, run: () => Promise<number>) => {
    const values = [];
    while (values.length < runs) values.push(await run());
    return median(values);
  };
  try {
    for (const [question, findings] of Object.entries(examinations)) {
      const address = `${server.address}${question}.html`;
      const cold = async (checkout: string): Promise<Timing> => {
        const { address: home, requests } = serverOf(checkout);
        const context = await fresh("block");
        requests.length = 0;
        const seconds = await secondsToUsable(
          await slowPage(context, slow4g),
          `${home}${question}.html`,
        );
        await context.close();
        const note = `${Math.round(requests.reduce((sum, { bytes }) => sum + bytes, 0) / 1000)} kB`;
        return { seconds, answers: [], note };
      };
      yield {
        work: `${question}.html: cold load`,
        ...(await besideBaseline(5, cold)),
        target: threeQuarters,
      };

      const context = await fresh("allow");
      for (const { address: home } of servers.values()) {
        const first = await context.newPage();
        await first.goto(`${home}${question}.html`);
        await first.getByText(/works? offline/).waitFor();
        await first.close();
      }
      await context.setOffline(true);
      /** As the installed app is used: from its home page. */
      const fromHome = async <T>(
        use: (page: Page, seconds: number) => T | Promise<T>,
        checkout = ".",
      ) => {
        const { address: home } = serverOf(checkout);
        const page = await slowPage(context);
        await page.goto(home, { waitUntil: "networkidle" });
        const seconds = await secondsToUsable(page, `${home}${question}.html`);
        return Promise.resolve(use(page, seconds)).finally(() => page.close());
      };
      const offline = (checkout: string) =>
        fromHome((_, seconds) => ({ seconds, answers: [] }), checkout);
      yield {
        work: `${question}.html: from the cache, offline`,
        ...(await besideBaseline(7, offline)),
        target: threeQuarters,
      };
      yield {
        work: `${question}.html: the same, as a new tab's first page`,
        async ours() {
          const inNewTab = async () => {
            const page = await slowPage(context);
            return secondsToUsable(page, address).finally(() => page.close());
          };
          return { seconds: await medianOf(3, inNewTab), answers: [] };
        },
      };
      const edits = async (who: string, patients: Record<string, string>[]): Promise<Row> => {
        const lastOf = async (page: Page) => {
          let times: number[] = [];
          for (const patient of patients) {
            await page.getByRole("button", { name: "New patient" }).click();
            // The time to reach for the first field.
            await page.waitForTimeout(1000);
            times = await page.evaluate(editTimes, patient);
            // Otherwise the unit's settings would be there for the next.
            await page.evaluate(() => localStorage.setItem("gynrisk.settings", "{}"));
          }
          return times;
        };
        const runs: number[][] = [];
        while (runs.length < 3) runs.push(await fromHome(lastOf));
        const times = (runs[0] ?? []).map((_, edit) => median(runs.map((run) => run[edit] ?? NaN)));
        const note = `the median ${Math.round(median(times))} ms`;
        return {
          work: `${question}.html: the slowest edit, repainted, ${who}`,
          target: { seconds: 0.05 },
          ours: () => Promise.resolve({ seconds: Math.max(...times) / 1000, answers: [], note }),
        };
      };
      yield edits("for the first patient", [findings]);
      yield edits("for the second patient", [findings, findings]);
      if (question === "adnexal") yield edits("with the measurements first", [measurementsFirst]);
      await context.close();

      yield {
        work: `${question}.html: Lighthouse, largest paint`,
        async ours() {
          const { categories, audits } =
            (
              await lighthouse(address, {
                port: debuggingPort,
                onlyCategories: ["performance", "accessibility"],
              })
            )?.lhr ?? {};
          const note = Object.values(categories ?? {}).map(
            ({ id, score }) => `${id} ${Math.round(100 * (score ?? 0))}`,
          );
          return {
            seconds: (audits?.["largest-contentful-paint"]?.numericValue ?? NaN) / 1000,
            answers: [],
            note: note.join(", "),
          };
        },
      };
    }
  } finally {
    if (baseline) serverOf(baseline).close();
    await site.close();
  }
};
