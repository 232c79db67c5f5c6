import { execFileSync } from "node:child_process";
import { load } from "gynrisk";
import { describe, expect, test } from "vitest";
import { assessInPage, differences } from "../support/agreement.js";
import {
  axeViolations,
  button,
  enter,
  field,
  ready,
  sizes,
  textOf,
  unfold,
  useSite,
} from "../support/browser.js";
import { adnexExample as published, assessments } from "../support/examinations.js";
import { seeded } from "../support/random.js";

const site = useSite();
const engine = await load();
const lead = (page) => textOf(page.locator(".lead"));
const row = (page, model) => textOf(page.locator(`tr[data-model="${model}"]`));
const cyst = {
  oncology_centre: "no",
  age: 35,
  postmenopausal: "no",
  lesion_type: "unilocular",
  lesion_diameter: 45,
  cyst_contents: "anechoic",
  incomplete_septum: "no",
  irregular: "no",
  acoustic_shadows: "no",
  colour_score: 1,
  typical_lesion: "none",
  ascites: "no",
  peritoneal_nodules: "no",
};

describe("cases typed as a user would", () => {
  test("Wilailak's two patients", async () => {
    const page = await site.open("adnexal.html");
    await page.getByLabel("Models").selectOption("he4-score");
    expect(await field(page, "colour_score").count()).toBe(0);
    const none = { bilateral: "no", ascites: "no", metastases: "no" };
    await enter(page, {
      postmenopausal: "no",
      lesion_type: "multilocular_solid",
      ...none,
      he4: "38,4",
    });
    await expect.poll(lead(page)).toMatch(/^HE4 score 3\.216 Medium risk/);
    await button(page, "New patient").click();
    await enter(page, { postmenopausal: "yes", lesion_type: "unilocular", ...none, he4: "75.8" });
    await expect.poll(row(page, "he4-score")).toMatch(/3\.852 High risk/);
  });

  test("ADNEX's published example, without and with CA-125, and LR2 by hand", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { ...published, irregular: "yes" });
    await expect
      .poll(lead(page))
      .toMatch(/without CA-125.*Borderline 25\.2% 6\.3%.*8\.3%.*35\.8%.*11\.5%/);
    await enter(page, { ca125: 42 });
    await expect
      .poll(lead(page))
      .toMatch(/67\.6% High risk.*About 68 in 100.*with CA-125.*37\.4%.*10\.8%.*8\.4%.*11\.0%/);
    // z = -5.3718 + 0.0354 x 55 + 1.6159 + 0.0697 x 20 + 0.9586 = 0.5437
    await expect.poll(row(page, "iota-lr2")).toMatch(/63\.3% High risk/);
    await page.getByRole("radio", { name: "What if" }).check();
    await expect.poll(lead(page)).toMatch(/Solid part diameter: at 6 mm or less Intermediate risk/);
    expect(await page.locator('[data-model="rmi-2"]').count()).toBe(0);
    await button(page, "RMI II to IV").click();
    expect(await page.locator('[data-model="rmi-2"]').count()).toBe(1);
  });

  test("a simple cyst takes 13 entries to ADNEX, O-RADS and Simple Rules", async () => {
    const page = await site.open("adnexal.html");
    expect(Object.keys(cyst)).toHaveLength(13);
    await enter(page, cyst);
    await expect.poll(lead(page)).toMatch(/^ADNEX 1\.1% Low risk/);
    await expect.poll(row(page, "orads")).toMatch(/O-RADS 2: almost certainly benign( The|$)/);
    await expect.poll(row(page, "simple-rules")).toBe("Simple Rules Benign");
    await expect
      .poll(textOf(field(page, "papillations")))
      .toMatch(/0 \(this type has no solid part\)/);
    await enter(page, { metastases: "no" });
    await expect.poll(lead(page)).toMatch(/^IOTA two-step Benign descriptor.*Fewer than 1 in 100/);
    await enter(page, { bilateral: "yes", ca125: 400 });
    await expect
      .poll(lead(page))
      .toMatch(/Not every model is reassuring: RMI I \(400, High risk\)/);
  });

  test("RHEA, with its post-test probability and its place on the pathway", async () => {
    const page = await site.open("bleeding.html");
    await enter(page, {
      age: 70,
      recurrent_bleeding: "no",
      hypertension: "yes",
      endometrial_thickness: 9,
    });
    await expect
      .poll(lead(page))
      .toMatch(/^RHEA 4 Positive.*Risk 36\.4%.*This patient: Outpatient hysteroscopy/);
    await enter(page, { pretest_probability: 50 });
    await expect.poll(lead(page)).toMatch(/Risk 81\.5%/);
    await enter(page, { endometrial_thickness: 4 });
    await expect.poll(lead(page)).toMatch(/^RHEA Not scored at 4 mm or less/);
  });

  test("PUL: NICE advises, red flags outrank it, and the network stands apart", async () => {
    const page = await site.open("pul.html");
    await enter(page, { hcg_0h: 600, hcg_48h: 1200, hours_between: 48 });
    await expect.poll(lead(page)).toMatch(/\+100% hCG rose.*advice waits for Red flags/);
    await enter(page, { red_flags: "no" });
    await expect.poll(lead(page)).toMatch(/Scan in 7 to 14 days/);
    await enter(page, { progesterone_48h: 40, gestation_days: 35 });
    // pyAgrum gives 0.054972.
    await expect.poll(textOf(page.locator(".look-up [aria-current]"))).toBe("5.5%");
    expect(await page.locator('[data-node="outcome"]').getAttribute("aria-label")).toMatch(
      /ectopic 5\.5%/,
    );
    expect([await page.locator(".node").count(), await page.locator(".look-up").count()]).toEqual([
      11, 3,
    ]);
    expect(await page.locator('.results [data-model="pul-teaching-network"]').count()).toBe(0);
    await enter(page, { red_flags: "yes" });
    await expect.poll(lead(page)).toMatch(/^NICE hCG change Urgent assessment/);
  });

  test("sample times count a change of the clocks", async () => {
    const page = await site.open("pul.html", { timezoneId: "Europe/London" });
    await enter(page, { red_flags: "no", hcg_0h: 600, hcg_48h: 1200 });
    await page.getByLabel("First sample taken", { exact: true }).fill("2026-03-28T09:00");
    await page.getByLabel("Second sample taken", { exact: true }).fill("2026-03-30T09:00");
    await field(page, "hcg_0h").locator("input").focus();
    await expect.poll(lead(page)).toMatch(/Clinical review/);
    expect(await page.locator(".then").last().innerText()).toMatch(/in 47 hours/);
  });

  test("of two masses the worse leads, and they share her findings", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { ...cyst, side: "left", metastases: "no" });
    await button(page, "Add a second mass").click();
    expect(await field(page, "lesion_type").locator(":checked").count()).toBe(0);
    await enter(page, {
      side: "right",
      lesion_type: "solid",
      lesion_diameter: 60,
      locules: 0,
      solid_diameter: 60,
      papillations: 0,
      acoustic_shadows: "no",
    });
    await page.getByRole("radio", { name: "Mass 1 (left)" }).check();
    await expect.poll(lead(page)).toMatch(/^Mass 2 \(right\) · ADNEX \d\d\.\d% Intermediate/);
    await expect.poll(textOf(page.locator('[data-mass="0"]'))).toMatch(/Benign descriptor/);
  });

  test("native, Node and browser agree to 1e-12", async () => {
    const requests = assessments(seeded(7), 60);
    const input = requests.map((request) => `assess ${JSON.stringify(request)}\n`).join("");
    const native = execFileSync("build/native/tests/core/native_engine", {
      input,
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
    const inNode = requests.map((request) => engine.assess(request));
    expect(
      differences(
        inNode,
        native
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line).value),
      ),
    ).toEqual([]);
    const page = await site.open("bleeding.html");
    expect(JSON.parse(await page.evaluate(assessInPage, requests))).toEqual(inNode);
  });
});

describe("hazards", () => {
  test("wrong unit: a slip is queried at the field, and the toggle converts", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { ...cyst, lesion_diameter: 6 });
    await button(page, "Use 6 cm").click();
    const diameter = () =>
      page
        .locator("gyn-risk")
        .evaluate(
          (element) =>
            element.assessment.sheets[0].fields.find(({ id }) => id === "lesion_diameter").value,
        );
    expect(await diameter()).toBe(60);
    await field(page, "lesion_diameter").getByRole("radio", { name: "mm" }).check();
    expect(await diameter()).toBe(6);
    await field(page, "lesion_diameter").getByRole("radio", { name: "cm" }).check();
    expect(await diameter()).toBe(60);
    await enter(page, { ca125: "1,250" });
    await expect.poll(lead(page)).toMatch(/^ADNEX No result/);
    await button(page, "Use 1250").click();
    await expect.poll(lead(page)).toMatch(/with CA-125/);
  });

  test("wrong unit: the toggle leaves the other mass as it was measured", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { lesion_diameter: 45 });
    await button(page, "Add a second mass").click();
    await enter(page, { lesion_diameter: 12 });
    await field(page, "lesion_diameter").getByRole("radio", { name: "cm" }).check();
    const sheets = await page.locator("gyn-risk").evaluate(({ assessment }) => assessment.sheets);
    expect(
      sheets.map(({ fields }) => fields.find(({ id }) => id === "lesion_diameter").value),
    ).toEqual([45, 120]);
  });

  test("a contradiction shows at both fields, and other models still answer", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { ...published, solid_diameter: 130, ca125: 32, he4: 64, age: 50 });
    for (const id of ["solid_diameter", "lesion_diameter"])
      await expect.poll(textOf(field(page, id))).toMatch(/cannot be larger than the lesion/);
    await expect.poll(lead(page)).not.toMatch(/%/);
    await expect.poll(row(page, "cph-i")).toMatch(/3\.5% Low risk/);
  });

  test("carry-over: New patient and a reload keep only the unit's settings", async () => {
    const page = await site.open("adnexal.html");
    const chosen = () =>
      page
        .locator(".form :checked")
        .evaluateAll((inputs) => inputs.map(({ name, value }) => `${name}=${value}`));
    const typed = () =>
      page
        .locator('.form [type="text"]')
        .evaluateAll((inputs) => inputs.map(({ value }) => value).join(""));
    expect(await chosen()).toEqual(["lesion_diameter-unit=mm", "solid_diameter-unit=mm"]);
    for (const leave of [
      () => button(page, "New patient").click(),
      () => page.reload().then(() => ready(page)),
    ]) {
      await enter(page, { ...cyst, assay: "roche", local_threshold: 15 });
      await field(page, "lesion_diameter").getByRole("radio", { name: "cm" }).check();
      await button(page, "Add a second mass").click();
      await leave();
      await unfold(page);
      await expect
        .poll(chosen)
        .toEqual([
          "oncology_centre=no",
          "assay=roche",
          "lesion_diameter-unit=mm",
          "solid_diameter-unit=mm",
        ]);
      await field(page, "age").locator("input").press("Control+z");
      expect(await typed()).toBe("15");
    }
  });

  test("stale result: clearing a finding leaves a range, and no advice", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, { ...published, acoustic_shadows: "yes" });
    await button(page, "Ascites: not recorded").click();
    await expect
      .poll(lead(page))
      .toMatch(/^ADNEX [\d.]+% to [\d.]+%.*not an estimate.*Still needs Ascites/);
    expect(await page.locator(".lead .advice").count()).toBe(0);
  });

  test("stale result: after any edits, the page shows what a new one would", async () => {
    const page = await site.open("adnexal.html");
    await enter(page, published);
    await unfold(page);
    const draws = Array.from({ length: 60 }, seeded(8).next);
    const pairs = await page.locator("gyn-risk").evaluate(async (edited, draws) => {
      const shown = ({ shadowRoot }) =>
        [...shadowRoot.querySelectorAll(".results > .panel, .summary, [data-finding], :checked")]
          .filter((part) => !part.closest(".toolbar, [data-finding^=ca125_]"))
          .map((part) => part.value || part.textContent.replace(/\s+/g, " "));
      const pairs = [];
      for (const draw of draws) {
        // A fault is mended at once, or there would soon be no results to compare.
        const fault = edited.shadowRoot.querySelector(
          ".field:has([data-level=high]) .clear:enabled",
        );
        const inputs = edited.shadowRoot.querySelectorAll(
          ".field input:not([name$=-unit], [id*=_threshold])",
        );
        const open = [...inputs].filter(
          ({ name, value }) => name !== "scan_result" || value === "lesion",
        );
        const input = fault ?? open[Math.floor(draw * open.length)];
        if (input.type !== "text") input.click();
        else {
          input.value = Math.ceil((draw * 1e4) % 70);
          input.dispatchEvent(new Event("input"));
          await edited.updateComplete;
          input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        }
        const { findings, masses } = edited.patient;
        const fresh = document.createElement("gyn-risk");
        Object.assign(fresh, { question: "adnexal", case: { ...findings, masses } });
        document.body.append(fresh);
        await new Promise((drawn) => fresh.addEventListener("gyn-risk-result", drawn));
        pairs.push([shown(edited), shown(fresh)]);
        fresh.remove();
      }
      return pairs;
    }, draws);
    for (const [edited, fresh] of pairs) expect(edited).toEqual(fresh);
    expect(pairs.filter(([edited]) => /in 100 women/.test(edited)).length).toBeGreaterThan(7);
  });

  test("“15” on the way to “1500” flashes no verdict", async () => {
    const page = await site.open("pul.html");
    await enter(page, { red_flags: "no", hcg_0h: 800, hours_between: 48 });
    for (const digit of "1500") {
      await field(page, "hcg_48h").locator("input").press(digit);
      await expect.poll(lead(page)).toMatch(/Waiting for the number/);
      expect(await page.locator(".results").first().innerText()).not.toMatch(
        /unlikely|failing|review|intrauterine|fell|rose/i,
      );
    }
    await enter(page, { progesterone_supplements: "no" });
    await expect.poll(textOf(page.locator(".conclusion"))).toMatch(/Senior rescan within 48 hours/);
  });

  test("a tap lands although finishing the number moves the form", async () => {
    const page = await site.open("bleeding.html");
    await field(page, "age").locator("input").fill("7");
    await field(page, "hypertension").getByRole("radio", { name: "Yes" }).click({ delay: 150 });
    await expect.poll(textOf(field(page, "age"))).toMatch(/unusual/);
    expect(await field(page, "hypertension").getByRole("radio", { name: "Yes" }).isChecked()).toBe(
      true,
    );
  });

  test.each([
    ["has no WebAssembly", () => delete globalThis.WebAssembly],
    ["computes wrong numbers", null],
  ])("a browser that %s gets a plain message and no numbers", async (_, breakIt) => {
    const context = await site.context();
    if (breakIt) await context.addInitScript(breakIt);
    else {
      await context.route("**/adnexal-*.js", async (route) => {
        const body = await (await route.fetch()).body();
        body.write("0.0397", body.indexOf("0.0697"));
        await route.fulfill({ body, contentType: "text/javascript" });
      });
    }
    const page = await site.open("adnexal.html", context);
    await expect
      .poll(textOf(page.getByRole("alert")))
      .toMatch(/cannot run gynrisk’s calculations reliably/);
    expect(await page.locator("gyn-risk input").count()).toBe(0);
    site.errors.length = 0;
  });
});

describe("every page", () => {
  const filled = {
    "adnexal.html": { ...published, ca125: "1,250", he4: 5, irregular: "yes" },
    "bleeding.html": {
      age: 70,
      recurrent_bleeding: "no",
      hypertension: "yes",
      endometrial_thickness: 9,
    },
    "pul.html": {
      red_flags: "no",
      hcg_0h: 600,
      hcg_48h: 700,
      hours_between: 48,
      progesterone_48h: 90,
      gestation_days: 30,
    },
  };

  test.each(Object.keys(filled))(
    "%s loads at most 200 kB, and nothing to take a case to its report",
    async (path) => {
      site.server.requests.length = 0;
      const page = await site.open(path, { permissions: ["clipboard-write"] });
      await page.waitForLoadState("networkidle");
      expect(
        site.server.requests.splice(0).reduce((sum, { bytes }) => sum + bytes, 0),
      ).toBeLessThan(200_000);
      await enter(page, filled[path]);
      await page.pdf();
      for (const name of ["Copy report", "New patient"]) await button(page, name).click();
      expect(site.server.requests).toEqual([]);
    },
  );

  test.each([
    ["light", "desktop"],
    ["dark", "phone"],
  ])("has no axe violation and no sideways scroll: %s, %s", async (colorScheme, size) => {
    const context = await site.context({ colorScheme, viewport: sizes[size] });
    for (const path of [
      "index.html",
      "learn.html",
      "docs/models/orads.html",
      ...Object.keys(filled),
    ]) {
      const page = await site.open(path, context);
      await enter(page, filled[path] ?? {});
      if (path === "adnexal.html") await button(page, "IOTA LR2").click();
      expect(await axeViolations(page), path).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(
        sizes[size].width,
      );
      expect(
        (await page.locator("body").innerText()).match(/not a certified medical device/g),
        path,
      ).toHaveLength(1);
    }
  });

  test("can be filled in by keyboard alone, and announces its result", async () => {
    const page = await site.open("bleeding.html");
    await field(page, "recurrent_bleeding").locator("input").first().focus();
    // A choice that is made gains a button to clear it, and the thickness has a toggle for its unit.
    for (const key of "ArrowRight Tab Tab Tab 9 Tab Tab Tab 7 0 Tab Space".split(" "))
      await page.keyboard.press(key);
    await expect
      .poll(() => page.locator("gyn-risk p[role=status]").textContent())
      .toMatch(/RHEA: 5, Positive.*risk 36\.4%/);
  });

  test.each([320, 360, 375])("has no label under its control at %i px", async (width) => {
    const page = await site.open("adnexal.html", { viewport: { width, height: 700 } });
    const cut = await page
      .locator(".field > label")
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.clientWidth + 4).map((one) => one.textContent),
      );
    expect(cut).toEqual([]);
  });

  test("keeps the result in view, with buttons of 44 px, on a phone with its keyboard open", async () => {
    const page = await site.open("adnexal.html", {
      viewport: { width: 390, height: 420 },
      hasTouch: true,
    });
    await enter(page, { ...published, ca125: 42 });
    expect((await page.locator(".summary").boundingBox()).y).toBe(0);
    await expect.poll(textOf(page.locator(".summary"))).toMatch(/67\.6% High risk/);
    const sides = await page
      .locator(".form input")
      .evaluateAll((inputs) => inputs.flatMap((input) => [input.offsetWidth, input.offsetHeight]));
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
  });
});
