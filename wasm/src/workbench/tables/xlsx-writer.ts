// A workbook of one sheet, written as a stream.
import { TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { GynriskError } from "../../error.ts";
import { typedNumber, unpack } from "./packed.ts";
import { pauses } from "./pauses.ts";
import { columnName } from "./references.ts";
import { dayZero, secondsInDay, secondsOfIso, timesPowerOfTen } from "./shown.ts";

/** Excel's limits, and as many cells as stay well within a zip file's 4 GB. */
const most = { columns: 16_384, letters: 32_767, cells: 50e6 };

const days = (iso: string) => secondsOfIso(iso) / secondsInDay - dayZero[1900];
const lengthOfTime = (text: string) =>
  text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) / secondsInDay;

/** The kinds of typed cell besides a plain number. Excel has no sound dates before March 1900. */
const kinds: [pattern: RegExp, format: string, value: (text: string) => number][] = [
  [/%$/, "0.0#%", (text) => timesPowerOfTen(parseFloat(text), -2)],
  [/ mm$/, "General&quot; mm&quot;", parseFloat],
  [/ cm$/, "General&quot; cm&quot;", parseFloat],
  [/^(?!1[0-8]|0|1900-0[12])\d{4}-..-..$/, "yyyy\\-mm\\-dd", days],
  [/^(?!1[0-8]|0|1900-0[12])\d{4}-..-..T/, "yyyy\\-mm\\-dd\\ hh:mm:ss", days],
  [/^\d+:..:..$/, "[hh]:mm:ss", lengthOfTime],
];

const schemas = "http://schemas.openxmlformats.org";
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const linkTypes = `${schemas}/officeDocument/2006/relationships`;
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const links = (...all: [type: string, target: string][]) =>
  `<Relationships xmlns="${schemas}/package/2006/relationships">${all.map(([type, target]) => `<Relationship Id="${type}" Type="${linkTypes}/${type}" Target="${target}"/>`).join("")}</Relationships>`;
const contentType = (path: string, type: string) =>
  `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const forKinds = (xml: (id: number, format: string) => string) =>
  kinds.map(([, format], at) => xml(164 + at, format)).join("");

const otherParts = (sheet: string) => ({
  "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentType("workbook", "sheet.main")}${contentType("worksheets/sheet1", "worksheet")}${contentType("styles", "styles")}</Types>`,
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/workbook.xml": `<workbook ${main} xmlns:r="${linkTypes}"><bookViews><workbookView/></bookViews><sheets><sheet name="${escaped(sheet)}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  "xl/_rels/workbook.xml.rels": links(
    ["worksheet", "worksheets/sheet1.xml"],
    ["styles", "styles.xml"],
  ),
  "xl/styles.xml": [
    `<styleSheet ${main}>`,
    `<numFmts count="${kinds.length}">${forKinds((id, format) => `<numFmt numFmtId="${id}" formatCode="${format}"/>`)}</numFmts>`,
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>',
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border/></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${kinds.length + 1}"><xf numFmtId="0" xfId="0"/>${forKinds((id) => `<xf numFmtId="${id}" xfId="0" applyNumberFormat="1"/>`)}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    "</styleSheet>",
  ].join(""),
});

/** The header stays in view, and a column is wide enough for a date and time. */
const sheetStart = `${declaration}<worksheet ${main}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetFormatPr defaultColWidth="19" defaultRowHeight="15"/><sheetData>`;

/** What XML cannot hold is written as `_x0007_`, and so is the start of text that looks like that. */
// eslint-disable-next-line no-control-regex
const special = /[&<>"\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[\dA-Fa-f]{4}_)/g;
const escaped = (text: string) =>
  text.replace(special, (found) =>
    '&<>"'.includes(found)
      ? `&#${found.charCodeAt(0)};`
      : `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );

const tooMuch = (what: string) =>
  new GynriskError("table_too_large", `An xlsx file holds ${what} at most. Export CSV.`);

/** What follows a cell's reference. */
function cellXml(cell: string): string {
  const isTyped = cell.startsWith(typedNumber);
  const text = isTyped ? cell.slice(1) : cell;
  if (isTyped && Number.isFinite(Number(text))) return `"><v>${text}</v></c>`;
  const style = isTyped ? kinds.findIndex(([pattern]) => pattern.test(text)) : -1;
  const value = kinds[style]?.[2](text);
  if (value !== undefined) return `" s="${style + 1}"><v>${value}</v></c>`;
  if (text.length > most.letters) throw tooMuch("32,767 characters in a cell");
  const spaces = /^\s|\s$|\n/.test(text) ? ' xml:space="preserve"' : "";
  return `" t="inlineStr"><is><t${spaces}>${escaped(text)}</t></is></c>`;
}

function* sheetXml(pieces: Iterable<Uint8Array>, rows: number) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const starts: string[] = [];
  let line = 0;
  yield sheetStart;
  for (const piece of pieces) {
    // Cache each cell's XML, since most columns have few distinct values.
    const written = new Map<string, string>();
    const xml: string[] = [];
    for (const row of unpack(decoder.decode(piece))) {
      if (row.length > most.columns) throw tooMuch("16,384 columns");
      if (row.length * rows > most.cells) throw tooMuch("50 million cells");
      const number = String(++line);
      xml.push(`<row r="${number}">`);
      row.forEach((cell, at) => {
        if (!cell) return;
        let rest = written.get(cell);
        if (rest === undefined) written.set(cell, (rest = cellXml(cell)));
        xml.push((starts[at] ??= `<c r="${columnName(at)}`), number, rest);
      });
      xml.push("</row>");
    }
    yield xml.join("");
  }
  yield "</sheetData></worksheet>";
}

/** Takes the `rows` packed rows only as it needs them. */
export async function writeXlsx(
  sheet: string,
  pieces: Iterable<Uint8Array>,
  rows: number,
  send: (bytes: Uint8Array<ArrayBuffer>) => void,
) {
  const file = new WritableStream<Uint8Array>({ write: (bytes) => send(bytes.slice()) });
  // Turn off Zip64 and extended timestamps: Excel does not open every form of these extensions.
  const zip = new ZipWriter(file, { useWebWorkers: false, zip64: false, extendedTimestamp: false });
  for (const [path, xml] of Object.entries(otherParts(sheet)))
    await zip.add(path, new TextReader(declaration + xml));
  const parts = sheetXml(pieces, rows);
  const encoder = new TextEncoder();
  const pause = pauses();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      await pause();
      const { done, value } = parts.next();
      if (done) controller.close();
      else controller.enqueue(encoder.encode(value));
    },
  });
  await zip.add("xl/worksheets/sheet1.xml", stream);
  await zip.close();
}
