import type { ScanLayout, SlicePoint } from "gynrisk/workbench";
import { html } from "lit";

export interface Window {
  level: number;
  width: number;
}

export interface Overlay {
  /** A polygon's corners or a calliper's ends. */
  guide?: SlicePoint[];
  /** It has the brush's radius in millimetres, or none for a small ring. */
  cursor?: SlicePoint & { radius?: number };
  /** Where the other views cut this one. */
  cross?: SlicePoint;
  /** For a canvas that is not on the screen, its side in pixels. */
  side?: number;
}

interface Frame {
  clientWidth: number;
  clientHeight: number;
}

const [ink, guideInk] = ["#ffd23f", "#5fe0ff"];

export const sidesView = ({ sides }: Picture) =>
  sides.map((side, at) => html`<b class="side side-${at}">${side}</b>`);

/** A plane of a scan on a canvas: where it lies, and how its values, the region and the guides are painted. */
export class Picture {
  /** The sides of the patient at the left, right, top and bottom. */
  readonly sides: string[];
  /** From pixels to millimetres on the screen. */
  readonly #shape: DOMMatrix;
  readonly #flips: [number, number];
  readonly #grey: OffscreenCanvas;
  #zoom = 1;
  #centre: SlicePoint = { x: 0, y: 0 };

  /** The scan's axis `across` runs along the picture's rows, and `down` along its columns. */
  constructor({ geometry, sides }: ScanLayout, across: 0 | 1 = 0, down: 1 | 2 = 1) {
    // Orient the plane as radiologists read it, however the file is stored: the patient's right or
    // front on the left, and the front or head at the top.
    this.#flips = [/^[LP]/.test(sides[across]) ? -1 : 1, /^[PI]/.test(sides[down]) ? -1 : 1];
    this.sides = [sides[across], sides[down]].flatMap(([from = "", to = ""], axis) =>
      this.#flips[axis] === 1 ? [from, to] : [to, from],
    );
    const { size, spacing, axes } = geometry;
    // The slices of a tilted gantry lean.
    const lean = axes[across].reduce((sum, part, at) => sum + part * (axes[down][at] ?? 0), 0);
    this.#shape = new DOMMatrix()
      .scale(...this.#flips)
      .multiply(new DOMMatrix([1, 0, lean, Math.sqrt(1 - lean ** 2), 0, 0]))
      .scale(spacing[across], spacing[down]);
    this.#grey = new OffscreenCanvas(size[across], size[down]);
    this.fit();
  }

  get centre(): SlicePoint {
    return this.#centre;
  }

  fit(): void {
    this.#zoom = 1;
    this.#centre = { x: (this.#grey.width - 1) / 2, y: (this.#grey.height - 1) / 2 };
  }

  /** `about` stays where it is on the screen. */
  zoom(factor: number, about = this.#centre): void {
    const before = this.#zoom;
    this.#zoom = Math.min(32, Math.max(1, before * factor));
    const part = 1 - before / this.#zoom;
    this.pan(part * (about.x - this.#centre.x), part * (about.y - this.#centre.y));
  }

  pan(x: number, y: number): void {
    this.#centre = this.within({ x: this.#centre.x + x, y: this.#centre.y + y });
  }

  within({ x, y }: SlicePoint): SlicePoint {
    const clamp = (value: number, length: number) => Math.min(length - 1, Math.max(0, value));
    return { x: clamp(x, this.#grey.width), y: clamp(y, this.#grey.height) };
  }

  /** The point that lies some pixels to the right of and below another, on the screen. */
  moved({ x, y }: SlicePoint, right: number, down: number): SlicePoint {
    return this.within({ x: x + right * this.#flips[0], y: y + down * this.#flips[1] });
  }

  pointAt(canvas: HTMLCanvasElement, { clientX, clientY }: MouseEvent): SlicePoint {
    const { left, top } = canvas.getBoundingClientRect();
    const { x, y } = this.#toScreen(canvas)
      .inverse()
      .transformPoint({ x: clientX - left, y: clientY - top });
    return { x, y };
  }

  /** How far apart two points are on the screen. */
  distance(canvas: HTMLCanvasElement, from: SlicePoint, to: SlicePoint): number {
    const { a, d } = this.#toScreen(canvas);
    return Math.hypot(a * (to.x - from.x), d * (to.y - from.y));
  }

  show(values: Float32Array, { level, width }: Window): void {
    const image = new ImageData(this.#grey.width, this.#grey.height);
    for (let at = 0; at < values.length; at++) {
      const grey = 255 * (((values[at] ?? 0) - level) / width + 0.5);
      image.data[4 * at] = image.data[4 * at + 1] = image.data[4 * at + 2] = grey;
      image.data[4 * at + 3] = 255;
    }
    this.#grey.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** `inside` has 1 for each pixel of the region. */
  paint(
    canvas: HTMLCanvasElement,
    inside: Uint8Array,
    { guide = [], cursor, cross, side }: Overlay = {},
  ): void {
    const context = canvas.getContext("2d");
    if (!context) return;
    const [frame, density] = side
      ? [{ clientWidth: side / 2, clientHeight: side / 2 }, 2]
      : [canvas, devicePixelRatio];
    canvas.width = Math.round(frame.clientWidth * density);
    canvas.height = Math.round(frame.clientHeight * density);
    const matrix = new DOMMatrix().scale(density).multiply(this.#toScreen(frame));
    context.setTransform(matrix);
    context.drawImage(this.#grey, -0.5, -0.5);
    context.resetTransform();

    const lines = new Path2D();
    lines.addPath(this.#outline(inside), matrix);
    Object.assign(context, { strokeStyle: ink, lineWidth: 1.5 * density });
    context.stroke(lines);

    const guides = new Path2D();
    const ring = ({ x, y }: DOMPoint, radius = 4 * density) => {
      guides.moveTo(x + radius, y);
      guides.arc(x, y, radius, 0, 2 * Math.PI);
    };
    const corners = guide.map((point) => matrix.transformPoint(point));
    for (const { x, y } of corners) guides.lineTo(x, y);
    for (const corner of corners) ring(corner);
    const perMillimetre = matrix.a / this.#shape.a;
    if (cursor) ring(matrix.transformPoint(cursor), cursor.radius && cursor.radius * perMillimetre);
    if (cross) {
      // Ticks at the edges alone, which hide nothing of the lesion.
      const [{ x, y }, tick] = [matrix.transformPoint(cross), 14 * density];
      for (const top of [0, canvas.height - tick]) guides.rect(x, top, 0, tick);
      for (const left of [0, canvas.width - tick]) guides.rect(left, y, tick, 0);
    }
    context.strokeStyle = guideInk;
    context.stroke(guides);
  }

  /** The edges between pixels inside and pixels outside, so that the lesion itself stays in view. */
  #outline(inside: Uint8Array): Path2D {
    const { width } = this.#grey;
    const path = new Path2D();
    for (let at = inside.indexOf(1); at >= 0; at = inside.indexOf(1, at + 1)) {
      const [x, y] = [at % width, Math.floor(at / width)];
      if (x === 0 || !inside[at - 1]) path.rect(x - 0.5, y - 0.5, 0, 1);
      if (x === width - 1 || !inside[at + 1]) path.rect(x + 0.5, y - 0.5, 0, 1);
      if (!inside[at - width]) path.rect(x - 0.5, y - 0.5, 1, 0);
      if (!inside[at + width]) path.rect(x - 0.5, y + 0.5, 1, 0);
    }
    return path;
  }

  #toScreen({ clientWidth, clientHeight }: Frame): DOMMatrix {
    const [{ width, height }, { a, c, d }] = [this.#grey, this.#shape];
    const fitted = Math.min(
      clientWidth / (Math.abs(a * width) + Math.abs(c * height)),
      clientHeight / Math.abs(d * height),
    );
    return new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(this.#zoom * fitted)
      .multiply(this.#shape)
      .translate(-this.#centre.x, -this.#centre.y);
  }
}
