import { onSlice } from "gynrisk/workbench";
import { html, nothing } from "lit";
import { Picture, sidesView, type Window } from "./picture.ts";
import type { Measured, Reading } from "./reading.ts";

const side = 700;

/** The slice that was measured, as an image for the printout alone, whatever is on the screen. */
export class PrintedSlice {
  readonly #changed: () => void;
  #asked?: { measured: Measured; window: Window };
  #made?: { measured: Measured; address: string; picture: Picture; slice: number };

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  async #make({ scan, measured }: Reading, window: Window): Promise<void> {
    const asked = (this.#asked = { measured, window });
    const slice = measured.extraction?.slice ?? measured.largest?.slice;
    if (slice === undefined || !measured.region) return;
    const values = await scan.slice(slice);
    const [picture, canvas] = [new Picture(scan.layout), document.createElement("canvas")];
    picture.show(values, window);
    picture.paint(canvas, onSlice(measured.region, slice, new Uint8Array(values.length)), { side });
    const image = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!image || asked !== this.#asked) return;
    if (this.#made) URL.revokeObjectURL(this.#made.address);
    this.#made = { measured, address: URL.createObjectURL(image), picture, slice };
    this.#changed();
  }

  isReady({ measured }: Reading): boolean {
    return this.#made?.measured === measured;
  }

  view(reading: Reading, window: Window) {
    const isAsked = this.#asked?.measured === reading.measured && this.#asked.window === window;
    // It fails only if the scan has been closed, and then there is nothing to print.
    if (!isAsked && !reading.measuring) this.#make(reading, window).catch(() => undefined);
    if (!this.#made || !this.isReady(reading)) return nothing;
    const { address, picture, slice } = this.#made;
    const which =
      reading.measured.extraction?.slice === undefined
        ? "The largest slice of the volume"
        : "The measured slice";
    return html`<figure class="printed">
      <div class="screen pane">
        <img src=${address} alt="${which}, with the region" />${sidesView(picture)}
      </div>
      <figcaption>${which}: ${slice + 1} of ${reading.scan.layout.geometry.size[2]}.</figcaption>
    </figure>`;
  }
}
