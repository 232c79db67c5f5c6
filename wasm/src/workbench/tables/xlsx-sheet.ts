// The cells of one sheet of an xlsx workbook, whose XML the core reads.
import type { Context } from "../workers/serve.ts";
import type { Archive } from "./archive.ts";
import type { Grid } from "./grid.ts";
import type { NumberReader } from "./number-formats.ts";
import { cellEnd, withoutMarks } from "./packed.ts";
import { formulaKind, rangeOf } from "./references.ts";
import { secondsOfIso, shownDate, shownNumber } from "./shown.ts";
import { readPieces } from "./xml-pieces.ts";

export interface SharedParts {
  texts: string[];
  styles: (NumberReader | undefined)[];
}

/** See XlsxCell and XlsxCells in core/cohort/files/xlsx_cells.hpp. */
const types = { shared: 1, inline: 2, formulaText: 3, error: 4, flag: 5, date: 6 };
const numbersToACell = 5;

interface PieceReply {
  cells: number;
  hidden_lines: number[];
  hidden_columns: [first: number, last: number][];
  merged: (string | null)[];
  last_line: number;
}

export const isSet = (flag?: string) => flag === "1" || flag === "true";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const textsIn = (bytes: Uint8Array) => decoder.decode(bytes).split(cellEnd);

/** A character that XML cannot hold is written as `_x000D_`. */
const unescaped = (text: string) =>
  text.includes("_x")
    ? withoutMarks(
        text.replace(/_x([\dA-Fa-f]{4})_/g, (_all, code: string) =>
          String.fromCharCode(parseInt(code, 16)),
        ),
      )
    : text;

export async function readSharedTexts(archive: Archive, call: Context["call"], path: string) {
  const texts: string[] = [];
  await readPieces(archive, path, "si", ({ bytes, place }) => {
    for (const text of textsIn(call("xlsx.read_texts", place, bytes).output).slice(0, -1))
      texts.push(unescaped(text));
    return false;
  });
  return texts;
}

function cellText(type: number, style: number, value: string, shared: SharedParts): string {
  if (value === "") return "";
  switch (type) {
    case types.shared: {
      const text = shared.texts[Number(value)];
      if (text === undefined) throw new Error("a cell's text is absent");
      return text;
    }
    case types.flag:
      return isSet(value) ? "TRUE" : "FALSE";
    case types.date:
      return shownDate(secondsOfIso(value), value.includes("T"));
    case types.inline:
    case types.formulaText:
    case types.error:
      return unescaped(value);
    default: {
      const number = value.trim() ? Number(value) : NaN;
      if (!Number.isFinite(number)) return unescaped(value);
      return (shared.styles[style] ?? shownNumber)(number);
    }
  }
}

function putCells(output: Uint8Array, count: number, shared: SharedParts, grid: Grid) {
  const numbers = new Int32Array(output.buffer, 0, count * numbersToACell);
  const texts = textsIn(output.subarray(numbers.byteLength));
  for (let at = 0, next = 0; at < numbers.length;) {
    const type = numbers[at++] ?? 0;
    const line = numbers[at++] ?? 0;
    const column = numbers[at++] ?? 0;
    const shown = cellText(type, numbers[at++] ?? 0, texts[next++] ?? "", shared);
    const kind = numbers[at++] ? formulaKind(texts[next++] ?? "", column) : undefined;
    grid.put(line, column, shown, kind);
    if (kind && shown === "" && type !== types.formulaText)
      grid.mark("uncalculated", [line, line, column, column]);
  }
}

export async function readSheet(
  archive: Archive,
  call: Context["call"],
  path: string,
  shared: SharedParts,
  grid: Grid,
) {
  let last_line = 0;
  await readPieces(archive, path, "row", ({ bytes, place, share }) => {
    grid.share = share;
    const { value, output } = call("xlsx.read_cells", { ...place, last_line }, bytes);
    const read = value as PieceReply;
    last_line = read.last_line;
    putCells(output, read.cells, shared, grid);
    for (const line of read.hidden_lines) grid.mark("hidden_rows", [line, line, 0, 0]);
    for (const [first, last] of read.hidden_columns)
      grid.mark("hidden_columns", [0, 0, first - 1, last - 1]);
    for (const reference of read.merged) grid.mark("merged", rangeOf(reference ?? ""));
    return grid.stopped;
  });
  grid.end();
}
