import { expect, test } from "vitest";
import { button, enter, field, ready, sizes, textOf, useSite } from "../support/browser.js";
import { endometrioma, simpleCyst, thinEndometrium, wellWoman } from "../support/examinations.js";

const site = useSite();
const conclusion = (page) => textOf(page.locator(".conclusion"));
const results = (page) => textOf(page.locator(".results").first());

async function printed(page, name) {
  await page.evaluate(() => (window.print = () => {}));
  await button(page, "Print or save").click();
  const report = await page.getByLabel("Report text").inputValue();
  await button(page, name).click();
  const text = await page.locator(".printout").textContent();
  return { report, text: text.replace(/\s+/g, " ") };
}

test("an endometrioma leads a follicle on the page, in the report and on both printouts", async () => {
  const page = await site.open("adnexal.html");
  await enter(page, { ...wellWoman, ...simpleCyst(25) });
  await expect.poll(conclusion(page)).toMatch(/^Conclusion Nothing further No follow-up is needed/);
  await button(page, "Add a second mass").click();
  await expect
    .poll(conclusion(page))
    .toMatch(/^Conclusion Not yet settled Waits for Lesion diameter/);
  expect(await results(page)()).not.toMatch(/No follow-up/);
  await enter(page, endometrioma(85));
  await expect
    .poll(conclusion(page))
    .toMatch(/^Conclusion · Mass 2 Planned follow-up Ultrasound in 12/);
  const notes = await printed(page, "Print for the notes");
  expect(notes.report).toMatch(/^Adnexal mass – Planned follow-up\n/);
  expect(notes.text).toMatch(/Patient: _+ Planned follow-up/);
  expect((await printed(page, "Print for the patient")).text).toMatch(
    /What happens next ?Your team will plan another scan. It should be in 12 months.*endometrioma.*simple cyst/,
  );
});

test("a safeguard and its fields stay when one model is chosen, and the phone's bar opens with it", async () => {
  const page = await site.open("adnexal.html", { viewport: sizes.phone });
  await page.getByLabel("Models").selectOption("adnex");
  await enter(page, {
    ...wellWoman,
    lesion_diameter: 35,
    locules: 1,
    solid_diameter: 0,
    papillations: "0",
    acoustic_shadows: "no",
    ca125: 15,
  });
  await expect.poll(results(page)).toMatch(/Follow-up without surgery/);
  await enter(page, { metastases: "yes" });
  await expect.poll(textOf(page.locator(".summary"))).toMatch(/^Urgent referral.*Very low risk/);
  expect(await results(page)()).not.toMatch(/without surgery|in 100/);
});

test("what it waits for leads to the field, on the right mass", async () => {
  const page = await site.open("adnexal.html");
  await enter(page, { ...wellWoman, lesion_type: "solid" });
  await button(page, "Add a second mass").click();
  await enter(page, simpleCyst(25));
  await page.locator(".conclusion").getByRole("button", { name: "Lesion diameter" }).click();
  await page.keyboard.type("70");
  const { masses } = await page.locator("gyn-risk").evaluate(({ patient }) => patient);
  expect(masses.map(({ lesion_diameter }) => lesion_diameter)).toEqual(["70", "25"]);
});

test("a woman whose bleeding is urgent is not given RHEA's 2 in 100", async () => {
  const page = await site.open("bleeding.html");
  await enter(page, { ...thinEndometrium, age: 78, hypertension: "no" });
  await expect.poll(conclusion(page)).toMatch(/Nothing further unless it recurs.*ACOG/);
  await enter(page, { endometrial_thickness: 24 });
  await expect.poll(conclusion(page)).toMatch(/Urgent hysteroscopy and biopsy/);
  const { text } = await printed(page, "Print for the patient");
  expect(text).toMatch(/hysteroscopy/);
  expect(text).not.toMatch(/in 100|%/);
});

test("wrong unit: a toggle is for one patient, and a standing choice is plain to see", async () => {
  const page = await site.open("bleeding.html");
  const thickness = field(page, "endometrial_thickness");
  await thickness.getByRole("radio", { name: "cm" }).check();
  await enter(page, { endometrial_thickness: 1.2 });
  await expect.poll(conclusion(page)).toMatch(/is 12 mm/);
  await button(page, "New patient").click();
  await enter(page, { hrt: "no", endometrial_thickness: 5 });
  await expect.poll(conclusion(page)).toMatch(/is 5 mm/);

  await thickness.getByRole("radio", { name: "cm" }).check();
  await button(page, "Always use cm").click();
  await page.reload().then(() => ready(page));
  await expect.poll(textOf(thickness)).toMatch(/In cm, as this unit’s setting/);
  await thickness.getByRole("radio", { name: "mm" }).check();
  await button(page, "Always use mm").click();
  await button(page, "New patient").click();
  expect(await thickness.getByRole("radio", { name: "mm" }).isChecked()).toBe(true);
});

test("a red flag is an emergency with only the teaching network shown", async () => {
  const page = await site.open("pul.html");
  await page.getByLabel("Models").selectOption("pul-teaching-network");
  await enter(page, { hcg_0h: 420, red_flags: "yes" });
  await expect.poll(conclusion(page)).toMatch(/Emergency/);
  expect(await results(page)()).not.toMatch(/%/);
  expect((await printed(page, "Print for the notes")).report).toMatch(/Emergency/);
});

test("the next sample is due 48 hours on, across a change of the clocks", async () => {
  const page = await site.open("pul.html", { timezoneId: "Europe/London" });
  await enter(page, { red_flags: "no", hcg_0h: 420 });
  await field(page, "hcg_0h_time").locator("input").fill("2026-10-23T14:30");
  await page.keyboard.press("Enter");
  await expect.poll(conclusion(page)).toMatch(/Repeat hCG.*25 October 2026 at 13:30/);
});

test("a teaching case that names one model shows only the safeguards that fire", async () => {
  const lesson = (more) =>
    site.open(
      `embed.html#${new URLSearchParams({ models: "cph-i", case: JSON.stringify({ age: 50, he4: 64, ca125: 32, ...more }) })}`,
    );
  const quiet = await lesson({});
  expect(await quiet.locator(".conclusion, [data-finding=metastases]").count()).toBe(0);
  const alarmed = await lesson({ metastases: "yes" });
  await expect.poll(conclusion(alarmed)).toMatch(/Urgent referral/);
});

test("what is entered before the engine arrives is kept, with the cursor in its place", async () => {
  const page = await (await site.context()).newPage();
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto(`${site.server.address}pul.html`);
  await enter(page, { red_flags: "no" });
  await field(page, "hcg_0h").locator("input").pressSequentially("120");
  const before = await field(page, "hcg_0h").boundingBox();
  release();
  await ready(page);
  expect((await field(page, "hcg_0h").boundingBox()).y).toBe(before.y);
  await page.keyboard.type("00\n");
  await expect.poll(conclusion(page)).toMatch(/^Conclusion Senior review today hCG/);
});
