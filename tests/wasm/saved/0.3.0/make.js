// Saves one file of each kind with release 0.3.0, and that release's answers, in this folder:
//
//   node tests/wasm/saved/0.3.0/make.js PATH/TO/BUILT/0.3.0
//
// Every patient is synthetic.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";

const release = resolve(process.argv[2], "dist/package/src");
const { load, writeCase } = await import(`${release}/index.js`);
const api = await import(`${release}/workbench/index.js`);
const save = (name, content) =>
  writeFileSync(
    new URL(name, import.meta.url),
    typeof content === "string" ? content : `${JSON.stringify(content)}\n`,
  );

const engine = await load();
const workbench = await api.loadWorkbench();
const { csv } = api.exampleCohort(200);
const table = await workbench.openTable(csv);
const outcome = { column: "Outcome", event: ["malignant"] };
const quick = { bootstrap: 0, folds: 0 };
const develop = (options, more) =>
  api.develop(table, { outcome, ...more, develop: { ...quick, ...options } });

const regression = await develop({
  id: "regression",
  predictors: [
    { column: "Age", as: "spline" },
    { column: "CA-125 (U/mL)", as: "log" },
    "Centre",
    "Bilateral",
  ],
  limits: ["Invented."],
  bands: [0.1],
});
const multinomial = await develop(
  { id: "multinomial", method: "multinomial", predictors: ["Age"] },
  { outcome: { column: "Histology", event: ["Borderline", "Stage 1", "Stage 2-4", "Metastatic"] } },
);
const points = await develop({ id: "whole", predictors: ["Bilateral", "Irregular"] });
const recalibrate = async (model, models) =>
  (await api.recalibrate(table, { outcome, models, predictors: [{ model }] }, model)).file;
const { network } = await api.learnNetwork(table, {
  outcome,
  network: { predictors: ["age", "Centre", "Irregular"], bootstrap: 0, restarts: 1 },
});

const study = await api.phantomStudy(workbench, 60);
const features = await api.featureTable(workbench, study.cases, "li-2d");
const joined = await api.joinFeatures(features, await workbench.openTable(study.csv), "Id");
const signature = await api.buildSignature(features, joined, {
  outcome: { column: "Outcome", event: "malignant" },
  develop: { id: "radiomic", predictors: ["Age (years)"], folds: 0 },
});
const { measured } = await api.openRadiomicModel(workbench, signature.file);
const scanned = measured.map(({ id, label }) => [id, features.rows[0].readers[0].features[label]]);

const woman = { Age: 61, CA_125_U_mL: 140, Centre: "North", Bilateral: true };
const mass = {
  age: 61,
  oncology_centre: true,
  lesion_type: "multilocular_solid",
  lesion_diameter: 80,
  solid_diameter: 30,
  locules: 4,
  papillations: 1,
  acoustic_shadows: false,
  ascites: false,
  ca125: 140,
};
const models = [
  [regression.file, woman],
  [multinomial.file, { Age: 61 }],
  [points.models[0].points.file, { Bilateral: true, Irregular: false }],
  [await recalibrate("adnex"), mass],
  [await recalibrate("regression", [regression.file]), woman],
  [JSON.parse(await api.writeNetwork(workbench, network)), { age: 61, node_centre: "North" }],
  [signature.file, { Age_years: 61, ...Object.fromEntries(scanned) }],
];
const answers = {};
for (const [file, findings] of models) {
  const { status, risk, score, category, probabilities } = engine.calculate(
    engine.addModel(file).file.id,
    findings,
  );
  answers[file.id] = { findings, result: { status, risk, score, category, probabilities } };
  save(`${file.id}.json`, file);
}
const recipe = { outcome, models: [regression.file], predictors: [{ model: "regression" }] };
save("cohort.csv", csv);
save("case.json", writeCase(engine, { models: ["regression"], findings: woman }));
save("recipe.json", api.writeRecipe(recipe));
save("network-recipe.json", api.writeRecipe({ outcome, network: { prior: network } }));
save("answers.json", {
  models: answers,
  features: measured.map(({ label }) => label),
  auc: (await api.validate(table, recipe)).predictors[0].auc,
});
workbench.close();
