// A report is sections of blocks. The page, the HTML file and the command line each draw the same.
import { intendedUse } from "../../intended-use.ts";
import { absent } from "./format.ts";
import { type Markup, markup } from "./markup.ts";
import { type Plot, plotSvg } from "./plot.ts";

export interface Grid {
  caption: string;
  head: string[];
  /** The first cell heads its row. */
  rows: string[][];
  note?: string;
  /** Detail, which the page folds away and the command line leaves out. */
  detail?: boolean;
}

export interface Figure {
  plot: Plot;
  /** The plot's numbers, made when they are asked for. */
  numbers: () => Grid;
  /** What follows the title in a caption. */
  note?: string;
}

/** A drawing that is no plot, such as a flow diagram. */
export interface Diagram {
  title: string;
  svg: Markup;
  numbers: () => Grid;
  note?: string;
}

export type Block = { text: string } | { warning: string } | Grid | Figure | Diagram;

export const diagramOf = (block: Figure | Diagram): Diagram =>
  "plot" in block ? { ...block, title: block.plot.title, svg: plotSvg(block.plot) } : block;

export interface Section {
  id: string;
  title: string;
  /** What it holds, in a line. A page folds such a section away behind it. */
  about?: string;
  blocks: Block[];
}

/** Leaves out tables without rows, and then sections without blocks. */
export const withContent = (sections: Section[]): Section[] =>
  sections
    .map((section) => ({
      ...section,
      blocks: section.blocks.filter((block) => !("rows" in block) || block.rows.length > 0),
    }))
    .filter(({ blocks }) => blocks.length > 0);

/** The sections with their tables of detail moved to an appendix at the end. */
export function withAppendix(sections: Section[]): Section[] {
  const isDetail = (block: Block) => "rows" in block && block.detail;
  const detail = sections.flatMap(({ blocks }) => blocks.filter(isDetail));
  return withContent([
    ...sections.map((one) => ({ ...one, blocks: one.blocks.filter((block) => !isDetail(block)) })),
    { id: "appendix", title: "Appendix: tables in detail", blocks: detail },
  ]);
}

/** A paragraph of those sentences that apply; none if no sentence does. */
export function paragraph(...sentences: (string | false | undefined)[]): Block[] {
  const text = sentences.filter(Boolean).join(" ");
  return text ? [{ text }] : [];
}

/** A table without the columns, after the first, in which no row has a value. */
export function withoutEmptyColumns(grid: Grid): Grid {
  const isUsed = (_: string, at: number) =>
    at === 0 || grid.rows.some((row) => row[at] && row[at] !== absent);
  return {
    ...grid,
    head: grid.head.filter(isUsed),
    rows: grid.rows.map((row) => row.filter(isUsed)),
  };
}

/** A narrow cell breaks before an interval or a cut-off, and never inside it. */
function cellHtml(cell: string): Markup {
  const [, value, interval] =
    /^(\S+ )(\(\S+ to \S+\))$/.exec(cell) ?? /^(.+: )([≤≥] \S+)$/.exec(cell) ?? [];
  if (interval) return markup`<td>${value}<span class="interval">${interval}</span></td>`;
  return markup`<td${cell.length > 36 && markup` class="words"`}>${cell}</td>`;
}

export function gridHtml({ caption, head, rows, note }: Grid): Markup {
  const row = ([first, ...cells]: string[]) =>
    markup`<tr><th scope="row">${first}</th>${cells.map(cellHtml)}</tr>`;
  return markup`<div class="grid" tabindex="0" role="group" aria-label="${caption}"><table><caption>${caption}</caption><thead><tr>${head.map(
    (cell) => markup`<th scope="col">${cell}</th>`,
  )}</tr></thead><tbody>${rows.map(row)}</tbody></table></div>${note && markup`<p class="note">${note}</p>`}`;
}

function blockHtml(block: Block): Markup {
  if ("text" in block) return markup`<p>${block.text}</p>`;
  if ("warning" in block) return markup`<p class="warning">${block.warning}</p>`;
  if ("rows" in block) return gridHtml(block);
  const { title, svg, note } = diagramOf(block);
  return markup`<figure><figcaption>${title}</figcaption>${svg}${note && markup`<p class="note">${note}</p>`}</figure>`;
}

const style = `body{font:14px/1.45 system-ui,sans-serif;color:#1f2933;background:#fff;max-width:64rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2rem;border-bottom:1px solid #cbd2d9;break-after:avoid}.grid{overflow-x:auto;margin:1rem 0 .5rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;font-size:.9em}caption,figcaption{text-align:left;font-weight:600;padding:.3em 0}
th,td{text-align:left;vertical-align:top;padding:.25em .9em .25em 0;border-bottom:1px solid #e4e7eb}tbody th{font-weight:500}thead th{border-color:#1f2933}tr{break-inside:avoid}
figure{display:inline-block;vertical-align:top;width:min(100%,30rem);margin:1rem 1rem 0 0;break-inside:avoid}figure>svg{width:100%;height:auto}
.interval{white-space:nowrap}.note{break-before:avoid}.note,footer{color:#52606d;font-size:.9em}.warning{border-left:3px solid #b44d12;padding-left:.7em}
@media print{body{font-size:9pt;margin:0}.grid{overflow:visible;break-inside:avoid}figure{width:47%}}`;

/** One printable file that loads nothing and runs nothing. */
export function reportHtml(title: string, sections: Section[]): string {
  const body = sections.map(
    ({ title: heading, blocks }) =>
      markup`<section><h2>${heading}</h2>${blocks.map(blockHtml)}</section>\n`,
  );
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${markup`<title>${title}</title>`.text}<style>${style}</style></head>
${markup`<body><main><h1>${title}</h1>${body}</main><footer><p>${intendedUse}</p></footer></body>`.text}</html>\n`;
}
