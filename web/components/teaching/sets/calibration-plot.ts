import { html, svg } from "lit";

const ticks = [0.1, 1, 10, 50, 90, 99];
const [left, top, side] = [52, 12, 260];
const logit = (probability: number) => Math.log(probability / (1 - probability));
const reach = logit(0.999);

/** From 0 to `side`, on the scale of the odds. */
const along = (probability: number) =>
  (side * (Math.min(reach, Math.max(-reach, logit(probability))) + reach)) / (2 * reach);
const x = (probability: number) => left + along(probability);
const y = (probability: number) => top + side - along(probability);

/** Her estimates against the models' risks, each marked with its case's number. */
export function calibrationPlot(points: { estimate: number; risk: number; number: number }[]) {
  const tick = (percent: number) => {
    const [across, down] = [x(percent / 100), y(percent / 100)];
    return svg`<path class="grid" d="M${across} ${top}v${side}M${left} ${down}h${side}"/>
      <text x=${across} y=${top + side + 16}>${percent}%</text>
      <text class="left" x=${left - 5} y=${down + 4}>${percent}%</text>`;
  };
  const point = ({ estimate, risk, number }: (typeof points)[number]) =>
    svg`<circle cx=${x(risk)} cy=${y(estimate)} r="9"/>
      <text class="case-number" x=${x(risk)} y=${y(estimate) + 3.5}>${number}</text>`;
  return html`<svg
    class="calibration"
    viewBox="0 0 324 310"
    role="img"
    aria-label="Your estimates against the models’ risks. The table has the same numbers."
  >
    <path
      class="close"
      d="M${left} ${top + side}l${side} -${side}"
      stroke-width=${(Math.SQRT2 * side * Math.LN2) / (2 * reach)}
    />
    ${ticks.map(tick)}
    <path class="equal" d="M${left} ${top + side}l${side} -${side}" />
    ${points.map(point)}
    <text x=${left + side / 2} y="306">The model’s risk</text>
    <text transform="translate(11 ${top + side / 2}) rotate(-90)">Your estimate</text>
  </svg>`;
}
