import type { GrowOptions, Region, SlicePoint } from "gynrisk/workbench";
import type { Reading } from "./reading.ts";

export const toolNames = {
  polygon: "Polygon",
  brush: "Brush",
  eraser: "Eraser",
  grow: "Grow",
  calliper: "Calliper",
  move: "Move",
};
export type Tool = keyof typeof toolNames;

interface Growth {
  from: SlicePoint & { slice: number };
  before: Region;
  after?: Region;
}

/** What a press, a drag and a release do with each tool, by any pointer or by keyboard. */
export class Tools {
  tool: Tool = "polygon";
  /** The brush's radius, in millimetres. */
  radius = 4;
  growth: GrowOptions = {};
  /** A polygon's corners so far, or the ends of the calliper or of a growth's reach. */
  guide: SlicePoint[] = [];
  millimetres?: number;
  /** The slice of the last press. */
  #slice = 0;
  /** How many corners the polygon had before the last press. */
  #cornersBefore = 0;
  /** The part of the stroke that is still to be drawn, after the last point that has been. */
  #stroke: SlicePoint[] = [];
  /** The last growth, which a change of its options does again. */
  #grown?: Growth;
  readonly #reading: Reading;
  readonly #changed: () => void;

  constructor(reading: Reading, changed: () => void) {
    [this.#reading, this.#changed] = [reading, changed];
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

  /** Ends what is under way. An unfinished polygon is closed, since that can be undone. */
  finish(): void {
    this.closePolygon();
    this.drop();
  }

  press(point: SlicePoint, slice: number): void {
    [this.#slice, this.#cornersBefore] = [slice, this.corners];
    if (this.paints) {
      this.#stroke = [point];
      this.#paint(false);
    } else if (this.tool === "polygon") this.guide.push(point);
    else if (this.tool === "grow") this.guide = [point];
    else if (this.tool === "calliper" && this.guide.length === 1) this.#measure(point);
    else if (this.tool === "calliper") {
      this.drop();
      this.guide = [point];
    }
  }

  drag(point: SlicePoint): void {
    if (this.paints) {
      // With more than two points waiting, a paint is already queued and will take this point too.
      if (this.#stroke.push(point) === 2) this.#paint(true);
    } else if (this.tool === "polygon") this.guide.push(point);
    else if (this.tool !== "move") this.#measure(point);
  }

  /** A drag with Grow sets how far it may reach. */
  lift(): void {
    const [[seed, edge], { scan }] = [this.guide, this.#reading];
    if (this.tool !== "grow" || !seed) return;
    const from = { ...seed, slice: this.#slice };
    this.drop();
    void this.#reading.edit(async (before) => {
      if (edge) this.growth = { ...this.growth, reach: Math.ceil(await scan.calliper(seed, edge)) };
      return this.#grow((this.#grown = { from, before }));
    });
  }

  setGrowth(edit: GrowOptions): void {
    const grown = this.#grown;
    this.growth = { ...this.growth, ...edit };
    if (grown?.after === this.#reading.region)
      void this.#reading.edit(() => this.#grow(grown), true);
    this.#changed();
  }

  /** Takes back a press that turned out to begin a pinch. */
  withdraw(): void {
    if (this.paints) void this.#reading.step("undo");
    else if (this.tool === "polygon") this.guide.splice(this.#cornersBefore);
    else this.drop();
  }

  /** An unfinished polygon is undone a corner at a time. */
  step(step: "undo" | "redo"): void {
    if (step === "undo" && this.corners > 0) this.guide.pop();
    else void this.#reading.step(step);
  }

  closePolygon(corners = this.corners): void {
    const [points, slice] = [this.guide.slice(0, corners), this.#slice];
    if (points.length < 3) return;
    this.drop();
    void this.#reading.draw(() => ({ slice, points }));
  }

  #paint(continues: boolean): void {
    const [stroke, slice, radius, erase] = [
      this.#stroke,
      this.#slice,
      this.radius,
      this.tool === "eraser",
    ];
    const mark = () => {
      const points = [...stroke];
      stroke.splice(0, stroke.length - 1);
      return { slice, points, radius, erase };
    };
    void this.#reading.draw(mark, continues);
  }

  async #grow(grown: Growth): Promise<Region> {
    const reading = this.#reading;
    const { region, low, high, stopped_by_reach } = await reading.scan.grow(
      { ...grown.from, ...this.growth },
      grown.before,
    );
    const leak = " Only the distance stopped it: check its edge, or narrow the range.";
    reading.notice = `Grown from ${low} to ${high} HU.${stopped_by_reach ? leak : ""}`;
    reading.wantsSections = !this.growth.one_slice;
    return (grown.after = region);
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
