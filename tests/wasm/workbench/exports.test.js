import readWorkbook from "read-excel-file/universal";
import { expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { csvOf, exportCutOffs, useWorkbench } from "../../support/workbench.js";

const bench = useWorkbench();
const engine = await load();
const cph = { predictors: [{ model: "cph-i" }] };
const text = (bytes) => Buffer.from(bytes).toString();

test("scores as JSON are whole across the ranges that they are written in", async () => {
  const ages = Array.from({ length: 45_000 }, (_, row) => (row % 7 === 6 ? "" : 30 + (row % 7)));
  const table = await bench.open(csvOf({ age: ages, CA125: ages.map(() => 30) }));
  const recipe = { ...cph, set: { he4: "60" } };
  const pieces = [];
  const whole = await table.exportScores(recipe, "json", { onOutput: (one) => pieces.push(one) });
  const scores = JSON.parse(Buffer.concat(pieces));
  expect(whole).toHaveLength(0);
  expect(scores.lines).toEqual(ages.map((_, row) => row + 2));
  const risks = new Map(
    ages
      .slice(0, 6)
      .map((age) => [age, engine.calculate("cph-i", { age, ca125: 30, he4: 60 }).risk]),
  );
  const rounded = (risk) => risk?.toFixed(10);
  expect(scores.models[0].risk.map(rounded)).toEqual(ages.map((age) => rounded(risks.get(age))));
  expect(scores.models[0].status).toEqual(ages.map((age) => (age ? "ok" : "incomplete")));
  expect(scores).toEqual(await table.score(recipe));
});

test("a file with nowhere to go fails its export, and the table stays open", async () => {
  const table = await bench.open("age,CA125,HE4\n50,30,60\n");
  const onOutput = () => {
    throw new Error("The disk is full.");
  };
  await expect(table.exportScores(cph, "csv", { onOutput })).rejects.toThrow("The disk is full.");
  expect((await table.score(cph)).models[0].n).toBe(1);
});

test("CSV has a byte-order mark only if a cell, however late, needs one", async () => {
  const start = async (last) => {
    const table = await bench.open(
      `age,CA125,HE4,note\n${"50,30,60,a\n".repeat(500)}50,30,60,${last}`,
    );
    return text(await table.exportScores(cph)).slice(0, 3);
  };
  expect([await start("b"), await start("é")]).toEqual(["age", "\uFEFFag"]);
});

test("a text that Excel could not hold is refused", async () => {
  const table = await bench.open(`age,CA125,HE4,note\n50,30,60,${"x".repeat(40_000)}\n`);
  await expect(table.exportScores(cph, "xlsx")).rejects.toMatchObject({ code: "table_too_large" });
});

test("every cut-off is written with its counts and exact intervals", async () => {
  const table = await bench.open("y,x\n0,1\n0,2\n0,4\n1,3\n1,5\n1,6\n");
  const recipe = { outcome: { column: "y", event: "1" }, predictors: [{ marker: "x" }] };
  const [header, ...rows] = text(await exportCutOffs(table, recipe, "x"))
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  expect(rows.map((row) => row.slice(0, 5).join())).toEqual([
    "1,3,3,0,0",
    "2,3,2,0,1",
    "3,3,1,0,2",
    "4,2,1,1,2",
    "5,2,0,1,3",
    "6,1,0,2,3",
  ]);
  const third = Object.fromEntries(header.map((name, at) => [name, rows[2][at]]));
  expect(third).toMatchObject({
    sensitivity: "1",
    ppv: "0.75",
    lr_positive: "3",
    gynrisk_notice: "",
  });
  expect(Number(third.sensitivity_low)).toBeCloseTo(0.025 ** (1 / 3), 12);
  const [{ data }] = await readWorkbook(
    new Blob([await exportCutOffs(table, recipe, "x", "xlsx")]),
  );
  expect([data[0], data[3].slice(0, 6)]).toEqual([header, [3, 3, 1, 0, 2, 1]]);
});
