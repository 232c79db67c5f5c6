import { leafletText, load, reportText } from "gynrisk";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { gynrisk } from "../support/command.js";
import { endometrioma, simpleCyst, thinEndometrium, wellWoman } from "../support/examinations.js";

const engine = await load();
const adnexal = (findings, ...masses) => ({
  question: "adnexal",
  findings: { ...wellWoman, ...findings },
  masses,
});
const cancer = {
  side: "right",
  lesion_type: "multilocular_solid",
  lesion_diameter: "11.2 x 9 x 8.4 cm",
  locules: ">10",
  solid_diameter: 48,
  papillations: 4,
  acoustic_shadows: false,
  colour_score: 4,
};
const older = { age: 66, postmenopausal: true, ca125: 900 };
const wordsIn = (text) => text.match(/\S*\w\S*/g);

describe("the report", () => {
  test.each([
    ["a follicle", adnexal({}, simpleCyst(25))],
    ["three diameters", adnexal({ bilateral: false }, { side: "left", ...simpleCyst("62x48x40") })],
    [
      "a unit's own models",
      {
        ...adnexal({ ...older, ca125: 12, bilateral: false }, { side: "left", ...simpleCyst(45) }),
        models: ["adnex", "orads", "simple-rules"],
      },
    ],
  ])("of a simple cyst takes under 100 words: %s", (_, patient) => {
    const text = reportText(engine, patient);
    expect(text).toMatch(/Findings\n.*a simple cyst.*Impression\n.*O-RADS [12].*Management: /s);
    expect(wordsIn(text).length).toBeLessThan(100);
  });

  test("has the unit's models and no others", () => {
    const patient = adnexal({ ca125: 20, bilateral: false }, simpleCyst(45));
    expect(reportText(engine, patient)).not.toMatch(/RMI|Simple Rules/);
    const chosen = reportText(engine, { ...patient, models: ["orads", "rmi-1"] });
    expect(chosen).toMatch(/RMI I: 0/);
    expect(chosen).not.toMatch(/two-step/);
  });

  test("gives the findings by side, worst first, and then category, risk and management", () => {
    const text = reportText(engine, adnexal(older, { side: "left", ...simpleCyst(35) }, cancer));
    expect(text).toContain(
      "Findings\nRight adnexa (mass 2): a multilocular-solid cyst, 112×90×84 mm. It has more than 10 locules, a solid part of 48 mm, 4 or more papillations, an irregular wall, no acoustic shadows and very strong flow (colour score 4).\nLeft adnexa (mass 1): a simple cyst, 35 mm.\n",
    );
    expect(text).toMatch(
      /Impression\nRight.*O-RADS 5: high risk\. ADNEX: 9\d\.\d% risk.*\nLeft.*\nManagement: Urgent/s,
    );
  });

  test("gives the referral once, and the name of O-RADS MRI once beside its score", () => {
    const patient = adnexal({ ...older, ca125: 90 }, cancer);
    expect(reportText(engine, patient)).toContain(
      "Management: Urgent specialist referral. Refer to gynaecological oncology.\n",
    );
    const findings = { peritoneal_nodules: false, ascites: false };
    const lesion = {
      mri_physiological: false,
      mri_lipid: false,
      mri_solid_tissue: "other",
      mri_dynamic: true,
      mri_curve: "high",
    };
    const { text } = engine.assess({ question: "mri", findings, masses: [lesion] }).conclusion;
    expect(text.match(/O-RADS MRI/g)).toHaveLength(1);
  });

  test("says nothing of what was not recorded", () => {
    const text = reportText(engine, {
      question: "adnexal",
      findings: { ascites: false },
      masses: [{ lesion_type: "solid" }],
    });
    expect(text).toContain("Findings\nAdnexa: a solid lesion.\nNo ascites.\n");
  });

  test("names an entry that was refused, though the conclusion does not rest on it", () => {
    expect(reportText(engine, adnexal({ he4: "abc" }, simpleCyst(45)))).toContain(
      "Not accepted: HE4",
    );
  });

  test("leaves out a reassuring number that a safeguard outranks", () => {
    const findings = {
      ...thinEndometrium,
      endometrial_thickness: 24,
      age: 78,
      hypertension: false,
    };
    const text = reportText(engine, { question: "bleeding", findings });
    expect(text).toMatch(/measures 24 mm.*Management: Urgent hysteroscopy/s);
    expect(text).not.toMatch(/%|Negative/);
  });
});

describe("the leaflet", () => {
  test("of a likely cancer has no stage and no percentage, and says what happens next first", () => {
    const text = leafletText(engine, adnexal({ ...older, ca125: 30 }, { ...cancer, locules: 12 }));
    expect(text).toMatch(
      /^Your results\n\nWhat happens next\nYou should see a specialist team soon.*11\.2 cm.*At least half/s,
    );
    expect(text).not.toMatch(/stage|%|ADNEX|O-RADS/i);
  });

  test("gives no figure beside an alarm, which the figure could understate", () => {
    const text = leafletText(engine, adnexal({ metastases: true }, simpleCyst(45)));
    expect(text).toMatch(/could be a sign of cancer/);
    expect(text).not.toMatch(/in 100|not cancer/);
  });

  test("gives the figure of the more worrying of ADNEX and O-RADS", () => {
    const mass = {
      ...cancer,
      lesion_type: "unilocular_solid",
      locules: 1,
      papillations: 3,
      solid_diameter: 90,
    };
    const patient = adnexal({ ...older, ca125: 30 }, mass);
    const categories = Object.fromEntries(
      engine.assess(patient).sheets[0].results.map(({ model, category }) => [model, category]),
    );
    expect(categories).toMatchObject({ adnex: "high", orads: "4" });
    expect(leafletText(engine, patient)).toContain("At least half");
  });

  test("of two cysts to be followed gives the sooner scan, whichever is first", () => {
    const haemorrhagic = {
      ...endometrioma(60),
      typical_lesion: "haemorrhagic",
      cyst_contents: "other",
    };
    for (const masses of [
      [endometrioma(85), haemorrhagic],
      [haemorrhagic, endometrioma(85)],
    ]) {
      const patient = adnexal({}, ...masses);
      expect(engine.assess(patient).conclusion).toMatchObject({
        scan_in_months: 2,
        text: expect.stringContaining("2 to 3 months"),
      });
      expect(leafletText(engine, patient)).toContain("It should be in 2 to 3 months.");
    }
  });

  test("has the unit's numbers and its own sentences, with their dates", () => {
    const patient = {
      question: "pul",
      visits: [{ hcg: 420, time: "2026-03-02T12:00Z", red_flags: false }],
    };
    vi.setSystemTime("2026-03-02T15:00Z");
    onTestFinished(() => vi.useRealTimers());
    const wording = { pul: { repeat_on: "Come to Ward 9 on {due}.", closing: "Parking is free." } };
    const text = leafletText(engine, patient, {
      name: "St Anne’s",
      day_phone: "111",
      night_phone: "222",
      wording,
    });
    expect(text).toMatch(
      /Come to Ward 9 on \w+, \d March 2026 at.*St Anne’s\nBy day: 111\nAt night: 222.*Parking is free/s,
    );
  });

  // Flesch and Kincaid's grade 7 is a reading age of 12 to 13. Syllables are counted as groups of vowels.
  test.each(engine.questions)(
    "of $id has a reading age of about 12",
    ({ conclusion, models, narrative }) => {
      const lay = (value) =>
        typeof value === "string"
          ? [value]
          : Object.entries(value ?? {}).flatMap(([key, part]) =>
              ["when", "join"].includes(key) ? [] : lay(part),
            );
      const bands = models
        .flatMap((id) => engine.describe(id).file.bands ?? [])
        .flatMap(({ patient }) => patient ?? []);
      const text = lay([conclusion.lay, narrative.lay_lesion, narrative.lay_rest, bands]).join(" ");
      const words = text.toLowerCase().match(/[a-z’]+/g);
      const syllables = words.map(
        (word) => word.replace(/(?<=..[^l])e$/, "").match(/[aeiouy]+/g)?.length ?? 1,
      );
      const grade =
        (0.39 * words.length) / text.match(/\./g).length +
        (11.8 * syllables.reduce((a, b) => a + b)) / words.length -
        15.59;
      expect(grade).toBeLessThan(7);
    },
  );
});

test("`assess` prints the report, the full record or the leaflet", () => {
  const printed = (...flags) => gynrisk("assess", "pul", "red_flags=no", "hcg_0h=420", ...flags);
  expect(printed("--full").stdout).toContain("- First hCG: 420 IU/L");
  expect(printed("--leaflet").stdout).toContain("You need another blood test");
  expect(printed("--full", "--leaflet").status).toBe(2);
});

describe("what is in doubt does not reassure", () => {
  const both = (patient) => `${reportText(engine, patient)}${leafletText(engine, patient)}`;
  const pul = (samples, findings) => ({
    question: "pul",
    findings: { red_flags: false, ...findings },
    visits: samples.map((hcg, at) => ({ hcg, time: `2026-03-0${1 + 2 * at} 09:00` })),
  });

  test("a lesion on the other side that nobody described", () => {
    const text = both(adnexal({ bilateral: true }, { side: "left", ...simpleCyst(45) }));
    expect(text).toMatch(/Check before discharging her.*only one is described/s);
    expect(text).not.toMatch(/Nothing more needs|in 100/);
  });

  test.each([
    [adnexal({}, { ...simpleCyst(82), solid_diameter: 39 }), /simple cyst|solid part of/],
    [adnexal({}, { scan_result: "no_lesion", lesion_diameter: 80 }), /We saw no|across/],
    [
      adnexal({}, { ...endometrioma(40), irregular: true }),
      /: a typical|like an endometrioma|1%\.$/m,
    ],
    [
      adnexal(
        { bilateral: false },
        { side: "left", ...simpleCyst(28) },
        { side: "right", ...simpleCyst(20) },
      ),
      /contralateral|sides: Yes|more attention/,
    ],
  ])("a contradicted finding is not described: %#", (patient, words) => {
    expect(both(patient)).toMatch(/Not accepted/);
    expect(both(patient)).not.toMatch(words);
  });

  test("very strong flow in a typical lesion", () => {
    const text = both(adnexal({}, { ...endometrioma(40), colour_score: 4, internal_flow: false }));
    expect(text).toMatch(/Check: Very strong flow/);
    expect(text).not.toMatch(/in 100/);
  });

  test("an episode that is closed on a high and rising hCG", () => {
    const closed = { episode_outcome: "resolved", negative_test: true };
    expect(both(pul([1400, 1600, 2500], closed))).toMatch(/Check before discharging her/);
    expect(both(pul([5000, 1600], closed))).toMatch(/Episode closed as resolved/);
  });

  test("a rebound is named", () => {
    expect(both(pul([1000, 400, 900]))).toMatch(/risen again after a fall/);
    expect(both(pul([100, 200, 400]))).not.toMatch(/risen again/);
  });

  test("a mistyped year gives no appointment", () => {
    const findings = { red_flags: false, hcg_0h: 420, hcg_0h_time: "2126-12-31 09:30" };
    expect(leafletText(engine, { question: "pul", findings })).not.toMatch(/212\d/);
  });

  test("the leaflet has no figure that the lead contradicts", () => {
    const mass = {
      lesion_type: "unilocular_solid",
      lesion_diameter: 60,
      solid_diameter: 12,
      papillations: 1,
      acoustic_shadows: true,
      colour_score: 1,
    };
    const patient = adnexal(
      { age: 62, postmenopausal: true, ca125: 20, oncology_centre: false },
      mass,
    );
    expect(reportText(engine, patient)).toMatch(/O-RADS 4.*ADNEX: 1\.7%/s);
    expect(leafletText(engine, patient)).not.toMatch(/in 100/);
  });
});
