import { load } from "gynrisk";
import { expect, test } from "vitest";
import { adnexalCase } from "../support/examinations.js";
import { seeded } from "../support/random.js";

const engine = await load();
const base = {
  postmenopausal: false,
  lesion_diameter: 60,
  irregular: false,
  cyst_contents: "other",
  incomplete_septum: false,
  typical_lesion: "none",
  internal_flow: false,
  colour_score: 2,
  acoustic_shadows: false,
  ascites: false,
  peritoneal_nodules: false,
};
const orads = (findings) => engine.calculate("orads", { ...base, ...findings });

const uni = { lesion_type: "unilocular" };
const simple = { ...uni, cyst_contents: "anechoic" };
const multi = (locules) => ({ lesion_type: "multilocular", locules });
const typical = (typical_lesion, shape = uni) => ({ ...shape, typical_lesion });
const solid = { lesion_type: "solid" };
const after = (years) => ({ postmenopausal: true, years_since_menopause: years });
const mm = (lesion_diameter) => ({ lesion_diameter });
const shadows = (broad_shadows) => ({ acoustic_shadows: true, broad_shadows });

test.each([
  [0, { scan_result: "not_characterised" }],
  [1, { scan_result: "no_lesion", lesion_diameter: undefined }],
  [1, simple, mm(30)],
  [2, simple, mm(30.1)],
  [2, simple, mm(30), after(9)],
  [2, simple, mm(30), { incomplete_septum: true }],
  [1, typical("corpus_luteum"), mm(25)],
  ...["paraovarian", "inclusion_cyst", "hydrosalpinx"].flatMap((name) => [
    [2, typical(name, simple), mm(20)],
    [2, typical(name, multi(6)), mm(250)],
    [3, typical(name), mm(250), { internal_flow: true }],
  ]),
  ...["haemorrhagic", "dermoid", "endometrioma"].flatMap((name) => [
    [2, typical(name), mm(99.9)],
    [3, typical(name), mm(100)],
  ]),
  [2, typical("haemorrhagic"), after(4.9), { irregular: true }],
  [3, typical("haemorrhagic"), after(5), { irregular: true }],
  [2, typical("dermoid", multi(3)), { irregular: true }],
  [3, typical("dermoid", multi(3)), { internal_flow: true }],
  [2, typical("endometrioma", multi(3))],
  [2, uni, mm(99.9)],
  [3, uni, mm(100)],
  [2, multi(2), mm(99.9), { colour_score: 4 }],
  [3, multi(2), mm(100)],
  [3, multi(3), mm(99.9), { colour_score: 3 }],
  [4, multi(3), mm(100), { colour_score: 1 }],
  [4, multi(3), { colour_score: 4 }],
  [3, uni, { irregular: true }],
  [4, multi(2), { irregular: true }],
  [4, { lesion_type: "unilocular_solid", papillations: 0, solid_diameter: 3 }],
  [3, { lesion_type: "unilocular_solid", papillations: 0, solid_diameter: 2.9 }],
  [5, { lesion_type: "unilocular_solid", papillations: 4 }],
  [4, { lesion_type: "multilocular_solid", colour_score: 2 }],
  [5, { lesion_type: "multilocular_solid", colour_score: 3 }],
  [3, solid, { colour_score: 1 }],
  [3, solid, shadows(true)],
  [3, solid, shadows(true), { colour_score: 3 }],
  [4, solid, shadows(false)],
  [4, solid, { colour_score: 3 }],
  [5, solid, shadows(true), { colour_score: 4 }],
  [5, solid, { irregular: true, colour_score: 1 }],
  [5, uni, mm(100), { ascites: true, other_cause_of_ascites: false }],
  [3, uni, mm(100), { ascites: true, other_cause_of_ascites: true }],
  [5, solid, { peritoneal_nodules: true, other_cause_of_ascites: false }],
  [2, uni, { ascites: true }],
  [5, simple, mm(30), { peritoneal_nodules: true, other_cause_of_ascites: false }],
  [1, simple, mm(30), { peritoneal_nodules: true, other_cause_of_ascites: true }],
])("category %i (row %#)", (expected, ...parts) => {
  expect(orads(Object.assign({}, ...parts)).category).toBe(String(expected));
});

test.each([
  [typical("corpus_luteum"), mm(25), after(9)],
  [typical("haemorrhagic", multi(2)), { irregular: true }],
  [typical("dermoid", multi(4)), { irregular: true }],
  [typical("endometrioma", multi(4))],
  [typical("endometrioma"), { irregular: true }],
  [
    {
      lesion_type: "unilocular_solid",
      papillations: 3,
      irregular: true,
      typical_lesion: "dermoid",
    },
  ],
  [typical("corpus_luteum"), mm(100)],
  [typical("corpus_luteum", multi(2)), mm(25)],
  [typical("hydrosalpinx", solid)],
])("a named lesion that the other findings rule out is a contradiction (row %#)", (...parts) => {
  const findings = Object.assign({}, ...parts);
  expect(orads(findings)).toMatchObject({
    status: "invalid",
    problems: [{ code: "contradiction", findings: expect.arrayContaining(["typical_lesion"]) }],
  });
  expect(engine.calculate("simple-rules", { ...base, ...findings }).problems).toBeUndefined();
});

const none = /^No (follow-up|imaging)/;
const months = (count) => new RegExp(`^Ultrasound in ${count} months\\.$`);
const confirm = /^Confirm first.*MRI\.$/;
const unlessRemoved = /^Ultrasound in 12 months unless/;

test.each([
  [simple, 30, none, none],
  [simple, 30.1, none, months(12)],
  [simple, 50, none, months(12)],
  [simple, 50.1, months(12), months(12)],
  ...[uni, multi(2)].flatMap((shape) => [
    [shape, 30, none, months(12)],
    [shape, 30.1, months(6), months(6)],
  ]),
  [typical("haemorrhagic"), 50, none, confirm],
  [typical("haemorrhagic"), 50.1, months("2 to 3"), confirm],
  [typical("dermoid"), 30, /may be considered/, /may be considered/],
  [typical("dermoid"), 30.1, unlessRemoved, unlessRemoved],
  [
    typical("endometrioma"),
    40,
    unlessRemoved,
    /^Confirm first.*Then ultrasound in 12 months unless/,
  ],
  ...["paraovarian", "inclusion_cyst", "hydrosalpinx"].map((name) => [
    typical(name),
    80,
    none,
    none,
  ]),
])("management of %j at %f mm, before and after the menopause", (shape, size, before, since) => {
  expect(orads({ ...shape, ...mm(size) }).advice).toMatch(before);
  expect(orads({ ...shape, ...mm(size), ...after(3) }).advice).toMatch(since);
});

test("management of the other categories", () => {
  expect(orads({ scan_result: "not_characterised" }).advice).toMatch(/Repeat.*MRI/);
  expect(orads({ ...uni, ...mm(100) }).advice).toMatch(/^Care by a gynaecologist\. If.*6 months/);
  expect(orads({ ...solid, colour_score: 1 }).advice).toMatch(/gynaecologist.*solid.*MRI/);
  expect(orads(solid).advice).toMatch(/MRI.*oncologist/);
  expect(orads({ ...solid, irregular: true }).advice).toBe("Care by a gynaecological oncologist.");
  expect(orads({ ...uni, ascites: true }).notes[0]).toMatch(/another cause must be sought/);
});

/** The categories whose own description fits, each written without regard to the others' order. */
function fitting(f) {
  const { lesion_type: type, typical_lesion: name, colour_score: flow, locules, irregular } = f;
  const cyst = !type.includes("solid");
  const small = f.lesion_diameter < 100;
  const follicle =
    type === "unilocular" &&
    !irregular &&
    f.cyst_contents === "anechoic" &&
    !f.incomplete_septum &&
    f.lesion_diameter <= 30 &&
    name === "none";
  const normal = cyst && !f.postmenopausal && (follicle || name === "corpus_luteum");
  const quiet = cyst && !f.internal_flow;
  const outside = quiet && ["paraovarian", "inclusion_cyst", "hydrosalpinx"].includes(name);
  const classic =
    quiet &&
    {
      haemorrhagic: locules === 1 && !(f.years_since_menopause >= 5),
      dermoid: locules <= 3,
      endometrioma: locules <= 3 && !irregular,
    }[name];
  const general = cyst && !normal && !outside && !classic;
  const calm = small && flow < 4;
  const smoothSolid = type === "solid" && !irregular;
  const middling = flow === 2 || flow === 3;
  const three =
    (classic && !small) ||
    (general && (irregular ? locules === 1 : locules <= 2 ? !small : calm)) ||
    (smoothSolid && (flow === 1 || (middling && f.broad_shadows)));
  const four =
    (general && (irregular ? locules > 1 : locules > 2 && !calm)) ||
    (type === "unilocular_solid" && f.papillations < 4) ||
    (type === "multilocular_solid" && flow < 3) ||
    (smoothSolid && middling && !f.broad_shadows);
  const five =
    (type === "unilocular_solid" && f.papillations === 4) ||
    (type === "multilocular_solid" && flow > 2) ||
    (type === "solid" && (irregular || flow === 4));
  const spread = (f.ascites || f.peritoneal_nodules) && !f.other_cause_of_ascites;
  if (f.peritoneal_nodules && spread) return ["5"];
  const fits = {
    1: normal,
    2: outside || (classic && small) || (general && !irregular && locules <= 2 && small),
    3: three && !spread,
    4: four && !spread,
    5: five || ((three || four) && spread),
  };
  return Object.keys(fits).filter((key) => fits[key]);
}

test("each consistent, complete examination gets exactly one category, with advice and a reason", () => {
  const random = seeded(2);
  const seen = new Set();
  for (let trial = 0; trial < 4000; trial++) {
    const findings = adnexalCase(random);
    const { status, category, advice, missing, outranked } = engine.calculate("orads", findings);
    expect([status, [category], typeof advice, missing], JSON.stringify(findings)).toEqual([
      "ok",
      fitting(findings),
      outranked ? "undefined" : "string",
      undefined,
    ]);
    if (!seen.has(category))
      expect(engine.explain("orads", findings).explanation.reasons.length).toBeGreaterThan(0);
    seen.add(category);
  }
  expect(seen.size).toBe(5);
});
