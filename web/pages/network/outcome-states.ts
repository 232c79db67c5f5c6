import type { NetworkModel } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { choose, withEntry } from "../../components/workbench/controls.ts";
import type { TableSource } from "../../components/workbench/table-source.ts";

/** An outcome with more values than this cannot be learned. */
const mostOutcomes = 30;

/** Asks about each value of the outcome that is not the name of a state of the prior's target. */
export function outcomeStatesView(
  source: TableSource,
  { nodes, target }: NetworkModel,
  chosen: Record<string, string> | undefined,
  set: (states: Record<string, string>) => void,
) {
  const given = new Map(Object.entries(chosen ?? {}));
  const states = nodes.find(({ name }) => name === target)?.states ?? [];
  const isState = (value: string) =>
    states.some((state) => state.toLowerCase() === value.toLowerCase());
  const values = (source.inspection?.outcomes.values ?? []).filter(
    ({ value, meaning }) => meaning !== "unknown" && (given.has(value) || !isState(value)),
  );
  if (values.length === 0) return nothing;
  const ask = (value: string) =>
    choose(`“${value}” stands for`, [["", "Choose…"], ...states], given.get(value), (state) =>
      set(withEntry(chosen, value, state || undefined)),
    );
  return html`<p>Say which of the prior network’s outcomes each value stands for.</p>
    <div class="fields">${values.slice(0, mostOutcomes).map(({ value }) => ask(value))}</div>`;
}
