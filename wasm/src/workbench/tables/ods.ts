// An OpenDocument spreadsheet, whose sheets are all in one file.
import { type Archive, type Attributes, decoded } from "./archive.ts";
import type { Formula, Grid, Workbook } from "./grid.ts";
import { withoutMarks } from "./packed.ts";
import { formulaKind } from "./references.ts";
import {
  closingUnit,
  secondsInDay,
  secondsOfIso,
  shownDate,
  shownNumber,
  shownPercent,
  shownTime,
} from "./shown.ts";

/** What lies in a cell or over it, and is no part of its value. */
const asides = new Set(["annotation", "frame", "custom-shape", "g", "rect", "ellipse", "shapes"]);
const longestText = 32_767;

/** The seconds in a duration such as PT14H30M00S. */
function secondsOf(duration: string): number {
  const part = (unit: string) => Number(new RegExp(`([\\d.]+)${unit}`).exec(duration)?.[1] ?? 0);
  const seconds = secondsInDay * part("D") + 3600 * part("H") + 60 * part("M") + part("S");
  return duration.startsWith("-") ? -seconds : seconds;
}

function cellText(cell: Attributes, shown: string): string {
  const value = Number(cell["office:value"]);
  if (cell["calcext:value-type"] === "error") return shown.startsWith("#") ? shown : "#VALUE!";
  switch (cell["office:value-type"]) {
    case "percentage":
      return shownPercent(value);
    case "float":
    case "currency":
      if (shown === (value ? "TRUE" : "FALSE")) return shown;
      if (/^0\d+$/.test(shown) && Number(shown) === value) return shown;
      return shownNumber(value, closingUnit(shown));
    case "date":
      return shownDate(secondsOfIso(cell["office:date-value"] ?? ""), /\d:\d\d/.test(shown));
    case "time":
      return shownTime(secondsOf(cell["office:time-value"] ?? ""));
    case "boolean":
      return cell["office:boolean-value"] === "true" ? "TRUE" : "FALSE";
    default:
      return withoutMarks(shown || decoded(cell["office:string-value"]));
  }
}

/** `of:=SUM([.B2:.B9])` is Excel's `=SUM(B2:B9)`. */
const inExcelWords = (formula: string) =>
  decoded(formula)
    .replace(/^\w+:/, "")
    .replace(/\[\.([$\w]+):\.([$\w]+)\]/g, "$1:$2");

const times = (count?: string) => Math.max(1, Number(count ?? 1));
const isHidden = (element: Attributes) => (element["table:visibility"] ?? "visible") !== "visible";

/** Takes the elements of one sheet. Equal rows and cells are written once, with a count. */
class SheetReader {
  readonly grid: Grid;
  #line = 1;
  #column = 0;
  #row: Attributes = {};
  #cell: Attributes = {};
  #paragraphs: string[] = [];
  #inParagraph = false;
  #values: { column: number; count: number; text: string; formula?: Formula }[] = [];

  constructor(grid: Grid) {
    this.grid = grid;
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "table-cell" || name === "covered-table-cell") {
      this.#cell = attributes();
      this.#paragraphs = [];
    } else if (name === "p" || name === "h") {
      this.#paragraphs.push("");
      this.#inParagraph = true;
    } else if (name === "s") {
      this.text(" ".repeat(Math.min(times(attributes()["text:c"]), longestText)));
    } else if (name === "tab" || name === "line-break") {
      this.text(name === "tab" ? "\t" : "\n");
    } else if (name === "table-row") {
      [this.#row, this.#column, this.#values] = [attributes(), 0, []];
    } else if (name === "table-column") {
      const first = this.#column;
      this.#column += times(attributes()["table:number-columns-repeated"]);
      if (isHidden(attributes())) this.grid.mark("hidden_columns", [0, 0, first, this.#column - 1]);
    }
  }

  text(piece: string): void {
    if (this.#inParagraph) this.#paragraphs.push((this.#paragraphs.pop() ?? "") + piece);
  }

  close(name: string): void {
    if (name === "p" || name === "h") this.#inParagraph = false;
    else if (name === "table-cell" || name === "covered-table-cell") this.#endCell();
    else if (name === "table-row") this.#endRow();
  }

  #endCell(): void {
    const [cell, line, column] = [this.#cell, this.#line, this.#column];
    const count = times(cell["table:number-columns-repeated"]);
    const text = cellText(cell, this.#paragraphs.join("\n"));
    const written = cell["table:formula"];
    const formula = written === undefined ? undefined : formulaKind(inExcelWords(written), column);
    if (text.trim()) this.#values.push({ column, count, text, formula });
    const down = times(cell["table:number-rows-spanned"]) - 1;
    const across = times(cell["table:number-columns-spanned"]) - 1;
    if (down + across > 0) this.grid.mark("merged", [line, line + down, column, column + across]);
    this.#column += count;
  }

  #endRow(): void {
    const { grid } = this;
    const first = this.#line;
    this.#line += times(this.#row["table:number-rows-repeated"]);
    if (isHidden(this.#row)) grid.mark("hidden_rows", [first, this.#line - 1, 0, 0]);
    if (this.#values.length === 0) return;
    for (let line = first; line < this.#line && !grid.stopped; line++) {
      for (const { column, count, text, formula } of this.#values)
        for (let at = column; at < column + count; at++) grid.put(line, at, text, formula);
    }
  }
}

export const openOds =
  (archive: Archive): Workbook =>
  (gridFor) => {
    const hiddenStyles = new Set<string | undefined>();
    let style: string | undefined;
    let sheet: SheetReader | undefined;
    let share = 0;
    /** The nesting depth inside one of the `asides`, such as a comment or a shape. */
    let depth = 0;
    return archive.read("content.xml", {
      open(name, attributes) {
        if (depth > 0 || asides.has(name)) {
          depth++;
        } else if (name === "style") {
          style = attributes()["style:name"];
        } else if (name === "table-properties") {
          if (attributes()["table:display"] === "false") hiddenStyles.add(style);
        } else if (name === "table" && attributes()["table:name"] !== undefined) {
          const { "table:name": title, "table:style-name": own } = attributes();
          const grid = gridFor({ name: decoded(title), hidden: hiddenStyles.has(own) });
          sheet = grid && new SheetReader(grid);
        } else {
          sheet?.open(name, attributes);
        }
      },
      text: (piece) => depth === 0 && sheet?.text(piece),
      close(name) {
        if (depth > 0) {
          depth--;
          return;
        }
        sheet?.close(name);
        if (name === "table") sheet?.grid.end();
        if (name === "table" || (name === "table-row" && sheet?.grid.stopsAt(share)))
          sheet = undefined;
      },
      stopAt(read) {
        share = read;
        return false;
      },
    });
  };
