import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  field,
  ready,
  saved,
  sizes,
  textOf,
  useSite,
} from "../support/browser.js";

const site = useSite();
const tablet = {
  viewport: { width: 1180, height: 820 },
  hasTouch: true,
  permissions: ["clipboard-read", "clipboard-write"],
};
const conclusion = (page) => textOf(page.locator(".conclusion"));
const patientOf = async (page) =>
  JSON.parse(await page.locator("gyn-risk").evaluate(({ patient }) => JSON.stringify(patient)));
const profile = "tests/wasm/saved/unit-format-1.json";

test("a simple cyst takes 8 entries and no scrolling, with nothing preselected", async () => {
  const page = await site.open("adnexal.html", tablet);
  expect(await page.locator(".field[role=radiogroup] :checked, [aria-pressed=true]").count()).toBe(
    0,
  );
  const tap = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    expect(y + height).toBeLessThan(820);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  };
  const type = (id, keys) =>
    tap(field(page, id).locator("input").first()).then(() => page.keyboard.type(keys));
  await tap(button(page, "New patient"));
  await type("age", "34");
  await tap(field(page, "postmenopausal").getByLabel("No", { exact: true }));
  await tap(field(page, "side").getByLabel("Left"));
  await tap(button(page, "Simple cyst"));
  await type("lesion_diameter", "62x48x40");
  await tap(button(page, "Rest of the pelvis normal"));
  await tap(button(page, "Copy report"));
  await page.getByText("The report is copied.").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /Left adnexa: a simple cyst, 62×48×40 mm.*Ultrasound in 12 months/s,
  );
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await expect
    .poll(textOf(page.locator(".filled").first()))
    .toMatch(/Lesion type: unilocular Cyst contents: anechoic/);
  expect(await axeViolations(page)).toEqual([]);
});

test("a statement can be changed or taken back, and never overwrites an alarm", async () => {
  const page = await site.open("adnexal.html", tablet);
  await enter(page, { lesion_type: "solid", ascites: "yes" });
  await button(page, "Rest of the pelvis normal").click();
  await button(page, "Simple cyst").dblclick();
  await button(page, "Dermoid").click();
  expect(await patientOf(page)).toMatchObject({
    findings: { ascites: "yes", metastases: "no" },
    masses: [{ typical_lesion: "dermoid" }],
  });
  await page.waitForTimeout(500);
  await button(page, "Dermoid").click();
  expect((await patientOf(page)).masses).toEqual([{ lesion_type: "solid" }]);
  await button(page, "Simple cyst").click();
  await button(page, "Change").first().click();
  await enter(page, { irregular: "yes" });
  expect(await button(page, "Simple cyst").getAttribute("aria-pressed")).toBe("false");
  // One mass no longer says anything of the other side.
  await button(page, "Add a second mass").click();
  expect((await patientOf(page)).findings.bilateral).toBeUndefined();
});

test.each([tablet.viewport, sizes.phone])(
  "a double tap lands on the new mass, and its removal and New patient can be undone: %j",
  async (viewport) => {
    const page = await site.open("adnexal.html", { viewport });
    await enter(page, { age: 50, lesion_diameter: 80 });
    await button(page, "Add a second mass").dblclick();
    await enter(page, { lesion_diameter: 30 });
    const entered = await patientOf(page);
    expect(entered.masses).toEqual([{ lesion_diameter: "80" }, { lesion_diameter: "30" }]);
    for (const name of ["Remove mass 2", "New patient"]) {
      await button(page, name).dblclick();
      expect(await patientOf(page)).not.toEqual(entered);
      await button(page, "Undo").click();
      expect(await patientOf(page)).toEqual(entered);
    }
    await field(page, "ca125").scrollIntoViewIfNeeded();
    const { y } = await button(page, "Copy report").boundingBox();
    expect(y >= 0 && y < 100).toBe(true);
  },
);

test("a limit and three diameters can be entered from a decimal keypad", async () => {
  const page = await site.open("adnexal.html", tablet);
  await field(page, "lesion_diameter").locator("input").first().tap();
  await page.keyboard.type("62");
  await button(page, "By").tap();
  await page.keyboard.type("48");
  await field(page, "ca125").locator("input").tap();
  await page.keyboard.type("50");
  await field(page, "ca125").getByLabel("More than").tap();
  await page.keyboard.type("0\n");
  expect(await patientOf(page)).toMatchObject({
    findings: { ca125: ">500" },
    masses: [{ lesion_diameter: "62x48" }],
  });
});

test("leaving a filled form asks first, and only once", async () => {
  const page = await site.open("bleeding.html");
  const asked = [];
  page.on("dialog", (dialog) =>
    asked.push(dialog.type()) === 1 ? dialog.dismiss() : dialog.accept(),
  );
  await enter(page, { age: 60 });
  const link = page.getByRole("link", { name: "PUL" });
  await link.click();
  expect(await field(page, "age").locator("input").inputValue()).toBe("60");
  await link.click();
  await page.waitForURL(/pul/);
  await ready(page);
  await page.getByRole("link", { name: "Bleeding" }).click();
  expect(asked).toEqual(["confirm", "confirm"]);
});

test("the browser's own Print gives the notes, even straight after a leaflet", async () => {
  const page = await site.open("pul.html");
  await enter(page, { red_flags: "no", hcg_0h: 420 });
  await page.evaluate(() => (window.print = () => {}));
  await button(page, "Leaflet").click();
  await button(page, "Print for the patient").click();
  const printed = () => page.pdf().then(() => page.locator(".printout").textContent());
  expect(await printed()).toContain("Your results");
  expect(await printed()).toMatch(/First hCG:\s+420/);
});

test("a PUL is an episode: each visit asks for the red flags afresh, and the samples are plotted", async () => {
  const page = await site.open("pul.html", { timezoneId: "UTC" });
  const findings = { red_flags: "no", hcg_0h: "4000", hcg_0h_time: "2026-03-02T09:30" };
  const buffer = Buffer.from(
    JSON.stringify({ kind: "gynrisk-case", format: 1, question: "pul", findings }),
  );
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "case.json", mimeType: "application/json", buffer });
  await page.getByText("The case is open").waitFor();
  await enter(page, { hcg_48h: 3000, hcg_48h_time: "2026-03-04T09:30" });
  await expect.poll(conclusion(page)).toMatch(/Waits for Red flags/);
  await enter(page, { red_flags: "no" });
  await button(page, "Add a sample").dblclick();
  await enter(page, { "hcg_later-3": 1400, "hcg_later_time-3": "2026-03-06T10:30" });
  await expect.poll(conclusion(page)).toMatch(/Review within 24 hours, at least.*Red flags/);
  expect(
    (await page.locator(".then").allInnerTexts()).map((text) => text.replace(/\s+/g, " ")),
  ).toEqual([
    "Senior review today",
    "-25% in 48 hours. Senior review today",
    "-53% in 49 hours. Review within 24 hours, at least",
  ]);
  expect(await page.locator(".hcg circle").count()).toBe(3);
  expect(await axeViolations(page)).toEqual([]);
  await button(page, "Remove sample 3").click();
  await expect.poll(conclusion(page)).toMatch(/^Conclusion Senior review today hCG/);
  await button(page, "Undo").click();
  await enter(page, { red_flags: "yes" });
  await button(page, "Remove sample 3").click();
  await expect.poll(conclusion(page)).toMatch(/^Conclusion Emergency/);
  await button(page, "Undo").click();
  await enter(page, { red_flags: "no", episode_outcome: "resolved", negative_test: "yes" });
  await expect.poll(conclusion(page)).toMatch(/Episode closed as resolved/);
});

test("a profile goes to another tablet, where its model is on the page and leads at every visit", async () => {
  const page = await site.open("unit.html");
  await page.getByLabel("Open a profile").setInputFiles(profile);
  await page.getByText("The profile is open").waitFor();
  await page.getByLabel("Telephone at night").fill("999 000");
  await page.getByLabel("Thickness for a biopsy").fill("50");
  await page.keyboard.press("Tab");
  await page.getByText(/Not kept.*50 mm is not possible/).waitFor();
  expect(await axeViolations(page)).toEqual([]);
  const file = await saved(page, button(page, "Save the profile"));

  const other = await site.open("unit.html");
  // It already keeps a different model under the same id.
  const [model] = JSON.parse(readFileSync(profile, "utf8")).model_files;
  const upload = (name, content) =>
    other.getByLabel(name).setInputFiles({
      name: "a.json",
      mimeType: "application/json",
      buffer: Buffer.from(content),
    });
  await upload("Keep a model file", JSON.stringify({ ...model, result: { risk: "0.5" } }));
  await other.getByText("is kept.").waitFor();
  await upload("Open a profile", file.buffer);
  await other.getByText("The profile is open").waitFor();
  expect(await other.getByLabel("Thickness for a biopsy").inputValue()).toBe("5");
  expect(await other.locator(".kept li").count()).toBe(2);

  await other.goto(`${site.server.address}adnexal.html`).then(() => ready(other));
  await enter(other, { age: 60, postmenopausal: "yes", lesion_diameter: 45 });
  await button(other, "Simple cyst").click();
  await expect
    .poll(textOf(other.locator(".lead")))
    .toMatch(/^By age \(2\) 6\.0%.*At or above this unit’s own threshold/);
  expect(await other.locator(".others [data-model]").count()).toBe(3);
  await button(other, "Leaflet").click();
  await expect
    .poll(textOf(other.locator(".preview")))
    .toMatch(/An invented unit.*At night: 999 000.*We write within a week/);
});

test("settings of format 1 still hold, and a damaged kept model does not take the page with it", async () => {
  const page = await site.open("index.html");
  await page.evaluate(() => {
    localStorage.setItem(
      "gynrisk.settings",
      '{"format":1,"findings":{"oncology_centre":"yes","biopsy_threshold":"5"},"units":{}}',
    );
    localStorage.setItem(
      "gynrisk.model.broken",
      '{"format":2,"id":"broken","name":"Broken","question":"adnexal"}',
    );
  });
  await page.goto(`${site.server.address}adnexal.html`).then(() => ready(page));
  await expect.poll(textOf(page.locator(".fold").first())).toMatch(/Oncology centre: Yes/);
  await expect.poll(textOf(page.getByRole("alert"))).toMatch(/“Broken” is left out/);
  await expect
    .poll(textOf(page.locator('[data-model="rmi-1"]')))
    .toMatch(/BGCS \(2024\) advises against/);
});
