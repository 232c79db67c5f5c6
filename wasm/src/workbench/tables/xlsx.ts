// What the sheets of an xlsx workbook share: their names, texts and formats.
import type { Context } from "../workers/serve.ts";
import { type Archive, type Attributes, decoded } from "./archive.ts";
import type { Grid, Workbook } from "./grid.ts";
import { numberReader } from "./number-formats.ts";
import { rangeOf } from "./references.ts";
import { isSet, readSharedTexts, readSheet, type SharedParts } from "./xlsx-sheet.ts";

/** The files that a file refers to, by the last word of each one's type. */
async function related(archive: Archive, path: string) {
  const list = path.replace(/[^/]*$/, "_rels/$&.rels");
  const links = archive.has(list) ? (await archive.elements(list))("Relationship") : [];
  return (type: string) =>
    links
      .filter(({ Type }) => Type?.endsWith(`/${type}`))
      .map(({ Id, Target }) => ({
        id: Id,
        path: decodeURI(new URL(decoded(Target), `file:///${path}`).pathname.slice(1)),
      }))
      .filter((link) => type === "worksheet" || archive.has(link.path));
}

async function styles(archive: Archive, path: string | undefined, dateSystem: 1900 | 1904) {
  const codes = new Map<number, string>();
  const formats: number[] = [];
  let list = "";
  if (path === undefined) return [];
  await archive.read(path, {
    open(name, attributes) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(name)) list = name;
      const id = () => Number(attributes().numFmtId ?? 0);
      if (list === "numFmts" && name === "numFmt")
        codes.set(id(), decoded(attributes().formatCode));
      if (list === "cellXfs" && name === "xf") formats.push(id());
    },
  });
  const readers = new Map(
    [...new Set(formats)].map((id) => [id, numberReader(id, codes, dateSystem)]),
  );
  return formats.map((id) => readers.get(id));
}

async function markTotals(archive: Archive, sheet: string, grid: Grid) {
  for (const { path } of (await related(archive, sheet))("table")) {
    for (const { ref, totalsRowCount } of (await archive.elements(path))("table")) {
      const [, last] = rangeOf(ref);
      if (Number(totalsRowCount) > 0) grid.mark("totals", [last, last, 0, 0]);
    }
  }
}

/** Opens an xlsx workbook, or returns undefined if the archive holds none. */
export async function openXlsx(
  archive: Archive,
  call: Context["call"],
): Promise<Workbook | undefined> {
  const [main] = (await related(archive, ""))("officeDocument");
  if (!main?.path.endsWith(".xml")) return undefined;
  const elements = await archive.elements(main.path);
  if (elements("workbook").length === 0) return undefined;
  const parts = await related(archive, main.path);
  const dateSystem = elements("workbookPr").some(({ date1904 }) => isSet(date1904)) ? 1904 : 1900;
  const [texts] = parts("sharedStrings");
  const shared: SharedParts = {
    texts: texts ? await readSharedTexts(archive, call, texts.path) : [],
    styles: await styles(archive, parts("styles")[0]?.path, dateSystem),
  };
  const linkOf = (sheet: Attributes) => Object.entries(sheet).find(([key]) => key.endsWith(":id"));

  return async (gridFor) => {
    for (const sheet of elements("sheet")) {
      // A sheet that is only a chart has a link of another type.
      const path = parts("worksheet").find(({ id }) => id === linkOf(sheet)?.[1])?.path;
      if (path === undefined) continue;
      const hidden = (sheet.state ?? "visible") !== "visible";
      const grid = gridFor({ name: decoded(sheet.name), hidden });
      if (!grid) continue;
      await readSheet(archive, call, path, shared, grid);
      await markTotals(archive, path, grid);
    }
  };
}
