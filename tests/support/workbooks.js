import { strToU8, zipSync } from "fflate";

const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const links = (all) =>
  `<Relationships>${all.map(([type, target], at) => `<Relationship Id="r${at}" Type="${types}/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/**
 * An xlsx workbook from the XML inside each sheet's `sheetData`. A sheet may instead be
 * `{ rows, after, state, type }`. Style 1 and on have the `formats`, which are ids or codes.
 */
export function xlsxOf(sheets, { texts = [], formats = [], properties = "" } = {}) {
  const all = Object.entries(sheets).map(([name, own]) => ({
    name,
    ...(typeof own === "string" ? { rows: own } : own),
  }));
  const ids = formats.map((format, at) => (typeof format === "number" ? format : 164 + at));
  const files = {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheets>${all.map(({ name, state = "visible" }, at) => `<sheet name="${name}" state="${state}" r:id="r${at}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links([
      ...all.map(({ type = "worksheet" }, at) => [type, `/xl/sheet${at}.xml`]),
      ["sharedStrings", "texts.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/texts.xml": `<sst>${texts.map((text) => `<si>${text}</si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${formats.map((code, at) => (code === ids[at] ? "" : `<numFmt numFmtId="${ids[at]}" formatCode='${code}'/>`)).join("")}</numFmts><cellXfs>${[0, ...ids].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
  };
  all.forEach(({ rows = "", after = "" }, at) => {
    files[`xl/sheet${at}.xml`] = `<worksheet><sheetData>${rows}</sheetData>${after}</worksheet>`;
  });
  const bytes = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  return zipSync(Object.fromEntries(bytes), { level: 1 });
}

/** A cell is nothing, a number, a text, or XML. */
function cellXml(cell) {
  if (cell === null) return "<c/>";
  if (typeof cell === "number") return `<c><v>${cell}</v></c>`;
  return cell.startsWith("<") ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
}

export const rowsXml = (rows) =>
  rows.map((row) => `<row>${row.map(cellXml).join("")}</row>`).join("");

export const mergesXml = (...ranges) =>
  `<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;
