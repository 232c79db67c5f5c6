import { expect, test } from "vitest";
import adnex from "../../../core/catalogue/models/adnex.json";
import {
  develop,
  exampleCohort,
  exampleStudy,
  expectNear,
  nomogram,
  nomogramSvg,
  recalibrate,
  useWorkbench,
} from "../../support/workbench.js";
import { inventedHeader } from "../../support/invented-model.js";

const shared = useWorkbench({ workers: 1 });
const drawn = (...given) => nomogram(shared.workbench, ...given);
const logit = (p) => Math.log(p / (1 - p));

/** As a reader would: add the points, and read between two marks of the risk scale. */
function readOff({ axes, outcome }) {
  const total = axes.reduce((sum, { entered }) => sum + entered.points, 0);
  const [a, b] = outcome.marks.map(({ label, points }) => [points, logit(parseFloat(label) / 100)]);
  return 1 / (1 + Math.exp(-(a[1] + ((total - a[0]) * (b[1] - a[1])) / (b[0] - a[0]))));
}

test("LR2's scales are its published coefficients", async () => {
  const { axes, total } = await drawn("iota-lr2", { age: 55 });
  const widths = [0.0354 * 90, 1.6159, 1.1768, 0.0697 * 50, 0.9586, 2.9486];
  expectNear(
    axes.map(({ marks }) => Math.max(...marks.map(({ points }) => points))),
    widths.map((width) => (100 * width) / widths[3]),
  );
  expect(axes.map(({ entered }) => entered?.label)).toEqual(["55 years", ...Array(5)]);
  expect(total.entered).toBeUndefined();
});

test("reading it gives the published formula's risk, on the case's own branch", async () => {
  expectNear(readOff(await drawn("cph-i", { he4: 64, ca125: 32, age: 50 })), 0.03508, 1e-5);
  const roma = await drawn("roma", { he4: 64, ca125: 32, postmenopausal: true });
  expectNear(logit(readOff(roma)), -8.09 + 1.04 * Math.log(64) + 0.732 * Math.log(32));
  expect(roma.condition).toBe("Postmenopausal is Yes");
  expect(
    (await drawn("cph-i", { he4: 64, ca125: 32, age: 50, pregnant: true })).outcome.entered,
  ).toBeUndefined();
});

test("a scale reaches the bottom of a curve that turns between two round values", async () => {
  const terms = [{ id: "square", value: "(marker - 340) ^ 2", coefficient: 1e-5 }];
  const model = {
    ...inventedHeader("u-shaped"),
    findings: [{ id: "marker", possible: { from: 0, to: 800 } }],
    steps: [{ name: "p", linear: { link: "logit", intercept: -4, terms } }],
    result: { risk: "p" },
  };
  const [{ marks, entered }] = (await drawn(model, { marker: 340 })).axes;
  expect(marks).toContainEqual({ label: "340", points: 0 });
  expect(entered.points).toBe(0);
});

test("li-clinical gives relative odds and no risk; 18 and 35 take the lower level", async () => {
  const odds = async (findings) => (await drawn("li-clinical", findings)).outcome;
  expect(await odds({ age: 18, ca125: 35, ascites_amount: "none" })).toMatchObject({
    label: "Relative odds",
    entered: { value: 1 },
  });
  expectNear(
    (await odds({ age: 51, ca125: 201, ascites_amount: "little" })).entered.value,
    3.33 ** 3 * 3.29 ** 2 * 2.75,
  );
});

test.each(["iota-lr1", "simple-rules-risk", "tailor-1997", "he4-score", "rhea"])(
  "%s has one",
  async (id) => {
    expect(nomogramSvg(await drawn(id)).text).not.toMatch(/NaN|undefined/);
  },
);

test("only the thresholds that change the result are marked", async () => {
  expect((await drawn("rhea")).axes[3].marks.map(({ label }) => label)).toEqual(["≤ 65", "> 65"]);
});

test.each(["iota-two-step", "rmi-1", "orads"])("%s is not a sum", (id) =>
  expect(drawn(id)).rejects.toMatchObject({ code: "no_nomogram" }),
);

test("a recalibrated model's is its parent's, with the new line through the risks", async () => {
  const { csv, recipe } = exampleCohort(300);
  const table = await shared.open(csv);
  const refit = (model, more) =>
    recalibrate(table, { ...recipe, ...more, predictors: [{ model }] }, model, { method: "slope" });
  const { file, intercept, slope } = await refit("roma");
  const patient = { he4: 64, ca125: 32, postmenopausal: true };
  const parent = -8.09 + 1.04 * Math.log(64) + 0.732 * Math.log(32);
  const expected = intercept.value + slope.value * parent;
  expectNear(logit(readOff(await drawn(file, patient))), expected);
  // On the same rows, a second recalibration changes nothing.
  const twice = await refit(file.id, { models: [file] });
  expectNear(logit(readOff(await drawn(twice.file, patient))), expected);
  await expect(drawn((await refit("adnex")).file)).rejects.toMatchObject({ code: "no_nomogram" });
});

test.each(adnex.examples.filter(({ probabilities }) => probabilities?.metastatic))(
  "ADNEX's four give its worked example %#",
  async ({ findings, probabilities, tolerance }) => {
    const { outcomes, condition } = await drawn("adnex", findings);
    expect(condition).toBe(`CA-125 is ${findings.ca125 ? "" : "not "}recorded`);
    const odds = [];
    for (const { outcome } of outcomes) {
      const { total, outcome: scale } = await drawn("adnex", findings, {}, outcome);
      const [a, b] = scale.marks.map(({ label, points }) => [points, Math.log(label)]);
      odds.push(Math.exp(a[1] + ((total.entered.points - a[0]) * (b[1] - a[1])) / (b[0] - a[0])));
      expectNear(scale.entered.value, odds.at(-1));
    }
    expectNear(
      odds.map((one) => one / odds.reduce((a, b) => a + b, 1)),
      outcomes.map(({ outcome }) => probabilities[outcome]),
      tolerance,
    );
  },
);

test("an outcome that has none is named", () =>
  expect(drawn("adnex", {}, {}, "Benign")).rejects.toThrow("none for “Benign”"));

test.each([
  ["li", {}, "Radscore"],
  [
    "wilailak",
    {
      selection: "none",
      screen: 1,
      predictors: [{ column: "Age", as: "spline" }, "Ascites"],
      interactions: [["HE4 (pmol/L)", "Ascites"]],
    },
    "HE4 (pmol/L), if Ascites is No",
  ],
])("a fitted model's follows its patients: %s", async (method, more, lastAxis) => {
  const { csv, recipe } = exampleStudy(method);
  Object.assign(recipe.develop, { bootstrap: 0, folds: 0 }, more);
  const { file, training, columns } = await develop(await shared.open(csv), recipe);
  const lines = csv.split("\n").map((line) => line.split(","));
  const reads = [
    ...file.uses.map(({ finding }) => finding),
    ...(file.findings ?? []).map(({ id }) => id),
  ];
  const patient = (at) =>
    Object.fromEntries(
      reads.map((id) => [id, lines[training.lines[at] - 1][lines[0].indexOf(columns[id])]]),
    );
  for (let at = 0; at < 10; at++)
    expectNear(readOff(await drawn(file, patient(at))), training.risks[at]);
  expect((await drawn(file)).axes.at(-1).label).toBe(lastAxis);
});
