// Draws a report's sections on a page.
import {
  type Block,
  type Diagram,
  diagramOf,
  type Figure,
  type Grid,
  gridHtml,
  type Plot,
  plotSvg,
  pngOf,
  type Section,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { download } from "../shared/download.ts";
import { folded } from "./controls.ts";

/** Enough for 600 dots an inch across a journal's column. */
const pngScale = 5;

/** A table as HTML and as tab-separated text, in which no cell can be taken for a formula. */
function clipboardItem(given: Grid): ClipboardItem {
  const safe = (cells: string[]) =>
    cells.map((cell) => cell.replace(/\s+/g, " ").replace(/^(?=[=+@-])/, "'"));
  const [head, rows] = [safe(given.head), given.rows.map(safe)];
  const text = [head, ...rows].map((cells) => cells.join("\t")).join("\n");
  return new ClipboardItem({
    "text/html": new Blob([gridHtml({ ...given, head, rows }).text], { type: "text/html" }),
    "text/plain": new Blob([text], { type: "text/plain" }),
  });
}

async function copy(given: Grid, button: HTMLElement): Promise<void> {
  try {
    await navigator.clipboard.write([clipboardItem(given)]);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Select the table to copy it";
  }
  setTimeout(() => (button.textContent = "Copy"), 2500);
}

// `gridHtml` and `plotSvg` escape all their text, so `unsafeHTML` is safe here.
export const grid = (given: Grid) =>
  html`<div class="copyable">
    <button
      class="quiet"
      aria-label="Copy the table: ${given.caption}"
      aria-live="polite"
      .textContent=${"Copy"}
      @click=${({ currentTarget }: Event) => copy(given, currentTarget as HTMLElement)}
    ></button>
    ${unsafeHTML(gridHtml(given).text)}
  </div>`;
export const drawing = (plot: Plot) => unsafeHTML(plotSvg(plot).text);

export function saveButtons({ title, svg }: Pick<Diagram, "title" | "svg">) {
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const savePng = async () => download(`${name}.png`, await pngOf(svg.text, pngScale), "image/png");
  return html`<button
      class="quiet"
      aria-label="Save SVG of ${title}"
      @click=${() => download(`${name}.svg`, svg.text, "image/svg+xml")}
    >
      Save SVG
    </button>
    <button class="quiet" aria-label="Save PNG of ${title}" @click=${savePng}>Save PNG</button>`;
}

export function figure(given: Figure | Diagram) {
  const diagram = diagramOf(given);
  return html`<figure>
    <figcaption><b>${diagram.title}</b>${saveButtons(diagram)}</figcaption>
    ${unsafeHTML(diagram.svg.text)}
    ${diagram.note ? html`<p class="note">${diagram.note}</p>` : nothing}
    ${folded("Its numbers", () => grid(diagram.numbers()))}
  </figure>`;
}

export function block(given: Block) {
  if ("text" in given) return html`<p>${given.text}</p>`;
  if ("warning" in given)
    return html`<p class="message" data-level="intermediate">${given.warning}</p>`;
  if (!("rows" in given)) return figure(given);
  return given.detail ? folded(given.caption, () => grid(given)) : grid(given);
}

function sectionView({ id, title, about, blocks }: Section, extra: unknown) {
  // The page re-renders whenever a control moves; `guard` skips the blocks that have not changed.
  const content = [blocks.map((one) => guard([one], () => block(one))), extra];
  return html`<section class="panel" id=${id}>
    ${
      about
        ? html`<details>
            <summary>
              <h3>${title}</h3>
              <span class="muted">${about}</span>
            </summary>
            ${content}
          </details>`
        : html`<h3>${title}</h3>
            ${content}`
    }
  </section>`;
}

/** `extras` adds a page's own controls to the sections with those ids. Key it to its result. */
export const sectionsView = (sections: Section[], extras: Record<string, unknown> = {}) =>
  html`${
    // Folded sections are their own table of contents.
    sections.some(({ about }) => about)
      ? nothing
      : html`<nav class="contents" aria-label="Results">
          ${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}
        </nav>`
  }
  ${sections.map((section) => sectionView(section, extras[section.id]))}`;
