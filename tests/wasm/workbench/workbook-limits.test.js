import { expect, test } from "vitest";
import { useWorkbench } from "../../support/workbench.js";
import { xlsxOf } from "../../support/workbooks.js";

const bench = useWorkbench();

const row = (at, column = "A") => `<row r="${at}"><c r="${column}${at}"><v>${at}</v></c></row>`;
const shared = (at) => `<row r="${at}"><c r="A${at}" t="s"><v>0</v></c></row>`;
const rows = (count, make) => Array.from({ length: count }, (_, at) => make(at + 2)).join("");
const workbook = (body, text = "age") =>
  xlsxOf({ Data: shared(1) + body }, { texts: [`<t>${text}</t>`] });

/** With another unpacked size for the sheet in the archive's directory. */
function declaring(size, file) {
  const bytes = Buffer.from(file);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("xl/sheet0.xml") - 22);
  return bytes;
}

test.each([
  ["a column of values far off", () => workbook(rows(5000, (at) => row(at, "XFD"))), /50 million/],
  ["too many rows", () => workbook(rows(1_000_100, row)), /1,000,000 rows/],
  ["too much to unpack", () => declaring(3e9, workbook(row(2))), /Unpacked.*400 MB/],
  ["one long text in many cells", () => workbook(rows(20_000, shared), "x".repeat(3e4)), /400 MB/],
])("a workbook with %s is refused", async (_name, make, message) => {
  await expect(bench.open(make())).rejects.toMatchObject({
    code: "table_too_large",
    message: expect.stringMatching(message),
  });
});

test.each([
  ["unpacks to more than it declares", () => declaring(1000, workbook(rows(5000, row)))],
  ["is cut short", () => workbook(rows(5000, row)).subarray(0, 9000)],
  ["has a row beyond any sheet's end", () => workbook(row(2) + row(2e9))],
  ["has its rows out of order", () => workbook(row(3) + row(2))],
  ["has a sheet that does not end", () => workbook(`${row(2)}<row r="3"><c`)],
])("a workbook that %s is damaged", async (_name, make) => {
  await expect(bench.open(make())).rejects.toThrow(/damaged/);
});

test("cells that have only a format count for nothing", async () => {
  const formatted = '<row r="9000"><c r="XFC9000" s="0"></c><c r="XFD9000" s="0"/></row>';
  const { layout } = await bench.open(workbook(rows(5000, row) + formatted));
  expect([layout.rows, layout.columns, layout.notes]).toEqual([5000, ["age"], []]);
});

test("a file whose start promises too many rows is read whole if it has not", async () => {
  const short = "1,a\n".repeat(999_000);
  const long = `2,${"b".repeat(2000)}\n`.repeat(1000);
  const table = await bench.open(`n,text\n${short.replaceAll("a", "aaa")}${long}`);
  expect((await table.values("n")).values).toEqual([
    { value: "1", rows: 999_000 },
    { value: "2", rows: 1000 },
  ]);
});
