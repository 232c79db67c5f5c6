import { html, nothing, svg } from "lit";
import type { ModelFile, Result } from "../../../wasm/src/index.ts";

/**
 * The risk scale: a bar with equally spaced thresholds, and the result, its range or its interval
 * marked on it.
 */
export function scale(result: Result, { bands = [], result: given }: ModelFile) {
  const thresholds = [...(result.display.thresholds ?? [])].sort((a, b) => a.at - b.at);
  const ticks = thresholds.filter(({ at }, index) => at !== thresholds[index - 1]?.at);
  const first = ticks[0]?.at;
  const last = ticks.at(-1)?.at;
  if (first === undefined || last === undefined) return nothing;

  const isScore = given?.score !== undefined;
  const reach = Math.max(last - first, Math.abs(last)) || 1;
  const knots = [
    first > 0 ? 0 : first - reach,
    ...ticks.map(({ at }) => at),
    isScore ? last + reach : 1,
  ];
  const width = 100 / (ticks.length + 1);
  const place = (value: number) => {
    const part = ticks.filter(({ at }) => at <= value).length;
    const [from = 0, to = 1] = knots.slice(part);
    return Math.min(99, Math.max(1, width * (part + (value - from) / (to - from || 1))));
  };
  const levelFrom = (knot: number) => {
    const edges = thresholds.filter(({ category }) => category);
    const category = edges.findLast(({ at }) => at <= knot)?.category;
    return (
      (edges.length > 0 && (bands.find(({ id }) => id === category) ?? bands[0])?.level) || "none"
    );
  };
  const value = isScore ? result.score : result.risk;
  const [low, high] = (result.range ?? (isScore ? [] : result.interval) ?? []).map(place);
  const marks = thresholds
    .filter(({ label }) => label)
    .map(({ text, label = "" }) => `${text}: ${label}`);

  return html`<svg
      class="scale"
      role="img"
      aria-label="Thresholds at ${ticks.map(({ text }) => text).join(", ")}"
    >
      ${knots.slice(0, -1).map((knot, at) => svg`<rect data-level=${levelFrom(knot)} x="${at * width}%" width="${width}%" y="10" height="10"/>`)}
      ${ticks.map(({ text }, at) => {
        const x = `${(at + 1) * width}%`;
        return svg`<line x1=${x} x2=${x} y1="8" y2="25"/><text x=${x} y="38">${text}</text>`;
      })}
      ${low === undefined || high === undefined ? nothing : svg`<rect class=${result.range ? "range" : "interval"} x="${low}%" width="${Math.max(0.5, high - low)}%" y="5" height="20" rx="4"/>`}
      ${value === undefined || result.unfinished ? nothing : svg`<circle cx="${place(value)}%" cy="15" r="8"/>`}
    </svg>
    ${marks.length > 0 ? html`<p class="muted">${marks.join(" · ")}</p>` : nothing}`;
}
