import { format, type OfferedFinding, qualityTable } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { grid } from "./blocks.ts";
import {
  choose,
  numberField,
  type Options,
  rowsText,
  select,
  textField,
  tick,
  toggled,
  unset,
  withEntry,
} from "./controls.ts";
import type { TableSource } from "./table-source.ts";

const mostTicks = 24;

export const columnOptions = (source: TableSource, none: string): Options => [
  ["", none],
  ...(source.open?.table.layout.columns ?? []),
];

function valueTicks(
  source: TableSource,
  legend: string,
  column: string,
  chosen: string[],
  change: (values: string[]) => void,
) {
  const found = source.values(column);
  if (!found) return nothing;
  if (found.distinct > found.values.length)
    return html`<p class="muted">
      “${column}” has ${format.count(found.distinct)} different values, which are too many to choose
      from. Choose another column, or group them in the spreadsheet.
    </p>`;
  return html`<fieldset class="ticks">
    <legend>${legend}</legend>
    ${found.values.map(({ value, rows }) => tick(`${value} (${rowsText(rows)})`, chosen.includes(value), (on) => change(toggled(chosen, value, on))))}
  </fieldset>`;
}

function coding(source: TableSource, { id, label, options }: OfferedFinding, column: string) {
  const found = source.values(column, true);
  if (!options || !found || found.distinct > mostTicks) return nothing;
  const codes = source.recipe.codings?.[id];
  const meanings: Options = [
    [unset, "As written"],
    ...options.map(({ value, label: text }): [string, string] => [value, text]),
    ["", "Missing"],
  ];
  const code = (cell: string, value: string) =>
    void source.reread({
      codings: withEntry(
        source.recipe.codings,
        id,
        withEntry(codes, cell, value === unset ? undefined : value),
      ),
    });
  return html`<details>
    <summary>Coding<span class="unseen"> of ${label}</span></summary>
    <div class="fields">
      ${found.values.map(({ value, rows }) => choose(`“${value}” (${rowsText(rows)})`, meanings, codes?.[value] ?? unset, (to) => code(value, to)))}
    </div>
  </details>`;
}

function findingRow(source: TableSource, finding: OfferedFinding) {
  const { id, label, units = [], options } = finding;
  const { recipe, inspection } = source;
  const from = inspection?.sources.find((one) => one.finding === id);
  const set = recipe.set?.[id];
  const match = (column: string) =>
    void source.reread({
      columns: withEntry(recipe.columns, id, column === unset ? "" : column),
      set: withEntry(recipe.set, id, column === unset ? "" : undefined),
      units: withEntry(recipe.units, id),
      codings: withEntry(recipe.codings, id),
      as_written: recipe.as_written?.filter((name) => name !== id),
    });
  const setTo = (value: string) => void source.reread({ set: withEntry(recipe.set, id, value) });
  const doubt = inspection?.undecided[id];

  let detail: unknown = units[0] ?? nothing;
  if (set !== undefined) {
    const name = `${label}, for every row`;
    detail = options
      ? select(
          name,
          [
            ["", "Choose…"],
            ...options.map(({ value, label: text }): [string, string] => [value, text]),
          ],
          set,
          setTo,
        )
      : html`${textField(name, set, setTo)} ${units[0]}`;
  } else if (doubt) {
    detail = html`<span class="verdict" data-level="intermediate"
      >Could be ${doubt.join(" or ")}</span
    >`;
  } else if (from?.column && options) {
    detail = coding(source, finding, from.column);
  } else if (from && units.length > 1) {
    detail = select(
      `Unit of ${label}`,
      units,
      from.unit,
      (unit) => void source.reread({ units: withEntry(recipe.units, id, unit) }),
    );
  }
  const [none = "", ...columns] = columnOptions(source, "Not recorded");
  return html`<div class="match">
    ${choose(label, [none, [unset, "One value for every row"], ...columns], set === undefined ? from?.column : unset, match)}
    <div>${detail}</div>
  </div>`;
}

/** `wanted` are findings that get a row even though no column is matched to them. */
export function findingsView(source: TableSource, wanted: string[] = []) {
  const { findings = [], sources = [], undecided = {} } = source.inspection ?? {};
  const isShown = ({ id }: OfferedFinding) =>
    sources.some(({ finding }) => finding === id) ||
    wanted.includes(id) ||
    id in undecided ||
    id in (source.recipe.columns ?? {});
  const others = findings
    .filter((finding) => !isShown(finding))
    .sort((a, b) => a.label.localeCompare(b.label));
  const show = (id: string) =>
    id && source.change({ columns: withEntry(source.recipe.columns, id, "") });
  return html`<p class="muted">
      Columns are matched to findings by name. Check each one, with its unit and its coding. Add any
      other, such as the HE4 assay, and give it a column or one value for every row.
    </p>
    <div class="matches">
      ${repeat(
        findings.filter(isShown),
        ({ id }) => id,
        (finding) => findingRow(source, finding),
      )}
    </div>
    <div class="fields">
      ${choose("Add a finding", [["", "Choose…"], ...others.map(({ id, label }): [string, string] => [id, label])], "", show)}
    </div>`;
}

export function subsetView(source: TableSource) {
  const keep = source.recipe.keep ?? [];
  const row = (filter: (typeof keep)[number], at: number) => {
    const edit = (change: object) =>
      void source.reread({ keep: keep.with(at, { ...filter, ...change }) });
    const { distinct = 0, values = [] } = source.values(filter.column) ?? {};
    // A numeric column with many values, such as age, is filtered by a range; others by checkboxes.
    const many = distinct > mostTicks && /^[-+]?[\d.,]+$/.test(values[0]?.value ?? "");
    return html`<div class="fields">
      ${
        many
          ? [
              numberField(`${filter.column}, from`, filter.from, (from) => edit({ from })),
              numberField(`${filter.column}, up to`, filter.to, (to) => edit({ to })),
            ]
          : valueTicks(
              source,
              `Keep rows where ${filter.column} is`,
              filter.column,
              filter.values ?? [],
              (kept) => edit({ values: kept }),
            )
      }
      <button @click=${() => source.reread({ keep: keep.filter((other) => other !== filter) })}>
        Remove<span class="unseen"> the condition on ${filter.column}</span>
      </button>
    </div>`;
  };
  return html`<details ?open=${keep.length > 0}>
    <summary>
      Keep a subset of
      rows${keep.length > 0 ? `: ${format.count(source.inspection?.kept)} kept` : ""}
    </summary>
    ${keep.map(row)}
    <div class="fields">
      ${choose("Add a condition on", columnOptions(source, "Choose…"), "", (column) => column && source.change({ keep: [...keep, { column }] }))}
      ${choose(
        "The patients’ ids are in",
        [[unset, "A column with such a header"], ...columnOptions(source, "No column")],
        source.recipe.id_column ?? unset,
        (column) => void source.reread({ id_column: column === unset ? undefined : column }),
      )}
    </div>
  </details>`;
}

export function qualityView({ inspection }: TableSource) {
  if (!inspection?.quality.length) return nothing;
  // Only contradictions open this panel. Unreadable values are also shown where they can be coded.
  const serious = inspection.quality.some(({ kind }) => kind === "contradictory");
  return html`<details ?open=${serious}>
    <summary>
      Data quality: ${[...new Set(inspection.quality.map(({ kind }) => kind))].join(", ")} values
    </summary>
    ${grid(qualityTable(inspection.quality, 40))}
  </details>`;
}
