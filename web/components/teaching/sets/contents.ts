import { html, nothing } from "lit";
import type { Answer } from "../../../../wasm/src/element.ts";
import { once } from "../once.ts";
import { paragraphs } from "../paragraphs.ts";
import { type CaseSet, caseTitle, summaryId, type TeachingCase } from "./case-set.ts";

export const askLabels = {
  result: "Estimate the result",
  description: "Describe the picture",
  action: "Choose what happens next",
};

/** Runs of neighbouring cases that share a track. */
function tracksOf(cases: TeachingCase[]): TeachingCase[][] {
  const tracks: TeachingCase[][] = [];
  for (const [at, one] of cases.entries()) {
    if (at === 0 || (one.track ?? "") !== (cases[at - 1]?.track ?? "")) tracks.push([]);
    tracks.at(-1)?.push(one);
  }
  return tracks;
}

export function contentsView(
  { introduction, cases }: CaseSet,
  answers: Map<string, Answer>,
  go: (at: string) => void,
) {
  const next = cases.find(({ id }) => !answers.has(id));
  const item = (one: TeachingCase) => {
    const at = cases.indexOf(one);
    const isAnswered = answers.has(one.id);
    return html`<li>
      <button @click=${once(() => go(one.id))}>
        <span class="position ${isAnswered ? "answered" : ""}">${at + 1}</span>
        <span
          ><b>${caseTitle(one, at)}</b>
          <span class="muted"
            >${isAnswered ? "Answered" : askLabels[one.ask ?? "result"]}</span
          ></span
        >
      </button>
    </li>`;
  };
  const track = (some: TeachingCase[]) =>
    html`<div class="panel">
      ${some[0]?.track ? html`<h3>${some[0].track}</h3>` : nothing}
      <ul>
        ${some.map(item)}
      </ul>
    </div>`;
  return html`${paragraphs(introduction).map((line) => html`<p class="introduction">${line}</p>`)}
    <div class="buttons begin">
      ${next ? html`<button class="primary" @click=${once(() => go(next.id))}>${answers.size > 0 ? "Go on" : "Start"}</button>` : nothing}
      ${answers.size > 0 ? html`<button @click=${once(() => go(summaryId))}>Your summary</button>` : nothing}
    </div>
    <div class="tracks">${tracksOf(cases).map(track)}</div>`;
}
