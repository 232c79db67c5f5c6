import { expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { useWorkbench } from "../../support/workbench.js";

const bench = useWorkbench();
const engine = await load();
const layoutOf = async (...given) => (await bench.open(...given)).layout;
const cph = { predictors: [{ model: "cph-i" }] };
const risks = [
  { age: 54, ca125: 35.5, he4: 60 },
  { age: 61, ca125: 1200, he4: 140 },
].map((one) => expect.closeTo(engine.calculate("cph-i", one).risk, 10));

test.each([
  ["R's row names", '"age" "CA125" "HE4"\n"1" 54 35.5 60\n"2" 61 1200 140\n'],
  [
    "row names and an empty last column",
    "age\tCA125\tHE4\tnote\n1\t54\t35.5\t60\t\n2\t61\t1200\t140\t\n",
  ],
  ["row names before another column", "y;age;CA125;HE4\n1;0;54;35,5;60\n2;1;61;1200;140\n"],
  ["a separator after each row", "id,age,CA125,HE4\n1,54,35.5,60,\n2,61,1200,140,\n"],
  ["a rule under its header", "age,CA125,HE4\n---,-----,-\n54,35.5,60\n61,1200,140\n"],
  ["full-width digits", "age,CA125,HE4\n５４,３５．５,　６０\n６１,１２００ U/mL,１４０\n"],
  [
    "totals at its foot",
    "id,age,CA125,HE4\nA,54,35.5,60\nB,61,1200,140\nMean,57.5,617,100\nTotal:,2,,\n",
  ],
])("a file with %s reads as a clean one", async (_name, content) => {
  expect((await (await bench.open(content)).score(cph)).models[0].risk).toEqual(risks);
});

test.each([
  ["row names of a subset", "age CA125\n4 54 35\n9 61 1200\n", "yes", ["4", "54", "35"]],
  ["a decimal comma in every row", "id,CA125\n1,35,5\n2,12,5\n", "yes", ["1", "35", "5"]],
  ["rising ages and a last separator", "age,CA125\n54,35,\n61,12,\n", "no", ["54", "35"]],
])("a file with %s is asked about", async (_name, content, row_names, first) => {
  await expect(bench.open(content)).rejects.toMatchObject({ option: "row_names" });
  expect((await layoutOf(content, { row_names })).preview[0]).toEqual(first);
});

test("a total is found above a footnote", async () => {
  const content = "id,age,share\nA,50,10%\nB,60,20%\nTotal (n = 2),110,15%\nSource: ward 4,,\n";
  expect((await layoutOf(content)).notes).toEqual(["Rows of totals left out: 1, row 4."]);
});

test("a patient whose operation was total is a patient", async () => {
  expect((await layoutOf("operation,age\nTotal,50\nSubtotal,60\nTotal,70\n")).rows).toBe(3);
});

test("a file's pieces may end inside a letter, a line's end or a quoted cell", async () => {
  const row = '1,"é\r\n, ""é"""\r\n';
  // Each shift moves the cut to another of the row's bytes.
  for (let shift = 1; shift <= Buffer.byteLength(row); shift++) {
    const table = await bench.open(`${"n".repeat(shift)},note\r\n${row.repeat(70_000)}2,end`);
    expect((await table.values("note")).values).toEqual([
      { value: "end", rows: 1 },
      { value: 'é\n, "é"', rows: 70_000 },
    ]);
  }
});

test("a byte that is not UTF-8 is found however late it comes", async () => {
  const bytes = Buffer.from(`a,b\n${"1,2\n".repeat(400_000)}3,Größe\n`, "latin1");
  const { choices } = await bench.open(bytes).catch((error) => error);
  expect(choices[0]).toEqual({ value: "windows-1252", preview: expect.stringContaining("Größe") });
});
