import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { hospitals } from "../../support/hospitals.js";
import {
  checkProtocol,
  csvOf,
  exampleCohort,
  expectNear,
  pool,
  poolReport,
  readProtocol,
  recalibrate,
  recalibrateCentres,
  recalibratePooled,
  summarise,
  useWorkbench,
  validate,
  withProtocol,
  writeProtocol,
  writeSummary,
} from "../../support/workbench.js";

const bench = useWorkbench();
const { centres: r } = JSON.parse(readFileSync("tests/reference/studies.json", "utf8"));
const recipe = { outcome: { column: "y", event: "1" }, predictors: [{ risk: "risk" }] };
const named = (file) => ({ name: `${file.centre}.json`, content: writeSummary(file) });
const summaryOf = async (csv, given, centre_name) =>
  (await summarise(await bench.open(csv), given, { centre_name })).file;
const atCentre = (centre) => {
  const own = (list) => list.filter((_, row) => r.centre[row] === centre);
  return csvOf({ y: own(r.y), risk: own(r.risk) });
};
const sevenSummaries = () =>
  Promise.all([1, 2, 3, 4, 5, 6, 7].map((at) => summaryOf(atCentre(at), recipe, `${at}`)));
const figures = ({ pooled, prediction, tau_squared }) => [
  pooled.value,
  pooled.low,
  pooled.high,
  ...prediction,
  tau_squared,
];

function expectMetafor({ forests, curves, ratio_with_every_centre }) {
  for (const [key, forest] of Object.entries(forests))
    expectNear(figures(forest), r[key].slice(0, 6), 2e-5);
  const { observed, prediction } = curves.pooled.find(({ risk }) => risk === 0.3);
  expectNear(
    [observed.value, observed.low, observed.high, ...prediction],
    r.curve_at_30.slice(0, 5),
    1e-5,
  );
  expectNear(ratio_with_every_centre.pooled.value, r.poisson[0], 1e-4);
}

test("one table's centres are pooled as by metafor and lme4", async () => {
  const table = await bench.open(csvOf({ y: r.y, risk: r.risk, site: r.centre }));
  const { centres } = await validate(table, {
    ...recipe,
    validate: { centre: "site", bootstrap: 0 },
  });
  const [one] = centres.predictors;
  expectMetafor(one);
  const [{ sensitivity, specificity }] = one.cut_offs;
  expectNear(
    [sensitivity, specificity, one.net_benefit[0]].map(({ pooled }) => pooled.value),
    [...r.bivariate.slice(0, 2), ...r.net_benefit],
    1e-4,
  );
  expect(centres.warnings.find(({ code }) => code === "one_outcome").message).toContain("“7”");
});

test("their summaries give the same, and those that withheld a count are named", async () => {
  const result = await pool(bench.workbench, (await sevenSummaries()).map(named).reverse());
  const [one] = result.predictors;
  expectMetafor(one);
  const fewMissed = r.tp
    .map((found, at) => r.events[at] - found)
    .map((missed) => missed > 0 && missed < 5);
  const { sensitivity } = one.cut_offs[0];
  expect(fewMissed).toContain(true);
  expect(sensitivity.centres.map(({ left_out }) => left_out === "withheld")).toEqual(fewMissed);
  expect(result.warnings.find(({ code }) => code === "withheld_sensitivity").message).toContain(
    `“${fewMissed.indexOf(true) + 1}”`,
  );
  const [low, high] = sensitivity.if_withheld;
  expect([low < r.bivariate[0] + 1e-4, high > r.bivariate[0] - 1e-4]).toEqual([true, true]);
  expect(poolReport(result)).not.toMatch(/NaN|undefined|Infinity/);
});

test("an AUC of 0 is shown, and named as 0", async () => {
  const flipped = r.risk.map((risk, row) => (r.centre[row] === 6 ? 0.6 - r.y[row] / 2 : risk));
  const table = await bench.open(csvOf({ y: r.y, risk: flipped, site: r.centre }));
  const { centres, predictors } = await validate(table, {
    ...recipe,
    validate: { centre: "site", by: "site", bootstrap: 0 },
  });
  expect(predictors[0].subgroups.groups[5].auc.value).toBe(0);
  expect(centres.predictors[0].forests.auc.centres[5]).toEqual({
    centre: "6",
    estimate: { value: 0 },
    left_out: "no_variance",
  });
  expect(centres.warnings.map(({ message }) => message).join()).toMatch(
    /^(?!.*AUC is 1).*AUC is 0 at “6”/,
  );
});

test("summaries that do not belong together are refused, by file and cause", async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((at) => summaryOf(atCentre(at), recipe, `Site ${at}`)),
  );
  const other = await summaryOf(
    atCentre(2),
    { ...recipe, validate: { thresholds: [0.2] } },
    "Other",
  );
  const version = (file, given) => ({
    ...file,
    protocol: { ...file.protocol, predictors: [{ model: "adnex", version: given }] },
  });
  const withCount = (count) =>
    JSON.parse(writeSummary(second).replace(/"count": \d+/, `"count": ${count}`));
  for (const [files, code, words] of [
    [[first, other], "different_protocol", /^Other.json: .*their thresholds/],
    [
      [version(first, "1.0.0"), version(second, "1.0.1")],
      "different_protocol",
      /1\.0\.0 and 1\.0\.1/,
    ],
    [[first, { ...second, centre: "site 1" }], "repeated_centre", /“Site 1” already/],
    [[first, { ...first, centre: "Copy" }], "repeated_centre", /same figures/],
    [[first, { ...second, format: 2 }], "newer_format", /Update gynrisk/],
    [[first, { ...second, predictors: [] }], "invalid_summary", /must have 1 entries/],
    [[first, withCount(9999)], "invalid_summary", /must be from 0 to/],
    [[first, { centre: "x" }], "invalid_summary", /not a centre’s summary/],
  ]) {
    await expect(pool(bench.workbench, files.map(named))).rejects.toMatchObject({
      code,
      message: expect.stringMatching(words),
    });
  }
  await expect(
    checkProtocol(bench.workbench, { predictors: [{ model: "adnex", version: "0.9" }] }),
  ).rejects.toMatchObject({ code: "model_version" });
});

test("a mistyped event is not taken for a centre without events", async () => {
  const mistyped = { ...recipe, outcome: { column: "y", event: "yse" } };
  await expect(summaryOf(atCentre(1), mistyped, "A")).rejects.toMatchObject({
    code: "unknown_value",
  });
});

describe("three hospitals under one protocol", () => {
  const draft = {
    predictors: [{ model: "adnex" }, { marker: "CA-125" }],
    subgroups: ["postmenopausal"],
    impute: 20,
  };
  const own = ({ outcome: [column, event], columns }, protocol) =>
    withProtocol({ outcome: { column, event }, columns }, protocol);

  test("give a model for each, drawn towards the average", async () => {
    const { protocol } = await readProtocol(
      bench.workbench,
      writeProtocol((await checkProtocol(bench.workbench, draft)).protocol),
    );
    expect(protocol.predictors[1]).toEqual({ marker: "ca125", cut_off: [35] });
    const files = await Promise.all(
      hospitals.map((one) => summaryOf(one.csv, own(one, protocol), one.name)),
    );
    const summaries = files.map(named);
    const [adnex, ca125] = (await pool(bench.workbench, summaries)).predictors;
    expect([adnex.n, ca125.n, adnex.subgroups[0].levels.map(({ level }) => level)]).toEqual([
      1500,
      1500,
      ["No", "Yes"],
    ]);

    const { pooled, tau_squared, centres } = adnex.forests.in_the_large;
    const { value, se } = centres[1].estimate;
    const local = await recalibratePooled(bench.workbench, summaries, "adnex", { centre: "brook" });
    expectNear(
      local.intercept.value,
      pooled.value + (tau_squared / (tau_squared + se ** 2)) * (value - pooled.value),
    );
    expect(local.file).toMatchObject({ id: "adnex-brook", name: "ADNEX, recalibrated for Brook" });

    const overall = await recalibratePooled(bench.workbench, summaries, "adnex", {
      method: "slope",
    });
    expectNear(overall.slope.value, adnex.calibration_slope, 1e-5);
    const engine = await load();
    const { findings } = engine.describe("adnex").file.examples[0];
    const [old, made] = ["adnex", engine.addModel(overall.file).file.id].map((id) =>
      engine.calculate(id, findings),
    );
    expectNear(
      made.risk,
      1 /
        (1 +
          Math.exp(
            -overall.intercept.value - overall.slope.value * Math.log(old.risk / (1 - old.risk)),
          )),
    );
  });

  test("a model from their summaries, or from one table of them, is apparent on its own patients", async () => {
    const plain = {
      outcome: { column: "Outcome", event: "malignant" },
      predictors: [{ model: "adnex" }],
    };
    const [first, second, other] = [31, 32, 33].map((seed) => exampleCohort(200, seed).csv);
    const cautions = async (csv, { file }) => {
      const given = { ...plain, predictors: [{ model: file.id }], validate: { bootstrap: 0 } };
      const { warnings } = await validate(await bench.open(csv), given);
      return warnings.map(({ code }) => code).filter((code) => code.endsWith("apparent"));
    };
    const files = [await summaryOf(first, plain, "A"), await summaryOf(second, plain, "B")];
    const pooled = await recalibratePooled(bench.workbench, files.map(named), "adnex");
    expect(await cautions(second, pooled)).toEqual(["apparent"]);
    expect(await cautions(other, pooled)).toEqual(["maybe_apparent"]);

    const byCentre = { ...plain, validate: { centre: "Centre" } };
    const inTable = await recalibrateCentres(await bench.open(first), byCentre, "adnex");
    expect(await cautions(first, inTable)).toEqual(["apparent"]);
    expect(await cautions(first.split("\n").slice(0, 120).join("\n"), inTable)).toEqual([
      "apparent",
    ]);
    expect(await cautions(other, inTable)).toEqual([]);
  });

  test("one that lacks a marker is pooled for the rest", async () => {
    const { protocol } = await checkProtocol(bench.workbench, { ...draft, impute: undefined });
    const unmatched = hospitals.map((one) => ({
      ...one,
      columns: { ...one.columns, ...(one.name === "Ashford" && { ca125: "" }) },
    }));
    const files = await Promise.all(
      unmatched.map((one) => summaryOf(one.csv, own(one, protocol), one.name)),
    );
    const { predictors, warnings } = await pool(bench.workbench, files.map(named));
    expect(predictors[1].forests.auc.centres.map(({ left_out }) => left_out)).toEqual([
      "no_result",
      undefined,
      undefined,
    ]);
    expect(warnings).toContainEqual({
      code: "no_result",
      predictors: ["CA-125"],
      message: "There is no result at “Ashford”.",
    });
  });
});

test("the files of format 1 open, and pool as they did", async () => {
  const read = (name) => readFileSync(`tests/wasm/saved/${name}-format-1.json`, "utf8");
  const { protocol } = await readProtocol(bench.workbench, read("protocol"));
  const result = await pool(
    bench.workbench,
    ["summary-a", "summary-b"].map((name) => ({ name, content: read(name) })),
  );
  expect(result.protocol).toEqual(protocol);
  const aucs = ["summary-a", "summary-b"].map(
    (name) => JSON.parse(read(name)).predictors[0].figures.auc.value,
  );
  expectNear(
    result.predictors[0].forests.auc.centres.map(({ estimate }) => estimate.value),
    aucs,
  );
});

test("a local model travels without the record of its patients, and is still apparent at home", async () => {
  const { csv, outcome } = hospitals[0];
  const table = await bench.open(csv);
  const own = { outcome: { column: outcome[0], event: outcome[1] } };
  const { file } = await recalibrate(table, { ...own, predictors: [{ model: "adnex" }] }, "adnex");
  expect(file).toHaveProperty("provenance");
  const draft = { predictors: [{ model: file.id }], models: [file] };
  const { protocol } = await checkProtocol(table.workbench, draft);
  const summaries = [];
  for (const models of [[], [file]]) {
    const followed = withProtocol({ ...own, models }, protocol);
    summaries.push((await summarise(table, followed, { centre_name: `${models.length}` })).file);
  }
  expect(JSON.stringify([protocol, summaries])).not.toMatch(/"(provenance|examples)"/);
  expect(summaries.map(({ predictors }) => predictors[0].apparent)).toEqual([undefined, true]);
  expect(summaries[1].protocol).toEqual(summaries[0].protocol);
});
