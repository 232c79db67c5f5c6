import { type CellValue, writeXlsxStream } from "hucre/xlsx";
import { typedNumber, unpack } from "./packed.ts";
import { secondsInDay, secondsOfIso, timesPowerOfTen } from "./shown.ts";

/** What most of a column's typed cells are; see `column_kinds` in core/cohort/scored_rows.hpp. */
export type ColumnKind = "number" | "%" | "mm" | "cm" | "date" | "date_time" | "time";

interface ColumnFormat {
  numFmt?: string;
  width?: number;
  /** NaN, or no date, for a cell of another kind. */
  value: (text: string) => number | Date;
}

const withUnit = (unit: string) => (text: string) =>
  text.endsWith(unit) ? Number(text.slice(0, -unit.length)) : NaN;
const percentage = (text: string) =>
  text.endsWith("%") ? timesPowerOfTen(withUnit("%")(text), -2) : NaN;
/** Excel has no earlier dates. */
const date = (text: string) =>
  /^(19|[2-9]\d)\d\d-\d/.test(text) ? new Date(1000 * secondsOfIso(text)) : NaN;
const time = (text: string) =>
  /^\d+:\d\d:\d\d$/.test(text)
    ? text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) / secondsInDay
    : NaN;

const formats: Record<ColumnKind, ColumnFormat> = {
  number: { value: Number },
  "%": { numFmt: "0.0#%", value: percentage },
  mm: { numFmt: 'General" mm"', value: withUnit(" mm") },
  cm: { numFmt: 'General" cm"', value: withUnit(" cm") },
  date: { numFmt: "yyyy-mm-dd", width: 12, value: date },
  date_time: { numFmt: "yyyy-mm-dd hh:mm:ss", width: 20, value: date },
  time: { numFmt: "[hh]:mm:ss", width: 10, value: time },
};

/** A reader would take `_x0041_` for the code of a letter. */
const escaped = (text: string) =>
  text.includes("_x") ? text.replace(/_(?=x[\dA-Fa-f]{4}_)/g, "_x005F_") : text;

/** A column has one format, so a cell of another kind is written as the text that it showed. */
function cellValue(cell: string, format = formats.number): CellValue {
  if (!cell.startsWith(typedNumber)) return cell ? escaped(cell) : null;
  const text = cell.slice(1);
  const value = format.value(text);
  return Number.isNaN(Number(value)) ? text : value;
}

/** The bytes of a workbook with one sheet. It takes its packed rows only as it needs them. */
export function xlsxStream(name: string, pieces: Iterable<Uint8Array>, kinds: ColumnKind[] = []) {
  const columns = kinds.map((kind) => formats[kind]);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  function* rows() {
    for (const piece of pieces) {
      for (const row of unpack(decoder.decode(piece)))
        yield row.map((cell, at) => cellValue(cell, columns[at]));
    }
  }
  return writeXlsxStream(rows(), {
    name,
    freezePane: { rows: 1 },
    columns: columns.map(({ numFmt, width }) => ({ numFmt, width })),
  });
}
