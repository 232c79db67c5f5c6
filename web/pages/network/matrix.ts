import { html } from "lit";
import type { Draft } from "./editor-state.ts";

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
  draft?: Draft;
  /** Called on each change, with the matrix as tab-separated text and with its cells as typed. */
  enter: (text: string, cells?: string[][]) => unknown;
}

const shown = (value: number) => String(Number(value.toPrecision(4)));
const joined = (rows: unknown[][]) => rows.map((row) => row.join("\t")).join("\n");

/** Probabilities to type, or to paste from a spreadsheet. */
export function matrixView({ caption, corner, columns, labels, rows, draft, enter }: Matrix) {
  if (rows.length * columns.length > mostFields) {
    const text = joined(draft?.cells ?? rows.map((row) => row.map((value) => value ?? "-")));
    const retype = ({ value }: HTMLTextAreaElement) => enter(value, [[value]]);
    return html`<label
      >${caption}, with tabs between ${columns.join(", ")}<textarea
        rows="12"
        wrap="off"
        .value=${text}
        @change=${(event: Event) => retype(event.target as HTMLTextAreaElement)}
      ></textarea>
    </label>`;
  }
  const fieldsOf = (event: Event) =>
    [...(event.currentTarget as HTMLTableSectionElement).rows].map((row) => [
      ...row.querySelectorAll("input"),
    ]);
  // A cell that has not been touched keeps the digits that it does not show.
  const change = (event: Event) => {
    const cells = fieldsOf(event).map((fields) => fields.map(({ value }) => value));
    const exact = cells.map((values, row) =>
      values.map((value, column) => {
        const known = rows[row]?.[column];
        return known !== undefined && value === shown(known) ? known : value || "-";
      }),
    );
    enter(joined(exact), cells);
  };
  const paste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain").replace(/[\r\n]+$/, "") ?? "";
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const fields = fieldsOf(event);
    const top = fields.findIndex((row) => row.includes(event.target as HTMLInputElement));
    const left = fields[top]?.indexOf(event.target as HTMLInputElement) ?? 0;
    const cells = text
      .split(/\r?\n/)
      .flatMap((line, row) =>
        line
          .split("\t")
          .map((cell, column) => ({ cell, field: fields[top + row]?.[left + column] })),
      );
    // A paste that does not fit from this cell may be the whole table with its headings.
    if (cells.some(({ field }) => !field)) return void enter(text);
    for (const { cell, field } of cells) if (field && !field.disabled) field.value = cell;
    change(event);
  };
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
      <tbody @change=${change} @paste=${paste}>
        ${rows.map(
          (row, at) =>
            html`<tr>
              ${labels[at]?.map((label) => html`<th scope="row">${label}</th>`)}
              ${row.map((value, column) => html`<td><input type="text" inputmode="decimal" autocomplete="off" aria-label=${[...(labels[at] ?? []), columns[column]].join(", ")} ?disabled=${value === undefined} .value=${draft?.cells?.[at]?.[column] ?? (value === undefined ? "" : shown(value))} /></td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
