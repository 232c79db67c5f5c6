import { load, reportText } from "gynrisk";
import { expect, test } from "vitest";

const engine = await load();

/** The College's table, written a second time by kind of lesion. */
function expectedScore(her) {
  if (her.peritoneal_nodules) return "5";
  if (her.mri_physiological && !her.postmenopausal && her.lesion_diameter <= 30) return "1";
  if (her.mri_solid_tissue !== "none") {
    if (her.mri_large_solid) return "4";
    if (her.mri_solid_tissue === "dark") return "2";
    return { low: "3", intermediate: "4", high: "5", up_to: "4", more: "5", no_uterus: "4_or_5" }[
      her.mri_curve ?? her.mri_enhancement
    ];
  }
  if (her.mri_lipid) return "2";
  const isSimple = her.mri_fluid === "simple";
  return {
    paraovarian: "2",
    multilocular: "3",
    tube: ["2", "3", undefined][!isSimple + her.mri_thick_wall],
    unilocular: her.mri_wall_enhances && !isSimple && her.mri_fluid !== "endometriotic" ? "3" : "2",
  }[her.mri_cyst];
}

/** Every way of answering all that the form asks, one question after another. */
function* completions(findings) {
  const { fields } = engine.assess({ question: "mri", findings }).sheets[0];
  if (fields.some(({ problems }) => problems)) return;
  const open = fields.find(({ id, asked, entered }) => asked && !entered && id.startsWith("mri_"));
  if (!open) return yield findings;
  const { options } = engine.catalogue.findings.find(({ id }) => id === open.id);
  for (const value of options?.map((option) => option.value) ?? [false, true])
    yield* completions({ ...findings, [open.id]: value });
}

test("every lesion that the form can describe has the table's score, and a settled action", () => {
  const actions = { 1: "none", 2: "follow_up", 3: "review", undefined: "review" };
  const seen = new Set();
  for (const [postmenopausal, lesion_diameter, peritoneal_nodules] of [
    [false, 30, false],
    [false, 31, false],
    [true, 30, false],
    [false, 30, true],
  ]) {
    for (const findings of completions({
      postmenopausal,
      lesion_diameter,
      peritoneal_nodules,
      ascites: false,
    })) {
      const { sheets, conclusion } = engine.assess({ question: "mri", findings });
      const score = expectedScore(findings);
      expect(
        [sheets[0].results[0].category, conclusion.action, conclusion.settled],
        JSON.stringify(findings),
      ).toEqual([score, actions[score] ?? "urgent", true]);
      seen.add(score);
    }
  }
  expect([...seen].sort()).toEqual(["1", "2", "3", "4", "4_or_5", "5", undefined]);
});

test("ascites leaves the score alone, and is still an alarm", () => {
  const findings = {
    postmenopausal: true,
    peritoneal_nodules: false,
    ascites: true,
    mri_lipid: true,
    mri_solid_tissue: "none",
  };
  expect(reportText(engine, { question: "mri", findings })).toMatch(
    /^Adnexal mass on MRI – Urgent referral.*O-RADS MRI 2.*outranks/s,
  );
});

test("an incomplete study is 0, and the highest of two lesions governs", () => {
  expect(engine.calculate("orads-mri", { scan_result: "not_characterised" }).category).toBe("0");
  const findings = { postmenopausal: true, peritoneal_nodules: false, ascites: false };
  const masses = [
    { mri_lipid: true, mri_solid_tissue: "none" },
    { mri_lipid: false, mri_solid_tissue: "none", mri_cyst: "multilocular" },
  ];
  expect(engine.assess({ question: "mri", findings, masses }).conclusion).toMatchObject({
    action: "review",
    mass: 1,
  });
});
