// Cells as workbooks and their formulas name them.
import type { Formula, Range } from "./grid.ts";

/** The column of a reference such as `C` or `C2`, counting from 0. */
function columnOf(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    number = 26 * number + (reference.charCodeAt(at) & 31);
  return number - 1;
}

/** The range of a reference such as `C2:D3` or `C2`. */
export function rangeOf(reference = ""): Range {
  const [first = "", last = first] = reference.replaceAll("$", "").split(":");
  const lineOf = (cell: string) => Number(cell.replace(/^\D*/, ""));
  return [lineOf(first), lineOf(last), columnOf(first), columnOf(last)];
}

/** A summary function, such as SUM, of a range in one column. It captures the column's letters. */
const summary =
  /^=?(?:(?:ROUND|IFERROR)\()*(?:_xlfn\.)?(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|MEDIAN|MIN|MAX|COUNT|STDEV)[\w.]*\((?:\d+[,;] ?)*\$?([A-Z]+)\$?\d+:\$?\1\$?\d+/i;
/** What Excel puts in a table's row of totals. Its column may be given by name. */
const tableTotal = /^=?SUBTOTAL\(1\d\d[,;][^()]*\)$/i;

/**
 * Whether a formula summarises its own column. `MAX(A$2:A9)+1` numbers the rows, so it does not.
 */
export function formulaKind(formula: string, column: number): Formula {
  const letters = summary.exec(formula)?.[1];
  const isOwn = letters === undefined ? tableTotal.test(formula) : columnOf(letters) === column;
  return isOwn && !formula.endsWith("+1") ? "summary" : "other";
}
