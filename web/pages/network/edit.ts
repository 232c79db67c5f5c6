import { type NetworkModel, nodeTitle, titleIn, unitIn } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type Finding, labelOf, type NetworkNode } from "../../../wasm/src/model-file.ts";
import { choose, type Options } from "../../components/workbench/controls.ts";
import type { EditorState } from "./editor-state.ts";
import { unexploredView } from "./explore.ts";
import { field, nodeChooser, nodeOptions, once } from "./fields.ts";

function nodeFields(
  editor: EditorState,
  network: NetworkModel,
  node: NetworkNode,
  findings: Finding[],
) {
  const { name, parents = [] } = node;
  const offered: Options = [...findings, ...(network.findings ?? [])]
    .filter(({ type }) => type !== "time")
    .map((finding): [string, string] => [finding.id, labelOf(finding)])
    .sort((a, b) => a[1].localeCompare(b[1]));
  const unit = unitIn(network, name);
  const others = network.nodes.filter((other) => other !== node && !parents.includes(other.name));
  return html`${field("Name", nodeTitle(node), (text) => editor.edit({ kind: "rename_node", node: name, name: text }))}
    ${field("States, with commas or ; between them", node.states.join("; "), (text) => editor.edit({ kind: "states", node: name, states: text }))}
    ${field(`Or cut points of a measurement${unit ? `, ${unit}` : ""}`, node.cuts?.join("; "), (text) => editor.edit({ kind: "cuts", node: name, cuts: text }))}
    ${choose("Finding on the calculators", [["", "Its own"], ...offered], node.finding, (finding) => void editor.edit({ kind: "finding", node: name, finding }))}
    ${choose("Add an edge from", [["", "Choose…"], ...nodeOptions({ nodes: others })], "", (from) => void (from && editor.edit({ kind: "add_edge", from, to: name })))}
    <div class="buttons chips">
      ${parents.map((from) => html`<button aria-label="Remove the edge from ${titleIn(network, from)}" @click=${once(() => editor.edit({ kind: "remove_edge", from, to: name }))}>From ${titleIn(network, from)} ×</button>`)}
    </div>`;
}

export function editPanel(editor: EditorState, network: NetworkModel, findings: Finding[]) {
  const node = editor.selected;
  const add = () => {
    let number = network.nodes.length + 1;
    while (network.nodes.some(({ name }) => name === `Node ${number}`)) number++;
    void editor.edit({ kind: "add_node", name: `Node ${number}` });
  };
  return html`<section class="panel">
    <h2 class="unseen">The node</h2>
    ${unexploredView(editor)}
    <div class="buttons">
      <button @click=${once(add)}>Add a node</button>
      <button
        ?disabled=${!node}
        @click=${() => node && editor.edit({ kind: "remove_node", node: node.name })}
      >
        Remove this node
      </button>
    </div>
    <div class="inspector">
      ${nodeChooser(editor, network)}${node ? keyed(`${editor.epoch} ${editor.selectedId}`, nodeFields(editor, network, node, findings)) : nothing}
    </div>
  </section>`;
}
