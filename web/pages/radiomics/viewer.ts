import type { SlicePoint } from "gynrisk/workbench";
import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { segments } from "../../components/shared/segments.ts";
import { choose, labelled } from "../../components/workbench/controls.ts";
import { Picture, type Window } from "./picture.ts";
import type { Reading } from "./reading.ts";
import { type Tool, toolNames, Tools } from "./tools.ts";

const softTissue = { level: 40, width: 400 };
const windows: Record<string, Window> = {
  "Soft tissue": softTissue,
  Narrow: { level: 30, width: 150 },
  Lung: { level: -600, width: 1500 },
  Bone: { level: 400, width: 1800 },
};

const hints: Record<Tool, string> = {
  polygon: "Tap corners or trace the edge, and end on the first corner.",
  brush: "Drag to add to the region.",
  eraser: "Drag to take from the region.",
  calliper: "Drag, or tap both ends.",
  move: "Drag to move the image. Pinch, or scroll with Ctrl, to zoom.",
};

const arrows: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In screen pixels: the movement that starts a drag, and the distance at which a corner is hit. */
const [dragStep, reach] = [5, 12];

/** One reading's canvas and its controls. The tool, brush and window carry over from `previous`. */
export class Viewer extends LitElement {
  readonly #reading: Reading;
  readonly #picture: Picture;
  readonly #tools: Tools;
  readonly #canvas = document.createElement("canvas");
  readonly #pointers = new Map<number, PointerEvent>();
  readonly #resized = new ResizeObserver(() => this.requestUpdate());
  #window = "Soft tissue";
  #slice = 0;
  /** The slice that is on the canvas, which alone may be drawn on. */
  #shown?: { slice: number; values: Float32Array };
  #failure?: string;
  #cursor?: SlicePoint;
  /** A press, until it ends or becomes a pinch. */
  #press?: { last: SlicePoint; slice: number; dragged: boolean; moves: boolean };

  constructor(reading: Reading, slice: number, previous?: Viewer) {
    super();
    this.#reading = reading;
    this.#picture = new Picture(reading.scan.layout);
    this.#tools = new Tools(reading, () => this.requestUpdate());
    if (previous) {
      this.#window = previous.#window;
      Object.assign(this.#tools, { tool: previous.#tools.tool, radius: previous.#tools.radius });
    }
    const canvas = this.#canvas;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ) =>
      canvas.addEventListener(type, (event) => {
        handle(event);
        this.requestUpdate();
      });
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => this.#up(event));
    on("focus", () => {
      if (canvas.matches(":focus-visible")) this.#cursor ??= this.#picture.centre;
    });
    on("pointerleave", () => (this.#cursor = undefined));
    on("dblclick", () => this.#tools.closePolygon(this.#slice));
    on("wheel", (event) => this.#wheel(event));
    on("keydown", (event) => this.#key(event));
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", "The slice");
    canvas.setAttribute("aria-describedby", "viewer-keys");
    this.#resized.observe(canvas);
    this.goTo(slice);
  }

  protected override createRenderRoot() {
    return this;
  }

  goTo(wanted: number): void {
    const { scan } = this.#reading;
    const slice = Math.min(scan.layout.geometry.size[2] - 1, Math.max(0, wanted));
    this.#slice = slice;
    this.#tools.drop();
    scan
      .slice(slice)
      .then((values) => {
        [this.#shown, this.#failure] = [{ slice, values }, undefined];
        this.#setWindow(this.#window);
      })
      .catch((error: unknown) => {
        this.#failure = messageOf(error);
        this.requestUpdate();
      });
  }

  #setWindow(name: string): void {
    this.#window = name;
    if (this.#shown) this.#picture.show(this.#shown.values, windows[name] ?? softTissue);
    this.requestUpdate();
  }

  #down(event: PointerEvent): void {
    // Ignore touches while a pen is down: they come from the resting hand.
    const hasPen = [...this.#pointers.values()].some(({ pointerType }) => pointerType === "pen");
    if (event.button > 1 || hasPen || !this.#shown) return;
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    if (this.#pointers.size > 1) {
      if (this.#press && !this.#press.moves) this.#tools.withdraw();
      this.#press = undefined;
      return;
    }
    const [last, { slice }] = [this.#picture.pointAt(this.#canvas, event), this.#shown];
    const moves = event.button === 1 || this.#tools.tool === "move";
    this.#press = { last, slice, dragged: false, moves };
    if (!moves) this.#tools.press(last, slice);
  }

  #move(event: PointerEvent): void {
    const at = (where: MouseEvent) => this.#picture.pointAt(this.#canvas, where);
    const before = this.#pointers.get(event.pointerId);
    const [point, press] = [at(event), this.#press];
    this.#cursor = point;
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((one) => one !== event);
    if (other) {
      const from = (one: MouseEvent) => Math.hypot(one.x - other.x, one.y - other.y) || 1;
      this.#picture.zoom(from(event) / from(before), at(other));
    } else if (press?.moves) this.#picture.pan(press.last.x - point.x, press.last.y - point.y);
    else if (press) {
      const step = this.#tools.paints ? 0 : dragStep;
      const begun = press.dragged && this.#tools.tool === "calliper";
      if (!begun && this.#picture.distance(this.#canvas, press.last, point) < step) return;
      Object.assign(press, { last: point, dragged: true });
      this.#tools.drag(point, press.slice);
    }
  }

  #up({ pointerId }: PointerEvent): void {
    if (!this.#pointers.delete(pointerId)) return;
    const [press, { guide }] = [this.#press, this.#tools];
    this.#press = undefined;
    if (!press || press.moves || !guide[0] || guide.length < 4) return;
    if (this.#picture.distance(this.#canvas, guide[0], press.last) > reach) return;
    if (!press.dragged) guide.pop();
    this.#tools.closePolygon(press.slice);
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const about = this.#picture.pointAt(this.#canvas, event);
    if (event.ctrlKey) this.#picture.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1, about);
    // Do not change slice during a polygon, which would discard it.
    else if (event.deltaY && !this.#press && this.#tools.corners === 0)
      this.goTo(this.#slice - Math.sign(event.deltaY));
  }

  #key(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    const [picture, tools, slice] = [this.#picture, this.#tools, this.#shown?.slice ?? 0];
    const cursor = this.#cursor ?? picture.centre;
    const arrow = arrows[key];
    if (ctrlKey || metaKey) {
      if (key.toLowerCase() !== "z") return;
      this.#step(shiftKey ? "redo" : "undo");
    } else if (arrow) {
      const step = shiftKey ? 10 : 1;
      this.#cursor = picture.moved(cursor, arrow[0] * step, arrow[1] * step);
      if (tools.tool === "move") picture.pan(this.#cursor.x - cursor.x, this.#cursor.y - cursor.y);
    } else if (key === " ") tools.press(cursor, slice);
    else if (key === "Enter") tools.closePolygon(slice);
    else if (key === "Escape") tools.drop();
    else if (key === "PageUp" || key === "PageDown")
      this.goTo(this.#slice + (key === "PageUp" ? 1 : -1));
    else if (["+", "=", "-"].includes(key)) picture.zoom(key === "-" ? 0.8 : 1.25, cursor);
    else return;
    event.preventDefault();
  }

  /** An unfinished polygon is undone a corner at a time. */
  #step(step: "undo" | "redo"): void {
    if (step === "undo" && this.#tools.corners > 0) this.#tools.guide.pop();
    else void this.#reading.step(step);
  }

  protected override updated() {
    const { guide, paints, radius } = this.#tools;
    const cursor = this.#cursor && { ...this.#cursor, radius: paints ? radius : undefined };
    if (this.#shown)
      this.#picture.paint(this.#canvas, this.#reading.region, this.#shown.slice, guide, cursor);
  }

  protected override render() {
    const [reading, tools, picture] = [this.#reading, this.#tools, this.#picture];
    const slices = reading.scan.layout.geometry.size[2];
    const { level, width } = windows[this.#window] ?? softTissue;
    const { largest } = reading.measured;
    const { corners } = tools;
    const action = (label: string, act: () => unknown, enabled = true) => {
      const click = () => {
        act();
        this.requestUpdate();
      };
      return html`<button ?disabled=${!enabled} @click=${click}>${label}</button>`;
    };
    const slider = (label: string, value: number, most: number, set: (value: number) => void) => {
      const input = ({ target }: Event) => set((target as HTMLInputElement).valueAsNumber);
      return labelled(
        label,
        html`<input
          type="range"
          min="1"
          max=${most}
          .value=${live(String(value))}
          @input=${input}
        />`,
      );
    };
    const neighbour = (label: string, sign: string, slice: number) =>
      html`<button aria-label=${label} @click=${() => this.goTo(slice)}>${sign}</button>`;
    const pick = (tool: string) => {
      tools.tool = tool as Tool;
      tools.drop();
    };
    const resize = (radius: number) => {
      tools.radius = radius;
      this.requestUpdate();
    };
    const options = Object.entries(toolNames).map(([value, label]) => ({ value, label }));
    return html`<div role="radiogroup" aria-label="Tool">
        ${segments("tool", options, tools.tool, pick)}
      </div>
      <div class="screen">
        ${this.#canvas}
        ${picture.sides.map((side, at) => html`<b class="side side-${at}">${side}</b>`)}
        <span class="corner">Level ${level}, width ${width}</span>
        <output class="corner">${tools.millimetres?.toFixed(1).concat(" mm")}</output>
      </div>
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      <div class="fields slices">
        ${
          slices > 1
            ? html`${neighbour("Previous slice", "−", this.#slice - 1)}
              ${slider(`Slice ${this.#slice + 1} of ${slices}`, this.#slice + 1, slices, (value) => this.goTo(value - 1))}
              ${neighbour("Next slice", "+", this.#slice + 1)}`
            : nothing
        }
        ${choose("Window", Object.keys(windows), this.#window, (name) => this.#setWindow(name))}
      </div>
      <div class="buttons">
        ${action("Undo", () => this.#step("undo"), corners > 0 || reading.can("undo"))}
        ${action("Redo", () => this.#step("redo"), reading.can("redo"))}
        ${action("Zoom in", () => picture.zoom(1.5))} ${action("Fit", () => picture.fit())}
        ${action("Largest slice", () => largest && this.goTo(largest.slice), Boolean(largest))}
        ${corners > 2 ? action("Close the polygon", () => tools.closePolygon(this.#slice)) : nothing}
      </div>
      ${tools.paints ? html`<div class="fields">${slider(`Radius ${tools.radius} mm`, tools.radius, 30, resize)}</div>` : nothing}
      <p class="note">${hints[tools.tool]}</p>
      <p class="note" id="viewer-keys">
        On the image, arrows move the cursor (ten pixels with Shift), Space uses the tool, Enter
        closes a polygon, Page Up and Page Down change the slice, and + and − zoom.
      </p>`;
  }
}

customElements.define("gyn-viewer", Viewer);
