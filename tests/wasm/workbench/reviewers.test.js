// What reviewers ask of a validation: subgroups, pairs, common rows, cut-offs, subtypes and size.
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import {
  csvOf,
  exampleCohort,
  expectNear,
  recalibrate,
  reportDocx,
  useWorkbench,
  validate,
  validationManuscript,
  validationSize,
} from "../../support/workbench.js";

const bench = useWorkbench();
const outcome = { column: "y", event: "1" };
const run = async (columns, predictors, options = {}) =>
  validate(await bench.open(csvOf(columns)), {
    outcome,
    predictors,
    validate: { bootstrap: 0, ...options },
  });
/** Columns from rows that each end with how often they occur. */
const expanded = (names, rows) =>
  Object.fromEntries(
    names.map((name, at) => [name, rows.flatMap((row) => Array(row.at(-1)).fill(row[at]))]),
  );

test("subgroups have their own accuracy, with Fisher's test, and are not pooled", async () => {
  const columns = expanded(
    ["g", "y", "x"],
    [
      ["a", 1, 3, 3],
      ["a", 1, 1, 1],
      ["b", 1, 3, 1],
      ["b", 1, 1, 3],
      ["a", 0, 2, 5],
      ["b", 0, 2, 5],
    ],
  );
  const { subgroups } = (await run(columns, [{ marker: "x", cut_off: 3 }], { by: "g" }))
    .predictors[0];
  expect(subgroups.groups.map(({ accuracy }) => accuracy.sensitivity.value)).toEqual([0.75, 0.25]);
  // The lady tasting tea: 34 of 70 tables. Each AUC has a variance of 1 / 16.
  expectNear([subgroups.p.sensitivity, subgroups.p.auc], [34 / 70, 0.157299]);
  expect(subgroups).not.toHaveProperty("pooled");
});

test("two tests are compared patient by patient", async () => {
  const columns = expanded(
    ["y", "a", "b"],
    [
      [1, 1, 0, 7],
      [1, 0, 1, 1],
      [1, 1, 1, 13],
      [0, 0, 1, 5],
      [0, 0, 0, 35],
    ],
  );
  const [pair] = (
    await run(
      columns,
      ["a", "b"].map((marker) => ({ marker, cut_off: 1 })),
    )
  ).comparisons;
  const figures = ({ difference, p }) => [difference.value, difference.low, difference.high, p];
  expectNear(figures(pair.sensitivity), [6 / 21, 0.026003, 0.517232, 0.0390625]);
  expectNear(figures(pair.specificity), [0.125, 0.026426, 0.261121, 0.03125]);
  expectNear(pair.net_benefit[0].difference.value, (6 + 5 / 9) / 61);
});

test("CA-125 has its clinical cut-off unless others are given, and all share their common rows", async () => {
  const columns = {
    y: [0, 0, 0, 1, 1, 1],
    CA125: [10, 35, 20, 30, 300, 90],
    x: [1, 2, "", 3, 1.5, ""],
  };
  const { predictors, common } = await run(columns, [
    { marker: "CA125" },
    { marker: "x", cut_off: [3, 1.5] },
  ]);
  const rules = ({ accuracy }) =>
    accuracy.map(({ basis, cut_off, tp, fp }) => [basis, cut_off, tp, fp]);
  expect(rules(predictors[0])[0]).toEqual(["clinical", 35, 2, 1]);
  expect(rules(predictors[1]).slice(0, 2)).toEqual([
    ["chosen", 3, 1, 0],
    ["chosen", 1.5, 2, 1],
  ]);
  expect(common.map(({ n, auc }) => [n, auc.value])).toEqual([
    [4, 0.75],
    [4, 0.75],
  ]);
});

test("ADNEX's subtypes are told apart by their conditional risks", async () => {
  const { csv, recipe } = exampleCohort(300);
  const table = await bench.open(csv);
  const [{ subtypes }] = (await validate(table, recipe)).predictors;
  const [{ probabilities }] = (await table.score(recipe)).models;
  const kinds = csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").at(-2));
  const shares = (kind) =>
    kinds.flatMap((own, row) =>
      own === kind
        ? probabilities.stage_1[row] / (probabilities.stage_1[row] + probabilities.borderline[row])
        : [],
    );
  const wins = shares("Stage 1").flatMap((high) =>
    shares("Borderline").map((low) => Number(high > low)),
  );
  expectNear(
    subtypes.pairs.find(({ pair }) => pair.join() === "1,2").auc.value,
    wins.reduce((a, b) => a + b) / wins.length,
  );
  const expected = probabilities.metastatic.reduce((a, b) => a + b);
  expectNear(
    subtypes.outcomes[4].calibration.observed_expected.value,
    kinds.filter((kind) => kind === "Metastatic").length / expected,
  );
  expect(subtypes.pdi.low).toBeGreaterThan(0.2);
});

test("a second recalibration stands beside the first, and can be named", async () => {
  const { csv, recipe } = exampleCohort(200);
  const table = await bench.open(csv);
  const made = [];
  for (const options of [{}, { method: "slope" }, { name: "LR2 at St Mary’s" }])
    made.push((await recalibrate(table, recipe, "iota-lr2", options)).file);
  expect(made.map(({ id }) => id)).toEqual([
    "iota-lr2-local",
    "iota-lr2-local-2",
    "lr2-at-st-mary-s",
  ]);
  expect(bench.workbench.addedModel("iota-lr2-local")).toEqual(made[0]);
});

test("a model's needs leave out a finding that has its column", async () => {
  const table = await bench.open(csvOf({ Age: [50, 60], CA125: ["", 40] }));
  expect((await table.inspect()).models.find(({ id }) => id === "cph-i").needs).toEqual(["he4"]);
});

test("a validation's size is the largest of its criteria", async () => {
  const given = { prevalence: 0.3, auc: 0.9, threshold: 0.1, sensitivity: 0.94, specificity: 0.6 };
  const size = await validationSize(bench.workbench, given);
  expect([size.n, size.criteria.map(({ n }) => n), size.warnings]).toEqual([
    1628,
    [900, 1628, 188, 101],
    [],
  ]);
  const odd = await validationSize(bench.workbench, {
    prevalence: 0.018,
    auc: 0.8,
    logit_mean: -5,
    logit_sd: 2.5,
  });
  expect(odd.warnings[0].message).toContain("5.2%");
  await expect(validationSize(bench.workbench, { ...given, logit_mean: 0 })).rejects.toThrow(
    "SD of the log odds",
  );
});

test("the Word pack names its source, numbers its parts, and keeps text as text", async () => {
  const { gaps } = JSON.parse(readFileSync("tests/reference/studies.json", "utf8"));
  const header = "<w:p>&\x01";
  const table = await bench.open(csvOf({ y: gaps.y, [header]: gaps.a }));
  const result = await validate(table, {
    outcome,
    codings: { [header]: { "-1": "" } },
    predictors: [{ marker: table.layout.columns[1] }],
  });
  const parts = unzipSync(
    await reportDocx("Title", validationManuscript(result, { files: ["ward.csv"] })),
  );
  const xml = strFromU8(parts["word/document.xml"]);
  expect(xml.replace(/<[^>]*>/g, "")).toMatch(
    /from “ward.csv”.*“-1” as missing.*Methods.*had an AUC of 0\.\d{3} .*Figure 1\. Flow of patients.*Table 1\. Characteristics.*TRIPOD\+AI.*\[Authors: /,
  );
  expect(xml).toContain("&lt;w:p&gt;&amp;");
  expect(xml).not.toContain("\x01");
  expect(Object.keys(parts).filter((name) => /\.(png|svg)$/.test(name))).toHaveLength(4);
});
