// Draws a report's sections on a page.
import {
  type Block,
  type Figure,
  type Grid,
  gridHtml,
  type Plot,
  plotSvg,
  type Section,
} from "gynrisk/workbench";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { download } from "../shared/download.ts";
import { folded } from "./controls.ts";

/** Enough for 600 dots an inch across a journal's column. */
const pngScale = 5;

// `gridHtml` and `plotSvg` escape all their text, so `unsafeHTML` is safe here.
export const grid = (given: Grid) => unsafeHTML(gridHtml(given).text);
export const drawing = (plot: Plot) => unsafeHTML(plotSvg(plot).text);

const fileName = ({ title }: Plot) => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");

async function savePng(plot: Plot): Promise<void> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([plotSvg(plot).text], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * pngScale,
    height: image.height * pngScale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => png && download(`${fileName(plot)}.png`, png, "image/png"));
}

export const saveButtons = (plot: Plot) =>
  html`<button
      class="quiet"
      aria-label="Save SVG of ${plot.title}"
      @click=${() => download(`${fileName(plot)}.svg`, plotSvg(plot).text, "image/svg+xml")}
    >
      Save SVG
    </button>
    <button class="quiet" aria-label="Save PNG of ${plot.title}" @click=${() => savePng(plot)}>
      Save PNG
    </button>`;

export const figure = ({ plot, numbers }: Figure) =>
  html`<figure>
    <figcaption><b>${plot.title}</b>${saveButtons(plot)}</figcaption>
    ${drawing(plot)} ${folded("Its numbers", () => grid(numbers()))}
  </figure>`;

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
