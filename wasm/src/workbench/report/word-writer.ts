import { pngOf } from "#raster";
import {
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  LineRuleType,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { intendedUse } from "../../intended-use.ts";
import { oneLine } from "../../text.ts";
import { type Block, type Diagram, diagramOf, type Grid, type Section } from "./document.ts";

/** A4 within margins of 2 cm, in twentieths of a point. */
const [margin, textWidth] = [1134, 9638];
/** Word shows a figure's SVG. Other programs show this PNG, at 360 dots an inch. */
const [pngScale, figureScale] = [3, 0.7];

/** Without the rule, LibreOffice takes the height as exact, and crops each figure to one line. */
const lines = (count: number) => ({ line: 240 * count, lineRule: LineRuleType.AUTO });

const styles = {
  default: {
    document: {
      run: { font: "Arial", size: 20 },
      paragraph: { spacing: { after: 120, ...lines(1.15) } },
    },
    title: { run: { size: 34, bold: true }, paragraph: { spacing: { after: 240 } } },
    heading1: {
      run: { size: 26, bold: true, color: "000000" },
      paragraph: { keepNext: true, spacing: { before: 320, after: 120 } },
    },
  },
  paragraphStyles: [
    {
      id: "Caption",
      name: "caption",
      run: { size: 18 },
      paragraph: { spacing: { before: 160, after: 80 } },
    },
    {
      id: "Cell",
      name: "Table text",
      run: { size: 16 },
      paragraph: { spacing: { after: 0, ...lines(1) } },
    },
    { id: "SmallCell", name: "Table text, small", basedOn: "Cell", run: { size: 13 } },
    {
      id: "Note",
      name: "Note",
      run: { size: 16 },
      paragraph: { spacing: { before: 60, after: 160, ...lines(1) } },
    },
  ],
};

/** What the authors must supply is written in square brackets that start "Authors", and is marked. */
const runs = (text: string, bold = false) =>
  oneLine(text)
    .split(/(\[Authors[^\]]*\])/)
    .map(
      (part, at) =>
        new TextRun({ text: part, bold, shading: at % 2 === 1 ? { fill: "FFF2A8" } : undefined }),
    );

const caption = (number: string, title: string, more = "", keepNext = false) =>
  new Paragraph({
    style: "Caption",
    keepNext,
    children: [...runs(`${number}. ${title}.`, true), ...runs(more && ` ${more}`)],
  });

/** An estimate and its interval, which is never split between lines. */
const withInterval = /^(\S+) (\(\S+ to \S+\))$/;

/** About the width of a line in a cell, with its margins. */
const widthOf = (text: string) =>
  170 + 90 * Math.min(70, text.length) - 44 * (text.slice(0, 70).match(/[ .,()til]/g)?.length ?? 0);

/** Each column has room for its longest word, and shares the rest by the length of its cells. */
function columnsOf({ head, rows }: Grid): { widths: number[]; isCrowded: boolean } {
  const widest = (texts: string[]) =>
    texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
  const words = (cell: string) => withInterval.exec(cell)?.slice(1) ?? cell.split(/[ -]/);
  const wants = head.map((title, at) => {
    const cells = rows.map((row) => row[at] ?? "");
    const least = Math.min(2400, Math.max(80 + widest(words(title)), widest(cells.flatMap(words))));
    return { least, more: Math.max(90, widest(cells) - least) };
  });
  const total = (part: "least" | "more") => wants.reduce((sum, want) => sum + want[part], 0);
  const spare = textWidth - total("least");
  const widths = wants.map(({ least, more }) =>
    Math.floor(
      spare > 0 ? least + (spare * more) / total("more") : (least * textWidth) / total("least"),
    ),
  );
  return { widths, isCrowded: spare < 0 };
}

function cellRuns(text: string, width: number, isHead: boolean): TextRun[] {
  const [, estimate, interval] = withInterval.exec(text) ?? [];
  return interval && widthOf(text) > width
    ? [new TextRun(`${estimate} `), new TextRun({ text: interval, break: 1 })]
    : runs(text, isHead);
}

function table(grid: Grid): Table {
  const { widths, isCrowded } = columnsOf(grid);
  const rule = (size: number, color = "000000") => ({ style: BorderStyle.SINGLE, size, color });
  const none = { style: BorderStyle.NONE, size: 0 };
  // A short table stays on one page, with its note.
  const keepNext = grid.rows.length <= 15;
  const row = (cells: string[], isHead: boolean) =>
    new TableRow({
      tableHeader: isHead || undefined,
      cantSplit: true,
      children: widths.map(
        (size, at) =>
          new TableCell({
            width: { size, type: WidthType.DXA },
            borders: isHead ? { bottom: rule(6) } : undefined,
            children: [
              new Paragraph({
                style: isCrowded ? "SmallCell" : "Cell",
                keepNext: isHead || keepNext,
                children: cellRuns(cells[at] ?? "", size, isHead),
              }),
            ],
          }),
      ),
    });
  return new Table({
    width: { size: textWidth, type: WidthType.DXA },
    columnWidths: widths,
    layout: TableLayoutType.FIXED,
    margins: { top: 40, bottom: 40, left: 50, right: 50 },
    borders: {
      top: rule(8),
      bottom: rule(8),
      insideHorizontal: rule(2, "CCCCCC"),
      left: none,
      right: none,
      insideVertical: none,
    },
    rows: [row(grid.head, true), ...grid.rows.map((cells) => row(cells, false))],
  });
}

async function picture({ title, svg }: Diagram, number: string): Promise<Paragraph> {
  const [, width = 0, height = 0] = (/viewBox="0 0 (\S+) (\S+)"/.exec(svg.text) ?? []).map(Number);
  const scale = Math.min(figureScale, 880 / height);
  const image = new ImageRun({
    type: "svg",
    data: new TextEncoder().encode(svg.text),
    fallback: { type: "png", data: await pngOf(svg.text, pngScale) },
    transformation: { width: width * scale, height: height * scale },
    altText: { name: number, description: oneLine(title) },
  });
  return new Paragraph({
    keepNext: true,
    spacing: { before: 160, after: 0, ...lines(1) },
    children: [image],
  });
}

export async function writeDocx(
  title: string,
  sections: Section[],
): Promise<Uint8Array<ArrayBuffer>> {
  let [tables, figures] = [0, 0];
  const written = async (block: Block) => {
    if ("text" in block) return [new Paragraph({ children: runs(block.text) })];
    if ("warning" in block)
      return [new Paragraph({ bullet: { level: 0 }, children: runs(block.warning) })];
    if ("rows" in block) {
      const note = new Paragraph({ style: "Note", children: runs(block.note ?? "") });
      return [caption(`Table ${++tables}`, block.caption, "", true), table(block), note];
    }
    const [diagram, number] = [diagramOf(block), `Figure ${++figures}`];
    return [await picture(diagram, number), caption(number, diagram.title, diagram.note)];
  };
  const children: (Paragraph | Table)[] = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: runs(title, true) }),
  ];
  for (const section of sections) {
    children.push(
      new Paragraph({ heading: HeadingLevel.HEADING_1, children: runs(section.title, true) }),
    );
    children.push(...(await Promise.all(section.blocks.map(written))).flat());
  }
  const footer = new Paragraph({
    style: "Note",
    children: [new TextRun({ children: [PageNumber.CURRENT, ` · ${intendedUse}`] })],
  });
  const document = new Document({
    title: oneLine(title),
    creator: "gynrisk",
    lastModifiedBy: "gynrisk",
    styles,
    sections: [
      {
        properties: {
          page: { margin: { top: margin, bottom: margin, left: margin, right: margin } },
        },
        footers: { default: new Footer({ children: [footer] }) },
        children,
      },
    ],
  });
  return new Uint8Array(await Packer.toArrayBuffer(document));
}
