// A workbook of one sheet, written as a stream.
import { TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Context } from "../workers/serve.ts";
import { pauses } from "./pauses.ts";

/** A sheet's name and its number formats, as XML. */
interface SheetDescription {
  name: string;
  formats: string[];
}

const schemas = "http://schemas.openxmlformats.org";
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const linkTypes = `${schemas}/officeDocument/2006/relationships`;
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const links = (...all: [type: string, target: string][]) =>
  `<Relationships xmlns="${schemas}/package/2006/relationships">${all.map(([type, target]) => `<Relationship Id="${type}" Type="${linkTypes}/${type}" Target="${target}"/>`).join("")}</Relationships>`;
const contentType = (path: string, type: string) =>
  `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
const forEach = (formats: string[], xml: (id: number, format: string) => string) =>
  formats.map((format, at) => xml(164 + at, format)).join("");

const otherParts = ({ name, formats }: SheetDescription) => ({
  "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${contentType("workbook", "sheet.main")}${contentType("worksheets/sheet1", "worksheet")}${contentType("styles", "styles")}</Types>`,
  "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
  "xl/workbook.xml": `<workbook ${main} xmlns:r="${linkTypes}"><bookViews><workbookView/></bookViews><sheets><sheet name="${name}" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  "xl/_rels/workbook.xml.rels": links(
    ["worksheet", "worksheets/sheet1.xml"],
    ["styles", "styles.xml"],
  ),
  "xl/styles.xml": [
    `<styleSheet ${main}>`,
    `<numFmts count="${formats.length}">${forEach(formats, (id, format) => `<numFmt numFmtId="${id}" formatCode="${format}"/>`)}</numFmts>`,
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>',
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border/></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${formats.length + 1}"><xf numFmtId="0" xfId="0"/>${forEach(formats, (id) => `<xf numFmtId="${id}" xfId="0" applyNumberFormat="1"/>`)}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    "</styleSheet>",
  ].join(""),
});

/** The header stays in view, and a column is wide enough for a date and time. */
const sheetStart = `${declaration}<worksheet ${main}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><sheetFormatPr defaultColWidth="19" defaultRowHeight="15"/><sheetData>`;

function* sheetXml(call: Context["call"], pieces: Iterable<Uint8Array>, rows: number) {
  const encoder = new TextEncoder();
  let last_line: unknown = 0;
  yield encoder.encode(sheetStart);
  for (const piece of pieces) {
    const { value, output } = call("xlsx.write_rows", { last_line, rows }, piece);
    last_line = value;
    yield output;
  }
  yield encoder.encode("</sheetData></worksheet>");
}

/** Takes the `rows` packed rows only as it needs them. */
export async function writeXlsx(
  { call, send }: Context,
  sheet: string,
  pieces: Iterable<Uint8Array>,
  rows: number,
) {
  const file = new WritableStream<Uint8Array>({ write: (bytes) => send(bytes.slice()) });
  // Turn off Zip64 and extended timestamps: Excel does not open every form of these extensions.
  const zip = new ZipWriter(file, { useWebWorkers: false, zip64: false, extendedTimestamp: false });
  const description = call("xlsx.describe_sheet", {}, sheet).value as SheetDescription;
  for (const [path, xml] of Object.entries(otherParts(description)))
    await zip.add(path, new TextReader(declaration + xml));
  const parts = sheetXml(call, pieces, rows);
  const pause = pauses();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      await pause();
      const { done, value } = parts.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  await zip.add("xl/worksheets/sheet1.xml", stream);
  await zip.close();
}
