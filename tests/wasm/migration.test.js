// Files that release 0.3.0 saved, against the answers that it gave; see saved/0.3.0/make.js.
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { load, readCase, writeCase } from "../../dist/package/src/index.js";
import schema from "../../docs/model.schema.json";
import { differences } from "../support/agreement.js";
import { inventedHeader } from "../support/invented-model.js";
import * as api from "../support/workbench.js";
import answers from "./saved/0.3.0/answers.json";

const saved = (name) => readFileSync(`tests/wasm/saved/0.3.0/${name}`, "utf8");
const fitsSchema = new Ajv().compile(schema);
const engine = await load();
const shared = api.useWorkbench({ workers: 1 });

test.each(Object.keys(answers.models))("%s opens with its names and numbers", async (id) => {
  const { findings, result } = answers.models[id];
  const { file } = engine.addModel(saved(`${id}.json`));
  expect([fitsSchema(file), fitsSchema.errors]).toEqual([true, null]);
  const { status, risk, score, category, probabilities } = engine.calculate(id, findings);
  expect(differences({ status, risk, score, category, probabilities }, result)).toEqual([]);

  expect(engine.addModel(file).file).toEqual(file);
  expect(engine.addModel(JSON.parse(saved(`${id}.json`))).file).toEqual(file);
  expect(await shared.workbench.addModel(saved(`${id}.json`))).toEqual(file);
});

test("the example in the manual of 0.3.0 opens", () => {
  engine.addModel(saved("manual-example.json"));
  expect(engine.calculate("example", { marker: 4, ascites: true }).risk).toBe(0.5);
});

test("limits, checks and the order of terms are kept, inside a file of format 2 too", () => {
  const old = {
    ...inventedHeader("old"),
    format: 1,
    checks: [{ when: "age > 90 and pain", message: "Look again." }],
    steps: [{ name: "z", linear: { intercept: 1, terms: { pain: 2, "age / 10": 3 } } }],
    result: { score: "z" },
    limits: ["Invented."],
  };
  const { file } = engine.addModel({
    ...inventedHeader("outer"),
    format: 2,
    steps: [{ name: "inner", model: old }],
    result: { score: "inner.score" },
  });
  const [{ model }] = file.steps;
  expect(model).toMatchObject({ format: 2, caveats: ["Invented."] });
  expect(model.steps[0].linear.terms.map(({ id }) => id)).toEqual(["pain", "age / 10"]);
  expect(engine.calculate("outer", { age: 50, pain: true }).score).toBe(18);
  expect(engine.calculate("outer", { age: 95, pain: true }).problems[0].message).toBe(
    "Look again.",
  );
  expect(() => engine.addModel({ ...old, stesp: [] })).toThrow("“stesp” is not a known key");
});

test("an unchanged built-in model's file of format 1 is the built-in model", () => {
  expect(engine.addModel(saved("li-clinical.json")).file).toEqual(
    engine.describe("li-clinical").file,
  );
});

test("a case opens with the model inside it, and saves in format 2", async () => {
  const fresh = await load();
  const { patient, changed } = readCase(fresh, saved("case.json"));
  expect(changed).toEqual([]);
  const [{ risk }] = fresh.assess(patient).sheets[0].results;
  expect(risk).toBe(answers.models.regression.result.risk);
  expect(JSON.parse(writeCase(fresh, patient)).model_files[0].format).toBe(2);
});

test("a recipe opens with the model inside it, which knows its own patients", async () => {
  const table = await shared.open(saved("cohort.csv"));
  const { predictors } = await api.validate(table, api.readRecipe(saved("recipe.json")));
  expect(predictors[0]).toMatchObject({ apparent: true, auc: expect.closeTo(answers.auc, 12) });
});

test("a network, in a file or in a recipe, refuses the cases that it learned from", async () => {
  const table = await shared.open(saved("cohort.csv"));
  const recipe = api.readRecipe(saved("network-recipe.json"));
  const opened = await api.openNetwork(shared.workbench, saved("learned-network-local.json"));
  expect(opened.nodes).toEqual(recipe.network.prior.nodes);
  for (const prior of [opened, recipe.network.prior]) {
    await expect(api.updateNetwork(table, { ...recipe, network: { prior } })).rejects.toThrow(
      /of these cases already/,
    );
  }
});

test("a radiomic model's features are marked, and no other finding is", async () => {
  const model = await api.openRadiomicModel(shared.workbench, saved("radiomic.json"));
  expect(model.measured.map(({ feature }) => feature)).toEqual(answers.features);
  expect(model.clinical.map(({ id }) => id)).toEqual(["Age_years"]);
  expect(model.file.notes.map(({ finding }) => finding).sort()).toEqual(
    answers.features.toSorted(),
  );
});
