// The conclusion's rules for a whole case, written a second time from docs/safety.md.

export const actions = ["none", "follow_up", "review", "urgent", "emergency"];
export const rank = (action) => actions.indexOf(action);
const worst = (...some) => actions[Math.max(0, ...some.map(rank))];

/** The action of the safeguards alone. */
export function adnexalAlarm(woman) {
  const { metastases, ascites, peritoneal_nodules, other_cause_of_ascites, ca125 } = woman;
  if (metastases || ((ascites || peritoneal_nodules) && !other_cause_of_ascites)) return "urgent";
  if (!woman.postmenopausal) return ca125 > 200 ? "urgent" : "none";
  return ca125 >= 35 ? "review" : "none";
}

/** The models' own numbers and categories are checked elsewhere, and are taken as given. */
function massAction(engine, findings) {
  const { category } = engine.calculate("orads", findings);
  const quiet = { ...findings, ca125: undefined, metastases: false, ascites: false };
  const management = engine.calculate("orads", { ...quiet, peritoneal_nodules: false }).advice;
  const second = /^No (follow-up|imaging)/.test(management) ? "none" : "follow_up";
  const graded = ["follow_up", "none", second, "review", "urgent", "urgent"][category];
  const benign = engine.calculate("iota-two-step", findings).category === "benign";
  if (category <= 1 || benign || findings.pregnant) return graded;
  const { risk } = engine.calculate("adnex", findings);
  return worst(graded, risk >= 0.1 ? "urgent" : risk >= 0.01 ? "review" : "none");
}

function adnexal(engine, { findings, masses }) {
  const raised = findings.postmenopausal && findings.ca125 >= 35;
  const women = [findings, ...(raised ? [{ ...findings, ca125: undefined }] : [])];
  const each = masses.flatMap((mass) =>
    women.map((one) => massAction(engine, { ...one, ...mass })),
  );
  return worst(adnexalAlarm(findings), ...each);
}

function onHrt(her) {
  const sequential = her.hrt_regimen === "sequential";
  const durations = [
    her.unopposed_oestrogen,
    her.quarterly_progestogen,
    sequential && her.few_progestogen_days,
  ];
  const major =
    her.bmi >= 40 || durations.includes("long") || (sequential && her.long_sequential_hrt);
  const minor = [
    her.bmi >= 30 && her.bmi < 40,
    her.diabetes,
    her.anovulation,
    her.low_progestogen_dose,
    ...durations.map((duration) => duration === "short"),
  ].filter(Boolean).length;
  const thick = her.endometrial_thickness > (sequential ? 7 : 4);
  const persists = her.scanned && her.hrt_bleeding === "persistent";
  return major || minor >= 3 || thick || persists ? "urgent" : "follow_up";
}

function bleeding(_engine, { findings: her }) {
  if (her.tamoxifen || her.lynch_or_cowden) return "urgent";
  if (!her.hrt && !her.postmenopausal) return "review";
  if (her.endometrium_visible === false || her.focal_lesion) return "urgent";
  if (her.hrt) return onHrt(her);
  return her.recurrent_bleeding || her.endometrial_thickness >= 4 ? "urgent" : "none";
}

function pul(_engine, { findings: { red_flags, hcg_0h, hcg_48h, hours_between, later_sample } }) {
  if (red_flags) return "emergency";
  const fell = 2 * hcg_48h < hcg_0h;
  if ((Math.max(hcg_0h, hcg_48h ?? 0) >= 1500 && !fell) || later_sample) return "urgent";
  if (hcg_48h === undefined) return "follow_up";
  const timely = hours_between >= 48 && hours_between <= 56;
  return timely && (fell || 100 * hcg_48h > 163 * hcg_0h) ? "follow_up" : "urgent";
}

export const expectedAction = (engine, patient) =>
  ({ adnexal, bleeding, pul })[patient.question](engine, patient);
