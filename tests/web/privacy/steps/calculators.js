import { button, enter, saved } from "../../../support/browser.js";

async function useEveryExport(page, marks) {
  await page.evaluate(() => (window.print = () => {}));
  await button(page, "Copy report").click();
  for (const name of [
    "Print for the notes",
    "Print for the patient",
    "Save as FHIR",
    "Save the case",
  ]) {
    await button(page, "Print or save").click();
    await page.getByLabel("Patient label").fill(marks.text);
    if (name.startsWith("Print")) await button(page, name).click();
    else
      await page.locator("[type=file]").setInputFiles({
        ...(await saved(page, button(page, name))),
        mimeType: "application/json",
      });
  }
  await page.getByText("The case is open").waitFor();
  await button(page, "Embed").click();
  await page.getByLabel("Vignette").fill(marks.text);
  await button(page, "Close").click();
}

const calculator = (findings) => async (page, marks) => {
  await enter(page, findings(marks.number));
  await useEveryExport(page, marks);
};

export default {
  "index.html": (page) => page.getByRole("heading", { level: 1 }).waitFor(),
  "adnexal.html": calculator((mark) => ({
    oncology_centre: "yes",
    age: mark,
    lesion_type: "unilocular",
    lesion_diameter: mark,
    ca125: mark,
  })),
  "bleeding.html": calculator((mark) => ({
    age: mark,
    hypertension: "yes",
    pretest_probability: mark,
  })),
  "mri.html": calculator((mark) => ({ lesion_diameter: mark })),
  "pul.html": calculator((mark) => ({ hcg_0h: mark, hcg_48h: mark, progesterone_48h: mark })),
  "embed.html#question=bleeding": (page, marks) => enter(page, { age: marks.number }),
};
