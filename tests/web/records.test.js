import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { axeViolations, button, enter, field, saved, textOf, useSite } from "../support/browser.js";
import { inventedHeader } from "../support/invented-model.js";
import { markedUp, markedUpFindings, markup } from "../support/marked-up-model.js";

const site = useSite();
const cases = {
  "adnexal.html": {
    oncology_centre: "yes",
    age: 48,
    side: "left",
    lesion_type: "unilocular_solid",
    lesion_diameter: 66,
    solid_diameter: 27,
    papillations: 1,
    acoustic_shadows: "no",
    ascites: "no",
    ca125: 22,
  },
  "bleeding.html": {
    age: 70,
    recurrent_bleeding: "no",
    hypertension: "yes",
    endometrial_thickness: 9,
  },
  "pul.html": { red_flags: "no", hcg_0h: 600, hcg_48h: 700, hours_between: 48, gestation_days: 30 },
};
const leads = {
  "adnexal.html": /ADNEX: 40\.\d%/,
  "bleeding.html": /RHEA: 4, Positive/,
  "pul.html": /NICE hCG change: \+17%/,
};
const open = (page, file) => page.locator("[type=file]").setInputFiles(file);
const notice = (page) => textOf(page.locator(".notice"));

/** Prints to PDF in place of the browser's dialog. */
async function print(page, name) {
  await page.evaluate(() => (window.print = () => {}));
  await button(page, "Print or save").click();
  await page.getByLabel("Patient label").fill("<b>A. Test</b>");
  await button(page, name).click();
  const pages = [];
  for (const format of ["A4", "Letter"]) {
    if (pages.length > 0)
      await button(page, "Print or save")
        .click()
        .then(() => button(page, name).click());
    pages.push(String(await page.pdf({ format })).match(/\/Type \/Page\b/g).length);
  }
  return { pages, text: (await page.locator(".printout").textContent()).replace(/\s+/g, " ") };
}

test.each(Object.keys(cases))("%s copies, prints, saves and opens its case", async (path) => {
  const page = await site.open(path, { permissions: ["clipboard-read", "clipboard-write"] });
  await enter(page, cases[path]);
  await button(page, "Copy report").click();
  await expect.poll(notice(page)).toMatch(/copied/);
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(leads[path]);

  const notes = await print(page, "Print for the notes");
  expect(notes).toEqual({ pages: [1, 1], text: expect.stringMatching(leads[path]) });
  expect(notes.text).toMatch(
    /\d{4} at \d\d:\d\d.*<b>A\. Test<\/b>.*not recorded.*not a certified medical device/,
  );
  expect(notes.text).not.toMatch(/network/i);
  expect((await print(page, "Print for the patient")).pages).toEqual([1, 1]);
  expect((await print(page, "Print the report")).pages).toEqual([1, 1]);

  await button(page, "Print or save").click();
  expect(await axeViolations(page)).toEqual([]);
  expect(
    JSON.parse((await saved(page, button(page, "Save as FHIR"))).buffer).entry[0].resource.subject
      .display,
  ).toBe("<b>A. Test</b>");
  await button(page, "Print or save").click();
  const file = await saved(page, button(page, "Save the case"));
  expect(String(file.buffer)).not.toContain("A. Test");

  const fresh = await site.open(path);
  await open(fresh, { ...file, mimeType: "application/json" });
  await expect.poll(notice(fresh)).toMatch(/case is open/);
  await button(fresh, "Print or save").click();
  expect(await fresh.getByLabel("Report text").inputValue()).toBe(report);
  expect(await fresh.evaluate(() => localStorage.length)).toBe(0);
});

test("stale result: an edit leaves no old printout or word of a copy behind", async () => {
  const page = await site.open("bleeding.html", { permissions: ["clipboard-write"] });
  await enter(page, cases["bleeding.html"]);
  await button(page, "Copy report").click();
  await print(page, "Print for the patient");
  await enter(page, { hypertension: "no" });
  expect([await page.locator(".printout").count(), await notice(page)()]).toEqual([0, ""]);
  // The browser's own Print command, in the middle of a number.
  await field(page, "age").locator("input").fill("60");
  await page.pdf();
  expect(await page.locator(".printout").textContent()).toContain("RHEA: 1, Negative");
  await button(page, "New patient").click();
  await button(page, "Print or save").click();
  expect(await page.getByLabel("Patient label").inputValue()).toBe("");
});

test("two masses print on one page", async () => {
  const page = await site.open("adnexal.html");
  await open(page, "tests/wasm/saved/case-format-1.json");
  await expect.poll(notice(page)).toMatch(/case is open/);
  expect(await print(page, "Print for the notes")).toEqual({
    pages: [1, 1],
    text: expect.stringMatching(/Mass 2 \(right\).*67\.6%.*Mass 1 \(left\)/),
  });
});

test("a file that cannot be opened is named with its cause, and the case stays", async () => {
  const page = await site.open("bleeding.html");
  await enter(page, cases["bleeding.html"]);
  for (const [file, cause] of [
    ["tests/wasm/saved/case-format-1.json", /belongs on the page “Adnexal mass”/],
    ["LICENSE", /LICENSE was not opened.*not a saved case/],
  ]) {
    await open(page, file);
    await expect.poll(notice(page)).toMatch(cause);
    await expect.poll(textOf(page.locator(".lead"))).toMatch(/4 Positive/);
  }
});

test("markup in a model file, a saved case and a label stays text in every view and printout", async () => {
  const page = await site.open("bleeding.html");
  const file = {
    kind: "gynrisk-case",
    format: 1,
    models: [markedUp.id],
    findings: { ...markedUpFindings, age: markup },
    model_files: [markedUp],
  };
  await open(page, {
    name: "case.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(file)),
  });
  await expect.poll(notice(page)).toMatch(/case is open/);
  const injected = page.locator("gyn-risk").locator("img, a, script, marquee");
  for (const view of await page.locator(".lead .views input").all()) {
    await view.check();
    expect(await injected.count()).toBe(0);
  }
  for (const name of ["Print for the notes", "Print the report"]) {
    expect((await print(page, name)).text).toContain("<img src=x");
    expect(await injected.count()).toBe(0);
  }
});

test("the patient's page says when the advice is still to come", async () => {
  const page = await site.open("pul.html");
  await enter(page, { hcg_0h: 442, hcg_48h: 1001, hours_between: 49 });
  const { text } = await print(page, "Print for the patient");
  expect(text).toMatch(/not the whole answer.*ectopic.*By day/);
  expect(text).not.toMatch(/intrauterine|Minimal rise/);
});

test("the patient's page gives no number while a limit leaves the conclusion open", async () => {
  const page = await site.open("pul.html");
  await enter(page, { red_flags: "no", hcg_0h: ">500", hcg_48h: 900, hours_between: 48 });
  const { text } = await print(page, "Print for the patient");
  expect(text).toMatch(/not the whole answer/);
  expect(text).not.toMatch(/intrauterine|in the womb|%/);
});

test("an illustrative model alone can be saved as a case, but not as a record", async () => {
  const page = await site.open("pul.html");
  await page.getByLabel("Models").selectOption("pul-teaching-network");
  await button(page, "Print or save").click();
  expect(await page.locator("dialog button:enabled").allInnerTexts()).toEqual([
    "Save the case",
    "Close",
  ]);
});

test("a model file opens beside the page's models, and the case stays", async () => {
  const page = await site.open("adnexal.html");
  await enter(page, { age: 55, papillations: 2 });
  await open(page, "core/catalogue/models/tailor-1997.json");
  await enter(page, { time_averaged_velocity: 12 });
  // z = -14.2046 + 0.1273 x 55 + 0.2794 x 12 + 4.4136 = 0.5633
  await expect.poll(textOf(page.locator('[data-model="tailor-1997"]'))).toMatch(/63\.7%/);
});

test("two model files stay open together, and the case saves whichever model is chosen", async () => {
  const ownModel = (id) => ({
    name: `${id}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(
      JSON.stringify({
        ...inventedHeader(id),
        findings: [{ id: `${id}_marker` }],
        result: { score: `2 * ${id}_marker` },
        examples: [{ source: "By hand", findings: { [`${id}_marker`]: 1 }, score: 2 }],
      }),
    ),
  });
  const page = await site.open("bleeding.html");
  await enter(page, cases["bleeding.html"]);
  await button(page, "Print or save").click();
  await page.getByLabel("Patient label").fill("A. Test");
  await button(page, "Close").click();
  for (const id of ["first", "second"]) {
    await open(page, ownModel(id));
    await enter(page, { [`${id}_marker`]: 4 });
  }
  const save = async () => {
    await button(page, "Print or save").click();
    expect(await page.getByLabel("Patient label").inputValue()).toBe("A. Test");
    return { ...(await saved(page, button(page, "Save the case"))), mimeType: "application/json" };
  };
  await button(page, "Embed").click();
  const snippet = await page.getByLabel("Script For").inputValue();
  expect(snippet).toMatch(/models='rhea second'.*second_marker.*model-file=/s);
  expect(snippet).not.toContain("first_marker");
  await page.getByText("A lesson takes one model file").waitFor();
  await button(page, "Close").click();
  const whole = await save();
  await page.getByLabel("Models", { exact: true }).selectOption("rhea");
  const trimmed = await save();

  const other = await site.open("bleeding.html");
  await open(other, trimmed);
  await expect.poll(notice(other)).toMatch(/case is open/);
  expect(await other.locator("gyn-risk").evaluate(({ result }) => result.status)).toBe("ok");
  await open(other, whole);
  for (const id of ["first", "second"])
    await expect.poll(textOf(other.locator(`[data-model="${id}"]`))).toMatch(/8\.00/);
});

test("a case with the teaching network opens after a network of the user's own", async () => {
  const page = await site.open("pul.html");
  await enter(page, cases["pul.html"]);
  await button(page, "Print or save").click();
  const file = {
    ...(await saved(page, button(page, "Save the case"))),
    mimeType: "application/json",
  };
  const teaching = JSON.parse(
    readFileSync("core/catalogue/models/pul-teaching-network.json", "utf8"),
  );
  await open(page, { ...file, buffer: Buffer.from(JSON.stringify({ ...teaching, id: "mine" })) });
  await page.locator('[data-model="mine"]').waitFor();
  await open(page, file);
  await expect.poll(notice(page)).toMatch(/case is open/);
  await page.locator('[data-model="pul-teaching-network"]').waitFor();
});

test("a notice fades, and comes back when it is given again", async () => {
  const page = await site.open("bleeding.html", { permissions: ["clipboard-write"] });
  const shown = page.getByText("The report is copied.");
  for (let time = 0; time < 2; time++) {
    await button(page, "Copy report").click();
    await shown.waitFor();
    await shown.evaluate((line) => line.getAnimations().forEach((fade) => fade.finish()));
    expect(await shown.isVisible()).toBe(false);
  }
});
