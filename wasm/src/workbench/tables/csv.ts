import Papa from "papaparse";
import { type Cell, cellEnd, packCells, rowEnd, typedNumber } from "./packed.ts";

/** What a spreadsheet would run: anything that starts like a formula and is not just a number. */
const formula = /^\s*(?:[=@]|[+-](?![\d.,]*(?:e[+-]?\d+)?\s*$))/i;

const codeOf = (character: string) => character.charCodeAt(0);
const [cellEndCode, rowEndCode, typedCode] = [codeOf(cellEnd), codeOf(rowEnd), codeOf(typedNumber)];
const comma = codeOf(",");
/** By byte: whether a text of only such bytes can be neither a formula nor in need of quotes. */
const harmless = Uint8Array.from({ length: 256 }, (_, code) =>
  Number(/[\w.]/.test(String.fromCharCode(code))),
);
/** A new buffer for each piece of a large file would pile up faster than it is collected. */
const scratch = new Uint8Array(1 << 20);
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Packed rows as lines of CSV. A cell that would run as a formula gets an apostrophe. */
export function csvBytes(packed: Uint8Array, lineEnd = "\r\n"): Uint8Array<ArrayBuffer> {
  const ending = encoder.encode(lineEnd);
  // Size for the worst case, in which every row is a single quotation mark.
  const room = packed.length * (2 + ending.length);
  const csv = room <= scratch.length ? scratch : new Uint8Array(room);
  const written = new Map<string, Uint8Array>();
  let size = 0;
  for (let at = 0; at < packed.length; at++) {
    let byte: number;
    if (packed[at] === typedCode) {
      while ((byte = packed[++at] ?? rowEndCode) > cellEndCode) csv[size++] = byte;
    } else {
      const [first, start] = [at, size];
      let isHarmless = 1;
      for (; (byte = packed[at] ?? rowEndCode) !== cellEndCode && byte !== rowEndCode; at++) {
        isHarmless &= harmless[byte] ?? 0;
        csv[size++] = byte;
      }
      if (!isHarmless) {
        const text = decoder.decode(packed.subarray(first, at));
        const cell =
          written.get(text) ?? encoder.encode(Papa.unparse([[text]], { escapeFormulae: formula }));
        written.set(text, cell);
        csv.set(cell, start);
        size = start + cell.length;
      }
    }
    if (byte === cellEndCode) csv[size++] = comma;
    else for (const code of ending) csv[size++] = code;
  }
  return csv.slice(0, size);
}

export const csvLines = (rows: Cell[][]) =>
  decoder.decode(csvBytes(encoder.encode(packCells(rows))));
