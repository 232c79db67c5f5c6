import { onSlice, type Region, type ScanLayout, type SlicePoint } from "gynrisk/workbench";

export interface Window {
  level: number;
  width: number;
}

const ink = "#ffd23f";

/** A slice on a canvas: where it lies, and how its values, the region and the guides are painted. */
export class Picture {
  /** The sides of the patient at the left, right, top and bottom. */
  readonly sides: string[];
  readonly #layout: ScanLayout;
  readonly #flips: [number, number];
  readonly #grey: OffscreenCanvas;
  #zoom = 1;
  #centre: SlicePoint = { x: 0, y: 0 };

  constructor(layout: ScanLayout) {
    this.#layout = layout;
    // Orient the slice as radiologists read it, however the file is stored: the patient's right or
    // front on the left, and the front or head at the top.
    const [across, down] = layout.sides;
    this.#flips = [/^[LP]/.test(across) ? -1 : 1, /^[PI]/.test(down) ? -1 : 1];
    this.sides = [across, down].flatMap(([from = "", to = ""], axis) =>
      this.#flips[axis] === 1 ? [from, to] : [to, from],
    );
    this.#grey = new OffscreenCanvas(layout.geometry.size[0], layout.geometry.size[1]);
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

  /** `cursor` has the brush's radius in millimetres, or none for a small ring. */
  paint(
    canvas: HTMLCanvasElement,
    region: Region,
    slice: number,
    guide: SlicePoint[],
    cursor?: SlicePoint & { radius?: number },
  ): void {
    const context = canvas.getContext("2d");
    if (!context) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const matrix = new DOMMatrix().scale(devicePixelRatio).multiply(this.#toScreen(canvas));
    context.setTransform(matrix);
    context.drawImage(this.#grey, -0.5, -0.5);
    context.resetTransform();

    const lines = new Path2D();
    lines.addPath(this.#outline(region, slice), matrix);
    Object.assign(context, { strokeStyle: ink, lineWidth: 1.5 * devicePixelRatio });
    context.stroke(lines);

    const guides = new Path2D();
    const ring = ({ x, y }: DOMPoint, radius = 4 * devicePixelRatio) => {
      guides.moveTo(x + radius, y);
      guides.arc(x, y, radius, 0, 2 * Math.PI);
    };
    const corners = guide.map((point) => matrix.transformPoint(point));
    for (const { x, y } of corners) guides.lineTo(x, y);
    for (const corner of corners) ring(corner);
    const perMillimetre = Math.abs(matrix.a) / this.#layout.geometry.spacing[0];
    if (cursor) ring(matrix.transformPoint(cursor), cursor.radius && cursor.radius * perMillimetre);
    context.strokeStyle = "#5fe0ff";
    context.stroke(guides);
  }

  /** The edges between pixels inside and pixels outside, so that the lesion itself stays in view. */
  #outline(region: Region, slice: number): Path2D {
    const { width, height } = this.#grey;
    const inside = onSlice(region, slice, new Uint8Array(width * height));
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

  #toScreen({ clientWidth, clientHeight }: HTMLCanvasElement): DOMMatrix {
    const { size, spacing } = this.#layout.geometry;
    const fitted = Math.min(
      clientWidth / size[0] / spacing[0],
      clientHeight / size[1] / spacing[1],
    );
    const scale = this.#zoom * fitted;
    return new DOMMatrix()
      .translate(clientWidth / 2, clientHeight / 2)
      .scale(scale * spacing[0] * this.#flips[0], scale * spacing[1] * this.#flips[1])
      .translate(-this.#centre.x, -this.#centre.y);
  }
}
