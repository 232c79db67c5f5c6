import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { cancers, clinic, rewritten, rowsOf } from "../../support/clinic.js";
import * as api from "../../support/workbench.js";

const { csvOf, expectNear } = api;
const shared = api.useWorkbench();
const tidy = clinic();
const adnex = { predictors: [{ model: "adnex" }], validate: { bootstrap: 0 } };
const fit = (...predictors) => ({ develop: { predictors, bootstrap: 0, folds: 0 } });
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const savedFile = (name) => readFileSync(`tests/wasm/saved/${name}`, "utf8");

/** Every use of a table, each reading the lesion's diameter and the age. */
const uses = {
  score: (table, recipe) => table.score({ ...adnex, ...recipe }),
  validate: (table, recipe) => api.validate(table, { ...adnex, ...recipe }),
  develop: (table, recipe) => api.develop(table, { ...fit("Age", "Lesion diameter"), ...recipe }),
  learn: (table, recipe) =>
    api.learnNetwork(table, {
      network: { predictors: ["age", "lesion_diameter"], bootstrap: 0, restarts: 1 },
      ...recipe,
    }),
};
const binary = {
  ...tidy,
  Histology: tidy.Histology.map((one) => Number(cancers.event.includes(one))),
};
const outcome = { column: "Histology", event: "1" };

describe.each(Object.entries(uses))("%s", (name, use) => {
  const analyses = name !== "score";

  test("asks about centimetres, and goes on with the answer", async () => {
    const table = await shared.open(rewritten(binary, { "Lesion diameter": (mm) => mm / 10 }));
    await expect(use(table, { outcome })).rejects.toMatchObject({ code: "unlikely_scale" });
    const [question] = (await table.inspect({ outcome })).questions;
    const recipe = api.answered({ outcome }, question, question.answers[0]);
    expect(recipe.units).toEqual({ lesion_diameter: "cm" });
    recipe.as_written = ["solid_diameter"];
    expect(codesOf(await use(table, recipe))).not.toContain("unreadable_values");
  });

  test("says first what it left out", async () => {
    const table = await shared.open(
      rewritten(binary, {
        Age: (age, at) => (at < 3 ? -99 : age),
        Histology: (y, at) => ["UNK", "awaiting"][at - 10] ?? y,
      }),
    );
    const first = analyses ? ["unknown_outcomes", "missing_codes"] : ["missing_codes"];
    expect(codesOf(await use(table, { outcome })).slice(0, first.length)).toEqual(first);
  });

  test("meets repeated ids", async () => {
    const table = await shared.open(csvOf(rowsOf(binary, (list) => [...list, ...list])));
    if (analyses)
      await expect(use(table, { outcome })).rejects.toMatchObject({ code: "repeated_id" });
    const result = await use(table, { outcome, repeated_ids: "first" });
    expect(codesOf(result)[0]).toBe("repeated_ids");
    expect(result.kept ?? result.n ?? result.training?.n ?? result.outcome.rows).toBe(120);
  });
});

describe("a table as a clinic keeps it", () => {
  const kept = rewritten(tidy, {
    "Lesion diameter": (mm, at) => [`${mm}x20x25`, `${mm / 10} cm`, mm][at % 3],
    "Solid part diameter": (mm, at) => mm || ["none", "None"][at % 2],
    Papillations: (count) => (count === 4 ? "4+" : count),
    Ascites: (word) => (word === "no" ? "nil" : word),
  });
  const codings = { solid_diameter: { none: "0" }, Ascites: { nil: "no" } };

  test("is scored as the tidy one", async () => {
    const risks = async (csv, recipe) =>
      (await (await shared.open(csv)).score({ ...adnex, ...recipe })).models[0].risk;
    expectNear(await risks(kept, { codings }), await risks(csvOf(tidy)), 1e-12);
  });

  test("is fitted as the tidy one, and its model reads what the fit read", async () => {
    const recipe = {
      outcome: cancers,
      ...fit("Lesion diameter", "Solid part diameter", "Papillations", "Ascites"),
    };
    const made = await api.develop(await shared.open(kept), { ...recipe, codings });
    const plain = await api.develop(await shared.open(csvOf(tidy)), recipe);
    expectNear(Object.values(made.coefficients), Object.values(plain.coefficients), 1e-9);
    expect(made.apparent.predictors[0].n).toBe(120);

    const engine = await load();
    const { id } = engine.addModel(made.file).file;
    const findings = { Solid_part_diameter: 10, Papillations: "4+", Ascites: "no" };
    const at = (Lesion_diameter) => engine.calculate(id, { ...findings, Lesion_diameter });
    expect(at("6.4x5 cm").risk).toBe(at(64).risk);
    expect(at(-99).status).toBe("invalid");
  });

  test("lists its words, to be coded", async () => {
    const { words } = await (
      await shared.open(kept)
    ).inspect({ codings: { Ascites: { nil: "no" } } });
    expect(words.map(({ column, words: [first] }) => [column, first.kind])).toEqual([
      ["Solid part diameter", "unreadable"],
      ["Ascites", "coded"],
    ]);
  });
});

test("a model that is fitted in centimetres takes millimetres too", async () => {
  const { "Lesion diameter": mm, ...rest } = tidy;
  const recipe = { outcome: cancers, ...fit("Lesion diameter (cm)") };
  const inCm = { ...rest, "Lesion diameter (cm)": mm.map((one) => one / 10) };
  const made = await api.develop(await shared.open(csvOf(inCm)), recipe);
  const predictors = [{ model: made.file.id }];
  const table = await shared.open(csvOf({ ...rest, "Lesion diameter (mm)": mm }));
  const { models } = await table.score({ models: [made.file], predictors });
  expectNear(models[0].risk, made.training.risks, 1e-9);
});

test("a code for missing in any column is fitted as a blank is", async () => {
  const fitted = async (gap) => {
    const table = await shared.open(
      rewritten(tidy, { Albumin: (albumin, at) => (at % 40 ? albumin : gap) }),
    );
    return (await api.develop(table, { outcome: cancers, ...fit("Albumin") })).coefficients;
  };
  for (const code of [-99, 999, "not done"]) expect(await fitted(code)).toEqual(await fitted(""));
});

test("a CA-125 of -99 is scored as one that was not measured", async () => {
  const scored = async (gap) => {
    const table = await shared.open(rewritten(tidy, { CA125: (own, at) => (at ? own : gap) }));
    return (await table.score(adnex)).models[0];
  };
  const [coded, blank] = [await scored(-99), await scored("")];
  expect([coded.n, coded.risk[0]]).toEqual([120, blank.risk[0]]);
});

test("missingness that goes with the outcome is said first when a model is built", async () => {
  const isLost = (at) => at % 2 && cancers.event.includes(tidy.Histology[at]);
  const table = await shared.open(
    rewritten(tidy, { Albumin: (albumin, at) => (isLost(at) ? "" : albumin) }),
  );
  const made = await api.develop(table, { outcome: cancers, ...fit("Albumin") });
  const [first] = api.developmentSections(made);
  expect(JSON.stringify(first)).toMatch(/Read this first.*Missingness goes with the outcome/);
});

test("a nearly empty column, or one without a header, is no candidate", async () => {
  const { Age, Albumin, Histology } = tidy;
  const Notes = Age.map((_, at) => (at === 5 ? 7 : ""));
  const table = await shared.open(csvOf({ Age, "": Albumin, Notes, Histology }));
  const { columns } = await api.survey(table, { outcome: cancers });
  expect(columns.map(({ role, passed_over }) => role ?? passed_over)).toEqual([
    "predictor",
    "no header",
    "mostly empty",
    "outcome",
  ]);
});

test("a built model takes the very headers that it was built on", async () => {
  const table = await shared.open(
    csvOf({ K12: tidy.Age, K1_2: tidy.Albumin, y: binary.Histology }),
  );
  const made = await api.develop(table, {
    outcome: { column: "y", event: "1" },
    ...fit("K12", "K1_2"),
  });
  const { models } = await table.score({
    models: [made.file],
    predictors: [{ model: made.file.id }],
  });
  expectNear(models[0].risk, made.training.risks, 1e-9);
});

test("a model is a default only if it scores most rows", async () => {
  const own = await api.loadWorkbench();
  const withHe4 = (every) =>
    own.openTable(csvOf({ ...tidy, HE4: tidy.Age.map((age, at) => (at % 3 < every ? age : "")) }));
  const names = ({ models }) => models.map(({ name }) => name);
  const few = await withHe4(1);
  const scores = await few.score();
  expect(names(scores)).toContain("adnex");
  expect(names(scores)).not.toContain("cph-i");
  expect(scores.warnings.at(-1).message).toContain("CPH-I");
  const offer = (await few.inspect()).models.find(({ id }) => id === "cph-i");
  expect([offer.ready, offer.usual, offer.share]).toEqual([true, undefined, 1 / 3]);
  expect(names(await (await withHe4(2)).score())).toContain("cph-i");
  own.close();
});

describe("next year's file", () => {
  const next = (edit) => rewritten(clinic(120, 2), { Histology: edit });

  test("runs a recipe that 0.3.0 saved, with the same numbers", async () => {
    const recipe = api.readRecipe(savedFile("recipe-0.3.0.json"));
    const { predictors } = await api.validate(await shared.open(csvOf(tidy)), recipe);
    expectNear(
      predictors.map(({ auc }) => auc),
      [0.7984595635430038, 0.8693838254172015],
      1e-12,
    );
    const without = await shared.open(next((dx) => (dx === "Sarcoma" ? "Serous ca" : dx)));
    expect((await api.validate(without, recipe)).warnings[0]).toEqual({
      code: "absent_value",
      message: "No row has “Sarcoma” in “Histology”.",
    });
    const inCm = await shared.open(rewritten(tidy, { "Lesion diameter": (mm) => mm / 10 }));
    await expect(api.validate(inCm, recipe)).rejects.toMatchObject({ code: "unlikely_scale" });
  });

  test("is asked about a diagnosis that the recipe has not met", async () => {
    const given = { ...adnex, outcome: cancers };
    const { sources, outcomes } = await (await shared.open(csvOf(tidy))).inspect(given);
    const recipe = api.readRecipe(api.writeRecipe(api.confirmed(given, sources, outcomes)));
    expect(recipe.outcome.no_event).toEqual(["Dermoid", "Endometrioma", "Fibroma"]);
    const table = await shared.open(next((dx, at) => ["Thecoma", "pending"][at] ?? dx));
    await expect(api.validate(table, recipe)).rejects.toMatchObject({ code: "undecided_outcome" });
    const [question] = (await table.inspect(recipe)).questions;
    const result = await api.validate(table, api.answered(recipe, question, question.answers[1]));
    expect(result.outcome.unknown).toBe(1);
  });

  test("is asked for a renamed column alone, wherever the recipe names it", async () => {
    const recipeFor = (albumin) => ({
      outcome: cancers,
      codings: { [albumin]: { normal: "35" }, ascites: { nil: "no" } },
      keep: [{ column: albumin, from: 19 }],
      predictors: [{ marker: albumin, low: true }],
      validate: { baseline: ["Age", albumin] },
      develop: {
        predictors: ["Age", { column: albumin, as: "log" }],
        interactions: [["Age", albumin]],
      },
      network: {
        predictors: ["age", albumin],
        cuts: { [albumin]: [25] },
        required: [["age", albumin]],
      },
    });
    const table = await shared.open(csvOf(tidy));
    const absent = await api.absentHeaders(table, recipeFor("Albumin now"));
    expect(absent.map(({ header, candidates }) => [header, candidates[0]])).toEqual([
      ["Albumin now", "Albumin"],
    ]);
    expect(api.renamed(recipeFor("Albumin now"), "Albumin now", "Albumin")).toEqual(
      recipeFor("Albumin"),
    );
    expect(JSON.stringify(api.renamed(recipeFor("Albumin now"), "Albumin now"))).not.toContain(
      "Albumin",
    );
  });

  test("may lack a level of a predictor, and an external table an event's value", async () => {
    const order = ["no", "some", "yes"];
    const recipe = { outcome: cancers, ...fit("Age", { column: "Ascites", as: "levels", order }) };
    const made = await api.develop(await shared.open(csvOf(tidy)), recipe);
    expect(made.warnings[0].message).toBe("No row has “some” in “Ascites”.");
    const plain = await api.develop(await shared.open(csvOf(tidy)), {
      outcome: cancers,
      ...fit("Age", "Ascites"),
    });
    expectNear(2 * made.coefficients.Ascites, plain.coefficients.Ascites);
    const other = await shared.open(next((dx) => (dx === "Sarcoma" ? "Serous ca" : dx)));
    expect(codesOf(await api.validateExternally(other, recipe, made))[0]).toBe("absent_value");
  });
});

describe("apparent", () => {
  const byOutcome = (columns) => {
    const isEvent = (at) => Number(cancers.event.includes(columns.Histology[at]));
    const rows = columns.Age.map((_, at) => at);
    const [events, others] = [1, 0].map((y) => rows.filter((at) => isEvent(at) === y));
    return rowsOf(columns, (list) =>
      [...events.slice(0, 30), ...others.slice(0, 60)].map((at) => list[at]),
    );
  };
  const [own, strangers] = [tidy, clinic(120, 2)].map(byOutcome);
  const recipe = { outcome: { column: "y", event: "1" }, validate: { bootstrap: 0 } };
  const open = (columns) =>
    shared.open(
      csvOf({ ...columns, y: columns.Histology.map((dx) => Number(cancers.event.includes(dx))) }),
    );
  const makers = {
    built: async (table) => (await api.develop(table, { ...recipe, ...fit("Age", "CA125") })).file,
    recalibrated: async (table) =>
      (await api.recalibrate(table, { ...recipe, ...adnex }, "adnex")).file,
    async learned(table) {
      const network = { predictors: ["ascites", "Albumin"], bootstrap: 0, restarts: 1 };
      const made = await api.learnNetwork(table, { ...recipe, network });
      return JSON.parse(await api.writeNetwork(shared.workbench, made.network));
    },
  };

  test.each(Object.entries(makers))("a %s model knows its own patients", async (_, make) => {
    const file = await make(await open(own));
    const apparent = async (columns) => {
      const chosen = { ...recipe, models: [file], predictors: [{ model: file.id }] };
      return (await api.validate(await open(columns), chosen)).predictors[0].apparent ?? false;
    };
    expect(await apparent(rowsOf(own, (list) => list.toReversed()))).toBe(true);
    expect(await apparent(rowsOf(own, (list) => list.filter((__, at) => at % 2)))).toBe(true);
    expect(await apparent(strangers)).toBe(false);
  });

  test("a network is not updated with its own cases in another order", async () => {
    const network = { predictors: ["age", "ca125"], bootstrap: 0, restarts: 1 };
    const { network: prior } = await api.learnNetwork(await open(own), { ...recipe, network });
    const update = async (columns) =>
      api.updateNetwork(await open(columns), { ...recipe, network: { prior } });
    await expect(update(rowsOf(own, (list) => list.toReversed()))).rejects.toThrow(
      /count them twice/,
    );
    expect((await update(strangers)).network.provenance.cohorts).toHaveLength(2);
  });

  test("a model file that 0.3.0 saved is apparent on its table, as it was", async () => {
    const file = JSON.parse(savedFile("local-model-0.3.0.json"));
    const chosen = { outcome: cancers, models: [file], predictors: [{ model: file.id }] };
    const on = async (columns) =>
      (await api.validate(await shared.open(csvOf(columns)), chosen)).predictors[0];
    expect((await on(tidy)).apparent).toBe(true);
    expect((await on(clinic(120, 2))).apparent).toBeUndefined();
  });
});
