import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { describe, expect, test } from "vitest";
import { load } from "../../../dist/package/src/index.js";
import { useWorkbench } from "../../support/workbench.js";
import { mergesXml, rowsXml, xlsxOf } from "../../support/workbooks.js";

const bench = useWorkbench();
const engine = await load();
const layoutOf = async (...given) => (await bench.open(...given)).layout;
const lines = ({ preview }) => preview.map((row) => row.join("|"));
const patients = ["54|35|60", "61|1200|140", "47|15|45", "70|90|80"];

// tests/reference/workbooks.py has what was typed into each sheet.
describe.each(["openpyxl.xlsx", "libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"])(
  "%s",
  (name) => {
    const file = readFileSync(`tests/reference/workbooks/${name}`);
    const sheet = (title, options) => layoutOf(file, { sheet: title, ...options });

    test("a cell is of the kind that it shows, at full precision", async () => {
      expect(lines(await sheet("Formats"))).toEqual([
        "007|7%|7%|6.5 cm|2026-03-01|2026-03-01T08:01:00|14:30:00|56:00:00|TRUE|a  b & <c>",
        "112|12.3456%|50%|12 cm|2026-12-31|2026-03-02T00:00:00|00:05:09|01:30:00|FALSE|𠮷田\nsecond line",
      ]);
    });

    test("merged cells count wherever they show, and headings lend their units", async () => {
      const layout = await sheet("Merged");
      expect(layout.columns.join("|")).toBe(
        "patient|age|CA125|HE4|Lesion diameter (cm)|Solid diameter (cm)|Left seen|Left cysts|Right seen|Right cysts",
      );
      expect(lines(layout)).toEqual([
        "A|62|900|140|8|3|yes|1|no|0",
        "A|62|900|140|5|1|no|0|yes|2",
        "B|40|not done|not done|4.5|0|yes|1|no|0",
      ]);
      expect(layout.notes).toContain("Headings across the table left out: 1, row 4.");
    });

    test("hidden rows are asked about, and the scores say which were read", async () => {
      await expect(sheet("Hidden")).rejects.toMatchObject({
        option: "hidden_rows",
        message: expect.stringContaining("2 of the sheet's 4 rows"),
        choices: [{ value: "include" }, { value: "exclude" }],
      });
      for (const [hidden_rows, rows, note] of [
        ["include", [2, 3, 4, 5], "Hidden or filtered rows included: 2, from row 3."],
        ["exclude", [2, 5], "Hidden or filtered rows left out: 2, from row 3."],
      ]) {
        const table = await bench.open(file, { sheet: "Hidden", hidden_rows });
        expect(await table.score({ predictors: [{ model: "cph-i" }] })).toMatchObject({
          lines: rows,
          notes: [note, "Hidden columns included: “HE4”."],
        });
      }
    });

    test("a table's totals are no patient", async () => {
      expect(lines(await sheet("Table"))).toEqual(patients);
    });

    test("nor is a row of summaries, but a patient with a gap filled by one is", async () => {
      const layout = await sheet("Summed");
      // Only a spreadsheet program works out formulas.
      const [filled, note] = name.startsWith("openpyxl")
        ? ["", /^Formulas without a result, read as missing: 1, B6/]
        : ["335", /^Rows of totals left out: 1, row 7/];
      expect([layout.rows, lines(layout)[4]]).toEqual([5, `58|${filled}|70`]);
      expect(layout.notes).toEqual([expect.stringMatching(note)]);
    });

    test("stray cells far off are left out, and named", async () => {
      const layout = await sheet("Strays");
      expect([layout.rows, ...lines(layout)]).toEqual([4, ...patients]);
      expect(layout.notes).toEqual(["Stray cells far from the table left out: IU3 and B60000."]);
    });

    test("an export keeps dates, times and percentages what they were", async () => {
      const table = await bench.open(file, { sheet: "Formats" });
      const recipe = { predictors: [{ model: "cph-i" }], set: { age: 50, ca125: 30, he4: 60 } };
      const exported = await table.exportScores(recipe, "xlsx");
      const [{ data }] = await readWorkbook(new Blob([exported]));
      expect(data[1].slice(0, 5)).toEqual(["007", 0.07, 0.07, 6.5, new Date("2026-03-01")]);
      expect(data[2][5]).toEqual(new Date("2026-03-02"));
      expect((await layoutOf(exported)).preview.map((row) => row.slice(0, 10))).toEqual(
        table.layout.preview,
      );
    });
  },
);

const small = rowsXml([
  ["age", "CA125"],
  [54, 35],
]);

test("a share in per cent scores as the calculator scores it", async () => {
  const findings = { age: 58, oncology_centre: "no", lesion_diameter: 70, solid_proportion: 40 };
  const rest = { more_than_10_locules: "no", papillations: 1, acoustic_shadows: "no" };
  const patient = { ...findings, ...rest, ascites: "no", ca125: 80 };
  const cells = Object.values({ ...patient, solid_proportion: '<c s="1"><v>0.4</v></c>' });
  const file = xlsxOf({ Data: rowsXml([Object.keys(patient), cells]) }, { formats: [9] });
  const { models } = await (await bench.open(file)).score({ predictors: [{ model: "adnex" }] });
  expect(models[0].risk).toEqual([expect.closeTo(engine.calculate("adnex", patient).risk, 10)]);
});

test("times are exact to the second, in both systems of dates", async () => {
  const cells = [46391.33333333334, 46393.66666666666, 59, 1e12].map((days) => [
    "x",
    `<c s="1"><v>${days}</v></c>`,
  ]);
  const times = async (properties) => {
    const file = xlsxOf({ Data: rowsXml([["a", "b"], ...cells]) }, { formats: [22], properties });
    return (await layoutOf(file, { header_row: 1 })).preview.map((row) => row[1]);
  };
  expect(await times("")).toEqual([
    "2027-01-04T08:00:00",
    "2027-01-06T16:00:00",
    "1900-02-28T00:00:00",
    "########",
  ]);
  expect((await times('date1904="true"'))[0]).toBe("2031-01-05T08:00:00");
});

test("a chart's sheet and a hidden one are passed over", async () => {
  const file = xlsxOf({
    Chart: { type: "chartsheet" },
    Lists: { rows: small, state: "hidden" },
    Data: small,
  });
  expect(await layoutOf(file)).toMatchObject({ sheet: "Data", sheets: ["Lists", "Data"] });
  expect((await layoutOf(file, { sheet: "Lists" })).rows).toBe(1);
});

test("texts are read through runs, escapes, prefixes and guides to pronunciation", async () => {
  const texts = [
    '<r><t>CA</t></r><r><rPr><b/></rPr><t xml:space="preserve">125</t></r>',
    '<t>良性</t><rPh sb="0" eb="2"><t>リョウセイ</t></rPh>',
    "<t>a_x000A_b _x005F_x0041_ &#134071;</t>",
  ];
  const text = (at) => `<x:c t="s"><x:v>${at}</x:v></x:c>`;
  const rows = rowsXml([
    [text(0), "b", "c", "d"],
    ['<c t="e"><v>#N/A</v></c>', text(1), text(2), '<c t="d"><v>2026-03-01T08:00:00Z</v></c>'],
  ]);
  const layout = await layoutOf(xlsxOf({ Data: rows }, { texts }));
  expect([layout.columns[0], ...layout.preview[0]]).toEqual([
    "CA125",
    "#N/A",
    "良性",
    "a\nb _x0041_ 𠮷",
    "2026-03-01T08:00:00",
  ]);
});

test("a sheet and its texts are whole across the pieces that they are read in", async () => {
  const ids = Array.from({ length: 12_000 }, (_, at) => `patient number ${at}`);
  const rows = ids.map((_id, at) => [`<c t="s"><v>${at}</v></c>`, at % 2]);
  const body = rowsXml([["name", "odd"], ...rows]).replace(/<row>(?!.*<row>)/, '<row hidden="1">');
  const after = `<controls>${"<anchor><xdr:row>1</xdr:row></anchor>".repeat(20_000)}</controls>`;
  const plain = xlsxOf({ Data: { rows: body, after } }, { texts: ids.map((id) => `<t>${id}</t>`) });
  const parts = unzipSync(plain);
  for (const path of ["xl/sheet0.xml", "xl/texts.xml"]) {
    const xml = Buffer.from(parts[path]).toString();
    parts[path] = strToU8(xml.replace(/<\/?(?=\w+[ >])/g, "$&x:"));
  }
  for (const file of [plain, zipSync(parts)]) {
    const table = await bench.open(file, { hidden_rows: "exclude" });
    expect((await table.values("name", true)).distinct).toBe(11_999);
    expect((await table.values("odd")).values.map((one) => one.rows)).toEqual([6000, 5999]);
  }
});

test("a text that looks like an escape comes back from an export unchanged", async () => {
  const table = await bench.open("age,CA125,HE4,note\n50,30,60,_x0042_x0043_\n");
  const exported = await table.exportScores({ predictors: [{ model: "cph-i" }] }, "xlsx");
  const sheet = Buffer.from(unzipSync(exported)["xl/worksheets/sheet1.xml"]).toString();
  expect(sheet).toContain("_x005F_x0042_x005F_x0043_");
  expect((await layoutOf(exported)).preview[0][3]).toBe("_x0042_x0043_");
});

test.each([
  [
    "groups over a full row",
    [
      ["Patient", null, "Markers"],
      ["id", "age", "CA125", "HE4"],
      [1, 50, 30, 60],
    ],
    ["A1:B1", "C1:D1"],
    ["id|age|CA125|HE4", "1|50|30|60"],
  ],
  [
    "subheadings of words, with nothing merged down",
    [
      ["age", "Signs", null, "y"],
      [null, "Ascites", "Shadows"],
      [50, "no", "yes", 1],
      [51, "no", "no", 0],
    ],
    ["B1:C1"],
    ["age|Ascites|Shadows|y", "50|no|yes|1", "51|no|no|0"],
  ],
  [
    "a finding over its occasions",
    [
      ["age", "CA125"],
      [null, "before", "after"],
      [50, 300, 20],
    ],
    ["A1:A2", "B1:C1"],
    ["age|CA125 (before)|CA125 (after)", "50|300|20"],
  ],
  [
    "one heading over two columns of values",
    [
      ["age", "CA125", null, "y"],
      [50, 300, 20, 1],
    ],
    ["B1:C1"],
    ["age|CA125 (column 2)|CA125 (column 3)|y", "50|300|20|1"],
  ],
  [
    "columns merged only for their width",
    [
      ["age", "CA125", null, "y"],
      [50, 300, null, 1],
    ],
    ["B1:C1", "B2:C2"],
    ["age|CA125|column 3|y", "50|300||1"],
  ],
  [
    "patients who are two rows high",
    [["age", "CA125"], [50, 300], [], [60, 20], []],
    ["A2:A3", "B2:B3", "A4:A5", "B4:B5"],
    ["age|CA125", "50|300", "60|20"],
  ],
  [
    "a value that a merge covers",
    [
      ["age", "CA125"],
      [50, 300],
      [51, 20],
    ],
    ["B2:B3"],
    ["age|CA125", "50|300", "51|300"],
  ],
])("a sheet with %s reads as it looks", async (_name, rows, merges, expected) => {
  const layout = await layoutOf(
    xlsxOf({ Data: { rows: rowsXml(rows), after: mergesXml(...merges) } }),
  );
  expect([layout.columns.join("|"), ...lines(layout)]).toEqual(expected);
});

test("a value in the very last cell costs nothing", async () => {
  const last = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  expect(await layoutOf(xlsxOf({ Data: small + last }))).toMatchObject({
    rows: 1,
    columns: ["age", "CA125"],
    notes: ["Stray cells far from the table left out: XFD1048576."],
  });
});

test.each([
  ["$FL2@(#) SPSS DATA FILE", /SPSS.*Export/],
  ["$FL3@(#) SPSS DATA FILE", /SPSS/],
  ["<stata_dta><header><release>118", /Stata.*export delimited/],
  ["\x72\x02\x01\x00\x05\x00", /Stata/],
  [`${"\0".repeat(12)}\xc2\xea\x81\x60\xb3\x14`, /SAS.*proc export/],
  ["HEADER RECORD*******LIBRARY HEADER RECORD", /SAS/],
  ["RDX3\nX\n", /an R data file/],
  ["<html><table><tr><td>age", /web page/],
])("another program's file is named: %j", async (start, message) => {
  await expect(bench.open(Buffer.from(start, "latin1"))).rejects.toThrow(message);
});

test("an archive that is no workbook is not called damaged", async () => {
  await expect(bench.open(zipSync({ "a.csv": strToU8("a,b") }))).rejects.toThrow(/no workbook/);
});
