import { load } from "gynrisk";
import { loadWorkbench } from "gynrisk/workbench";
import { readXlsx } from "hucre/xlsx";
import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  field,
  saved,
  textOf,
  useSite,
} from "../../support/browser.js";
import { addToRegister, databaseText, switchOn, unlock } from "../../support/register.js";

const site = useSite();
const cases = (page) => page.locator(".cases > li");
const added = (page) => page.getByText("She is in the register").waitFor();
/** A backup of format 1, with an ovarian cancer, a dermoid and a PUL after its first sample. All are invented. */
const backup = "tests/web/register/backup-format-1.age";

async function withBackup(context) {
  const page = await site.open("register.html", context);
  await switchOn(page);
  await page.getByLabel("Merge a backup").setInputFiles(backup);
  await page.getByText("added 3 cases").waitFor();
  return page;
}

test("from a scan to an outcome, a workbook and a validation", async () => {
  const context = await site.context();
  const register = await withBackup(context);
  const scan = await site.open("adnexal.html", context);
  await enter(scan, {
    age: 34,
    postmenopausal: "no",
    lesion_diameter: "6.2x4 cm",
    ca125: "<5",
  });
  await button(scan, "Simple cyst").click();
  await button(scan, "Rest of the pelvis normal").click();
  // ADNEX would go unrecorded without the type of centre.
  await button(scan, "Add to register").click();
  await scan.locator(".registering").getByLabel("Oncology centre").selectOption("no");
  await button(scan, "Add").click();
  await added(scan);
  await enter(scan, { age: 35 });
  await addToRegister(scan);
  await added(scan);
  // The tab is killed, and the other has her all the same, once.
  await scan.close();
  await expect.poll(() => cases(register).count()).toBe(4);

  await register.getByLabel(/^Due/).check();
  expect(await cases(register).allInnerTexts()).toEqual([
    expect.stringMatching(/Repeat hCG/),
    expect.stringMatching(/Planned/),
    expect.stringMatching(/Planned/),
  ]);
  await register.getByLabel(/^No outcome/).check();
  for (const outcome of await register.getByLabel(/^Outcome of/).all())
    await outcome.selectOption("benign");
  await register.getByText("3 of 3 with an outcome").waitFor();
  expect(await axeViolations(register)).toEqual([]);

  const workbench = await loadWorkbench();
  const { buffer } = await saved(register, button(register, "Save as xlsx: Adnexal mass"));
  const table = await workbench.openTable(buffer);
  const valuesOf = async (header) => (await table.values(header)).values.map(({ value }) => value);
  expect(await valuesOf("Age (years)")).toContain("35");
  expect(await valuesOf("Lesion diameter (mm)")).toContain("62");
  expect(await valuesOf("CA-125 (U/mL)")).toContain("<5");
  workbench.close();

  await button(register, "Validate: Adnexal mass").click();
  await register
    .locator("gyn-validate")
    .getByRole("button", { name: "Validate", exact: true })
    .click();
  await expect
    .poll(textOf(register.locator("#overview")), { timeout: 20_000 })
    .toMatch(/ADNEX 3 1 1\.000/);

  // The validation's workers hold the decrypted cases.
  register.on("dialog", (dialog) => dialog.accept());
  await button(register, "Back to the list").click();
  await expect.poll(() => register.workers().length).toBe(0);
});

test("an episode gets its next sample in the register, which locks when idle and keeps the work", async () => {
  const context = await site.context({ timezoneId: "UTC" });
  await context.clock.install();
  const page = await withBackup(context);
  await cases(page)
    .filter({ hasText: "Repeat hCG" })
    .getByRole("button", { name: /^Open/ })
    .click();
  await page.getByText("The case is open").waitFor();
  await enter(page, { hcg_48h: 150, hcg_48h_time: "2026-03-04T10:00", red_flags: "no" });
  await page.clock.fastForward("05:10");
  await page.getByText("The register is locked").waitFor();
  expect(await page.locator("gyn-risk, .cases").count()).toBe(0);
  await unlock(page, "not the passphrase");
  await page.getByText("That is not the register’s passphrase.").waitFor();
  await unlock(page);
  expect(await field(page, "hcg_48h").locator("input").inputValue()).toBe("150");
  await addToRegister(page);
  await added(page);
  await button(page, "Back to the list").click();
  await expect.poll(textOf(cases(page).filter({ hasText: "Urine" }))).toMatch(/Due 18 Mar 2026/);
  expect(await cases(page).count()).toBe(3);
});

test("backups from two tablets merge without duplicates, and a disagreement is put to the user", async () => {
  const [first, second] = [await withBackup(), await withBackup()];
  const setOutcome = async (page, outcome) => {
    await cases(page).filter({ hasText: "Planned" }).getByRole("combobox").selectOption(outcome);
    await page.getByText("2 of 2 with an outcome").waitFor();
  };
  await setOutcome(first, "benign");
  await setOutcome(second, "borderline");
  await second.getByText("Change the passphrase, or erase").click();
  await second.getByLabel("A new passphrase").fill("the other tablet’s words");
  await second.getByLabel("The same again").fill("the other tablet’s words");
  await button(second, "Change the passphrase").click();
  await second.getByText("The passphrase is changed").waitFor();
  const file = await saved(second, button(second, "Back up"));
  await second.getByText(/Last backed up on .* with no change since/).waitFor();

  await first.getByLabel("Merge a backup").setInputFiles("LICENSE");
  await first.getByText("LICENSE is not a backup of a register").waitFor();
  await first
    .getByLabel("Merge a backup")
    .setInputFiles({ ...file, mimeType: "application/octet-stream" });
  await first.getByLabel("The passphrase of").fill("the other tablet’s words");
  await button(first, "Merge").click();
  await first.getByText("added 0 cases, changed 1 and removed 0").waitFor();
  await first.getByText("1 of 2 with an outcome").waitFor();
  await first.locator(".ask p", { hasText: "Borderline" }).getByRole("button").click();
  await first.getByText("2 of 2 with an outcome").waitFor();
  expect(await cases(first).count()).toBe(3);

  first.on("dialog", (dialog) => dialog.accept());
  const number = await cases(first).first().getAttribute("aria-label");
  await button(first, `Remove ${number}`).click();
  await expect.poll(() => cases(first).count()).toBe(2);
  await first.locator(".job.running").waitFor({ state: "detached" });
  await first.getByLabel("Merge a backup").setInputFiles(backup);
  await first.getByText(`Skipped, as already removed from this register: ${number}.`).waitFor();
});

test("a full disk loses nothing, a frame has no register, and erasing leaves nothing", async () => {
  const context = await site.context();
  const register = await site.open("register.html", context);
  await switchOn(register);
  const page = await site.open("bleeding.html", context);
  await enter(page, { age: 61 });
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = () => {
      IDBObjectStore.prototype.add = add;
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await page.getByRole("button", { name: "Add to register" }).click();
  await button(page, "Add").click();
  await page.getByText(/She was not added.*no room left/).waitFor();
  await button(page, "Add").click();
  await expect.poll(() => cases(register).count()).toBe(1);
  await enter(page, { age: 74 });
  await page.getByRole("button", { name: /^Update/ }).click();
  await button(page, "Add as another patient").click();
  await expect.poll(() => cases(register).count()).toBe(2);

  const host = await context.newPage();
  await host.route("**/host.html", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: '<iframe src="bleeding.html"></iframe><iframe src="register.html"></iframe><script type="module" src="gyn-risk.js"></script><gyn-risk page question="bleeding"></gyn-risk>',
    }),
  );
  await host.goto(`${site.server.address}host.html`);
  await host.frameLocator("[src^=register]").getByText("There is no register here").waitFor();
  for (const scope of [host, host.frameLocator("[src^=bleeding]")]) {
    await scope.locator("gyn-risk[ready]").waitFor();
    expect(await scope.getByText("Add to register").count()).toBe(0);
  }

  register.on("dialog", (dialog) => dialog.accept("ERASE"));
  await register.getByText("Change the passphrase, or erase").click();
  await button(register, "Erase the register").click();
  await register.getByText("The register is off").waitFor();
  await enter(page, { age: 62 });
  await addToRegister(page);
  await page.getByText("The register has been erased").waitFor();
  expect([
    await page.evaluate(databaseText),
    await page.evaluate(() => localStorage.length),
  ]).toEqual(["[]", 0]);
});

test("a blank template's headers are matched to their findings", async () => {
  const page = await site.open("register.html");
  const [engine, workbench] = await Promise.all([load(), loadWorkbench()]);
  for (const { title, models, sections } of engine.questions) {
    const { buffer } = await saved(page, button(page, `Template: ${title}`));
    const [headers] = (await readXlsx(buffer)).sheets[0].rows;
    const table = await workbench.openTable(await workbench.workbookOf([headers, ["A1"]], "Cases"));
    const matched = (await table.inspect({})).sources.map(({ finding }) => finding);
    const asked = sections.flatMap(({ findings }) => findings);
    const read = models
      .flatMap((id) => engine.describe(id).findings)
      .filter(({ id }) => asked.includes(id));
    expect(matched, title).toEqual(expect.arrayContaining(read.map(({ id }) => id)));
  }
  workbench.close();
});
