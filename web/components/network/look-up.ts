import { html, nothing } from "lit";
import type { ModelDescription, Network, NodeState } from "../../../wasm/src/index.ts";

/** Rows by the first node of the Markov blanket and columns by the second; a table for each state of the rest. */
export function lookUp(
  { nodes }: Network,
  { nodes: blanket = [], risks, texts }: NonNullable<ModelDescription["look_up"]>,
  states?: NodeState[],
) {
  const [rows, columns, ...rest] = blanket.flatMap((at) => {
    const node = nodes[at];
    return node
      ? { title: node.label ?? node.name, states: node.states, observed: states?.[at]?.observed }
      : [];
  });
  if (!rows) return nothing;
  const across = columns?.states ?? ["Probability"];
  const tables = rest.reduce<{ titles: string[]; current: boolean }[]>(
    (all, axis) =>
      all.flatMap(({ titles, current }) =>
        axis.states.map((state, at) => ({
          titles: [...titles, `${axis.title} ${state}`],
          current: current && axis.observed === at,
        })),
      ),
    [{ titles: [], current: true }],
  );
  return tables.map(({ titles, current }, table) => {
    const cell = (row: number, column: number) => {
      const at = (row * across.length + column) * tables.length + table;
      const here = current && rows.observed === row && (!columns || columns.observed === column);
      return html`<td
        data-shade=${Math.min(4, Math.floor(8 * (risks[at] ?? 0)))}
        aria-current=${here ? "true" : nothing}
      >
        ${texts[at] ?? "–"}
      </td>`;
    };
    return html`<table class="look-up">
      ${
        titles.length > 0
          ? html`<caption>
              ${titles.join(", ")}
            </caption>`
          : nothing
      }
      <thead>
        <tr>
          <th rowspan="2">${rows.title}</th>
          <th colspan=${across.length}>${columns?.title ?? "Outcome"}</th>
        </tr>
        <tr>
          ${across.map((state) => html`<th>${state}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.states.map(
          (state, row) =>
            html`<tr>
              <th scope="row">${state}</th>
              ${across.map((_, column) => cell(row, column))}
            </tr>`,
        )}
      </tbody>
    </table>`;
  });
}
