import { load } from "gynrisk";
import { expect, test } from "vitest";
import { differencesOf } from "../../../web/components/teaching/lesson/differences.ts";
import { seeded } from "../../support/random.js";

const engine = await load();

function differences(model, told, teacher, student) {
  const described = (mass) => {
    const findings = { ...told, ...mass };
    return { findings, sheet: engine.assess({ models: [model], findings }).sheets[0] };
  };
  const asked = Object.keys({ ...teacher, ...student });
  return differencesOf(engine, model, asked, described(teacher), described(student)).differences;
}

/** Timmerman's LR2, from its coefficients. */
const lr2 = ({ solid = 0, irregular = 0, shadows = 0, flow = 0 }) =>
  1 /
  (1 +
    Math.exp(
      -(
        -5.3718 +
        0.0354 * 50 +
        1.1768 * flow +
        0.0697 * solid +
        0.9586 * irregular -
        2.9486 * shadows
      ),
    ));

const teacher = {
  lesion_type: "unilocular_solid",
  solid_diameter: 20,
  papillations: 1,
  papillary_flow: "yes",
  irregular: "yes",
  acoustic_shadows: "no",
};
const found = (student) =>
  differences("iota-lr2", { age: 50, ascites: "no" }, teacher, student).map(
    ({ given, carried, result }) => [given.id, carried.toSorted(), result.risk],
  );
const risk = (findings) =>
  expect.closeTo(lr2({ solid: 20, irregular: 1, flow: 1, ...findings }), 12);

test("each difference is the teacher's case with that one finding changed", () => {
  expect(found({ ...teacher, solid_diameter: "3 cm", acoustic_shadows: "yes" })).toEqual([
    ["solid_diameter", [], risk({ solid: 30 })],
    ["acoustic_shadows", [], risk({ shadows: 1 })],
  ]);
  expect(found({ ...teacher, solid_diameter: "2 cm" })).toEqual([]);
});

test("a finding that cannot change alone takes with it only what it must", () => {
  const student = { lesion_type: "unilocular", irregular: "yes", acoustic_shadows: "yes" };
  expect(found(student)).toEqual(
    expect.arrayContaining([
      [
        "lesion_type",
        ["papillary_flow", "papillations", "solid_diameter"],
        risk({ solid: 0, flow: 0 }),
      ],
      ["papillary_flow", [], risk({ flow: 0 })],
      ["acoustic_shadows", [], risk({ shadows: 1 })],
    ]),
  );
});

test("any two whole descriptions differ in ways that each have a risk", () => {
  const { pick, between } = seeded(7);
  const mass = () => {
    const lesion_type = pick([
      "unilocular",
      "unilocular_solid",
      "multilocular",
      "multilocular_solid",
      "solid",
    ]);
    return {
      lesion_type,
      acoustic_shadows: pick(["yes", "no"]),
      ...(!lesion_type.startsWith("uni") && {
        locules: lesion_type === "solid" ? 0 : between(2, 14),
      }),
      ...(lesion_type.endsWith("solid") && {
        solid_diameter: between(5, 60),
        papillations: between(0, 4),
      }),
    };
  };
  const told = { age: 50, oncology_centre: "no", ascites: "no", lesion_diameter: 60 };
  for (let run = 0; run < 100; ++run) {
    const [one, other] = [mass(), mass()];
    const all = differences("adnex", told, one, other);
    const named = all.map(({ given }) => given.id);
    for (const id of Object.keys(one).filter((key) => key in other))
      expect(named.includes(id), id).toBe(one[id] !== other[id]);
    for (const { result, carried } of all) {
      expect(result.status).toBe("ok");
      expect(carried).not.toContain("acoustic_shadows");
    }
  }
});
