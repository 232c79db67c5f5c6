// Choosing a workbook's sheet, and handing over its rows.
import { GynriskError } from "../../error.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Context } from "../workers/serve.ts";
import { Archive } from "./archive.ts";
import { Grid, type SheetInfo, type Workbook } from "./grid.ts";
import { cellEnd, type OnRows, rowEnd, typedNumber } from "./packed.ts";

/** How many characters of packed rows are handed over at once. */
const packedAtOnce = 1 << 16;

async function open(
  call: Context["call"],
  file: Blob,
  container: "zip" | "compound",
): Promise<Workbook | undefined> {
  if (container === "compound") return (await import("./xls.ts")).openXls(file);
  const archive = await Archive.open(file);
  if (archive.has("content.xml")) return (await import("./ods.ts")).openOds(archive);
  if (archive.has("xl/workbook.bin"))
    throw new GynriskError("invalid_table", "This is an .xlsb workbook. Save it as .xlsx.");
  return (await import("./xlsx.ts")).openXlsx(archive, call);
}

/** Reads each sheet only as far as its second row of several cells, which makes it a table. */
async function survey(workbook: Workbook) {
  const sheets: (SheetInfo & { isTable: boolean; hasCells: boolean; preview?: string })[] = [];
  await workbook((info) => {
    const sheet: (typeof sheets)[number] = { ...info, isTable: false, hasCells: false };
    sheets.push(sheet);
    const grid = new Grid((row) => {
      const cells = row.filter(Boolean);
      sheet.hasCells = true;
      if (cells.length < 2) return;
      grid.stopped = sheet.isTable = sheet.preview !== undefined;
      sheet.preview ??= cells.join(", ").replaceAll(typedNumber, "").slice(0, 60);
    });
    return grid;
  });
  return sheets;
}

/** The named sheet, or the only one that holds a table. One that is hidden comes after the rest. */
function choose(sheets: Awaited<ReturnType<typeof survey>>, name?: string): string {
  const tables = sheets.filter(({ isTable }) => isTable);
  const shown = tables.filter(({ hidden }) => !hidden);
  const likely = [
    shown,
    tables,
    sheets.filter(({ hasCells }) => hasCells),
    sheets.slice(0, 1),
  ].find(({ length }) => length > 0);
  if (!likely) throw new GynriskError("invalid_table", "The workbook has no sheet of cells.");
  const [chosen, another] = name === undefined ? likely : sheets.filter((one) => one.name === name);
  if (chosen && !another) return chosen.name;
  throw new ChoiceNeeded(
    chosen
      ? "The workbook has several tables. Choose a sheet."
      : `There is no sheet “${name ?? ""}”. Choose one.`,
    "sheet",
    likely.map(({ name: value, preview }) => ({ value, preview })),
  );
}

function damaged(cause: unknown): never {
  const isRefusal = cause instanceof GynriskError && cause.code !== "invalid_xml";
  if (isRefusal || cause instanceof WebAssembly.RuntimeError) throw cause;
  throw new GynriskError(
    "invalid_table",
    "The workbook is damaged or cut short. Open it in a spreadsheet program, and save it again.",
    { cause },
  );
}

export async function readWorkbook(
  call: Context["call"],
  file: Blob,
  container: "zip" | "compound",
  name: string | undefined,
  onRows: OnRows,
) {
  const workbook = await open(call, file, container).catch(damaged);
  if (!workbook) {
    throw new GynriskError(
      "invalid_table",
      "This is an archive or a document, and no workbook. Open an xlsx, xls, ods or CSV file.",
    );
  }
  const sheets = await survey(workbook).catch(damaged);
  const sheet = choose(sheets, name);

  let [packed, lastLine] = ["", 0];
  const grid = new Grid((cells, line) => {
    packed += rowEnd.repeat(line - lastLine - 1) + cells.join(cellEnd) + rowEnd;
    lastLine = line;
    if (packed.length < packedAtOnce) return;
    onRows(packed, grid.share);
    packed = "";
  });
  await workbook((info) => (info.name === sheet ? grid : undefined)).catch(damaged);
  onRows(packed, 1);
  return { sheet, sheets: sheets.map((one) => one.name), marks: grid.marks };
}
