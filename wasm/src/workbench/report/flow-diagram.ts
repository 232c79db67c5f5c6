import type { Diagram } from "./document.ts";
import { count } from "./format.ts";
import { markup } from "./markup.ts";
import { ink, shortened, svgFile } from "./plot.ts";

/** One box of a flow diagram, and the patients who leave before it. */
export interface FlowStep {
  lines: string[];
  leaving?: string[];
}

export const patients = (n: number, events: number) =>
  `${count(n)} (${count(events)} with the event)`;

const [width, lineHeight, gap] = [740, 18, 26];
const [main, side] = [
  { left: 10, width: 340, letters: 52 },
  { left: 370, width: 360, letters: 56 },
];

/** Boxes from top to bottom. The first line of each is its heading. */
export function flowDiagram(title: string, steps: FlowStep[]): Diagram {
  const heightOf = (lines: string[]) => lineHeight * lines.length + 14;
  const box = (lines: string[], place: typeof main, top: number) =>
    markup`<rect x="${place.left}" y="${top}" width="${place.width}" height="${heightOf(lines)}" rx="4" fill="#fff" stroke="${ink}"/>${lines.map(
      (line, at) =>
        markup`<text x="${place.left + 10}" y="${top + 20 + lineHeight * at}" font-size="12" font-weight="${at === 0 ? "bold" : "normal"}">${shortened(line, place.letters)}</text>`,
    )}`;
  const stem = main.left + main.width / 2;
  let bottom = 10;
  const drawn = steps.map(({ lines, leaving = [] }, at) => {
    const from = bottom;
    const room = leaving.length > 0 ? heightOf(leaving) : 0;
    const top = at === 0 ? from : from + room + gap;
    const middle = (from + top) / 2;
    bottom = top + heightOf(lines);
    return markup`${box(lines, main, top)}${
      at > 0 &&
      markup`<path d="M${stem} ${from}V${top}m-5 -8l5 8l5 -8" fill="none" stroke="${ink}"/>`
    }${room > 0 && markup`<path d="M${stem} ${middle}H${side.left}m-8 -5l8 5l-8 5" fill="none" stroke="${ink}"/>${box(leaving, side, middle - room / 2)}`}`;
  });
  return {
    title,
    svg: svgFile(title, width, bottom + 10, markup`${drawn}`),
    numbers: () => ({
      caption: title,
      head: ["Step", "Left out before it"],
      rows: steps.map(({ lines, leaving = [] }) => [lines.join("; "), leaving.join("; ")]),
    }),
  };
}
