import { scaleLinear, scaleLog } from "d3-scale";
import { area, line } from "d3-shape";
import { type Markup, markup } from "./markup.ts";

export type Point = [x: number, y: number];

export interface Axis {
  label: string;
  domain: [number, number];
  log?: boolean;
}

export interface Series {
  /** Those with a label are in the legend. */
  label?: string;
  /** Its place among the colours and dashes; a line without one is a grey reference. */
  style?: number;
  line?: Point[];
  band?: [x: number, low: number, high: number][];
  dots?: Point[];
  /** Straight strokes, such as intervals. */
  bars?: [Point, Point][];
  /** Broad strokes, such as from quartile to quartile. */
  boxes?: [Point, Point][];
  /** A pooled estimate: its interval and its value, in one row. */
  diamond?: { low: number; value: number; high: number; row: number };
  /** A fine line, for one of many. */
  thin?: boolean;
}

export interface Plot {
  title: string;
  x: Axis;
  /** An axis, or the names of rows: the first is at y = 0, on top. */
  y: Axis | { rows: string[]; values?: string[] };
  series: Series[];
  /** Two histograms under the x axis, in equal bins: one drawn upwards, and one downwards. */
  histograms?: { label: string; shares: number[] }[];
  /** One of many, and so less tall. */
  short?: boolean;
}

/** Colours that are distinct with any colour vision. The dashes tell lines apart in greyscale. */
const colours = ["#0b62a4", "#c4500a", "#00795c", "#9c3d8c", "#7a6200", "#333333", "#3d8fc4"];
const dashes = ["none", "7 3", "2 3", "9 3 2 3", "12 4"];
export const ink = "#1f2933";
const histogramHeight = 42;

/** A plot with each row's values written beside it is wider. */
const widthOf = (y: Plot["y"]) => ("rows" in y && y.values ? 600 : 480);

/** A d3 scale, declared here so that the package's types do not depend on d3's. */
export interface Scale {
  (value: number): number;
  invert(position: number): number;
  ticks(count: number): number[];
  tickFormat(count: number): (value: number) => string;
}

export type Frame = Record<"left" | "right" | "top" | "bottom", number> & { x: Scale; y: Scale };

/** Where the plot's area lies in its SVG, and the scales to and from it. */
export function frameOf({ x, y, short }: Pick<Plot, "x" | "y" | "short">): Frame {
  const [left, right, top] = ["rows" in y ? 160 : 60, "rows" in y && y.values ? 420 : 460, 14];
  const bottom = top + ("rows" in y ? 26 * y.rows.length : short ? 240 : 400);
  const down = "rows" in y ? [y.rows.length - 0.5, -0.5] : y.domain;
  return {
    left,
    right,
    top,
    bottom,
    x: x.log ? scaleLog(x.domain, [left, right]) : scaleLinear(x.domain, [left, right]),
    y: "log" in y && y.log ? scaleLog(down, [bottom, top]) : scaleLinear(down, [bottom, top]),
  };
}

/** Cut in the middle, because features' names differ at both ends. */
export const shortened = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most - 9)}…${text.slice(-8)}` : text;
const tidy = (value: number) => Math.round(value * 100) / 100;

const colourOf = ({ style }: Series) =>
  style === undefined ? ink : colours[style % colours.length];

function pen({ style, thin }: Series): Markup {
  return style === undefined
    ? markup`fill="none" stroke="#7b8794" stroke-width="1.25"`
    : markup`fill="none" stroke="${colours[style % colours.length]}" stroke-width="${thin ? 1.25 : 2}" stroke-linejoin="round" stroke-dasharray="${dashes[style % dashes.length]}"`;
}

/** Of 1, 2 and 5 times each power of ten, as many as fit; or even steps in a narrow range. */
function logTicks([low, high]: Axis["domain"]): number[] {
  const within = (steps: number[]) =>
    Array.from({ length: 25 }, (_, power) => steps.map((step) => Number(`${step}e${power - 12}`)))
      .flat()
      .filter((tick) => tick >= low && tick <= high);
  const choices = [[1, 1.5, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map(within);
  if (within([1, 1.5, 2, 3, 5, 7]).length < 3) return scaleLinear([low, high], [0, 1]).ticks(4);
  return choices.find((ticks) => ticks.length <= 6) ?? within([1]).filter((_, at) => at % 2 === 0);
}

/** Longer numbers would run into the axis's title. */
const powers: Record<string, string> = { "0.0001": "10⁻⁴", "10000": "10⁴", "100000": "10⁵" };

const ticksOf = ({ log, domain }: Axis, scale: Scale): [number, string][] =>
  log
    ? logTicks(domain).map((tick) => [tick, powers[tick] ?? String(tick)])
    : scale.ticks(5).map((tick) => [tick, scale.tickFormat(5)(tick)]);

/** How far the x axis's labels move down, to make room for histograms. */
const dropOf = (plot: Plot) => (plot.histograms ? 2 * histogramHeight + 12 : 0);

function histograms(plot: Plot): Markup {
  const { left, right, bottom } = frameOf(plot);
  const base = bottom + 8 + histogramHeight;
  const all = plot.histograms ?? [];
  const tallest = Math.max(...all.flatMap(({ shares }) => shares));
  const drawn = all.map(({ label, shares }, at) => {
    const [step, sign] = [(right - left) / shares.length, at === 0 ? -1 : 1];
    // By the square root, so that a spike of low risks does not flatten the rest.
    const bars = shares.map(
      (share, bin) =>
        `M${tidy(left + step * bin)} ${base}v${tidy(sign * histogramHeight * Math.sqrt(share / tallest))}h${tidy(step - 1)}V${base}z`,
    );
    return markup`<path d="${bars.join("")}" fill="${colours[1 - at]}"/><text x="${left - 4}" y="${base + 4 + sign * 14}" text-anchor="end" font-size="12">${label}</text>`;
  });
  return markup`${drawn}${all.length > 0 && markup`<path d="M${left} ${base}H${right}" stroke="${ink}"/>`}`;
}

function axes(plot: Plot): Markup {
  const { left, right, top, bottom, x, y } = frameOf(plot);
  const foot = bottom + dropOf(plot);
  const upright = ticksOf(plot.x, x).map(
    ([tick, text]) =>
      markup`<path d="M${tidy(x(tick))} ${top}V${foot}" stroke="#e4e7eb"/><text x="${tidy(x(tick))}" y="${foot + 19}" text-anchor="middle">${text}</text>`,
  );
  const values = ("rows" in plot.y ? (plot.y.values ?? []) : []).map(
    (value, at) => markup`<text x="${right + 12}" y="${tidy(y(at) + 4)}">${value}</text>`,
  );
  const level =
    "rows" in plot.y
      ? plot.y.rows.map(
          (row, at) =>
            markup`<text x="${left - 8}" y="${tidy(y(at) + 4)}" text-anchor="end">${shortened(row, 22)}</text>`,
        )
      : [
          ticksOf(plot.y, y).map(
            ([tick, text]) =>
              markup`<path d="M${left} ${tidy(y(tick))}H${right}" stroke="#e4e7eb"/><text x="${left - 8}" y="${tidy(y(tick) + 4)}" text-anchor="end">${text}</text>`,
          ),
          markup`<text transform="translate(15 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${plot.y.label}</text>`,
        ];
  return markup`${upright}${level}${values}${histograms(plot)}<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="${ink}"/><text x="${(left + right) / 2}" y="${foot + 40}" text-anchor="middle">${plot.x.label}</text>`;
}

function marks(plot: Plot, series: Series): Markup {
  const { x, y } = frameOf(plot);
  const colour = colourOf(series);
  const path = line<Point>(
    (point) => x(point[0]),
    (point) => y(point[1]),
  ).digits(2);
  const band = area<[number, number, number]>(
    (at) => x(at[0]),
    (at) => y(at[1]),
    (at) => y(at[2]),
  ).digits(2);
  const { diamond } = series;
  const corners =
    diamond &&
    [
      [diamond.low, 0],
      [diamond.value, -7],
      [diamond.high, 0],
      [diamond.value, 7],
    ].map(([value = 0, down = 0]) => `${tidy(x(value))} ${tidy(y(diamond.row) + down)}`);
  return markup`${corners && markup`<path d="M${corners.join("L")}z" fill="${colour}"/>`}${series.boxes?.map(
    (box) =>
      markup`<path d="${path(box) ?? ""}" stroke="${colour}" stroke-width="11" opacity="0.45"/>`,
  )}${series.band && markup`<path d="${band(series.band) ?? ""}" fill="${colour}" opacity="0.16"/>`}${
    series.line && markup`<path d="${path(series.line) ?? ""}" ${pen(series)}/>`
  }${series.bars?.map((bar) => markup`<path d="${path(bar) ?? ""}" stroke="${colour}" stroke-width="1.25"/>`)}${series.dots?.map(
    (dot) =>
      markup`<circle cx="${tidy(x(dot[0]))}" cy="${tidy(y(dot[1]))}" r="4.5" fill="${colour}" stroke="#fff"/>`,
  )}`;
}

/** A whole SVG file, on white, with no style sheet: the same on a page, in a report and saved. */
export const svgFile = (title: string, width: number, height: number, content: Markup) =>
  markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" aria-label="${title}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${ink}"><rect width="${width}" height="${height}" fill="#fff"/>${content}</svg>`;

export function plotSvg(plot: Plot): Markup {
  const { left, right, top, bottom } = frameOf(plot);
  const named = plot.series.filter(({ label }) => label);
  const height = bottom + dropOf(plot) + 54 + 20 * named.length;
  const legend = named.map((series, at) => {
    const y = bottom + dropOf(plot) + 60 + 20 * at;
    const key = series.line
      ? markup`<path d="M60 ${y}h34" ${pen(series)}/>`
      : markup`<path d="M60 ${y}h34" stroke="${colourOf(series)}" stroke-width="11" opacity="0.3"/>`;
    return markup`${key}<text x="102" y="${y + 4}">${shortened(series.label ?? "", 54)}</text>`;
  });
  // The inner element clips what strays outside the axes, with room for a dot on the edge.
  const [x, y, across, down] = [left - 5, top - 5, right - left + 10, bottom - top + 10];
  return svgFile(
    plot.title,
    widthOf(plot.y),
    height,
    markup`${axes(plot)}<svg x="${x}" y="${y}" width="${across}" height="${down}" viewBox="${x} ${y} ${across} ${down}">${plot.series.map((series) => marks(plot, series))}</svg>${legend}`,
  );
}
