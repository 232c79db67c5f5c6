// An Excel 97-2003 workbook. hucre reads its values, and xls-records.ts how they are shown.
import CFB from "cfb";
import { type CellValue, readXls } from "hucre/xlsx";
import { GynriskError } from "../../error.ts";
import type { Workbook } from "./grid.ts";
import type { NumberReader } from "./number-formats.ts";
import { withoutMarks } from "./packed.ts";
import { dayZero, secondsInDay, shownNumber } from "./shown.ts";
import { readGlobals, readLooks } from "./xls-records.ts";

const refusal = (message: string) => new GynriskError("invalid_table", message);
const locked = "The workbook has a password. Save a copy without one.";

function cellText(value: CellValue, read: NumberReader = shownNumber): string {
  if (typeof value === "string") return withoutMarks(value);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (value instanceof Date) return read(value.getTime() / 1000 / secondsInDay - dayZero[1904]);
  return value === null ? "" : read(value);
}

export async function openXls(file: Blob): Promise<Workbook | undefined> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const container = CFB.parse(bytes);
  if (CFB.find(container, "/EncryptedPackage")) throw refusal(locked);
  const stream = CFB.find(container, "/Workbook");
  if (!stream && CFB.find(container, "/Book"))
    throw refusal("This workbook is from Excel 95 or earlier. Save it as .xlsx or as CSV.");
  if (!stream) return undefined;
  const records = Uint8Array.from(stream.content);
  const globals = readGlobals(records);
  if (globals.locked) throw refusal(locked);
  // Dates from 1904 have no false leap day, so each gives back the number that its cell holds.
  const { sheets } = await readXls(bytes, { dateSystem: "1904" });

  return (gridFor) => {
    globals.sheets.forEach(({ start, hidden, hasCells }, at) => {
      const { name = "", rows = [] } = sheets[at] ?? {};
      const grid = hasCells ? gridFor({ name, hidden }) : undefined;
      if (!grid) return;
      readLooks(records, start, grid).forEach((looks, row) => {
        if (grid.stopsAt((row + 1) / rows.length)) return;
        looks.forEach(({ style, formula, text }, column) => {
          const value = text ?? rows[row]?.[column] ?? null;
          grid.put(row + 1, column, cellText(value, globals.styles[style]), formula);
        });
      });
      grid.end();
    });
    return Promise.resolve();
  };
}
