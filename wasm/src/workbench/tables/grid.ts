// Where the reader of each kind of workbook puts a sheet. Lines count from 1, and columns from 0.
import { typedNumber } from "./packed.ts";

/** See SheetMarks in core/cohort/table/sheet.hpp. */
type Mark = "merged" | "hidden_rows" | "hidden_columns" | "totals" | "uncalculated";
export type Range = [firstLine: number, lastLine: number, firstColumn: number, lastColumn: number];

/** `summary` is one such as SUM or AVERAGE, over the cell's own column. */
export type Formula = "summary" | "other";

export interface SheetInfo {
  name: string;
  hidden: boolean;
}

/** Reads the sheets of cells in order, each into the grid that it is given, if it is given one. */
export type Workbook = (gridFor: (sheet: SheetInfo) => Grid | undefined) => Promise<void>;

/** The last row and column of LibreOffice's largest sheets. */
const [lastLine, lastColumn] = [1 << 24, (1 << 14) - 1];

export class Grid {
  /** Each range is four numbers. */
  readonly marks = new Map<Mark, number[]>();
  /** The share of the sheet that has been read. */
  share = 0;
  /** Set when no more of the sheet is wanted. */
  stopped = false;
  readonly #onRow: (cells: string[], line: number) => void;
  #line = 0;
  #cells: string[] = [];
  #summaries = 0;
  #enteredNumbers = 0;
  #enteredTexts = 0;

  /** `onRow` gets each row that holds anything, as tables/packed.ts has its cells. */
  constructor(onRow: (cells: string[], line: number) => void) {
    this.#onRow = onRow;
  }

  /** Rows come in order. A cell that shows nothing counts for nothing, wherever it is. */
  put(line: number, column: number, text: string, formula?: Formula): void {
    if (!text.trim()) return;
    if (line !== this.#line) {
      if (!(line > this.#line && line <= lastLine)) throw new Error(`row ${line} is out of place`);
      this.end();
      this.#line = line;
    }
    if (!(column >= 0 && column <= lastColumn))
      throw new Error(`a cell of row ${line} is out of place`);
    this.#cells[column] = text;
    if (formula) this.#summaries += Number(formula === "summary");
    else if (text.startsWith(typedNumber)) this.#enteredNumbers++;
    else this.#enteredTexts++;
  }

  /** Takes the share that has been read, and says whether to stop there. */
  stopsAt(share: number): boolean {
    this.share = share;
    return this.stopped;
  }

  mark(kind: Mark, range: Range): void {
    const ranges = this.marks.get(kind) ?? [];
    this.marks.set(kind, ranges);
    ranges.push(...range.map((edge) => Math.max(0, Math.min(edge, lastLine))));
  }

  /** Hands over the row that is being read. */
  end(): void {
    // A totals row has summary formulas and little else. A patient's row with an imputed mean is
    // not one, because it has entered values too.
    if (this.#summaries > 0 && this.#enteredNumbers === 0 && this.#enteredTexts <= 2)
      this.mark("totals", [this.#line, this.#line, 0, 0]);
    if (this.#cells.length > 0) this.#onRow(this.#cells, this.#line);
    this.#cells = [];
    this.#summaries = this.#enteredNumbers = this.#enteredTexts = 0;
  }
}
