// A teacher's picture on its way into a set. Only its pixels go in, drawn afresh and encoded again,
// so no metadata travels; and only once she has looked it over for a name burnt into them.
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { once } from "../../components/teaching/once.ts";
import { tick } from "../../components/workbench/controls.ts";

const longestSide = 1600;
const edges = ["top", "bottom", "left", "right"] as const;

type Box = [x: number, y: number, width: number, height: number];

export class PictureCheck {
  readonly #pixels: ImageBitmap;
  readonly #width: number;
  readonly #height: number;
  readonly #changed: () => void;
  /** In per cent. */
  readonly #cut = { top: 0, bottom: 0, left: 0, right: 0 };
  readonly #covers: Box[] = [];
  #dragged: Box | undefined;
  #isChecked = false;

  static async of(file: File, changed: () => void): Promise<PictureCheck> {
    if (file.size > 64 << 20) throw new Error(`${file.name} is larger than 64 MB.`);
    const pixels = await createImageBitmap(file).catch((cause: unknown) => {
      throw new Error(
        `${file.name} is not a picture that this browser can read. Export it from the scanner or viewer as JPEG or PNG.`,
        { cause },
      );
    });
    return new PictureCheck(pixels, changed);
  }

  private constructor(pixels: ImageBitmap, changed: () => void) {
    const scale = Math.min(1, longestSide / Math.max(pixels.width, pixels.height));
    this.#pixels = pixels;
    this.#width = Math.ceil(pixels.width * scale);
    this.#height = Math.ceil(pixels.height * scale);
    this.#changed = changed;
  }

  /** What is left when the edges are cut off. */
  get #kept(): Box {
    const { top, bottom, left, right } = this.#cut;
    const across = (percent: number) => Math.floor((this.#width * percent) / 100);
    const down = (percent: number) => Math.floor((this.#height * percent) / 100);
    const [x, y] = [across(left), down(top)];
    return [x, y, this.#width - x - across(right), this.#height - y - down(bottom)];
  }

  /** Draws that part of the picture, with its covers. */
  #draw(canvas: HTMLCanvasElement, [x, y, width, height]: Box): CanvasRenderingContext2D {
    const context = Object.assign(canvas, { width, height }).getContext("2d");
    if (!context) throw new Error("This browser cannot draw the picture.");
    context.translate(-x, -y);
    context.fillRect(x, y, width, height);
    context.imageSmoothingQuality = "high";
    context.drawImage(this.#pixels, 0, 0, this.#width, this.#height);
    for (const cover of this.#covers) context.fillRect(...cover);
    return context;
  }

  #preview(canvas: HTMLCanvasElement): void {
    const context = this.#draw(canvas, [0, 0, this.#width, this.#height]);
    context.strokeStyle = "#ffe14d";
    context.lineWidth = this.#width / 400;
    for (const cover of this.#covers) context.strokeRect(...cover);
    context.rect(0, 0, this.#width, this.#height);
    context.rect(...this.#kept);
    context.fillStyle = "#777";
    context.fill("evenodd");
  }

  readonly #drag = (event: PointerEvent) => {
    const canvas = event.target as HTMLCanvasElement;
    const scale = this.#width / canvas.clientWidth;
    const [x, y] = [Math.round(event.offsetX * scale), Math.round(event.offsetY * scale)];
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      this.#covers.push((this.#dragged = [x, y, 0, 0]));
    }
    const box = this.#dragged;
    if (!box) return;
    box[2] = x - box[0];
    box[3] = y - box[1];
    this.#changed();
  };

  readonly #release = () => {
    if (this.#dragged?.slice(2).includes(0)) this.#covers.pop();
    this.#dragged = undefined;
    this.#changed();
  };

  #cutView(edge: (typeof edges)[number]) {
    const cut = ({ target }: Event) => {
      const percent = Number((target as HTMLInputElement).value);
      // She has not checked what comes back into view.
      if (percent < this.#cut[edge]) this.#isChecked = false;
      this.#cut[edge] = percent;
      this.#changed();
    };
    return html`<label
      >Cut off the ${edge}<input type="range" max="45" value="0" @input=${cut}
    /></label>`;
  }

  /** `add` takes the JPEG, as a `data:` address. */
  view(add: (image: string) => void) {
    const encode = () => {
      const canvas = document.createElement("canvas");
      this.#draw(canvas, this.#kept);
      add(canvas.toDataURL("image/jpeg", 0.88));
    };
    const uncover = () => {
      this.#covers.pop();
      this.#isChecked = false;
      this.#changed();
    };
    const check = (isChecked: boolean) => {
      this.#isChecked = isChecked;
      this.#changed();
    };
    return html`<h2 id="dialog-title">Check the picture for names</h2>
      <p>
        A scanner burns the patient’s name, number and dates into the picture, often along its top.
        <b>Drag over any to black it out</b>, or cut off an edge. The file’s name and metadata are
        left behind.
      </p>
      <canvas
        role="img"
        aria-label="The picture as it will be added"
        ${ref((canvas) => canvas && this.#preview(canvas as HTMLCanvasElement))}
        @pointerdown=${this.#drag}
        @pointermove=${this.#drag}
        @lostpointercapture=${this.#release}
      ></canvas>
      <div class="cuts">${edges.map((edge) => this.#cutView(edge))}</div>
      ${tick("I have checked: it shows no name, number, date or hospital", this.#isChecked, check)}
      <div class="buttons">
        <button class="primary" ?disabled=${!this.#isChecked} @click=${encode}>
          Add the picture
        </button>
        <button ?disabled=${this.#covers.length === 0} @click=${once(uncover)}>
          Undo the last box
        </button>
      </div>`;
  }
}
