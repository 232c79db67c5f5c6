// From pointers, the wheel and keys on the canvas to the viewer's tools.
import type { SlicePoint } from "gynrisk/workbench";
import type { Picture } from "./picture.ts";
import type { Tools } from "./tools.ts";

/** What the gestures ask of the viewer. */
export interface Target {
  /** The slice that is on the canvas, which alone may be drawn on. */
  shownSlice: () => number | undefined;
  scroll: (slices: number) => void;
  /** By so many screen pixels to the right and down. */
  dragWindow: (right: number, down: number) => void;
  changed: () => void;
}

interface Press {
  slice: number;
  does: "draw" | "move" | "window";
  last: SlicePoint;
  dragged: boolean;
  /** A finger's points, held back until it is clear that no second finger follows. */
  held?: SlicePoint[];
}

const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In screen pixels: the movement that starts a drag, and the distance at which a corner is hit. */
const [dragStep, reach] = [5, 12];
/** The milliseconds within which a second finger makes a pinch. */
const pinchTime = 150;

export class Gestures {
  cursor?: SlicePoint;
  readonly #canvas: HTMLCanvasElement;
  readonly #picture: Picture;
  readonly #tools: Tools;
  readonly #target: Target;
  readonly #pointers = new Map<number, PointerEvent>();
  /** A press, until it ends or becomes a pinch. */
  #press?: Press;

  constructor(canvas: HTMLCanvasElement, picture: Picture, tools: Tools, target: Target) {
    [this.#canvas, this.#picture, this.#tools, this.#target] = [canvas, picture, tools, target];
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ) =>
      canvas.addEventListener(type, (event) => {
        handle(event);
        target.changed();
      });
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => this.#up(event));
    on("focus", () => {
      if (canvas.matches(":focus-visible")) this.cursor ??= picture.centre;
    });
    on("pointerleave", () => (this.cursor = undefined));
    on("contextmenu", (event) => event.preventDefault());
    on("dblclick", () => tools.closePolygon());
    on("wheel", (event) => this.#wheel(event));
    on("keydown", (event) => this.#key(event));
  }

  #down(event: PointerEvent): void {
    const slice = this.#target.shownSlice();
    // Ignore touches while a pen is down: they come from the resting hand.
    const hasPen = [...this.#pointers.values()].some(({ pointerType }) => pointerType === "pen");
    if (event.button > 2 || hasPen || slice === undefined) return;
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size > 1) {
      if (this.#press?.does === "draw" && !this.#press.held) this.#tools.withdraw();
      this.#press = undefined;
      return;
    }
    const last = this.#picture.pointAt(this.#canvas, event);
    const moves = event.button === 1 || this.#tools.tool === "move";
    const does = event.button === 2 ? "window" : moves ? "move" : "draw";
    const press: Press = (this.#press = { slice, does, last, dragged: false, held: [last] });
    if (event.pointerType === "touch") setTimeout(() => this.#release(press), pinchTime);
    else this.#release(press);
  }

  /** Gives the tool the points that were held back. */
  #release(press: Press): void {
    const [first, ...rest] = press.held ?? [];
    if (press !== this.#press || press.does !== "draw" || !first) return;
    press.held = undefined;
    this.#tools.press(first, press.slice);
    for (const point of rest) this.#tools.drag(point);
    this.#target.changed();
  }

  #move(event: PointerEvent): void {
    const at = (where: MouseEvent) => this.#picture.pointAt(this.#canvas, where);
    const before = this.#pointers.get(event.pointerId);
    const [point, press] = [at(event), this.#press];
    this.cursor = point;
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((one) => one !== event);
    if (other) {
      const from = (one: MouseEvent) => Math.hypot(one.x - other.x, one.y - other.y) || 1;
      this.#picture.zoom(from(event) / from(before), at(other));
    } else if (press?.does === "move")
      this.#picture.pan(press.last.x - point.x, press.last.y - point.y);
    else if (press?.does === "window")
      this.#target.dragWindow(event.x - before.x, event.y - before.y);
    else if (press) {
      const step = this.#tools.paints ? 0 : dragStep;
      const begun = press.dragged && this.#tools.tool === "calliper";
      if (!begun && this.#picture.distance(this.#canvas, press.last, point) < step) return;
      Object.assign(press, { last: point, dragged: true });
      if (!press.held?.push(point)) this.#tools.drag(point);
    }
  }

  #up({ pointerId }: PointerEvent): void {
    if (!this.#pointers.delete(pointerId)) return;
    const press = this.#press;
    if (press) this.#release(press);
    this.#press = undefined;
    if (press?.does !== "draw") return;
    this.#tools.lift();
    const corners = this.#closedCorners(press.dragged);
    if (corners) this.#tools.closePolygon(corners);
  }

  /**
   * How many corners make a polygon that has come back to its start. A trace need only pass near it,
   * and what it drew after that is dropped.
   */
  #closedCorners(isTraced: boolean): number | undefined {
    const { guide, corners } = this.#tools;
    if (corners < 4) return undefined;
    const away = guide.map((point) =>
      this.#picture.distance(this.#canvas, guide[0] ?? point, point),
    );
    if (!isTraced) return (away.at(-1) ?? Infinity) <= reach ? corners - 1 : undefined;
    const farthest = away.reduce((most, one) => Math.max(most, one));
    const back = away.slice(away.findIndex((one) => one >= 0.8 * farthest));
    const near = Math.max(reach, farthest / 4);
    const passes = back.findIndex((one, at) => one <= near && one <= (back[at + 1] ?? Infinity));
    return passes < 0 || farthest <= reach ? undefined : corners - back.length + passes + 1;
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const about = this.#picture.pointAt(this.#canvas, event);
    if (event.ctrlKey) this.#picture.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, about);
    // A wheel turns by accident, and a change of slice would close the polygon.
    else if (event.deltaY && !this.#press && this.#tools.corners === 0)
      this.#target.scroll(-Math.sign(event.deltaY));
  }

  #key(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const [picture, tools, slice] = [this.#picture, this.#tools, this.#target.shownSlice() ?? 0];
    const cursor = this.cursor ?? picture.centre;
    const arrow = arrows[key];
    if (ctrlKey || metaKey) {
      if (key.toLowerCase() !== "z") return;
      tools.step(shiftKey ? "redo" : "undo");
    } else if (arrow) {
      const step = shiftKey ? 10 : 1;
      this.cursor = picture.moved(cursor, arrow[0] * step, arrow[1] * step);
      if (tools.tool === "move") picture.pan(this.cursor.x - cursor.x, this.cursor.y - cursor.y);
    } else if (key === " ") {
      tools.press(cursor, slice);
      tools.lift();
    } else if (key === "Enter") tools.closePolygon();
    else if (key === "Escape") tools.drop();
    else if (key === "PageUp" || key === "PageDown") this.#target.scroll(key === "PageUp" ? 1 : -1);
    else if (["+", "=", "-"].includes(key)) picture.zoom(key === "-" ? 0.8 : 1.25, cursor);
    else return;
    event.preventDefault();
  }
}
