import { type ChoiceNeeded, format, type ReadOptions, type Recipe } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { grid } from "./blocks.ts";
import { choose, fileButton, numberField } from "./controls.ts";
import type { TableSource } from "./table-source.ts";

/** Asks how a file is to be read. */
export const choicesView = (file: File, need: ChoiceNeeded, pick: (value: string) => unknown) =>
  html`<div class="question" role="alert">
    <p class="message" data-level="intermediate">${file.name}: ${need.message}</p>
    ${need.choices.map(
      ({ value, preview }) =>
        html`<button @click=${() => pick(value)}>
          <b>${value}</b> <span class="muted">${preview}</span>
        </button>`,
    )}
  </div>`;

function question(source: TableSource) {
  if (!source.question) return nothing;
  const { file, recipe, need } = source.question;
  return choicesView(file, need, (value) => source.read(file, { ...recipe, [need.option]: value }));
}

function layout(source: TableSource) {
  if (!source.open) return nothing;
  const { file, table, synthetic } = source.open;
  const { rows, columns, notes, preview, sheet, sheets = [], separator, header_row } = table.layout;
  const again = (edit: ReadOptions) => void source.reopen(edit);
  const { hidden_rows, row_names } = source.recipe;
  return html`<p>
      <b>${file.name}</b>${sheet ? `, sheet “${sheet}”` : ""}: ${format.count(rows)} rows and
      ${columns.length} columns. ${notes.join(" ")}
    </p>
    ${synthetic ? html`<p class="message">These patients are synthetic. The results say nothing about any model.</p>` : nothing}
    <details>
      <summary>How it was read</summary>
      <div class="fields">
        ${sheet ? choose("Sheet", sheets, sheet, (value) => again({ sheet: value })) : nothing}
        ${
          separator
            ? choose(
                "Separator",
                [
                  [",", "Comma"],
                  [";", "Semicolon"],
                  ["\t", "Tab"],
                  ["|", "Bar"],
                  [" ", "Space"],
                ],
                separator,
                (value) => again({ separator: value }),
              )
            : nothing
        }
        ${numberField("Header row", header_row, (value) => again({ header_row: value, hidden_rows, row_names }))}
        ${
          hidden_rows
            ? choose(
                "Hidden rows",
                [
                  ["include", "Include"],
                  ["exclude", "Exclude"],
                ],
                hidden_rows,
                // This option leaves the columns as they are, so the choices about them are kept.
                (value) =>
                  void source.openFile(
                    file,
                    { ...source.recipe, hidden_rows: value as typeof hidden_rows },
                    synthetic,
                  ),
              )
            : nothing
        }
        ${choose(
          "Decimal mark",
          [
            ["", "As the values show"],
            [".", "Point"],
            [",", "Comma"],
          ],
          source.recipe.decimal,
          (value) => void source.reread({ decimal: (value || undefined) as Recipe["decimal"] }),
        )}
      </div>
      ${grid({ caption: "The first rows", head: columns.slice(0, 100), rows: preview.map((row) => row.slice(0, 100)) })}
    </details>`;
}

/** What is asked or known about the source's file. */
export const tableView = (source: TableSource) => html`${question(source)} ${layout(source)}`;

/** The buttons that open a table, and what is known of it. `example` opens the page's synthetic one. */
export const tableChooser = (
  source: TableSource,
  example: () => unknown,
  more: unknown = nothing,
) =>
  html`${source.open ? nothing : html`<p>Drop a spreadsheet here: xlsx, xls, ods, CSV or other delimited text, with one patient a row. It is read on this device, and nothing is sent or stored.</p>`}
    <div class="buttons">
      ${fileButton(source.open ? "Open another table" : "Open a table", (file) => source.openFile(file), !source.open)}
      ${fileButton("Open a recipe", (file) => source.openJson(file))} ${more}
      <button @click=${example}>Try a synthetic example</button>
    </div>
    ${!source.open && source.recipe.columns ? html`<p class="message">The recipe will apply to the table that you open.</p>` : nothing}
    ${tableView(source)}`;

/** The first step of a page on a table. */
export const openTable = (source: TableSource, example: () => unknown, more?: unknown) =>
  html`<section class="panel ${source.open ? "" : "drop"}">
    <h2>1. Open a table</h2>
    ${tableChooser(source, example, more)}
  </section>`;
