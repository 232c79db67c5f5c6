import type { SlicePoint } from "gynrisk/workbench";
import type { Reading } from "./reading.ts";

export const toolNames = {
  polygon: "Polygon",
  brush: "Brush",
  eraser: "Eraser",
  calliper: "Calliper",
  move: "Move",
};
export type Tool = keyof typeof toolNames;

/** What a press, a drag and a release do with each tool, by any pointer or by keyboard. */
export class Tools {
  tool: Tool = "polygon";
  /** The brush's radius, in millimetres. */
  radius = 4;
  /** A polygon's corners so far, or the calliper's ends. */
  guide: SlicePoint[] = [];
  millimetres?: number;
  /** The part of the stroke that is still to be drawn, after the last point that has been. */
  #stroke: SlicePoint[] = [];
  readonly #reading: Reading;
  readonly #changed: () => void;

  constructor(reading: Reading, changed: () => void) {
    this.#reading = reading;
    this.#changed = changed;
  }

  get paints(): boolean {
    return this.tool === "brush" || this.tool === "eraser";
  }

  /** The number of corners of the unfinished polygon. */
  get corners(): number {
    return this.tool === "polygon" ? this.guide.length : 0;
  }

  drop(): void {
    this.guide = [];
    this.millimetres = undefined;
    this.#changed();
  }

  press(point: SlicePoint, slice: number): void {
    if (this.paints) {
      this.#stroke = [point];
      this.#paint(slice, false);
    } else if (this.tool === "polygon") this.guide.push(point);
    else if (this.tool === "calliper" && this.guide.length === 1) this.#measure(point);
    else if (this.tool === "calliper") {
      this.drop();
      this.guide = [point];
    }
  }

  drag(point: SlicePoint, slice: number): void {
    if (this.paints) {
      // With more than two points waiting, a paint is already queued and will take this point too.
      if (this.#stroke.push(point) === 2) this.#paint(slice, true);
    } else if (this.tool === "polygon") this.guide.push(point);
    else if (this.tool === "calliper") this.#measure(point);
  }

  /** Takes back a press that turned out to begin a pinch. */
  withdraw(): void {
    if (this.paints) void this.#reading.step("undo");
    else if (this.tool === "polygon") this.guide.pop();
    else this.drop();
  }

  closePolygon(slice: number): void {
    const points = this.guide;
    if (this.tool !== "polygon" || points.length < 3) return;
    this.drop();
    void this.#reading.draw(() => ({ slice, points }));
  }

  #paint(slice: number, continues: boolean): void {
    const [stroke, radius, erase] = [this.#stroke, this.radius, this.tool === "eraser"];
    const mark = () => {
      const points = [...stroke];
      stroke.splice(0, stroke.length - 1);
      return { slice, points, radius, erase };
    };
    void this.#reading.draw(mark, continues);
  }

  #measure(to: SlicePoint): void {
    const [from = to] = this.guide;
    const ends = (this.guide = [from, to]);
    this.#reading.scan.calliper(from, to).then(
      (millimetres) => {
        if (ends === this.guide) this.millimetres = millimetres;
        this.#changed();
      },
      () => this.drop(),
    );
  }
}
