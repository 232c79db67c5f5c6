// A radiologist's slips, none of which may cost her work or put a region on the wrong voxels.
import { expect, test } from "vitest";
import { axeViolations, button, saved, textOf, useSite } from "../../support/browser.js";
import { structureSet } from "../../support/dicom.js";
import { file, geometry, mask, outline, series, volume, zipOf } from "../../support/small-scan.js";

const site = useSite();
const upload = async ({ name, content }) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(await content.arrayBuffer()),
});
const give = async (page, label, ...files) =>
  page.getByLabel(label).setInputFiles(await Promise.all(files.map(upload)));
const feature = (page, name) =>
  textOf(page.getByRole("row", { name: new RegExp(`^${name} `) }).locator("td"));
const pick = (page, name) => page.getByRole("radio", { name }).check();

test("contours, a conflict, a changed scan and a missing spacing each ask, and lose nothing", async () => {
  const page = await site.open("radiomics.html");
  page.on("dialog", (dialog) => dialog.accept());
  const structures = structureSet(geometry, {
    Cyst: [outline],
    Node: [outline.map(([x, y]) => [x, y, 0])],
  });
  const study = (shift) =>
    zipOf("study.zip", [
      ...series("P1/", { shift }),
      file("P1/RS", structures),
      ...series("P2/"),
      mask("P2/mask.nrrd"),
      file("P2/mask2.nii", "damaged"),
    ]);
  await give(page, "Open a zipped study", await study(0));
  await page.getByText("Found 2 cases: P1, P2.").waitFor();
  await button(page, "Label 1: Cyst").click();
  await expect.poll(feature(page, "MeanValue")).toBe("62.5");
  const first = file("regions.json", (await saved(page, button(page, "Save the regions"))).buffer);

  // A mask given as if it were a scan goes on the open one.
  await give(page, "Open image files", mask("other.nrrd", Uint32Array.of(0, 0, 1, 2, 8, 3)));
  await button(page, "Keep the largest piece").click();
  await expect.poll(textOf(page.locator(".region"))).toMatch(/0\.009 mL/);
  await button(page, "Measure every case").click();
  await page.getByText("2 of 2 measured.").waitFor();
  expect(await page.locator(".worklist option").allTextContents()).toEqual([
    expect.anything(),
    expect.stringMatching(/P2: reader 1\s*$/),
  ]);

  await give(page, "Open regions", first);
  await page.getByText("Here: 3 voxels on 1 slice. In the file: 6 voxels on 1 slice.").waitFor();
  expect(await page.getByText("2 of 2 measured.").isVisible()).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
  await button(page, "Use the file’s").click();
  await expect.poll(feature(page, "MeanValue")).toBe("62.5");
  await page.getByText("Measured already: 1.").waitFor();

  await give(page, "Open a zipped study", await study(7));
  await button(page, "Label 2: Node").waitFor();
  await give(page, "Open regions", first);
  await button(page, "Discard the regions, and open the scan").click();
  await button(page, "Label 1: Cyst").click();
  await expect.poll(feature(page, "MeanValue")).toBe("69.5");

  await give(
    page,
    "Open image files",
    volume("Anna.nrrd", { space: "", "space directions": "" }, 3),
  );
  for (const axis of ["columns", "rows", "slices"])
    await page.getByLabel(`Between ${axis} (mm)`).fill("0,8");
  await page.keyboard.press("Enter");
  await expect.poll(textOf(page.locator(".case"))).toMatch(/^Anna .* 0.8 × 0.8 × 0.8 mm/);
  await give(page, "Open regions", first);
  await page.getByText("drawn on a scan that is not among").waitFor();
  expect(String((await saved(page, button(page, "Save the regions"))).buffer)).toMatch(
    /"id":"scan-\w{8}"/,
  );
});

test("regions outlive a missing folder, and follow a renamed one", async () => {
  const page = await site.open("radiomics.html");
  const openStudy = async (shifts) => {
    const files = Object.entries(shifts).flatMap(([id, shift]) => series(`${id}/`, { shift }));
    await give(page, "Open a zipped study", await zipOf("study.zip", files));
  };
  const save = async () => (await saved(page, button(page, "Save the regions"))).buffer;
  await openStudy({ P1: 0, P2: 7 });
  for (const [id, mean] of [
    ["P1", "62.5"],
    ["P2", "69.5"],
  ]) {
    if (id !== "P1") await page.getByLabel("Case").selectOption({ label: `${id}: not drawn` });
    await page.locator(".case b", { hasText: id }).waitFor();
    await give(page, "Open a mask", mask("mask.nrrd"));
    await expect.poll(feature(page, "MeanValue")).toBe(mean);
  }
  const regions = file("regions.json", await save());

  await openStudy({ A2: 7, A3: 7 });
  await page.locator(".case b", { hasText: "A2" }).waitFor();
  await give(page, "Open regions", regions);
  await button(page, "Look for them under other names").click();
  await page.getByText("P2 is now A2.").waitFor();
  await expect.poll(feature(page, "MeanValue")).toBe("69.5");
  expect(JSON.parse(await save()).cases.map(({ id }) => id)).toEqual(["A2", "P1"]);

  await button(page, "Next").click();
  await page.locator(".case b", { hasText: "A3" }).waitFor();
  await give(page, "Open a mask", mask("mask.nrrd"));
  await page.locator(".region").waitFor();
  await button(page, "Measure every case").click();
  await page.getByText("Its scan is the same as that of A2.").waitFor();
});

test("a volume is traced, filled and grown, and a model outlives a slip and a new name", async () => {
  const page = await site.open("radiomics.html");
  await button(page, "Try a synthetic example").click();
  await page.getByText("120 rows").waitFor();
  await button(page, "Measure every case").click();
  await button(page, "Build the model").click();
  await page.locator("#model").waitFor();
  await page.getByRole("textbox", { name: "The model’s name" }).fill("Ours");
  expect(JSON.parse((await saved(page, button(page, "Save the model file"))).buffer).name).toMatch(
    /^Ours/,
  );

  await button(page, "Clear").click();
  await page.locator("#model").waitFor({ state: "detached" });
  const canvas = page.getByRole("application");
  const trace = async (turns) => {
    await canvas.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await canvas.boundingBox();
    for (let step = 0; step <= 16 * turns; step++) {
      const [angle, radius] = [(step * Math.PI) / 8, 60 + step];
      await page.mouse.move(
        x + width / 2 + radius * Math.cos(angle),
        y + height / 2 + radius * Math.sin(angle),
      );
      if (step === 0) await page.mouse.down();
    }
    await page.mouse.up();
  };
  await trace(1.25);
  await page.locator(".region").waitFor();
  for (const slice of [5, 6]) {
    await button(page, "Next slice").click();
    await page.getByText(`Slice ${slice} of 7`).waitFor();
  }
  await trace(0.75);
  await button(page, "Previous slice").click();
  await button(page, "Fill between slices").click();
  await page.getByRole("img", { name: "Coronal view" }).click();
  await page.getByText("Slice 4 of 7").waitFor();
  expect(await page.getByText("separate pieces").count()).toBe(0);

  await button(page, "Clear").click();
  await pick(page, "Grow");
  await canvas.click();
  await page.getByRole("textbox", { name: "To (HU)" }).fill("150");
  await page.keyboard.press("Enter");
  await page.getByText(/Grown from .* to 150 HU/).waitFor();
  for (let edits = 6; edits > 0; edits--) await button(page, "Undo").click();
  await page.locator("#model").waitFor();

  await page.getByText("Feature settings").click();
  await page.getByRole("textbox", { name: "Bin width (HU)" }).fill("0");
  await page.keyboard.press("Enter");
  await page
    .locator(".setting", { hasText: "Bin width" })
    .getByText("must have a width above 0")
    .waitFor();
  expect(await button(page, "Measure every case").isDisabled()).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
});
