import { html } from "lit";
import { textOf, type Typed } from "./version.ts";

/** Past this, a field for each cell would be slow to draw and no help. */
const mostFields = 1300;

export interface Matrix {
  caption: string;
  /** The headings of the labels to the left, and of the numbers. */
  corner: string[];
  columns: string[];
  labels: string[][];
  /** The numbers, row by row. An undefined cell cannot be edited. */
  rows: (number | undefined)[][];
  typed?: Typed;
  /** Called on each change, with what it does to all that was typed before. */
  enter: (change: (before?: Typed) => Typed) => unknown;
}

/** A number that someone wrote is shown whole, and one that was computed to four digits. */
const shown = (value: number) =>
  String(Number(value.toPrecision(8)) === value ? value : Number(value.toPrecision(4)));

/** Writes a block of texts over the cells from a row and a column on. */
const overwrite = (block: string[][], top: number, left: number) => (before?: Typed) => {
  const cells = [...(before?.cells ?? [])];
  block.forEach((texts, at) => {
    const row = (cells[top + at] = [...(cells[top + at] ?? [])]);
    texts.forEach((text, column) => (row[left + column] = text));
  });
  return { cells };
};

function textView({ caption, columns, rows, typed, enter }: Matrix) {
  const retype = ({ value }: HTMLTextAreaElement) => enter(() => ({ text: value }));
  return html`<label
    >${caption}, with tabs between ${columns.join(", ")}<textarea
      rows="12"
      wrap="off"
      .value=${textOf(rows, typed)}
      @change=${(event: Event) => retype(event.target as HTMLTextAreaElement)}
    ></textarea>
  </label>`;
}

function cellView({ columns, labels, rows, typed, enter }: Matrix, row: number, column: number) {
  const value = rows[row]?.[column];
  const text = value === undefined ? "" : (typed?.cells?.[row]?.[column] ?? shown(value));
  const paste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\n]/.test(pasted)) return;
    event.preventDefault();
    const block = pasted.split(/\r?\n/).map((line) => line.split("\t"));
    const fits =
      row + block.length <= rows.length &&
      block.every(({ length }) => column + length <= columns.length);
    // A paste that does not fit from this cell may be the whole table with its headings.
    enter(fits ? overwrite(block, row, column) : () => ({ text: pasted }));
  };
  const change = ({ target }: Event) =>
    enter(overwrite([[(target as HTMLInputElement).value]], row, column));
  return html`<td>
    <input
      type="text"
      inputmode="decimal"
      autocomplete="off"
      aria-label=${[...(labels[row] ?? []), columns[column]].join(", ")}
      ?disabled=${value === undefined}
      .value=${text}
      @change=${change}
      @paste=${paste}
    />
  </td>`;
}

/** Probabilities to type, or to paste from a spreadsheet. */
export function matrixView(matrix: Matrix) {
  const { caption, corner, columns, labels, rows, typed } = matrix;
  if (typed?.text !== undefined || rows.length * columns.length > mostFields)
    return textView(matrix);
  return html`<div class="grid matrix">
    <table>
      <caption>
        ${caption}
      </caption>
      <thead>
        <tr>
          ${[...corner, ...columns].map((name) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row, at) =>
            html`<tr>
              ${labels[at]?.map((label) => html`<th scope="row">${label}</th>`)}
              ${row.map((_, column) => cellView(matrix, at, column))}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
