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
import { folded, numberField } from "../../components/workbench/controls.ts";
import type { EditorState } from "./editor-state.ts";
import { field } from "./edit.ts";
import { targetFields } from "./explore.ts";
import { matrixView } from "./matrix.ts";

const parentsOf = ({ nodes }: NetworkModel, { parents = [] }: NetworkNode) =>
  parents.flatMap((name) => nodes.find((one) => one.name === name) ?? []);

// A draft's key names its matrix's nodes and states, so it applies only while they are unchanged.
const keyOf = (kind: string, axes: NetworkNode[]) =>
  kind + JSON.stringify(axes, ["name", "states"]);
const tableKey = (network: NetworkModel, node: NetworkNode) =>
  keyOf("table", [...parentsOf(network, node), node]);
const beliefsKey = ({ nodes }: NetworkModel) => keyOf("beliefs", nodes);

/**
 * Throws if a matrix is unfinished, so that a saved file never differs from what the page shows.
 */
export function requireFinished({ drafts }: EditorState, network: NetworkModel): void {
  if (drafts.size === 0) return;
  const keys = [...network.nodes.map((node) => tableKey(network, node)), beliefsKey(network)];
  const [draft] = keys.flatMap((key) => drafts.get(key) ?? []);
  if (draft)
    throw new Error(
      `A table under Edit is unfinished. ${draft.problem} Finish it, or discard its changes.`,
    );
}

function draftView(editor: EditorState, key: string) {
  const draft = editor.drafts.get(key);
  return html`<div class="draft" role="status">
    ${
      draft
        ? html`<p class="message" data-level="intermediate">
              <b>Not taken yet.</b> ${draft.problem}
            </p>
            <button @click=${() => editor.discardDraft(key)}>Discard the changes</button>`
        : nothing
    }
  </div>`;
}

function tablePanel(editor: EditorState, network: NetworkModel, node: NetworkNode) {
  const parents = parentsOf(withUnits(network), node);
  const key = tableKey(network, node);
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
  const table = matrixView({
    caption: `Probabilities of ${nodeTitle(node)}${node.basis ? ` (${node.basis})` : ""}`,
    corner: parents.map(nodeTitle),
    columns: node.states,
    labels,
    rows: node.table,
    draft: editor.drafts.get(key),
    enter: (text, cells) => editor.editMatrix(key, { kind: "table", node: node.name, text }, cells),
  });
  return html`<section class="panel">
    <h2>Table</h2>
    <p class="muted">
      Type, or paste cells from a spreadsheet. The table is taken once every row sums to 1.
    </p>
    ${keyed(`${editor.epoch} ${key}`, table)}${draftView(editor, key)}
    ${node.support ? keyed(node, folded("How much is prior", support)) : nothing}
  </section>`;
}

function beliefsPanel(editor: EditorState, network: NetworkModel) {
  const { nodes, edge_probabilities: beliefs } = network;
  const key = beliefsKey(network);
  const titles = nodes.map(nodeTitle);
  const set = (drawn?: number) => editor.editMatrix(key, { kind: "edge_probabilities", drawn });
  const matrix =
    beliefs &&
    matrixView({
      caption: "From the row’s node to the column’s",
      corner: ["From"],
      columns: titles,
      labels: titles.map((title) => [title]),
      rows: beliefs.map((row, from) => row.map((belief, to) => (from === to ? undefined : belief))),
      draft: editor.drafts.get(key),
      enter: (text, cells) => editor.editMatrix(key, { kind: "edge_probabilities", text }, cells),
    });
  return html`<section class="panel">
    <h2>Edge probabilities</h2>
    <p class="muted">
      An expert’s belief in each edge, which learning takes as its structure prior. 0.5 is no
      opinion.
    </p>
    <button @click=${() => set(beliefs ? undefined : 0.5)}>
      ${beliefs ? "Remove" : "Give"} edge probabilities
    </button>
    ${keyed(`${editor.epoch} ${key}`, matrix)}${draftView(editor, key)}
  </section>`;
}

const modelFields = (editor: EditorState, network: NetworkModel) =>
  html`<div class="fields">
    ${field("Name of the network", network.name, (name) => editor.edit({ kind: "name", name }))}
    ${numberField("Threshold, %", network.threshold, (threshold) => void editor.edit({ kind: "threshold", threshold }), 100)}
  </div>`;

export const editTables = (editor: EditorState, network: NetworkModel) =>
  html`${editor.selected ? tablePanel(editor, network, editor.selected) : nothing}
    ${beliefsPanel(editor, network)}
    <section class="panel">
      <h2>As a model</h2>
      ${keyed(editor.epoch, modelFields(editor, network))} ${targetFields(editor, network)}
    </section>`;
