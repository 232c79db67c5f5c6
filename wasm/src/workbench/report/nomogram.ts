import { intendedUse } from "../../intended-use.ts";
import type { Nomogram, NomogramAxis, NomogramMark } from "../studies/nomogram.ts";
import type { Grid } from "./document.ts";
import { decimals } from "./format.ts";
import { type Markup, markup } from "./markup.ts";

const [width, left, right, rowHeight] = [760, 44, 716, 78];
const [ink, accent] = ["#1f2933", "#b3430a"];
/** The least space between two labels, so that they are never read as one. */
const gap = 8;

/** A generous width of a mark's label, in whichever sans-serif font the reader has. */
const widthOf = (label: string) =>
  7 * label.length + 5 * (label.match(/[%<>mwA-Z]|[^ -~]/g)?.length ?? 0);

/** The marks at which a non-monotonic numeric scale runs against its initial direction. */
function returning(marks: NomogramMark[]): NomogramMark[] {
  if (!marks.every(({ label }) => /^[≥−-]? ?[\d.]+$/.test(label))) return [];
  const moves = marks.slice(1).map(({ points }, at) => points - (marks[at]?.points ?? 0));
  return marks.slice(1).filter((_, at) => (moves[at] ?? 0) * (moves[0] ?? 0) < 0);
}

function axisSvg({ label, marks, entered }: NomogramAxis, end: number, y: number): Markup {
  const x = (points: number) => Math.round(10 * (left + ((right - left) * points) / end)) / 10;
  const inOrder = marks.toSorted((a, b) => a.points - b.points);
  // A label goes under the line, or else over it, or else is left to the table. On a scale that
  // turns back, the way out is under the line and the way back is over it.
  const back = returning(marks);
  const free = [-Infinity, -Infinity];
  const ticks = inOrder.map((mark) => {
    const half = widthOf(mark.label) / 2;
    const centre = Math.min(Math.max(x(mark.points), half), width - half);
    const sides = back.length > 0 ? [Number(back.includes(mark))] : [0, 1];
    const side = sides.find((one) => centre - half >= (free[one] ?? 0)) ?? -1;
    if (side >= 0) free[side] = centre + half + gap;
    return markup`<path d="M${x(mark.points)} ${y}v${side === 1 ? -6 : 6}" stroke="${ink}"/>${
      side >= 0 &&
      markup`<text x="${centre}" y="${y + (side === 1 ? -10 : 20)}" text-anchor="middle">${mark.label}</text>`
    }`;
  });
  const ends = [...marks, ...(entered ? [entered] : [])].map(({ points }) => x(points));
  return markup`<text x="12" y="${y - 28}" font-size="13"><tspan font-weight="bold">${label}</tspan>${
    entered && markup`<tspan dx="10" fill="${accent}" font-weight="bold">${entered.label}</tspan>`
  }</text>${
    ends.length > 0 &&
    markup`<path d="M${Math.min(...ends)} ${y}H${Math.max(...ends)}" stroke="${ink}"/>`
  }${ticks}${
    entered &&
    markup`<circle cx="${x(entered.points)}" cy="${y}" r="6" fill="${accent}" stroke="#fff" stroke-width="1.5"/>`
  }`;
}

const oddsNote =
  "Each outcome but the reference has its own nomogram. Its probability is its odds / (1 + the sum of all their odds).";

/** Text in lines of about this many characters, broken between words where it can be. */
const lines = (text: string, most: number) =>
  text.match(new RegExp(`.{1,${most}}(?=\\s|$)|\\S{1,${most}}`, "gsu")) ?? [];

/** A whole SVG file, on white, with no style sheet: the same on a page and saved. */
export function nomogramSvg(found: Nomogram): Markup {
  const { name, illustrative, condition, outcomes, axes, total, outcome, greatest_total } = found;
  const ruler = {
    label: "Points",
    marks: Array.from({ length: 11 }, (_, at) => ({ label: String(10 * at), points: 10 * at })),
  };
  const title = [
    name,
    outcomes?.filter(({ drawn }) => drawn).map(({ label }) => `: ${label}`),
    condition && `, where ${condition}`,
    illustrative && " (illustrative)",
  ].join("");
  const heading = lines(title, 76);
  const notes = outcomes ? [oddsNote, intendedUse] : [intendedUse];
  const top = 72 + 20 * heading.length;
  const rowAt = (row: number) => top + rowHeight * row;
  const foot = rowAt(axes.length + 2) + 52;
  const height = foot + 14 * notes.length;
  const parts = [
    heading.map(
      (line, at) =>
        markup`<text x="12" y="${28 + 20 * at}" font-size="16" font-weight="bold">${line}</text>`,
    ),
    ruler.marks.map(
      ({ points }) =>
        markup`<path d="M${left + ((right - left) * points) / 100} ${top}V${rowAt(axes.length)}" stroke="#eceff2"/>`,
    ),
    [ruler, ...axes].map((axis, row) => axisSvg(axis, 100, rowAt(row))),
    [total, outcome].map((axis, row) =>
      axisSvg(axis, greatest_total, rowAt(axes.length + 1 + row)),
    ),
    notes.map(
      (note, at) =>
        markup`<text x="12" y="${foot + 14 * at}" font-size="10" fill="#52606d">${note}</text>`,
    ),
  ];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" aria-label="Nomogram of ${title}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="${ink}"><rect width="${width}" height="${height}" fill="#fff"/>${parts.flat()}</svg>`;
}

export const nomogramTable = ({ axes, outcome }: Nomogram): Grid => ({
  caption: "Points of the nomogram",
  head: ["Scale", "Value", "Points"],
  rows: [...axes, outcome].flatMap(({ label, marks, entered }) => [
    ...(entered ? [[label, `${entered.label} (this case)`, decimals(1)(entered.points)]] : []),
    ...marks.map((mark) => [label, mark.label, decimals(1)(mark.points)]),
  ]),
});
