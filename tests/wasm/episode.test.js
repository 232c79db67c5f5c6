import { readFileSync } from "node:fs";
import { fhirBundle, leafletText, load, readCase, reportText, writeCase } from "gynrisk";
import { expect, onTestFinished, test, vi } from "vitest";
import { seeded } from "../support/random.js";

const engine = await load();
const day = (days) => new Date(Date.UTC(2026, 2, 2 + days, 9)).toISOString().replace(".000", "");
const episode = (values, findings = {}) => ({
  question: "pul",
  findings: { red_flags: false, ...findings },
  visits: values.map((hcg, at) => ({ hcg, time: day(2 * at) })),
});
const titleOf = (...given) => engine.assess(episode(...given)).conclusion.display.title;

/** The rules for samples 48 hours apart, written a second time from docs/safeguards.md. */
function expectedTitle(values) {
  const last = values.at(-1);
  const earlier = values.slice(0, -1);
  const fell = earlier.length > 0 && 2 * last < Math.max(...earlier) && last < earlier.at(-1);
  const rose = values.length === 2 && 100 * last > 163 * earlier[0];
  const needsReview = values.length > 2 || (values.length === 2 && !fell && !rose);
  const highest = fell ? 0 : Math.max(...values);
  if (highest >= 3500) return "Senior review today";
  if (highest >= 1500)
    return needsReview
      ? "Senior rescan and review within 24 hours"
      : "Senior rescan within 48 hours";
  if (needsReview) return "Review within 24 hours";
  if (values.length === 1) return "Repeat hCG at 48 hours";
  return fell ? "Urine pregnancy test in 14 days" : "Scan in 7 to 14 days";
}

test("each visit has the conclusion of the samples up to it, and the last is the case's", () => {
  const { between, pick } = seeded(17);
  for (let run = 0; run < 300; run++) {
    const values = [pick([between(30, 900), between(900, 9000), 1500, 3500])];
    for (let more = between(0, 5); more > 0; more--)
      values.push(Math.ceil(values.at(-1) * pick([0.3, 0.5, 0.8, 1.2, 1.63, 2])));
    const {
      conclusion,
      episode: { visits },
    } = engine.assess({ ...episode(values), models: ["pul-nice"] });
    const titles = values.map((_, at) => expectedTitle(values.slice(0, at + 1)));
    expect(
      visits.flatMap(({ title }) => title ?? []),
      String(values),
    ).toEqual(titles);
    expect([conclusion.display.title, conclusion.settled]).toEqual([titles.at(-1), true]);
  }
});

test("a high hCG still counts when it is no longer one of the last two, and so does a rebound", () => {
  expect(titleOf([4000, 3000, 2500])).toBe("Senior review today");
  expect(titleOf([10_000, 2000, 4000])).toBe("Senior review today");
  expect(engine.assess(episode([400, ">5000", 3000])).conclusion.text).toMatch(
    /may still change with: .*hCG/,
  );
});

test("a leaflet gives no appointment in the past", () => {
  onTestFinished(() => vi.useRealTimers());
  const nextStep = (values, today) => {
    vi.setSystemTime(day(today));
    return leafletText(engine, episode(values)).split("\n")[3];
  };
  expect(nextStep([400], 1)).toMatch(/^You need another blood test on \w+, \d March/);
  expect(nextStep([400], 3)).toMatch(/^You need another blood test now\. It was due on/);
  expect(nextStep([400, 100], 15)).toMatch(/in 14 days/);
  expect(nextStep([400, 100], 17)).toMatch(/^Take a urine pregnancy test now.*24 hours\.$/);
  expect(nextStep([400, 900], 20)).toMatch(/Call us today/);
});

test("no model speaks of the first two samples once there is a third, or an outcome", () => {
  for (const patient of [
    episode([400, 900, 950]),
    episode([400, 900], { episode_outcome: "ectopic" }),
  ]) {
    const { sheets } = engine.assess(patient);
    expect(sheets[0].results.map(({ status }) => status)).toEqual(Array(5).fill("not_applicable"));
    expect(reportText(engine, patient) + leafletText(engine, patient)).not.toMatch(/probably/i);
  }
});

test("an earlier visit keeps its red flags, and today's are asked for", () => {
  const visits = [{ hcg: 400, red_flags: true }, { hcg: 900 }];
  const { conclusion, episode: made } = engine.assess({
    question: "pul",
    visits,
    findings: { hours_between: 48 },
  });
  expect(made.visits[0]).toMatchObject({ action: "emergency" });
  expect(conclusion).toMatchObject({ settled: false, missing: ["red_flags"] });
});

test("the next step has its time, and only a sample's is `due`", () => {
  const after = (values) => engine.assess(episode(values)).conclusion;
  const at = (days) => new Date(day(days)).toISOString();
  expect(after([400])).toMatchObject({ due: at(2), next_step: at(2) });
  expect([after([400, 100]).due, after([400, 100]).next_step]).toEqual([undefined, at(16)]);
  expect(after([400, 900]).next_step).toBe(at(9));
  expect(after([400, 450, 500]).next_step).toBe(at(5));
});

test("it ends only with an outcome, and “resolved” only with a negative test", () => {
  const actionOf = (findings) => engine.assess(episode([400, 450], findings)).conclusion.action;
  for (const episode_outcome of ["resolved", "resolved_persistent", "treated_persistent"]) {
    expect(
      [undefined, false, true].map((negative_test) => actionOf({ episode_outcome, negative_test })),
    ).toEqual(["urgent", "urgent", "none"]);
  }
  expect(actionOf({ episode_outcome: "intrauterine" })).toBe("none");
  expect(actionOf({ episode_outcome: "intrauterine", red_flags: true })).toBe("emergency");
  expect(actionOf({ episode_outcome: "non_visualised_ectopic" })).toBe("urgent");
  const leaflet = leafletText(engine, episode([400, 450], { episode_outcome: "ectopic" }));
  expect(leaflet).toMatch(/see you today.*shoulder/s);
  expect(leaflet).not.toMatch(/not been ruled out/);
});

test("a sample that is out of order or unreadable is refused at its visit, and named in the report", () => {
  const patient = episode([400, 450, "45o", 600]);
  patient.visits[3].time = day(1);
  const { visits } = engine.assess(patient).episode;
  expect(visits[2].hcg.problems[0].severity).toBe("error");
  expect(visits[3].time.problems[0].message).toMatch(/before/);
  expect(reportText(engine, patient)).toMatch(/Sample 3.*not accepted/);
});

test.each([
  [
    { ...episode([400]), findings: { hcg_0h: 300 } },
    /“hcg_0h” is given as a finding and in a visit/,
  ],
  [{ question: "pul", visits: [{ hgc: 1 }] }, /“hgc” is not a known key/],
  [{ question: "pul", visits: Array(101).fill({}) }, /at most 100/],
  [{ question: "bleeding", visits: [{}] }, /Only a pregnancy of unknown location/],
])("a request that cannot be meant is refused: %#", (patient, message) => {
  expect(() => engine.assess(patient)).toThrow(message);
});

test("two samples given as findings, as cases of format 1 have them, are the same episode", () => {
  const findings = {
    red_flags: false,
    hcg_0h: 400,
    hcg_0h_time: day(0),
    hcg_48h: 900,
    hcg_48h_time: day(2),
  };
  const { patient } = readCase(
    engine,
    JSON.stringify({ kind: "gynrisk-case", format: 1, question: "pul", findings }),
  );
  expect(engine.assess(patient)).toEqual(engine.assess(episode([400, 900])));
});

test("a saved episode opens whole, and FHIR has each sample once", () => {
  const { patient } = readCase(engine, readFileSync("tests/wasm/saved/case-format-2.json"));
  expect(readCase(engine, writeCase(engine, patient)).patient).toEqual(patient);
  const samples = fhirBundle(engine, patient)
    .entry.map(({ resource }) => resource)
    .filter(({ code }) => code?.coding[0].code === "19080-1");
  expect(
    samples.map(({ valueQuantity, effectiveDateTime }) => [
      valueQuantity.value,
      effectiveDateTime.slice(8, 10),
    ]),
  ).toEqual([
    [420, "02"],
    [520, "04"],
    [610, "06"],
  ]);
});
