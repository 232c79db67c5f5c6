import { html, nothing, svg } from "lit";
import type { Visit } from "../../../wasm/src/index.ts";

const [width, height] = [600, 190];
const margin = { left: 56, right: 30, top: 22, bottom: 28 };

/** hCG on a logarithmic scale: against time, or against the samples' order if an interval is unknown. */
export function hcgPlot(visits: Visit[]) {
  const samples = visits.filter(({ hcg }) => hcg.value !== undefined);
  if (samples.length < 2) return nothing;
  const isTimed = samples.slice(1).every(({ hours }) => hours);
  let elapsed = 0;
  const points = samples.map(({ hcg: { value = 0, text }, hours = 0 }, at) => ({
    x: isTimed ? (elapsed += at > 0 ? hours / 24 : 0) : at,
    // The scale has no place for 0.
    y: Math.log10(Math.max(1, value)),
    text: text?.replace(/ \S+\/L/, ""),
  }));
  const lowest = Math.floor(Math.min(...points.map(({ y }) => y)));
  const highest = Math.max(lowest + 1, Math.ceil(Math.max(...points.map(({ y }) => y))));
  const last = points.at(-1)?.x ?? 1;
  const inset = 30;
  const across = (x: number) =>
    margin.left + inset + ((width - margin.left - inset - margin.right) * x) / last;
  const up = (y: number) =>
    height -
    margin.bottom -
    ((height - margin.top - margin.bottom) * (y - lowest)) / (highest - lowest);
  const decades = Array.from({ length: highest - lowest + 1 }, (_, at) => lowest + at);
  let labelled = -Infinity;
  const marks = points.map(({ x, y, text }) => {
    const hasRoom = across(x) - labelled > 56;
    if (hasRoom) labelled = across(x);
    return svg`<circle cx=${across(x)} cy=${up(y)} r="5"/>${
      hasRoom
        ? svg`<text class="value" x=${across(x)} y=${up(y) - 10}>${text}</text>
          <text x=${across(x)} y=${height - 6}>${isTimed ? `Day ${Math.round(10 * x) / 10}` : `No. ${x + 1}`}</text>`
        : nothing
    }`;
  });
  return html`<svg
    class="hcg"
    viewBox="0 0 ${width} ${height}"
    role="img"
    aria-label="hCG in IU/L at each visit: ${points.map(({ text }) => text).join(", ")}"
  >
    ${decades.map((y) => svg`<line x1=${margin.left} x2=${width} y1=${up(y)} y2=${up(y)}/><text class="axis" x=${margin.left - 6} y=${up(y) + 4}>${10 ** y}</text>`)}
    <text class="axis" x=${margin.left - 6} y=${height - 6}>IU/L</text>
    <polyline points=${points.map(({ x, y }) => `${across(x)},${up(y)}`).join(" ")} />
    ${marks}
  </svg>`;
}
