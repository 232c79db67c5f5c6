// Three built-in models, entered again from their papers' tables through the form alone.
import { expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { button, enter, saved, textOf, useSite } from "../../support/browser.js";
import { addEntry, group, readTable, setFields } from "../../support/definition-form.js";
import { seeded } from "../../support/random.js";

const site = useSite();
const engine = await load();

async function start(name) {
  const page = await site.open("models.html");
  await button(page, "Add a published model").click();
  await setFields(page, { "The model’s name": name });
  return page;
}

async function keep(page) {
  await expect.poll(textOf(page.locator("#standing"))).toContain("It agrees with");
  await button(page, "Keep the model").click();
  const { buffer } = await saved(page, button(page, "Save the model file"));
  return engine.addModel(buffer).file.id;
}

/** Requires the same answers of both models for 300 seeded patients, and returns their levels. */
function compare(id, builtIn, patientFrom) {
  const random = seeded(19);
  const answer = (model, patient) => {
    const {
      status,
      risk = -1,
      score = -1,
      probabilities = {},
      display,
    } = engine.calculate(model, patient);
    return {
      words: [status, display.level],
      numbers: [risk, score, ...Object.values(probabilities)],
    };
  };
  const seen = new Set();
  for (let trial = 0; trial < 300; trial++) {
    const patient = patientFrom(random);
    const { words, numbers } = answer(builtIn, patient);
    expect(answer(id, patient), JSON.stringify(patient)).toEqual({
      words,
      numbers: numbers.map((one) => expect.closeTo(one, 12)),
    });
    seen.add(words[0] === "ok" ? words[1] : words[0]);
  }
  // A safeguard has outranked these.
  seen.delete("none");
  return [...seen].sort();
}

test("LR2, which then joins the adnexal page", async () => {
  const page = await start("Our LR2");
  await readTable(
    page,
    `Variable Coefficient
Intercept −5.3718
Age (years) 0.0354
Presence of ascites 1.6159
Blood flow within a papillary projection 1.1768
Largest solid component 0.0697
Irregular internal cyst walls 0.9586
Acoustic shadows −2.9486`,
  );
  await setFields(group(page, "Blood flow within a papillary projection"), {
    Finding: "Flow in a papillation",
  });
  await setFields(group(page, "Irregular internal cyst walls"), {
    Finding: "Irregular wall or contour",
  });
  const solid = group(page, "Largest solid component");
  await setFields(solid, { Finding: "Solid part diameter" });
  await solid.getByRole("button", { name: /Adjust/ }).click();
  await setFields(solid, { "Cap at": 50 });
  await addEntry(page, "Add bands", "Band 2", { "From the risk (%)": 10 });
  await addEntry(page, "Add a worked example", "Example 1", {
    "Age (years)": 55,
    Ascites: "Yes",
    "Flow in a papillation": "Yes",
    "Solid part diameter (mm)": 20,
    "Irregular wall or contour": "Yes",
    "Acoustic shadows": "No",
    "Risk (%)": "84.8",
  });
  const id = await keep(page);

  const patient = ({ between, chance }) => {
    const solid_diameter = chance(0.2) ? 0 : between(3, 90);
    const papillary_flow = solid_diameter > 0 && chance(0.3);
    return {
      age: between(18, 90),
      ascites: chance(0.2),
      papillary_flow,
      solid_diameter,
      irregular: chance(0.5),
      acoustic_shadows: chance(0.3),
    };
  };
  expect(compare(id, "iota-lr2", patient)).toEqual(["high", "low"]);

  const clinic = await site.open("adnexal.html", page.context());
  await enter(clinic, { age: 55 });
  expect(
    await clinic
      .locator("gyn-risk")
      .evaluate(({ assessment }) => assessment.sheets[0].results.map(({ model }) => model)),
  ).toContain(id);
});

test("RHEA, with its exclusions and its likelihood ratios", async () => {
  const page = await start("Our RHEA");
  await readTable(
    page,
    "Variable\tScore\nRecurrent bleeding\t3\nPresence of hypertension\t2\nEndometrial thickness > 8 mm\t1\nAge > 65 years\t1",
  );
  await group(page, "Age > 65 years").waitFor();
  await addEntry(page, "Add bands", "Band 1", { "Or likelihood ratio": "0.16" });
  await setFields(group(page, "Band 2"), { "From the score": 4, "Or likelihood ratio": "4.41" });
  await setFields(page, { "Prevalence (%)": "11.5" });
  await addEntry(page, "Add an exclusion", "Exclusion 1", {
    Finding: "Postmenopausal",
    "When it is": "No",
    "No result, because": "It is for postmenopausal women.",
  });
  await addEntry(page, "Add an exclusion", "Exclusion 2", {
    Finding: "Endometrial thickness",
    "When it is": "At most",
    "Cut point": 4,
    "No result, because": "Its study left them out.",
  });
  await addEntry(page, "Add a worked example", "Example 1", {
    "Age (years)": 66,
    "Recurrent bleeding": "No",
    Hypertension: "Yes",
    "Endometrial thickness (mm)": 9,
    Score: 4,
    "Risk (%)": "36.4",
  });
  const patient = ({ between, chance }) => ({
    postmenopausal: chance(0.9),
    age: between(58, 72),
    recurrent_bleeding: chance(0.4),
    hypertension: chance(0.5),
    endometrial_thickness: between(6, 24) / 2,
  });
  expect(compare(await keep(page), "rhea", patient)).toEqual(["high", "low", "not_applicable"]);
});

const withCa125 = `Predictor|Borderline|Stage I|Stage II-IV|Metastatic
Intercept|-7.577663|-12.276041|-14.915830|-11.909267
Age|0.004506|0.017260|0.051239|0.033601
log2(CA-125)|0.111642|0.197249|0.765456|0.276166
log2(lesion diameter)|0.372046|0.873530|0.430477|0.449025
p|6.967853|9.583053|10.37696|6.644939
p squared|-5.65588|-5.83319|-5.70975|-2.30330
More than 10 locules|1.375079|0.791873|0.273692|0.899980
Papillations|0.604238|0.400369|0.389874|0.215645
Acoustic shadows|-2.04157|-1.87763|-2.35516|-2.49845
Ascites|0.971061|0.452731|1.348408|1.636407
Oncology centre|0.953043|0.452484|0.459021|0.808887`;
const withoutCa125 = `Predictor|Borderline|Stage I|Stage II-IV|Metastatic
Intercept|-7.412534|-12.201607|-12.826207|-11.424379
Age|0.003489|0.017607|0.045172|0.033407
log2(lesion diameter)|0.430701|0.98728|0.759002|0.560396
p|7.117925|10.07145|11.83296|7.264105
p squared|-5.74135|-6.17742|-6.64336|-2.77392
More than 10 locules|1.343699|0.763081|0.316444|0.983394
Papillations|0.607211|0.410449|0.390959|0.199164
Acoustic shadows|-2.11885|-1.98073|-2.94082|-2.63702
Ascites|1.167767|0.77054|2.691276|2.185574
Oncology centre|0.983227|0.543677|0.929483|0.906249`;

test("ADNEX, with five outcomes and an equation without CA-125", async () => {
  const page = await start("Our ADNEX");
  const outcomes = ["Borderline", "Stage I", "Stage II-IV", "Metastatic"];
  async function enterEquation(box, terms, table) {
    await readTable(box, table);
    for (const outcome of outcomes)
      await box
        .getByRole("checkbox", { name: `${outcome}:` })
        .first()
        .click();
    await group(terms, "Intercept").getByLabel("Metastatic").waitFor();
    for (const name of ["p", "p squared"]) {
      const term = group(terms, name);
      await setFields(term, { Finding: "Solid share of the diameter" });
      await term.getByRole("button", { name: /Adjust/ }).click();
      await setFields(term, { "Divide by": 100 });
    }
  }
  await enterEquation(page.locator("#step-table"), page.locator("#terms"), withCa125);
  await setFields(page, {
    "The numbers are": "Coefficients (β)",
    "The reference outcome, which has no numbers": "Benign",
  });
  for (const at of [2, 3, 4, 5])
    await group(page, `Outcome ${at}`).getByLabel("Counts towards the risk").check();
  await page.getByRole("button", { name: /Add a second equation/ }).click();
  await enterEquation(
    group(page, "The second equation"),
    page.locator("#fallback_terms"),
    withoutCa125,
  );

  const refer = { Action: "Urgent referral", Advice: "Refer." };
  await addEntry(page, "Add bands", "Band 1", {
    Name: "Very low",
    Action: "Follow-up",
    Advice: "Follow.",
  });
  await setFields(group(page, "Band 2"), {
    Name: "Low",
    "From the risk (%)": 1,
    Level: "Reassuring",
    Action: "Review",
    Advice: "Review.",
  });
  await addEntry(page, "Add a band", "Band 3", {
    Name: "Raised",
    "From the risk (%)": 10,
    Level: "In between",
    ...refer,
  });
  await addEntry(page, "Add a band", "Band 4", {
    Name: "High",
    "From the risk (%)": 50,
    Level: "Worrying",
    ...refer,
  });
  const woman = {
    "Age (years)": 55,
    "Lesion diameter (mm)": 120,
    "Solid part diameter (mm)": 20,
    "More than 10 locules": "Yes",
    Papillations: "0",
    "Acoustic shadows": "No",
    Ascites: "Yes",
    "Oncology centre": "Yes",
  };
  const printed = (...shares) =>
    Object.fromEntries(outcomes.map((one, at) => [`${one} (%)`, shares[at]]));
  await addEntry(page, "Add a worked example", "Example 1", {
    ...woman,
    "CA-125 (U/mL)": 42,
    ...printed("37.4", "10.8", "8.4", "11.0"),
  });
  await expect.poll(textOf(page.locator("#standing"))).toContain("Only one of its two equations");
  await addEntry(page, "Add a worked example", "Example 2", {
    ...woman,
    ...printed("25.2", "8.3", "35.8", "11.5"),
  });

  const patient = ({ between, chance }) => {
    const lesion_diameter = between(20, 200);
    const solid_diameter = chance(0.4) ? 0 : between(3, lesion_diameter);
    return {
      age: between(18, 90),
      ca125: chance(0.6) ? between(3, 900) : undefined,
      lesion_diameter,
      solid_diameter,
      more_than_10_locules: chance(0.2),
      papillations: solid_diameter > 0 ? between(0, 4) : 0,
      acoustic_shadows: chance(0.3),
      ascites: chance(0.2),
      oncology_centre: chance(0.5),
    };
  };
  expect(compare(await keep(page), "adnex", patient)).toEqual(["high", "intermediate", "low"]);
});
