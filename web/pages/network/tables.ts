import {
  format,
  type NetworkModel,
  nodeTitle,
  stateCombinations,
  withUnits,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { NetworkNode } from "../../../wasm/src/model-file.ts";
import { grid } from "../../components/workbench/blocks.ts";
import { folded, numberText } from "../../components/workbench/controls.ts";
import type { EditorState } from "./editor-state.ts";
import { field, once, targetFields } from "./fields.ts";
import { type Matrix, matrixView } from "./matrix.ts";
import { type MatrixKey, nodeWith, numbersOf, unfinished, type Version } from "./version.ts";

const parentsOf = ({ nodes }: NetworkModel, { parents = [] }: NetworkNode) =>
  parents.flatMap((name) => nodes.find((one) => one.name === name) ?? []);

/** A matrix, and beneath it why it is unfinished. */
function editedMatrix(
  editor: EditorState,
  version: Version,
  key: MatrixKey,
  headings: Omit<Matrix, "rows" | "typed" | "enter">,
) {
  const typed = version.typed.get(key);
  const matrix = matrixView({
    ...headings,
    rows: numbersOf(version, key),
    typed,
    enter: (change) => editor.type(key, change),
  });
  // The buttons come first, so that a message of another length does not move them mid-click.
  return html`${keyed(`${editor.epoch} ${key}`, matrix)}
    <div class="draft" role="status">
      ${
        typed?.problem === undefined
          ? nothing
          : html`${key === "edges" ? nothing : html`<button @click=${once(() => editor.normalise(key))}>Normalise the rows</button>`}
              <button @click=${once(() => editor.discard(key))}>Discard the changes</button>
              <p class="message" data-level="intermediate">
                <b>Not taken yet.</b> ${typed.problem}
              </p>`
      }
    </div>`;
}

/** The unfinished tables but the one with the id `shown`, each with a way to it. */
export const unfinishedView = (version: Version, go: (name: string) => unknown, shown?: number) =>
  unfinished(version).map(({ key, problem }) => {
    const node = nodeWith(version, key);
    if (!node || key === shown) return nothing;
    return html`<div class="draft" role="status">
      <p class="message" data-level="intermediate">
        <b>There are no probabilities while a table is unfinished.</b> ${problem}
      </p>
      <button @click=${() => go(node.name)}>Go to ${nodeTitle(node)}</button>
    </div>`;
  });

function tableView(editor: EditorState, version: Version, id: number, node: NetworkNode) {
  const parents = parentsOf(withUnits(version.network), node);
  const labels = stateCombinations(parents);
  const support = () =>
    grid({
      caption: "Cases behind each row",
      head: ["Row", "Prior", "Data"],
      rows: (node.support ?? []).map((cases, at) => [
        labels[at]?.length ? labels[at].join(", ") : "All",
        ...cases.map(format.significant(3)),
      ]),
    });
  return html`<p class="muted">
      Type 0.25, 25% or 1/4, or paste cells from a spreadsheet. The table is taken as it is typed,
      once every row sums to 1.
    </p>
    ${editedMatrix(editor, version, id, {
      caption: `Probabilities of ${nodeTitle(node)}${node.basis ? ` (${node.basis})` : ""}`,
      corner: parents.map(nodeTitle),
      columns: node.states,
      labels,
    })}
    ${node.support ? keyed(node, folded("How much is prior", support)) : nothing}`;
}

function tablePanel(editor: EditorState, version: Version) {
  const { selected, selectedId } = editor;
  return html`<section class="panel" id="table">
    <h2>Table</h2>
    ${selected && selectedId ? tableView(editor, version, selectedId, selected) : html`<p class="muted">Choose a node.</p>`}
    ${unfinishedView(version, (name) => editor.reveal(name), selectedId)}
  </section>`;
}

function beliefsPanel(editor: EditorState, version: Version) {
  const { nodes, edge_probabilities: beliefs } = version.network;
  const titles = nodes.map(nodeTitle);
  const set = (drawn?: number) => editor.edit({ kind: "edge_probabilities", drawn });
  const matrix = () =>
    editedMatrix(editor, version, "edges", {
      caption: "From the row’s node to the column’s",
      corner: ["From"],
      columns: titles,
      labels: titles.map((title) => [title]),
    });
  return html`<section class="panel">
    <h2>Edge probabilities</h2>
    <p class="muted">
      An expert’s belief in each edge, which learning takes as its structure prior. 0.5 is no
      opinion.
    </p>
    <button @click=${once(() => set(beliefs ? undefined : 0.5))}>
      ${beliefs ? "Remove" : "Give"} edge probabilities
    </button>
    ${beliefs ? matrix() : nothing}
  </section>`;
}

function modelFields(editor: EditorState, network: NetworkModel) {
  // The field is in per cent, unless its text says otherwise.
  const setThreshold = (text: string) =>
    editor.edit({ kind: "threshold", threshold: text.replace(/^[^%/]+$/, "$&%") || undefined });
  return html`<div class="fields">
    ${field("Name of the network", network.name, (name) => editor.edit({ kind: "name", name }))}
    ${field("Threshold, %", numberText(network.threshold, 100), setThreshold)}
  </div>`;
}

export const editTables = (editor: EditorState, version: Version) =>
  html`${tablePanel(editor, version)} ${beliefsPanel(editor, version)}
    <section class="panel">
      <h2>As a model</h2>
      ${keyed(editor.epoch, modelFields(editor, version.network))}
      ${targetFields(editor, version.network)}
    </section>`;
