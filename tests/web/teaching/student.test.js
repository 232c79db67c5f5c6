/* global seen */
import { expect, test } from "vitest";
import {
  axeViolations,
  button,
  enter,
  field,
  sizes,
  textOf,
  useSite,
} from "../../support/browser.js";
import { commit } from "../../support/teaching.js";

const site = useSite();
const current = (page) => page.locator(".case:visible");
const feedback = (page) => expect.poll(textOf(current(page).locator(".committed")));

async function goTo(page, id) {
  await page.evaluate((hash) => (location.hash = hash), id);
  await page.locator(`[data-case=${id}] gyn-risk[ready]:visible`).waitFor();
  return current(page);
}

test("a student answers each kind of question, and is told why she differs and how she is calibrated", async () => {
  const page = await site.open("learn.html");
  await page.evaluate(() => {
    window.seen = [];
    addEventListener("gyn-risk-answer", ({ detail }) => seen.push(detail));
  });
  expect(await axeViolations(page)).toEqual([]);
  await button(page, "Start").dblclick();
  await commit(current(page), "Benign descriptor");
  await feedback(page).toMatch(/You agree/);
  expect(await page.getByText("Where does the IOTA two-step").isVisible()).toBe(true);

  // Nothing of the teacher's description shows until she has given her own.
  const described = await goTo(page, "fibroma");
  expect(await described.locator("input:checked:not([name$=unit]), .lead").count()).toBe(0);
  await enter(described, { lesion_type: "solid", locules: 0, solid_diameter: 70, papillations: 0 });
  await enter(described, { irregular: "no", acoustic_shadows: "no", colour_score: 4 });
  expect(await button(described, "Commit and see the result").isDisabled()).toBe(true);
  expect(await axeViolations(page)).toEqual([]);
  await enter(described, { solid_diameter: 55 });
  await button(described, "Commit and see the result").click();
  await feedback(page).toMatch(/5 of 7 findings agree/);
  // ADNEX without CA-125, from the paper's coefficients, with shadows and without.
  const linear = [-7.412534, -12.201607, -12.826207, -11.424379].map(
    (intercept, at) =>
      intercept +
      56 * [0.003489, 0.017607, 0.045172, 0.033407][at] +
      Math.log2(55) * [0.430701, 0.98728, 0.759002, 0.560396][at] +
      [7.117925 - 5.74135, 10.07145 - 6.17742, 11.83296 - 6.64336, 7.264105 - 2.77392][at],
  );
  const [withShadows, without] = [1, 0].map((shadows) => {
    const odds = linear
      .map((one, at) => Math.exp(one - shadows * [2.11885, 1.98073, 2.94082, 2.63702][at]))
      .reduce((sum, one) => sum + one);
    return ((100 * odds) / (1 + odds)).toFixed(1);
  });
  expect(await textOf(described.locator("[data-differs=acoustic_shadows]"))()).toContain(
    `You: No. The teacher: Yes. ADNEX: from ${withShadows}%, Low risk to ${without}%`,
  );
  expect(await textOf(described.locator("[data-differs=colour_score]"))()).toMatch(
    /ADNEX: no change. Simple Rules: Inconclusive/,
  );
  expect(await described.locator(".form input").count()).toBe(0);

  await commit(await goTo(page, "small-risks"), "0.5%");
  await feedback(page).toMatch(/Close Your estimate was 0\.5%/);
  await commit(await goTo(page, "bayes"), "80%");
  // Odds of 4, against 11.5 to 88.5 times 4.41.
  await feedback(page).toMatch(/Above the model.*gives 36\.4%.*7\.0 times higher.*odds by 4\.41/);
  await commit(await goTo(page, "shadows"), "40%");
  await feedback(page).toMatch(
    /threshold of 10% lies between.*lowers the risk here: Acoustic shadows/,
  );
  await button(page, "Start again").click();
  await commit(current(page), "6%");
  await commit(await goTo(page, "tamoxifen"), "Nothing further");
  await feedback(page).toMatch(/You differ.*calls for Urgent.*With tamoxifen, no thickness/);
  expect(await axeViolations(page)).toEqual([]);

  await page.goBack();
  await feedback(page).toMatch(/Your estimate was 6%/);
  expect(await page.locator("gyn-cases[unsaved]").count()).toBe(1);
  await goTo(page, "red-flag");
  await button(page, "Your summary").click();
  await expect
    .poll(textOf(page.locator(".risks")))
    .toMatch(/1 of 3 estimates were close You tend to overestimate/);
  expect(await textOf(page.locator(".answers"))()).toMatch(/lowers the risk 40% 5\.8% No/);
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => seen)).toMatchObject([
    { case: "simple-cyst", kind: "band", given: "benign", agrees: true, attempt: 1 },
    { case: "fibroma", kind: "description", differing: ["acoustic_shadows", "colour_score"] },
    { case: "small-risks", kind: "risk", given: 0.005, agrees: true },
    { case: "bayes", odds_ratio: expect.closeTo(4 / ((11.5 / 88.5) * 4.41), 9) },
    { case: "shadows", given: 0.4, attempt: 1 },
    { case: "shadows", given: 0.06, attempt: 2 },
    { case: "tamoxifen", kind: "action", given: "none", expected: "urgent", agrees: false },
  ]);
});

test("a low result that a safeguard outranks is not taught as reassuring", async () => {
  const findings = {
    postmenopausal: "yes",
    age: 55,
    recurrent_bleeding: "no",
    hypertension: "no",
    hrt: "no",
    endometrial_thickness: 24,
  };
  const lesson = { models: "rhea", teach: "", locked: "all", case: JSON.stringify(findings) };
  const page = await site.open(`embed.html#${new URLSearchParams(lesson)}`);
  await commit(page, "20%");
  await expect
    .poll(textOf(page.locator(".committed")))
    .toMatch(/gives 2\.0%.*does not decide this case.*Urgent hysteroscopy and biopsy/);
});

test("on a phone a link lands on its case, and the bar follows the risk", async () => {
  const page = await site.open("learn.html#boundary", {
    viewport: sizes.phone,
    colorScheme: "dark",
  });
  const title = page.locator("gyn-cases h2").first();
  const isInView = async (part) => {
    const { y } = await part.boundingBox();
    return y >= 0 && y < sizes.phone.height - 100;
  };
  expect([await title.innerText(), await isInView(title)]).toEqual([
    "A rise that is not quite enough",
    true,
  ]);
  await commit(current(page), "hCG rose");
  await expect.poll(() => isInView(page.locator(".mark"))).toBe(true);
  await button(page, "Start again").click();
  await expect.poll(() => isInView(page.getByText("A woman with light spotting"))).toBe(true);

  const bayes = await goTo(page, "bayes");
  await commit(bayes, "50%");
  await field(bayes, "pretest_probability").locator("input").fill("2");
  // 2 to 98, times 4.41
  await expect.poll(textOf(bayes.locator(".summary"))).toMatch(/Risk by RHEA 8\.3%/);
  await feedback(page).toMatch(/gives 36\.4%.*before you changed the case/);
  await button(page, "Next case").click();
  await expect.poll(() => isInView(title)).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(sizes.phone.width);
  await page.reload();
  await page.getByText("Reasoning with a test missing").waitFor();
});

test("the projector reveals one step at a time, and takes them back", async () => {
  const page = await site.open("learn.html#vascular");
  await button(page, "Projector").click();
  const stage = page.locator(".stage");
  const parts = {
    picture: "img",
    form: ".form",
    question: ".estimate",
    result: ".lead",
    explanation: ".explanation",
  };
  const showing = async () => {
    const visible = await Promise.all(
      Object.values(parts).map((part) => stage.locator(part).first().isVisible()),
    );
    return Object.keys(parts)
      .filter((_, at) => visible[at])
      .join(" ");
  };
  await stage.locator("gyn-risk[ready]").waitFor();
  for (const [key, shown] of [
    ["Shift", ""],
    ["ArrowRight", "picture"],
    ["PageDown", "picture form question"],
    ["Space", "picture form result"],
    ["ArrowLeft", "picture form question"],
    ["ArrowRight", "picture form result"],
    ["ArrowRight", "picture form result explanation"],
    ["ArrowRight", ""],
    ["ArrowRight", "picture"],
    ["ArrowRight", "picture form"],
    ["ArrowRight", "picture form question"],
  ]) {
    await page.keyboard.press(key);
    await expect.poll(showing).toBe(shown);
  }
  await commit(stage, "5%");
  await expect.poll(showing).toBe("picture form result");
  expect(await axeViolations(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await stage.waitFor({ state: "detached" });

  // Both pictures fit on the screen, and the result turns to the worse mass.
  await page.setViewportSize({ width: 1280, height: 720 });
  await goTo(page, "two-masses");
  await button(page, "Projector").click();
  await stage.locator("gyn-risk[ready]").waitFor();
  for (let step = 0; step < 4; ++step) await page.keyboard.press("PageDown");
  await expect.poll(textOf(field(stage, "side"))).toBe("Side Right");
  const [picture, screen] = await Promise.all(
    [stage.locator("img").last(), stage].map((part) => part.boundingBox()),
  );
  expect(picture.y + picture.height).toBeLessThan(screen.y + screen.height);
});
