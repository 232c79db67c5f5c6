// What the model files that are written here hold.
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import schema from "../../../docs/model.schema.json";
import reference from "../../reference/development.json";
import * as api from "../../support/workbench.js";

const shared = api.useWorkbench({ workers: 1 });
const engine = await load();
const fitsSchema = new Ajv().compile(schema);
const { csv } = api.exampleCohort();
const outcome = { column: "Outcome", event: ["malignant"] };
const today = () => new Date().toLocaleDateString("sv");

function added(file) {
  expect([fitsSchema(file), fitsSchema.errors]).toEqual([true, null]);
  engine.addModel(file);
  return (findings) => engine.calculate(file.id, findings);
}

async function built(text, develop, more) {
  const recipe = { outcome, ...more, develop: { bootstrap: 0, folds: 0, ...develop } };
  const made = await api.develop(await shared.open(text), recipe);
  return { ...made, calculate: added(made.file) };
}

/** Groups of 10 rows, each with its cells and its number of events. */
const grouped = (header, groups) =>
  `${header},Outcome\n${groups
    .flatMap(([cells, events]) =>
      Array.from({ length: 10 }, (_, at) => `${cells},${at < events ? "malignant" : "benign"}\n`),
    )
    .join("")}`;

describe("a column that holds a built-in finding", () => {
  test("shares its field, limits and question, and still goes by its header", async () => {
    const { file, calculate } = await built(csv, { predictors: ["Age", "CA-125 (U/mL)"] });
    expect([file.question, file.findings]).toEqual(["adnexal", undefined]);
    const { fields } = engine.assess({ question: "adnexal", models: ["iota-lr2", file.id] })
      .sheets[0];
    expect(fields.filter(({ id }) => /^age$/i.test(id))).toHaveLength(1);
    expect(calculate({ age: 50, ca125: -120 })).toMatchObject({
      status: "invalid",
      problems: [{ code: "impossible" }],
    });
    const { risk } = calculate({ age: 50, ca125: 120 });
    expect(risk).toBeGreaterThan(0);
    expect(calculate({ Age: 50, CA_125_U_mL: 120 }).risk).toBe(risk);
    expect(calculate({ Age: 50, age: 60, ca125: 120 }).status).toBe("invalid");
    expect(calculate({ age: 99, ca125: 120 }).problems).toMatchObject([{ code: "unusual" }]);
  });

  test("is converted from the column's unit, at a cut point too", async () => {
    const sizes = grouped("Lesion diameter (cm)", [
      [3, 2],
      [5, 2],
      [">5", 7],
      [9, 7],
    ]);
    const predictors = [{ column: "Lesion diameter (cm)", as: "cut", cuts: [5] }];
    const cut = await built(sizes, { predictors });
    const risks = [50, ">50", "5.1 cm"].map(
      (lesion_diameter) => cut.calculate({ lesion_diameter }).risk,
    );
    api.expectNear(risks, [0.2, 0.7, 0.7]);

    const { calculate } = await built(
      grouped("Lesion diameter (cm)", [
        [3, 2],
        [9, 7],
      ]),
    );
    api.expectNear(calculate({ lesion_diameter: 90 }).risk, 0.7);
    api.expectNear(calculate({ Lesion_diameter_cm: 3 }).risk, 0.2);
  });

  test("is found again under the header that the user matched to it", async () => {
    const text = grouped("Marker", [
      [20, 2],
      [300, 7],
    ]);
    const { file } = await built(text, {}, { columns: { ca125: "Marker" } });
    const recipe = { outcome, models: [file], predictors: [{ model: file.id }] };
    const { predictors } = await api.validate(await shared.open(text), recipe);
    expect([file.uses[0].finding, predictors[0].n, predictors[0].apparent]).toEqual([
      "ca125",
      20,
      true,
    ]);
  });

  test("gives no risk for a category that no patient had", async () => {
    const { calculate } = await built(
      grouped("Lesion type", [
        ["Unilocular", 1],
        ["Solid", 8],
      ]),
    );
    api.expectNear(calculate({ lesion_type: "solid" }).risk, 0.8);
    api.expectNear(calculate({ lesion_type: "unilocular" }).risk, 0.1);
    expect(calculate({ lesion_type: "multilocular" }).status).toBe("not_applicable");
  });

  test("is asked for, though the published models would not ask", async () => {
    const { file } = await built(
      grouped("BMI", [
        [22, 2],
        [35, 6],
      ]),
    );
    expect(file.question).toBeUndefined();
    const { fields } = engine.assess({ question: "bleeding", models: [file.id] }).sheets[0];
    expect(fields.find(({ id }) => id === "bmi").asked).toBe(true);
  });

  test("keeps a finding of its own where the built-in one would differ", async () => {
    const rounded = grouped("hcg_0h,hcg_48h,hCG ratio", [
      ["300,100,0.3", 2],
      ["300,500,1.7", 6],
    ]);
    const { calculate } = await built(rounded, { predictors: ["hCG ratio"] });
    api.expectNear(calculate({ hCG_ratio: 1.7 }).risk, 0.6);
  });

  test("is judged on every fitted row, but refuses a contradiction at the bedside", async () => {
    const rows = [
      ["40,10", 2],
      ["60,50", 6],
      ["80,20", 4],
      ["20,30", 5],
    ];
    const { apparent, calculate } = await built(grouped("lesion_diameter,solid_diameter", rows));
    expect(apparent.predictors[0].n).toBe(40);
    expect(calculate({ lesion_diameter: 20, solid_diameter: 30 }).status).toBe("invalid");
  });
});

test("the covariance of a two-by-two table is Woolf's", async () => {
  const { file } = await built(
    grouped("x", [
      ["no", 2],
      ["yes", 5],
    ]),
  );
  const unexposed = 1 / 2 + 1 / 8;
  const { terms, covariance } = file.steps[0].linear;
  expect(terms.map(({ id }) => id)).toEqual(["x"]);
  api.expectNear(covariance.flat(), [unexposed, -unexposed, unexposed + 2 / 5]);
});

test("outcomes keep their names, with nnet's variances, and through a recalibration", async () => {
  const event = ["Borderline", "Stage 1", "Stage 2-4", "Metastatic"];
  const more = { outcome: { column: "Histology", event } };
  const predictors = ["Age", "Colour score"];
  const { file, calculate } = await built(csv, { method: "multinomial", predictors }, more);
  const errors = file.steps[0].linear.covariance.map((row) => Math.sqrt(row.at(-1)));
  api.expectNear(errors, reference.multinomial.se, 1e-5);
  const woman = { age: 60, colour_score: 3 };
  const { probabilities } = calculate(woman);
  expect(Object.keys(probabilities).sort()).toEqual(["Benign", ...event].sort());

  // On its own patients, a recalibration changes nothing.
  const recipe = { ...more, models: [file], predictors: [{ model: file.id }] };
  const again = await api.recalibrate(await shared.open(csv), recipe, file.id);
  api.expectNear(added(again.file)(woman).probabilities["Stage 2-4"], probabilities["Stage 2-4"]);
});

test("a recalibrated model and a learned network say when, from what and to whom", async () => {
  const table = await shared.open(csv);
  const keep = [{ column: "Age", from: 55 }];
  const days = [today()];
  const recipe = { outcome, keep, predictors: [{ model: "iota-lr2" }] };
  const { file } = await api.recalibrate(table, recipe, "iota-lr2");
  const { version } = engine.describe("iota-lr2").file;
  expect(file.provenance.parent).toEqual({ id: "iota-lr2", version, name: "IOTA LR2" });

  const options = { predictors: ["age", "ascites"], bootstrap: 0, restarts: 1 };
  const { network } = await api.learnNetwork(table, { outcome, keep, network: options });
  const learned = JSON.parse(await api.writeNetwork(shared.workbench, network));
  expect(learned.question).toBe("adnexal");
  for (const one of [file, learned]) {
    added(one);
    expect(one.provenance.subset).toEqual(keep);
    expect([...days, today()]).toContain(one.provenance.date);
    expect(one.population.description).toContain("Only those for whom Age is from 55.");
  }
});

test("a network keeps its extensions, and a finding of its own whatever its id", async () => {
  const { file } = engine.describe("pul-teaching-network");
  const own = structuredClone({ ...file, id: "own", examples: undefined });
  own.extensions = { later: { anything: [1] } };
  own.findings = [{ id: "node_size", units: [{ name: "mm" }] }];
  own.steps[0].network.nodes.find(({ finding }) => finding === "age").finding = "node_size";
  const opened = await api.openNetwork(shared.workbench, own);
  const { extensions, findings } = JSON.parse(await api.writeNetwork(shared.workbench, opened));
  expect([extensions, findings]).toEqual([own.extensions, own.findings]);
});
