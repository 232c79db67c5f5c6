// What hucre leaves out of an xls workbook: formats, formulas and what is hidden. The records are
// those of Microsoft's specification, [MS-XLS].
import type { Formula, Grid } from "./grid.ts";
import { numberReader } from "./number-formats.ts";

const types = {
  formula: 0x06,
  end: 0x0a,
  date1904: 0x22,
  password: 0x2f,
  columns: 0x7d,
  sheet: 0x85,
  numbers: 0xbd,
  style: 0xe0,
  merges: 0xe5,
  formulaText: 0x207,
  row: 0x208,
  format: 0x41e,
  sharedFormula: 0x4bc,
  begin: 0x809,
};
/** Shared text, number, text, flag or error, and short number: each starts row, column, style. */
const cellTypes = [0xfd, 0x203, 0x204, 0x205, 0x27e];

class XlsRecord extends DataView<ArrayBufferLike> {
  word(at: number): number {
    return this.getUint16(at, true);
  }

  /**
   * Reads an xls string: a character count, a flag for two-byte characters, then the characters.
   */
  text(at: number): string {
    const size = 1 + (this.getUint8(at + 2) & 1);
    const length = Math.min(this.word(at), Math.floor((this.byteLength - at - 3) / size));
    const letter = (place: number) => (size === 2 ? this.word(place) : this.getUint8(place));
    return String.fromCharCode(...Array.from({ length }, (_, n) => letter(at + 3 + size * n)));
  }
}

/** The records of the part that starts here, without those of the charts inside it. */
function* partAt(bytes: Uint8Array, start: number): Generator<[number, XlsRecord]> {
  const all = new XlsRecord(bytes.buffer);
  for (let at = start, depth = 0; at === start || depth > 0; at += 4 + all.word(at + 2)) {
    const type = all.word(at);
    depth += Number(type === types.begin) - Number(type === types.end);
    if (depth === 1) yield [type, new XlsRecord(bytes.buffer, at + 4, all.word(at + 2))];
  }
}

export function readGlobals(bytes: Uint8Array) {
  const sheets: { start: number; hidden: boolean; hasCells: boolean }[] = [];
  const codes = new Map<number, string>();
  const formats: number[] = [];
  let dateSystem: 1900 | 1904 = 1900;
  for (const [type, record] of partAt(bytes, 0)) {
    if (type === types.password) return { locked: true, sheets, styles: [] };
    if (type === types.date1904 && record.word(0) === 1) dateSystem = 1904;
    if (type === types.format) codes.set(record.word(0), record.text(2));
    if (type === types.style) formats.push(record.word(2));
    if (type === types.sheet) {
      const [hidden, hasCells] = [(record.getUint8(4) & 3) > 0, record.getUint8(5) === 0];
      sheets.push({ start: record.getUint32(0, true), hidden, hasCells });
    }
  }
  return { sheets, styles: formats.map((id) => numberReader(id, codes, dateSystem)) };
}

/** Whether a formula's tokens start, but for a number, with a range of the cell's own column. */
function kindAt(record: XlsRecord, start: number, column: number): Formula {
  const [error, wholeNumber, range, relativeRange, subtotal] = [0x1c, 0x1e, 0x05, 0x0d, 344];
  const at = start + (record.getUint8(start) === wholeNumber ? 3 : 0);
  // A table's totals name their columns, which this format has no token for. LibreOffice then
  // writes the number that they came to, with an error for a formula.
  if (at + 2 === record.byteLength && record.getUint8(at) === error) return "summary";
  if (at > start && record.word(record.byteLength - 2) === subtotal) return "summary";
  if (at + 9 > record.byteLength || record.getUint8(at) < 0x20) return "other";
  const token = record.getUint8(at) & 0x1f;
  const own = token === range ? column : token === relativeRange ? 0 : NaN;
  return record.getUint8(at + 5) === own && record.getUint8(at + 7) === own ? "summary" : "other";
}

interface Look {
  style: number;
  formula?: Formula;
  /** A formula's result. hucre misses that of a formula which other cells share. */
  text?: string;
}

/** Each cell that has a value, by row and column. It marks what is merged or hidden on the grid. */
export function readLooks(bytes: Uint8Array, start: number, grid: Grid): Look[][] {
  const looks: Look[][] = [];
  let last: Look = { style: 0 };
  const add = (record: XlsRecord, column: number, look: Look) =>
    ((looks[record.word(0)] ??= [])[column] = last = look);
  for (const [type, record] of partAt(bytes, start)) {
    if (cellTypes.includes(type)) {
      add(record, record.word(2), { style: record.word(4) });
    } else if (type === types.numbers) {
      for (let at = 4, column = record.word(2); at + 6 < record.byteLength; at += 6)
        add(record, column++, { style: record.word(at) });
    } else if (type === types.formula) {
      const formula = kindAt(record, 22, record.word(2));
      add(record, record.word(2), { style: record.word(4), formula });
    } else if (type === types.sharedFormula) {
      last.formula = kindAt(record, 10, record.getUint8(4));
    } else if (type === types.formulaText) {
      last.text = record.text(0);
    } else if (type === types.row && record.word(12) & 0x20) {
      grid.mark("hidden_rows", [record.word(0) + 1, record.word(0) + 1, 0, 0]);
    } else if (type === types.columns && record.word(8) & 1) {
      grid.mark("hidden_columns", [0, 0, record.word(0), record.word(2)]);
    } else if (type === types.merges) {
      for (let at = 2; at + 8 <= record.byteLength; at += 8) {
        const edge = (place: number) => record.word(at + 2 * place);
        grid.mark("merged", [edge(0) + 1, edge(1) + 1, edge(2), edge(3)]);
      }
    }
  }
  return looks;
}
