// Tables as files, which leave the worker a piece at a time.
import { intendedUse } from "../../intended-use.ts";
import type { Scores } from "../cohort/cohort.ts";
import type { Context, Task } from "../workers/serve.ts";
import { csvBytes } from "./csv.ts";
import type { TableFormat } from "./layout.ts";
import { cellEnd, rowEnd } from "./packed.ts";
import { sendScoresJson } from "./score-lists.ts";

/** Rows written at once. Few, so that a piece stays in the processor's cache. */
const rowsAtOnce = 200;

interface Export {
  sheet: string;
  rows: number;
  /** Packed rows, borrowed from the core. From row 0 they start with the header. */
  range: (first: number, last: number) => Uint8Array;
  /** A notice to write in the first row, in an extra last column. */
  notice: string;
  /** Whether every cell below the header is ASCII. */
  isAscii: boolean;
}

const encoder = new TextEncoder();
const isAscii = (text: string) => !/\P{ASCII}/u.test(text);

async function write(context: Context, format: TableFormat, table: Export) {
  const [header = "", first = ""] = new TextDecoder("utf-8", { ignoreBOM: true })
    .decode(table.range(0, 1))
    .split(rowEnd);
  const opening = [header, cellEnd, "gynrisk_notice", rowEnd, first, cellEnd, table.notice, rowEnd];
  const start = encoder.encode(opening.join(""));
  function* rest() {
    for (let row = 1; row < table.rows; row += rowsAtOnce) {
      yield table.range(row, row + rowsAtOnce);
      context.progress(row / table.rows);
    }
  }

  if (format === "xlsx") {
    const { writeXlsx } = await import("./xlsx-writer.ts");
    const pieces = function* () {
      yield start;
      for (const piece of rest()) yield piece.slice();
    };
    return writeXlsx(context, table.sheet, pieces(), table.rows);
  }
  // Excel needs the byte-order mark to read beyond ASCII; other programs are better without.
  if (!table.isAscii || !isAscii(header)) context.send(encoder.encode("\uFEFF"));
  context.send(csvBytes(start));
  for (const piece of rest()) context.send(csvBytes(piece, ",\r\n"));
}

export const exportScores: Task = async (context, { request }) => {
  const { call, borrow } = context;
  const { format, ...subject } = request as { format: TableFormat | "json" };
  if (format === "json") {
    sendScoresJson(context, subject);
    return {};
  }
  const { kept, models } = call("table.score", subject).value as Scores;
  const reasons = JSON.stringify(models.map(({ left_out }) => left_out));
  await write(context, format, {
    sheet: "Scores",
    rows: kept,
    range: (first, last) => borrow("table.scored_rows", { ...subject, first, last }).output,
    notice: `Scored by gynrisk ${call("version").value as string}. ${intendedUse}`,
    isAscii: isAscii(reasons) && (call("table.is_ascii", subject).value as boolean),
  });
  return {};
};

export const exportCutOffs: Task = async (context, { request }) => {
  const { format, ...subject } = request as { format: TableFormat };
  const range = (first: number, last: number) =>
    context.borrow("validate.packed_cut_offs", { ...subject, first, last });
  await write(context, format, {
    sheet: "Cut-offs",
    rows: range(0, 0).value as number,
    range: (first, last) => range(first, last).output,
    notice: intendedUse,
    isAscii: true,
  });
  return {};
};

/** The input is packed rows. */
export const writeWorkbook: Task = async (context, { request, input }) => {
  const { writeXlsx } = await import("./xlsx-writer.ts");
  const { sheet, rows } = request as { sheet: string; rows: number };
  await writeXlsx(context, sheet, [input as Uint8Array], rows);
  return {};
};
