import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import jsQR from "jsqr";
import sanitize from "sanitize-html";
import { afterAll, expect, test } from "vitest";
import { serve } from "../../../scripts/lib/server.ts";
import {
  axeViolations,
  button,
  enter,
  field,
  ready,
  saved,
  textOf,
  useSite,
} from "../../support/browser.js";
import { commit, snippetsIn } from "../../support/teaching.js";

const site = useSite();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-teacher-"));
const host = await serve({ folder });
afterAll(() => {
  host.close();
  rmSync(folder, { recursive: true });
});

function course(body) {
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
  writeFileSync(join(folder, "index.html"), head + body);
  return site.open(host.address);
}

const give = (input, name, buffer) => input.setInputFiles({ name, buffer, mimeType: "text/plain" });
const kept = (page) => page.locator("gyn-teach:not([unsaved])").waitFor();
const titles = (page) => expect.poll(textOf(page.locator(".case-list")));
const formatOne = readFileSync("tests/web/teaching/case-set-format-1.json");

/** The picture's size, and the pixels of the whole of it. */
const pixelsOf = (page, base64) =>
  page.evaluate(async (text) => {
    const picture = await createImageBitmap(
      new Blob([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))]),
    );
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const red = context.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 0);
    return { width, height, red: [...red].map((level) => (level > 127 ? "1" : "0")).join("") };
  }, base64);

/** As a course system cleans what a teacher pastes. Some allow frames, and none allows scripts. */
const cleaned = (snippet, allowsFrames) =>
  sanitize(snippet, {
    allowedTags: [...sanitize.defaults.allowedTags, ...(allowsFrames ? ["iframe"] : [])],
    allowedAttributes: { a: ["href", "target"], iframe: ["src", "title", "width", "height"] },
  });

/** Each snippet still leads to the case once it is cleaned, and none gives the answer away. */
async function survivesSanitiser({ script, frame, link }, secret) {
  for (const left of [cleaned(script, true), cleaned(frame, false)]) {
    expect(left).not.toContain(secret);
    expect(left).not.toMatch(/<(script|gyn|iframe)/);
    expect(/href="(.*?)"/.exec(left)[1]).toBe(link);
  }
  return (await course(cleaned(frame, true))).frameLocator("iframe");
}

test("a teacher writes and orders cases, loses nothing, and shares them in every way", async () => {
  const context = await site.context();
  const page = await site.open("teach.html", context);
  const vignette = `She's 70 & "well" </gyn-cases><img src=x> ≥ 100%`;
  await page.getByLabel("Title of the set").pressSequentially("Clinic");
  await button(page, "Pregnancy of unknown location").dblclick();
  await page.getByLabel("Title of the case").fill("Pain");
  await page.getByRole("radio", { name: "Choose what happens next" }).check();
  await page.getByText("The conclusion is not settled").waitFor();
  await enter(page, { red_flags: "yes" });
  await button(page, "Postmenopausal bleeding").click();
  await page.getByLabel("Title of the case").fill("Bleed");
  await page.getByLabel("Vignette").fill(vignette);
  await page.getByLabel("Explanation").fill("The secret.");
  await field(page, "endometrial_thickness").getByRole("radio", { name: "cm" }).check();
  await enter(page, {
    age: 70,
    recurrent_bleeding: "no",
    hypertension: "yes",
    endometrial_thickness: "0,9",
  });
  await page.getByText("What students may change").click();
  await page.getByRole("combobox", { name: "Pre-test probability" }).selectOption("slider");
  await button(page, "Move up").click();
  await button(page, "Remove").dblclick();
  await titles(page).toBe("1 Pain");
  await button(page, "Undo").click();
  await titles(page).toBe("1 Bleed 2 Pain");
  expect(await axeViolations(page)).toEqual([]);

  await kept(page);
  await page.reload();
  await titles(page).toBe("1 Bleed 2 Pain");
  expect(await field(page, "endometrial_thickness").locator("input").first().inputValue()).toBe(
    "0,9 cm",
  );

  await button(page, "Share").click();
  await button(page, "QR code").click();
  expect(await axeViolations(page)).toEqual([]);
  const snippets = await snippetsIn(page);
  const photo = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { width, height, red } = await pixelsOf(page, photo.toString("base64"));
  const rgba = Uint8ClampedArray.from({ length: 4 * red.length }, (_, at) => 255 * red[at >> 2]);
  expect(jsQR(rgba, width, height).data).toBe(snippets.link);

  site.server.requests.length = 0;
  for (const open of [
    () => site.open(snippets.link),
    () => course(snippets.script),
    () => survivesSanitiser(snippets, "secret"),
  ]) {
    const student = await open();
    await button(student, "Start").click();
    await student.getByText(vignette).waitFor();
    await commit(student, "60%");
    await expect.poll(textOf(student.locator(".committed"))).toMatch(/gives 36\.4%.*The secret/);
    expect(await student.locator(".form input").count()).toBe(1);
    await button(student, "Next case").click();
    await commit(student, "Emergency");
    await student.getByText("You agree").waitFor();
  }
  expect(JSON.stringify(site.server.requests)).not.toContain(snippets.link.slice(-40));
  const cut = await site.open(snippets.link.slice(0, -9));
  await expect.poll(textOf(cut.getByRole("alert"))).toMatch(/cut short or damaged/);

  // A tab takes up another's changes before it can share or delete an old version.
  await button(page, "Close").click();
  const other = await site.open("teach.html", context);
  const rename = async (title) => {
    await other.getByLabel("Title of the set").fill(title);
    await kept(other);
  };
  const title = () => expect.poll(() => page.getByLabel("Title of the set").inputValue());
  await rename("Newer");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await title().toBe("Newer");
  await rename("Newest");
  await button(page, "Delete the set").click();
  await title().toBe("Newest");

  // Two tabs that change one set at once each keep theirs.
  await rename("Theirs");
  await page.getByLabel("Title of the set").fill("Mine");
  await page.getByText("now a separate copy").waitFor();
  await page.reload();
  await expect.poll(textOf(page.getByLabel("Your sets"))).toMatch(/^Mine Theirs \(changed .+\)$/);
});

test("a scan's picture goes in without its metadata or its burnt-in name, and is played from her host", async () => {
  const page = await site.open("teach.html");
  const white = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 200 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" }).fillRect(0, 0, 400, 200);
    return canvas.toDataURL("image/jpeg").split(",")[1];
  });
  const jpeg = Buffer.from(white, "base64");
  const segment = (marker, text) =>
    Buffer.from([0xff, marker, 0, text.length + 2, ...Buffer.from(text)]);
  const scan = Buffer.concat([
    jpeg.subarray(0, 2),
    segment(0xe1, "Exif\0\0Zyxname"),
    segment(0xfe, "Zyxname"),
    jpeg.subarray(2),
    Buffer.from("Zyxname"),
  ]);

  await button(page, "Adnexal mass").click();
  await page.getByRole("radio", { name: "Describe the picture" }).check();
  await enter(page, {
    oncology_centre: "no",
    age: 40,
    lesion_diameter: 40,
    lesion_type: "unilocular",
  });
  await enter(page, { irregular: "no", acoustic_shadows: "no", ascites: "no", metastases: "no" });
  await page.getByText("There is no picture to describe").waitFor();
  await give(page.getByLabel("Add a scan picture"), "scan.dcm", Buffer.from("DICM"));
  await expect
    .poll(textOf(page.getByRole("alert")))
    .toMatch(/scan.dcm is not a picture.*JPEG or PNG/);
  await give(page.getByLabel("Add a scan picture"), "Zyxname.jpg", scan);
  const { x, y } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 100, y + 50);
  await page.mouse.down();
  await page.mouse.move(x - 20, y - 20);
  await page.mouse.up();
  // What comes back into view has not been checked.
  await page.getByLabel("Cut off the bottom").fill("40");
  await page.getByLabel("I have checked").check();
  await page.getByLabel("Cut off the bottom").fill("25");
  expect(await button(page, "Add the picture").isDisabled()).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
  await page.getByLabel("I have checked").check();
  await button(page, "Add the picture").dblclick();

  const file = await saved(page, button(page, "Save"));
  const [picture, ...more] = JSON.parse(file.buffer).cases[0].pictures;
  const base64 = picture.image.split(",")[1];
  expect(more).toEqual([]);
  expect(`${file.buffer}${atob(base64)}`).not.toMatch(/Zyxname|Exif/);
  const { width, height, red } = await pixelsOf(page, base64);
  expect([width, height, red.replaceAll("1", "").length]).toEqual([400, 150, 100 * 50]);

  await button(page, "Share").click();
  expect(await page.locator(".snippet").count()).toBe(0);
  const webPage = await saved(page, button(page, "Save as a web page"));
  writeFileSync(join(folder, "mine.html"), webPage.buffer);
  writeFileSync(join(folder, "mine.json"), file.buffer);
  await page.getByLabel("Its address").fill(`${host.address}mine.json`);
  const { script, ...others } = await snippetsIn(page);
  expect(others).toEqual({});
  await page.getByLabel("Its address").fill(`${host.address}mine.html`);
  const hosted = await snippetsIn(page);
  const byFile = async () => {
    const opener = await site.open("cases.html");
    await give(opener.locator("[type=file]"), "mine.html", webPage.buffer);
    return opener;
  };
  for (const open of [
    () => site.open(hosted.link),
    () => course(hosted.script),
    () => course(script),
    byFile,
  ]) {
    const student = await open();
    await button(student, "Start").click();
    await expect
      .poll(() => student.locator("img").evaluate((image) => image.naturalHeight))
      .toBe(150);
    await field(student, "lesion_type").waitFor();
  }

  host.requests.length = 0;
  const refused = await site.open(`cases.html#file=${host.address}mine.json`);
  await expect.poll(textOf(refused.getByRole("alert"))).toMatch(/on another site/);
  expect(host.requests).toEqual([]);
});

test("a set of format 1 opens whole, and a bad file or a refusing browser loses nothing", async () => {
  const page = await site.open("teach.html");
  await give(page.getByLabel("Open", { exact: true }), "set.json", formatOne);
  await titles(page).toBe("1 A cyst 2 Case 2 3 Case 3");
  for (const one of await page.locator(".case-list button").all()) {
    await one.click();
    await ready(page);
  }
  await give(page.getByLabel("Open", { exact: true }), "other.json", Buffer.from("{}"));
  await expect.poll(textOf(page.getByRole("alert"))).toMatch(/not a case set/);
  expect(JSON.parse((await saved(page, button(page, "Save"))).buffer)).toEqual(
    JSON.parse(formatOne),
  );
  await button(page, "Try or project").click();
  await commit(page, "50%");
  // The set's own model: even odds, times 3.
  await expect.poll(textOf(page.locator(".committed"))).toMatch(/gives 75\.0%/);
  await button(page, "Back to writing").click();

  await kept(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await page.getByLabel("Vignette").fill("More.");
  await page.getByText("refuses to keep the set").waitFor();
  expect(await page.locator("gyn-teach[unsaved]").count()).toBe(1);
  expect(String((await saved(page, button(page, "Save"))).buffer)).toContain("More.");
  await kept(page);
});

test("the editor gives back what it took, or says why not, and warns of a case that cannot be played", async () => {
  const page = await site.open("teach.html");
  const file = JSON.parse(formatOne);
  const [first, second, third] = file.cases;
  first.pictures = Array(4).fill({ drawing: "dermoid" });
  Object.assign(second, { ask: "result", models: ["adnex"], unlocked: ["he4"] });
  third.model_file.extensions = { ward: "Zyxname" };
  file.cases.push({ id: "slip", models: ["rhea"], sliders: ["agee"] });
  await give(
    page.getByLabel("Open", { exact: true }),
    "set.json",
    Buffer.from(JSON.stringify(file)),
  );

  await button(page, "Remove picture 1").click();
  await page.getByLabel("Add a drawing").selectOption("ascites");
  await button(page, "Undo").click();
  await expect.poll(textOf(page.getByRole("alert"))).toMatch(/could not be put back.*at most 4/);

  await button(page, "2 Case 2").click();
  await page.getByText("students would get no result").waitFor();
  await page.getByText("What students may change").click();
  await page.getByRole("combobox", { name: "HE4" }).selectOption("");
  await page.getByLabel("She has two masses").uncheck();
  await page.getByLabel("She has two masses").check();
  await button(page, "Undo").click();
  const { buffer } = await saved(page, button(page, "Save"));
  expect(JSON.parse(buffer).cases[1]).toMatchObject({ masses: second.masses, unlocked: [] });
  expect(String(buffer)).not.toContain("Zyxname");

  await button(page, "Share").click();
  await expect.poll(textOf(page.getByRole("dialog"))).toContain("Case 4. “agee” is not a finding");
});

test("the Networks page has the calculators' Embed dialog, and its snippets survive a sanitiser", async () => {
  const page = await site.open("network.html", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await button(page, "Try the teaching network").click();
  await page.locator(".place").first().waitFor();
  await page.getByRole("radio", { name: "Embed" }).check();
  await enter(page.locator("gyn-risk"), {
    red_flags: "no",
    hcg_0h: 900,
    hcg_48h: 630,
    hours_between: 48,
  });
  const risk = await page.locator("gyn-risk").evaluate(({ result }) => result.display.number);
  await button(page, "Embed this network").click();
  await page.getByLabel("Explanation").fill("The secret.");
  await page.getByLabel("The student commits").check();
  await button(page, "Copy: Frame").click();
  await button(page, "Copied: Frame").waitFor();
  const snippets = await snippetsIn(page);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(snippets.frame);
  const student = await survivesSanitiser(snippets, "secret");
  await commit(student, "50%");
  await expect.poll(textOf(student.locator(".committed"))).toContain(`gives ${risk}`);
});
