import {
  format,
  intervalText,
  lookUpCsv,
  type NetworkModel,
  nodeTitle,
  samplingText,
  sensitivitySection,
  titleIn,
  unitIn,
  withUnits,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { lookUp } from "../../components/network/look-up.ts";
import { download } from "../../components/shared/download.ts";
import { block } from "../../components/workbench/blocks.ts";
import { labelled, textField } from "../../components/workbench/controls.ts";
import type { EditorState } from "./editor-state.ts";
import { nodeChooser, once, targetFields } from "./fields.ts";
import type { Version } from "./version.ts";

function evidenceView(editor: EditorState, network: NetworkModel) {
  const node = editor.selected;
  if (!node) return nothing;
  const given = editor.evidence.get(node.name);
  const { observed, texts = [] } =
    editor.answers.exploration?.nodes[network.nodes.indexOf(node)] ?? {};
  const state = observed === undefined ? given?.value : node.states[observed];
  const option = (value: string | undefined, label: string, text?: string) =>
    html`<label
      ><input
        type="radio"
        name="state"
        .checked=${live(value === state)}
        @change=${() => editor.observe(node.name, value)}
      /><span>${label}${text ? html`<small>${text}</small>` : nothing}</span></label
    >`;
  const unit = unitIn(network, node.name);
  const label = unit ? `Or a measurement, ${unit}` : "Or a measurement";
  return html`<div class="segments" role="radiogroup" aria-label=${nodeTitle(node)}>
      ${node.states.map((one, at) => option(one, one, observed === undefined ? texts[at] : undefined))}${option(undefined, "Not observed")}
    </div>
    ${
      node.cuts
        ? keyed(
            node.name,
            labelled(
              label,
              textField(
                label,
                given?.typed ? given.value : "",
                (text) => void editor.observe(node.name, text, true),
              ),
            ),
          )
        : nothing
    }`;
}

function reasoningView(editor: EditorState, network: NetworkModel) {
  if (!editor.answers.exploration) return nothing;
  const { informative, blanket, separated, sampling } = editor.answers.exploration;
  const names = (places: number[]) =>
    places
      .flatMap((at) => network.nodes[at] ?? [])
      .map(nodeTitle)
      .join(", ") || "None";
  return html`<h3>What to find out next</h3>
    ${informative.length === 0 ? html`<p class="muted">${sampling ? "Sampled probabilities are too rough to rank the findings by." : "No other finding would change the target."}</p>` : nothing}
    <ol class="informative">
      ${informative.slice(0, 5).map(({ node, share }) => html`<li><button class="quiet" @click=${() => editor.reveal(network.nodes[node]?.name ?? "")}>${names([node])}</button><span>${format.percent(share)}</span></li>`)}
    </ol>
    <p class="note">The share of the uncertainty about the target that each would remove.</p>
    <details>
      <summary>Markov blanket (${blanket.length})</summary>
      <p>${names(blanket)}</p>
    </details>
    <details>
      <summary>d-separated from the target (${separated.length})</summary>
      <p>${names(separated)}</p>
    </details>`;
}

/** What is observed, which in a large network may be far from view. */
function observedView(editor: EditorState, network: NetworkModel) {
  if (editor.evidence.size === 0) return nothing;
  const one = (name: string, value: string) => {
    const finding = `${titleIn(network, name)}: ${value}`;
    return html`<button
      aria-label="Take back ${finding}"
      @click=${once(() => editor.observe(name))}
    >
      ${finding} ×
    </button>`;
  };
  return html`<h3>Observed</h3>
    <div class="buttons chips">
      ${[...editor.evidence].map(([name, { value }]) => one(name, value))}
      <button class="quiet" @click=${() => editor.observe()}>Clear all</button>
    </div>`;
}

/** Why there are no probabilities. */
export const unexploredView = ({ answers: { unexplored } }: EditorState) =>
  unexplored ? html`<p class="message" data-level="high" role="alert">${unexplored}</p>` : nothing;

/** How far the probabilities can be trusted: by the counts behind them, and by how they were found. */
function certaintyView({ answers: { interval, exploration } }: EditorState) {
  const lines = [
    typeof interval === "object" ? intervalText(interval) : interval,
    exploration?.sampling && samplingText(exploration.sampling),
  ];
  return lines.map((line) => (line ? html`<p class="note certainty">${line}</p>` : nothing));
}

export function sensitivityPanel(editor: EditorState, network: NetworkModel) {
  const { sensitivity } = editor.answers;
  const content = () => {
    if (typeof sensitivity !== "object")
      return html`<p>${sensitivity ?? "There is no answer to take apart."}</p>`;
    return sensitivitySection(network, sensitivity).blocks.map(block);
  };
  return html`<section class="panel" id="sensitivity">
    <h2>What the answer rests on</h2>
    <p class="muted">
      For the findings above: the table entries that move it most, and how it shifts with the weight
      of a learned network’s prior.
    </p>
    <button
      aria-expanded=${editor.showsSensitivity}
      @click=${once(() => editor.showSensitivity(!editor.showsSensitivity))}
    >
      ${editor.showsSensitivity ? "Hide" : "Show"} what it rests on
    </button>
    ${editor.showsSensitivity ? content() : nothing}
  </section>`;
}

export function explorePanel(editor: EditorState, network: NetworkModel) {
  const at = network.nodes.findIndex(({ name }) => name === network.target);
  const state = editor.answers.exploration?.nodes[at];
  const risk =
    state?.observed === undefined
      ? state?.texts[network.nodes[at]?.states.indexOf(network.event) ?? 0]
      : "Observed";
  return html`<section class="panel evidence">
    <h2 class="unseen">Evidence</h2>
    <div>
      <p class="risk" role="status">
        <b>${risk ?? "–"}</b> ${titleIn(network, network.target)}:
        ${network.event}${network.threshold === undefined ? "" : `, threshold ${format.significant(8)(100 * network.threshold)}%`}
      </p>
      ${certaintyView(editor)}${unexploredView(editor)}${targetFields(editor, network)}
      <div class="inspector">${nodeChooser(editor, network)}${evidenceView(editor, network)}</div>
    </div>
    <div>${observedView(editor, network)}${reasoningView(editor, network)}</div>
  </section>`;
}

export function lookUpPanel(editor: EditorState, version: Version) {
  const { network, lookUp: table } = version;
  const content = () => {
    if (!table)
      return html`<button @click=${() => editor.findLookUp(version)}>
        Show the look-up tables
      </button>`;
    if (table.nodes.length === 0)
      return html`<p>The target has no edge, so no finding changes it.</p>`;
    if (table.risks.length === 0)
      return html`<p>
        The blanket has more than 4,096 combinations of states, which are too many for a table.
        Observe the findings above instead.
      </p>`;
    return html`<button
        @click=${() => download("look-up.csv", `\uFEFF${lookUpCsv(network, table)}`, "text/csv")}
      >
        Save as CSV
      </button>
      <div class="tables" tabindex="0" role="group" aria-label="Look-up tables">
        ${lookUp(withUnits(network), table, editor.answers.exploration?.nodes)}
      </div>`;
  };
  return html`<section class="panel">
    <h2>Look-up tables</h2>
    <p class="muted">
      The probability that ${titleIn(network, network.target)} is “${network.event}”, by its Markov
      blanket. With these findings known, no other changes it.
    </p>
    ${content()}
  </section>`;
}
