// Controls that the page's tabs share.
import { type NetworkModel, nodeTitle } from "gynrisk/workbench";
import { html } from "lit";
import { choose, labelled, type Options, textField } from "../../components/workbench/controls.ts";
import type { EditorState } from "./editor-state.ts";

export const field = (label: string, value: string | undefined, enter: (text: string) => unknown) =>
  labelled(label, textField(label, value, enter));

/** A click handler that ignores the second of a double click, which may land on the next button. */
export const once = (act: () => unknown) => (event: MouseEvent) => event.detail > 1 || act();

export const nodeOptions = ({ nodes }: Pick<NetworkModel, "nodes">): Options =>
  nodes.map((node) => [node.name, nodeTitle(node)]);

export function nodeChooser(editor: EditorState, network: NetworkModel) {
  const none: Options = editor.selected ? [] : [["", "Choose…"]];
  const options = [...none, ...nodeOptions(network)];
  return choose("Node", options, editor.selected?.name, (name) => void editor.reveal(name));
}

export function targetFields(editor: EditorState, network: NetworkModel) {
  const { target, event, nodes } = network;
  return html`<div class="fields halves">
    ${choose("Target", nodeOptions(network), target, (node) => void editor.edit({ kind: "target", node }))}
    ${choose("Event", nodes.find(({ name }) => name === target)?.states ?? [], event, (state) => void editor.edit({ kind: "target", node: target, event: state }))}
  </div>`;
}
