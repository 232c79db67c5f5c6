import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { load } from "gynrisk";
import { afterAll, expect, test } from "vitest";
import { axeViolations, button, saved, textOf, useSite } from "../../support/browser.js";
import { gynrisk } from "../../support/command.js";
import { writeCase } from "../../support/phantoms.js";
import { useWorkbench } from "../../support/workbench.js";

const site = useSite();
const shared = useWorkbench();
const folder = mkdtempSync(join(tmpdir(), "gynrisk-offline-"));
afterAll(() => rmSync(folder, { recursive: true }));
const patient = "Zyxmarked^Anna";

async function writeStudy() {
  const lines = ["No;Age;CA125;Ascites;Histology", "stranger;50;20,5;0;benign"];
  for (let number = 1; number <= 44; number++) {
    const tags = { patient, readers: number <= 20 ? 2 : 1 };
    const one = await writeCase(shared.workbench, join(folder, `study/P${number}`), number, tags);
    const histology = one.malignant ? "cancer" : "benign";
    if (number > 1)
      lines.push([`P${number}`, one.age, one.ca125, one.ascites, histology].join(";"));
  }
  rmSync(join(folder, "study/P44/3.dcm"));
  await writeCase(shared.workbench, join(folder, "new"), 501, { patient, readers: 0, kvp: 80 });
  return Buffer.from(lines.join("\r\n"));
}

test(
  "from images to a new patient's risk, with the network off",
  { timeout: 300_000 },
  async () => {
    const buffer = await writeStudy();
    const context = await site.context({ serviceWorkers: "allow" });
    context.setDefaultTimeout(90_000);
    const home = await site.open("index.html", context);
    await button(home, "Make everything available offline").click();
    await button(home, "Make everything available offline").waitFor({ state: "hidden" });
    await expect.poll(textOf(home.locator("#offline")), { timeout: 60_000 }).toMatch(/Everything/);
    await context.setOffline(true);
    // A service worker's requests escape `setOffline`.
    site.folder = "nowhere";

    const page = await site.open("radiomics.html", context);
    await page.getByLabel("Open a study").setInputFiles(join(folder, "study"));
    await page.locator(".region").waitFor();
    await button(page, "Measure every case").click();
    await page.getByText("43 of 44 measured.").waitFor();
    expect(await page.locator("#measure .grid").innerText()).toMatch(/P44.*1 slice is missing/);
    await page
      .getByLabel("Open a spreadsheet")
      .setInputFiles({ name: "c.csv", mimeType: "text/csv", buffer });
    const columns = {
      Id: "No",
      Outcome: "Histology",
      Age: "Age",
      "CA-125": "CA125",
      Ascites: "Ascites",
    };
    for (const [role, column] of Object.entries(columns))
      await page.getByRole("combobox", { name: `${role} column` }).selectOption(column);
    await page.getByRole("group", { name: "The event" }).getByLabel("cancer").check();
    await button(page, "Build the model").click();
    await page.getByText("Cases with no row in the spreadsheet: P1.").waitFor();
    await page.getByText("Rows with no measured case: P44, stranger.").waitFor();
    // The spreadsheet opens again with its choices, and building again loses no model.
    await page.locator("#model").waitFor();
    await page
      .getByLabel("Open another spreadsheet")
      .setInputFiles({ name: "d.csv", mimeType: "text/csv", buffer });
    await page.locator("#model").waitFor({ state: "detached" });
    await button(page, "Build the model").click();
    await page.locator("#model").waitFor();
    const earlier = await saved(page, button(page, "Save the earlier model"));
    const model = await saved(page, button(page, "Save the model file"));
    const file = JSON.parse(model.buffer);
    expect(JSON.parse(earlier.buffer).steps).toEqual(file.steps);
    expect(file.radiomics).toMatchObject({
      settings: { set: "li-2d", bins: 25 },
      scans: { kvp: [120, 120], slice_thickness: [5, 5], contrast: false },
    });
    const schema = JSON.parse(readFileSync("docs/model.schema.json", "utf8"));
    expect(new Ajv({ strict: false }).validate(schema, file)).toBe(true);
    const exports = [model];
    for (const name of ["Save the features", "Save the report"])
      exports.push(await saved(page, button(page, name)));
    expect(exports.map((one) => one.buffer).join()).not.toMatch(/Zyxmarked|2\.25\.1/);

    const fresh = await site.open("radiomics.html", context);
    await fresh.getByRole("radio", { name: "A new patient" }).check();
    await fresh
      .getByLabel("Open a model file")
      .setInputFiles({ ...model, mimeType: "application/json" });
    await fresh.getByLabel("Open a DICOM folder").setInputFiles(join(folder, "new"));
    const risk = textOf(fresh.locator(".risk"));
    await expect
      .poll(risk)
      .toMatch(/Unlike the training scans.* 80 kV.*needs: a region, Age, CA-125, Ascites/);
    await fresh.getByRole("radio", { name: "Brush" }).check();
    await fresh.getByLabel("Radius").fill("18");
    await fresh.locator("canvas").click();
    await fresh.getByRole("radio", { name: "1", exact: true }).check();
    await fresh.getByLabel("Age (years)").fill("45");
    await fresh.getByLabel("CA-125 (U/mL)").fill("150");
    await expect.poll(risk).toMatch(/Radscore .* The risk follows/);
    await fresh.keyboard.press("Enter");

    // The same region through the command, and the calculator's module.
    const mask = join(folder, "drawn.nii.gz");
    const [download] = await Promise.all([
      fresh.waitForEvent("download"),
      button(fresh, "Save the mask").click(),
    ]);
    await download.saveAs(mask);
    const { features } = gynrisk("features", join(folder, "new"), mask, "--json").json();
    const engine = await load();
    engine.addModel(file);
    const entered = { ...features, Ascites: "1" };
    const own = file.findings.map(({ id, label }) => [id, entered[label]]);
    const findings = [["age", 45], ["ca125", 150], ...own];
    const { status, display } = engine.calculate(file.id, Object.fromEntries(findings));
    expect(status).toBe("ok");
    await expect.poll(textOf(fresh.locator(".risk .figure"))).toBe(display.number);
    expect(await fresh.locator(".nomogram svg").textContent()).toContain("Radscore");
    expect(await axeViolations(fresh)).toEqual([]);
    expect(await fresh.locator(".case b").innerText()).toBe("new");
    await button(fresh, "Next slice").click();
    await expect.poll(() => button(fresh, "Print").isEnabled()).toBe(true);
    await fresh.emulateMedia({ media: "print" });
    expect(await fresh.locator(".printed").allInnerTexts()).toEqual([
      expect.stringContaining("The measured slice: 4 of 7."),
      expect.stringMatching(/^Printed \d+ \w+ 20/),
    ]);
    expect(await fresh.locator("canvas:visible, button:visible").count()).toBe(0);
    await fresh.emulateMedia({ media: null });
    expect(String(await fresh.pdf({ format: "A4" })).match(/\/Type \/Page\b/g)).toHaveLength(1);

    fresh.once("dialog", (dialog) => dialog.accept());
    await button(fresh, "Try a phantom").click();
    await expect.poll(risk).toMatch(/Radscore .*needs: Age, CA-125, Ascites/);
  },
);
