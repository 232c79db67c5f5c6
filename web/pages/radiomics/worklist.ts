import { type Case, isDrawn } from "gynrisk/workbench";
import { html } from "lit";
import { choose } from "../../components/workbench/controls.ts";

const state = (one: Case) =>
  ["not drawn", "reader 1", "reader 2 only", "both readers"][
    Number(isDrawn(one, 0)) + 2 * Number(isDrawn(one, 1))
  ] ?? "";

/** The list of cases and who has drawn each, with a button to the next that `reader` has not. */
export function worklistView(
  cases: Case[],
  at: number,
  reader: number,
  open: (one: Case) => unknown,
) {
  const count = (who: number) => cases.filter((one) => isDrawn(one, who)).length;
  const options = cases.map((one, place): [string, string] => [
    String(place),
    `${one.id}: ${state(one)}`,
  ]);
  const go = (one?: Case) => one && open(one);
  const button = (label: string, one?: Case) =>
    html`<button ?disabled=${!one} @click=${() => go(one)}>${label}</button>`;
  const undrawn = [...cases.slice(at + 1), ...cases.slice(0, at)].find(
    (one) => !isDrawn(one, reader),
  );
  return html`<div class="fields worklist">
    ${choose("Case", options, String(at), (place) => go(cases[Number(place)]))}
    ${button("Previous", cases[at - 1])} ${button("Next", cases[at + 1])}
    ${button("Next to draw", undrawn)}
    <p class="muted">
      Of ${cases.length}, reader 1 has drawn ${count(0)} and reader 2 has drawn ${count(1)}.
    </p>
  </div>`;
}
