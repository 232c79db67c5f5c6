import type { Region, Scan, SlicePoint } from "gynrisk/workbench";
import { html } from "lit";
import { Picture, sidesView, type Window } from "./picture.ts";

/** The middle of a region's longest stretch on a slice, if it has any there. */
export function middleOn(region: Region, slice: number, columns: number): SlicePoint | undefined {
  let [first, longest] = [0, 0];
  for (let at = 0; at < region.length; at += 3) {
    const length = region[at] === slice ? (region[at + 2] ?? 0) : 0;
    if (length > longest) [first, longest] = [region[at + 1] ?? 0, length];
  }
  const pixel = first + (longest >> 1);
  return longest > 0 ? { x: pixel % columns, y: Math.floor(pixel / columns) } : undefined;
}

/** A view across the slices, through one column (`axis` 0) or one row (`axis` 1) of each. */
export class Section {
  readonly #scan: Scan;
  readonly #axis: 0 | 1;
  readonly #picture: Picture;
  readonly #canvas = document.createElement("canvas");
  readonly #name: string;
  readonly #changed: () => void;
  #wanted = -1;
  #shown?: { index: number; values: Float32Array; window?: Window };
  #inside?: { region: Region; index: number; pixels: Uint8Array };

  /** `pick` gets a tap's place along the section, and its slice. */
  constructor(
    scan: Scan,
    axis: 0 | 1,
    changed: () => void,
    pick: (along: number, slice: number) => void,
  ) {
    [this.#scan, this.#axis, this.#changed] = [scan, axis, changed];
    const { geometry, sides } = scan.layout;
    this.#picture = new Picture(scan.layout, axis === 0 ? 1 : 0, 2);
    this.#name = /[AP]/.test(sides[axis])
      ? "Coronal"
      : /[LR]/.test(sides[axis])
        ? "Sagittal"
        : "Axial";
    const follow = (event: PointerEvent) => {
      if (event.buttons !== 1) return;
      const { x, y } = this.#picture.within(this.#picture.pointAt(this.#canvas, event));
      pick(Math.round(x), Math.min(geometry.size[2] - 1, Math.round(y)));
    };
    this.#canvas.addEventListener("pointerdown", follow);
    this.#canvas.addEventListener("pointermove", follow);
    this.#canvas.setAttribute("role", "img");
    this.#canvas.setAttribute("aria-label", `${this.#name} view`);
  }

  /** Which of the section's pixels the region covers. */
  #pixelsOf(region: Region, index: number): Uint8Array {
    if (this.#inside?.region === region && this.#inside.index === index) return this.#inside.pixels;
    const [columns, rows, slices] = this.#scan.layout.geometry.size;
    const width = this.#axis === 0 ? rows : columns;
    const pixels = new Uint8Array(width * slices);
    // The section's pixel k is pixel start + k x step of its slice.
    const [start, step] = this.#axis === 0 ? [index, columns] : [index * columns, 1];
    const firstFrom = (pixel: number) =>
      Math.min(width, Math.max(0, Math.ceil((pixel - start) / step)));
    for (let at = 0; at < region.length; at += 3) {
      const [row, first, length] = [
        (region[at] ?? 0) * width,
        region[at + 1] ?? 0,
        region[at + 2] ?? 0,
      ];
      pixels.fill(1, row + firstFrom(first), row + firstFrom(first + length));
    }
    this.#inside = { region, index, pixels };
    return pixels;
  }

  /** Through `focus` of the slice, whose place is marked. */
  paint(region: Region, focus: SlicePoint, slice: number, window: Window): void {
    const [index, along] = this.#axis === 0 ? [focus.x, focus.y] : [focus.y, focus.x];
    if (index !== this.#wanted) {
      this.#wanted = index;
      // A failure here is the slice's too, which reports it.
      void this.#scan.section(this.#axis, index).then(
        (values) => {
          this.#shown = { index, values };
          this.#changed();
        },
        () => undefined,
      );
    }
    const shown = this.#shown;
    if (!shown) return;
    if (shown.window !== window) this.#picture.show(shown.values, (shown.window = window));
    this.#picture.paint(this.#canvas, this.#pixelsOf(region, shown.index), {
      cross: { x: along, y: slice },
    });
  }

  view() {
    return html`<div class="pane">
      ${this.#canvas} ${sidesView(this.#picture)} <span class="corner">${this.#name}</span>
    </div>`;
  }
}
