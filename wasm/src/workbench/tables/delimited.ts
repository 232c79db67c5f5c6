import Papa from "papaparse";
import { GynriskError } from "../../error.ts";
import { decodedPieces } from "./decoding.ts";
import type { ReadOptions } from "./layout.ts";
import { type OnRows, pack, withoutMarks } from "./packed.ts";

/** In order of preference: a comma may be a decimal mark, and a space part of any name. */
const separators = ["\t", ";", "|", ",", " "];
const separatorNames = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
  ["comma", ","],
  ["semicolon", ";"],
]);
/** In bytes. The first piece, from which the separator is told, holds a hundred wide lines. */
const pieceSize = 1 << 20;
/** The chunk size. Small, so the cells are freed before the garbage collector has to move them. */
const chunkSize = 1 << 16;
const longestRow = 1 << 24;

/** Collapses the runs of spaces between aligned columns to one space, outside quotes. */
const closedUp = (text: string) =>
  text.replace(
    /("[^"]*"?)|(^ +| +$)| +/gm,
    (_run, quoted?: string, edge?: string) => quoted ?? (edge ? "" : " "),
  );

/** The separator that gives most of the first lines one and the same width. */
function separatorOf(opening: string): string {
  const agreement = (delimiter: string) => {
    const sample = delimiter === " " ? closedUp(opening) : opening;
    const { data } = Papa.parse<string[]>(sample, {
      delimiter,
      newline: "\n",
      preview: 100,
      skipEmptyLines: "greedy",
    });
    const lines = new Map<number, number>();
    // Ignore rows in which the delimiter only pads a value or ends the line.
    const parts = data.filter((row) => row.filter((cell) => cell.trim()).length > 1);
    for (const { length } of data) if (length > 1) lines.set(length, (lines.get(length) ?? 0) + 1);
    const heads = parts.some(
      (row) =>
        row.length > 1 && data.indexOf(row) < 20 && row.every((cell) => !/^\s*[\d,;]/.test(cell)),
    );
    return (Math.max(0, ...lines.values()) / Math.max(1, data.length)) * (heads ? 1 : 0.6);
  };
  const scores = separators.map(agreement);
  const best = Math.max(...scores);
  const fits = (score: number, at: number) =>
    score > 0 && (score >= 0.9 * best || (separators[at + 1] === " " && score > 0.5));
  return separators[scores.findIndex(fits)] ?? ",";
}

/** The file's text in runs of whole lines, each of which ends in a plain line feed. */
async function* wholeLines(file: Blob, encoding?: string) {
  let rest = "";
  for await (const { text, share } of decodedPieces(file, pieceSize, encoding)) {
    const all = rest + text;
    // A carriage return at the end may have its line feed in the next piece.
    let end = all.length;
    while (all[end - 1] === "\r") end--;
    end =
      share < 1 ? 1 + Math.max(...["\n", "\r"].map((c) => all.lastIndexOf(c, end - 1))) : Infinity;
    rest = all.slice(end);
    const lines = withoutMarks(all.slice(0, end)).replace(/\r+\n|\r/g, "\n");
    yield { lines, share, waiting: rest.length };
  }
}

/** Takes a text in pieces that may end inside a quoted cell, and hands over its whole rows. */
function rowReader(delimiter: string, onRows: OnRows) {
  if (!/^[\t -!#-~]$/.test(delimiter))
    throw new GynriskError("invalid_table", `“${delimiter}” cannot be a separator.`);
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let [rest, rows, shareBefore] = ["", 0, 0];

  return (lines: string, share: number, waiting: number) => {
    let text = rest + lines;
    if (delimiter === " ") text = closedUp(text);
    // `a, "b, c"`: a space before a quote would otherwise make the quote part of the text.
    else if (text.includes(`${delimiter} "`)) text = text.replace(/("[^"]*"?)| +(?=")/g, "$1");

    let at = 0;
    for (let size = chunkSize, isLast = false; !isLast;) {
      isLast = at + size >= text.length;
      const goesOn = !isLast || share < 1;
      const chunk = text.slice(at, at + size);
      const { data, errors, meta } = parser.parse(chunk, 0, goesOn) as Papa.ParseResult<string[]>;
      const fault = errors.find(({ row = 0 }) => row < data.length);
      if (fault) {
        throw new GynriskError(
          "invalid_table",
          `Row ${rows + (fault.row ?? 0) + 1} has a quotation mark that is not closed where its cell ends.`,
        );
      }
      at = goesOn ? at + meta.cursor : text.length;
      rows += data.length;
      size = data.length > 0 ? chunkSize : 2 * size;
      if (data.length > 0)
        onRows(pack(data), shareBefore + ((share - shareBefore) * at) / text.length);
    }
    [rest, shareBefore] = [text.slice(at), share];
    if (rest.length + waiting > longestRow) {
      throw new GynriskError(
        "table_too_large",
        `Row ${rows + 1} does not end within 16 million characters. Has it a quotation mark that is not closed?`,
      );
    }
  };
}

/** Hands over the rows a chunk at a time, and returns the separator. */
export async function readDelimited(file: Blob, options: ReadOptions, onRows: OnRows) {
  let separator = separatorNames.get(options.separator ?? "") ?? options.separator;
  let read: ReturnType<typeof rowReader> | undefined;
  for await (const { lines, share, waiting } of wholeLines(file, options.encoding)) {
    const hint = read ? null : /^"?sep=(.)"?[^\S\n]*[,;]*\n/i.exec(lines);
    const text = lines.slice(hint?.[0].length);
    separator ??= hint?.[1] ?? separatorOf(text);
    (read ??= rowReader(separator, onRows))(text, share, waiting);
  }
  return separator ?? ",";
}
