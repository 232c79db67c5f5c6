import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { type Markup, markup } from "./markup.ts";

export type Point = [x: number, y: number];

export interface Axis {
  label: string;
  domain: [number, number];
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
}

export interface Plot {
  title: string;
  x: Axis;
  /** An axis, or the names of rows: the first is at y = 0, on top. */
  y: Axis | { rows: string[] };
  series: Series[];
}

/** Colours that are distinct with any colour vision. The dashes tell lines apart in greyscale. */
const colours = ["#0b62a4", "#c4500a", "#00795c", "#9c3d8c", "#7a6200", "#333333", "#3d8fc4"];
const dashes = ["none", "7 3", "2 3", "9 3 2 3", "12 4"];
const width = 480;
const ink = "#1f2933";

/** A d3 scale, declared here so that the package's types do not depend on d3's. */
export interface Scale {
  (value: number): number;
  invert(position: number): number;
  ticks(count: number): number[];
  tickFormat(count: number): (value: number) => string;
}

export type Frame = Record<"left" | "right" | "top" | "bottom", number> & { x: Scale; y: Scale };

/** Where the plot's area lies in its SVG, and the scales to and from it. */
export function frameOf({ x, y }: Pick<Plot, "x" | "y">): Frame {
  const [left, right, top] = ["rows" in y ? 160 : 60, width - 20, 14];
  const bottom = top + ("rows" in y ? 26 * y.rows.length : 400);
  const down = "rows" in y ? [y.rows.length - 0.5, -0.5] : y.domain;
  return {
    left,
    right,
    top,
    bottom,
    x: scaleLinear(x.domain, [left, right]),
    y: scaleLinear(down, [bottom, top]),
  };
}

/** Cut in the middle, because features' names differ at both ends. */
const shortened = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most - 9)}…${text.slice(-8)}` : text;
const tidy = (value: number) => Math.round(value * 100) / 100;

function pen({ style }: Series): Markup {
  return style === undefined
    ? markup`fill="none" stroke="#7b8794" stroke-width="1.25"`
    : markup`fill="none" stroke="${colours[style % colours.length]}" stroke-width="2" stroke-linejoin="round" stroke-dasharray="${dashes[style % dashes.length]}"`;
}

function axes(plot: Plot): Markup {
  const { left, right, top, bottom, x, y } = frameOf(plot);
  const upright = x
    .ticks(5)
    .map(
      (tick) =>
        markup`<path d="M${tidy(x(tick))} ${top}V${bottom}" stroke="#e4e7eb"/><text x="${tidy(x(tick))}" y="${bottom + 19}" text-anchor="middle">${x.tickFormat(5)(tick)}</text>`,
    );
  const level =
    "rows" in plot.y
      ? plot.y.rows.map(
          (row, at) =>
            markup`<text x="${left - 8}" y="${tidy(y(at) + 4)}" text-anchor="end">${shortened(row, 22)}</text>`,
        )
      : [
          y
            .ticks(5)
            .map(
              (tick) =>
                markup`<path d="M${left} ${tidy(y(tick))}H${right}" stroke="#e4e7eb"/><text x="${left - 8}" y="${tidy(y(tick) + 4)}" text-anchor="end">${y.tickFormat(5)(tick)}</text>`,
            ),
          markup`<text transform="translate(15 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${plot.y.label}</text>`,
        ];
  return markup`${upright}${level}<path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="${ink}"/><text x="${(left + right) / 2}" y="${bottom + 40}" text-anchor="middle">${plot.x.label}</text>`;
}

function marks(plot: Plot, series: Series): Markup {
  const { x, y } = frameOf(plot);
  const colour = series.style === undefined ? ink : colours[series.style % colours.length];
  const path = line<Point>(
    (point) => x(point[0]),
    (point) => y(point[1]),
  ).digits(2);
  const band = area<[number, number, number]>(
    (at) => x(at[0]),
    (at) => y(at[1]),
    (at) => y(at[2]),
  ).digits(2);
  return markup`${series.band && markup`<path d="${band(series.band) ?? ""}" fill="${colour}" opacity="0.16"/>`}${
    series.line && markup`<path d="${path(series.line) ?? ""}" ${pen(series)}/>`
  }${series.bars?.map((bar) => markup`<path d="${path(bar) ?? ""}" stroke="${colour}" stroke-width="1.25"/>`)}${series.dots?.map(
    (dot) =>
      markup`<circle cx="${tidy(x(dot[0]))}" cy="${tidy(y(dot[1]))}" r="4.5" fill="${colour}" stroke="#fff"/>`,
  )}`;
}

/** A whole SVG file, on white, with no style sheet: the same on a page, in a report and saved. */
export function plotSvg(plot: Plot): Markup {
  const { left, right, top, bottom } = frameOf(plot);
  const named = plot.series.filter(({ label }) => label);
  const height = bottom + 54 + 20 * named.length;
  const legend = named.map((series, at) => {
    const y = bottom + 60 + 20 * at;
    return markup`<path d="M60 ${y}h34" ${pen(series)}/><text x="102" y="${y + 4}">${shortened(series.label ?? "", 54)}</text>`;
  });
  // The inner element clips what strays outside the axes, with room for a dot on the edge.
  const [x, y, across, down] = [left - 5, top - 5, right - left + 10, bottom - top + 10];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" aria-label="${plot.title}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${ink}"><rect width="${width}" height="${height}" fill="#fff"/>${axes(plot)}<svg x="${x}" y="${y}" width="${across}" height="${down}" viewBox="${x} ${y} ${across} ${down}">${plot.series.map((series) => marks(plot, series))}</svg>${legend}</svg>`;
}
