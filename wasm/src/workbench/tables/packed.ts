// The packed form in which rows pass to and from the core; see core/cohort/table/sheet.hpp.

export const cellEnd = "\x1f";
export const rowEnd = "\x1e";
export const typedNumber = "\x1d";

/** Takes whole rows, packed, with the share of their file that has been read. */
export type OnRows = (packed: string, share: number) => void;

const marks = new RegExp(`[${typedNumber}-${cellEnd}]`, "g");

/** Replaces the packing's control characters with spaces, so users' text cannot end a cell. */
export const withoutMarks = (text: string) => text.replace(marks, " ");

export const pack = (rows: string[][]) =>
  [...rows.map((row) => row.join(cellEnd)), ""].join(rowEnd);

export type Cell = string | number | null | undefined;

const packCell = (cell: Cell) =>
  typeof cell === "number" ? typedNumber + String(cell) : withoutMarks(cell ?? "");

export const packCells = (rows: Cell[][]) => pack(rows.map((row) => row.map(packCell)));

export const unpack = (packed: string) =>
  packed
    .split(rowEnd)
    .slice(0, -1)
    .map((row) => row.split(cellEnd));
