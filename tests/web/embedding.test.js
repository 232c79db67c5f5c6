/* global seen */
import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serve } from "../../scripts/lib/server.ts";
import { axeViolations, button, enter, field, sizes, textOf, useSite } from "../support/browser.js";
import { commit, snippetsIn } from "../support/teaching.js";

const site = useSite();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-host-"));
const host = await serve({ folder });
afterAll(host.close);

/** A teacher's page, on another origin. */
function course(body, options) {
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`,
  );
  return site.open(host.address, options);
}
const script = () => `<script type="module" src="${site.server.address}gyn-risk.js"></script>`;
const bleeding = {
  age: 70,
  recurrent_bleeding: "no",
  hypertension: "yes",
  endometrial_thickness: 9,
};
const rhea = (more = "") =>
  `<gyn-risk models="rhea" case='${JSON.stringify(bleeding)}' ${more}></gyn-risk>`;

test("several elements from another origin keep their own cases, and tell scripts their results", async () => {
  const page = await course(
    `<script>seen = []; addEventListener("gyn-risk-result", (event) => seen.push(event.detail?.score))</script>${script()}${script()}${rhea('locked="age"')}${rhea()}`,
  );
  const [first, second] = await page.locator("gyn-risk").all();
  expect(await field(first, "age").locator("input").count()).toBe(0);
  await enter(second, { recurrent_bleeding: "yes" });
  expect(
    await page.evaluate(() => [
      seen,
      [...document.querySelectorAll("gyn-risk")].map(({ result }) => result.score),
    ]),
  ).toEqual([
    [4, 4, 7],
    [4, 7],
  ]);
  await button(second, "Start again").click();
  await second.evaluate((element) => (element.case = { age: 50 }));
  await expect.poll(() => second.evaluate(({ result }) => result?.status)).toBe("incomplete");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await expect.poll(textOf(first.locator(".footnote"))).toMatch(/not a certified medical device/);
});

test("the host's CSS changes nothing, and its custom properties theme it", async () => {
  const picture = async (css) =>
    (
      await course(
        `<style>body { margin: 0 } gyn-risk { position: absolute } html gyn-risk { width: 900px } ${css}</style>${script()}${rhea()}`,
      )
    )
      .locator("gyn-risk")
      .screenshot();
  const hostile =
    "html { font-size: 40px } * { color: red !important; font: italic 30px/3 serif !important; letter-spacing: 4px; text-align: right; text-transform: uppercase; --accent: red; --text: red } div, p, button, input, svg { display: none }";
  expect((await picture(hostile)).equals(await picture(""))).toBe(true);
  const page = await course(
    `<style>gyn-risk { --gyn-risk-accent: rgb(90, 0, 120) }</style>${script()}${rhea()}`,
  );
  expect(
    await field(page, "hypertension")
      .locator(":checked + span")
      .evaluate((span) => getComputedStyle(span).backgroundColor),
  ).toBe("rgb(90, 0, 120)");
});

test("it takes a teacher's own model file, whose text stays text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const model = (slope) => ({
    format: 1,
    id: "own",
    version: "1",
    name,
    summary: name,
    evidence: "local",
    event: name,
    citation: name,
    checked: name,
    population: { description: name },
    findings: [{ id: "x", label: name }],
    result: { score: `${slope} * x` },
  });
  writeFileSync(join(folder, "own.json"), JSON.stringify(model(2)));
  const page = await course(
    `${script()}<gyn-risk src="own.json" case='{"x": 4}'></gyn-risk><gyn-risk model-file='${JSON.stringify(model(3))}' case='{"x": 4}'></gyn-risk>`,
  );
  await enter(page.locator("gyn-risk").first(), { x: 5 });
  await page.getByRole("radio", { name: "About" }).first().check();
  expect(
    await page.locator("gyn-risk").evaluateAll((all) => all.map(({ result }) => result.score)),
  ).toEqual([10, 12]);
  expect(await page.locator("img").count()).toBe(0);
});

test.each([
  ['models="rheaa"', /“rheaa” is not a model/],
  ['question="pelvis"', /“pelvis” is not a question/],
  ["", /Name a question or at least one model/],
  ['models="rhea" case="{age: 1}"', /case attribute cannot be read/],
  [`models="rhea" case='{"agee": 1}'`, /“agee” is not a finding/],
  ['models="rhea" locked="agee"', /“agee” is not a finding/],
  ['models="rhea" teach ask="band"', /“band” cannot be asked/],
  ['models="rhea" teach ask="description"', /needs the findings of one mass/],
  ['src="broken.json"', /format: is missing/],
])("<gyn-risk %s> says what is wrong", async (attributes, cause) => {
  copyFileSync("package.json", join(folder, "broken.json"));
  await expect
    .poll(
      textOf((await course(`${script()}<gyn-risk ${attributes}></gyn-risk>`)).getByRole("alert")),
    )
    .toMatch(cause);
});

test("a teacher writes a lesson in the dialog, and each snippet teaches it", async () => {
  const page = await site.open("bleeding.html");
  await field(page, "endometrial_thickness").getByRole("radio", { name: "cm" }).check();
  await enter(page, { ...bleeding, endometrial_thickness: "0,9" });
  await button(page, "Embed").click();
  await expect.poll(textOf(page.locator("dialog"))).toMatch(/The case will be public/);
  const vignette = `She's 70 & "well" </gyn-risk><script>x()</script> ≥ 100%`;
  await page.getByLabel("Vignette").fill(vignette);
  await page.getByLabel("Question", { exact: true }).fill("What are the odds?");
  await page.getByLabel("Explanation").fill("Because of Bayes.\nSecond paragraph.");
  expect(await axeViolations(page)).toEqual([]);
  const { script: tag, frame, link } = await snippetsIn(page);

  const framed = await course(frame);
  for (const scope of [await course(tag), await site.open(link), framed.frameLocator("iframe")]) {
    await scope.getByText(vignette).waitFor();
    await scope.getByText("What are the odds?").waitFor();
    expect([
      await scope.locator(".lead").count(),
      await scope.getByText("Because of Bayes.").isVisible(),
    ]).toEqual([0, false]);
    expect(await button(scope, "Commit and see the result").isDisabled()).toBe(true);
    await commit(scope, "60%");
    await expect
      .poll(textOf(scope.locator(".results")))
      .toMatch(/Your estimate was 60%.*RHEA 4 Positive.*36\.4%/);
    await scope.getByText("Second paragraph.").waitFor();
    expect(await scope.getByText("What are the odds?").isVisible()).toBe(true);
    expect(await scope.locator(".form input").count()).toBe(0);
  }
  expect((await framed.locator("iframe").boundingBox()).height).toBe(720);

  const sized = await course(
    `<script src="${site.server.address}resize-frames.js"></script>${frame}`,
  );
  const inner = sized.frameLocator("iframe");
  await commit(inner, "60%");
  await expect
    .poll(async () =>
      Math.round(
        (await sized.locator("iframe").boundingBox()).height -
          (await inner.locator("body").boundingBox()).height,
      ),
    )
    .toBeLessThanOrEqual(5);
  expect(
    await inner.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight),
  ).toBe(0);
});

test("the explanation stays hidden while the script has not arrived", async () => {
  const page = await site.open("bleeding.html", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await button(page, "Embed").click();
  await expect
    .poll(textOf(page.locator("dialog")))
    .toMatch(/students would get no result. RHEA: incomplete.*only this computer/);
  await page.getByLabel("Vignette").fill("The story.");
  await page.getByLabel("Explanation").fill("The answer.");
  expect(await page.locator("gyn-risk[unsaved]").count()).toBe(1);
  await button(page, "Copy: Script").click();
  await button(page, "Copied: Script").waitFor();
  const tag = await page.evaluate(() => navigator.clipboard.readText());

  const waiting = await (await site.context({ javaScriptEnabled: false })).newPage();
  await waiting.setContent(tag);
  expect(await waiting.locator("p:visible").allInnerTexts()).toEqual([
    "The story.",
    "Open this case",
  ]);
});

test("where the model does not apply, the student is offered that answer", async () => {
  const page = await course(
    `${script()}<gyn-risk teach models="pul-nice" case='{"red_flags": "yes"}'></gyn-risk>`,
  );
  await page.getByRole("radio", { name: "Urgent assessment" }).check();
  await button(page, "Commit and see the result").click();
  await expect
    .poll(textOf(page.locator(".results")))
    .toMatch(/was Urgent assessment.*assess her urgently/);
});

test("a band chosen for an unfinished case is no estimate of the finished one's risk", async () => {
  const page = await course(`${script()}<gyn-risk teach models="rhea"></gyn-risk>`);
  await page.getByRole("radio", { name: "Negative" }).check();
  await enter(page, bleeding);
  await expect.poll(textOf(page.locator(".estimate .number"))).toBe("?");
  expect(await button(page, "Commit and see the result").isDisabled()).toBe(true);
});

test("fifty elements on one page each answer their own case, from one engine", async () => {
  const ages = Array.from({ length: 50 }, (_, at) => 41 + at);
  site.server.requests.length = 0;
  const page = await course(
    script() + ages.map((age) => rhea().replace(":70", `:${age}`)).join(""),
  );
  expect(
    await page.locator("gyn-risk").evaluateAll((all) => all.map(({ result }) => result.score)),
  ).toEqual(ages.map((age) => (age > 65 ? 4 : 3)));
  expect(site.server.requests.filter(({ url }) => url.endsWith(".wasm"))).toHaveLength(1);
});

test("a locked lesson names what is not recorded, and offers no button for it", async () => {
  const given = JSON.stringify({ age: 50, lesion_diameter: 40, lesion_type: "unilocular" });
  const lesson = (more) => `<gyn-risk models="adnex orads" case='${given}' ${more}></gyn-risk>`;
  const page = await course(script() + lesson("") + lesson('locked="all"'));
  const [free, locked] = await page.locator("gyn-risk").all();
  expect(await button(free, "Ascites").count()).toBeGreaterThan(0);
  expect(await locked.locator(".needs button:visible").count()).toBe(0);
  expect(await textOf(locked.locator(".results"))()).toMatch(/Not recorded in this case:.*Ascites/);
});

test("a band's feedback says what would have made the student right, and the host is told", async () => {
  const given = {
    lesion_type: "multilocular",
    locules: 3,
    lesion_diameter: 80,
    irregular: "no",
    colour_score: 2,
    typical_lesion: "none",
    ascites: "no",
    peritoneal_nodules: "no",
  };
  const page = await course(
    `<script>seen = []; addEventListener("gyn-risk-answer", ({ detail }) => seen.push(detail))</script>${script()}<gyn-risk teach locked="all" models="orads" case='${JSON.stringify(given)}'></gyn-risk>`,
  );
  await commit(page, "O-RADS 4");
  await expect
    .poll(textOf(page.locator(".committed")))
    .toMatch(/You differ.*gives O-RADS 3.*three or more locules.*Lesion diameter: from 100 mm/);
  await button(page, "Start again").click();
  await commit(page, "O-RADS 3");
  expect(await page.evaluate(() => seen)).toMatchObject([
    { kind: "band", given: "4", expected: "3", agrees: false, attempt: 1, model: "orads" },
    { kind: "band", given: "3", agrees: true, attempt: 2 },
  ]);
});

test("on a phone, Start again returns to its own case among several", async () => {
  const page = await course(script() + rhea("teach").repeat(3), { viewport: sizes.phone });
  const second = page.locator("gyn-risk").nth(1);
  await commit(second, "5%");
  await button(second, "Start again").click();
  await expect.poll(async () => Math.abs((await second.boundingBox()).y - 50)).toBeLessThan(60);
});
