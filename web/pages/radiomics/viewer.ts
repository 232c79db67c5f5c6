import { growSchema, onSlice, type Region, type SlicePoint } from "gynrisk/workbench";
import { html, LitElement, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { messageOf } from "../../../wasm/src/error.ts";
import { segments } from "../../components/shared/segments.ts";
import { choose, labelled, numberField } from "../../components/workbench/controls.ts";
import { optionFields } from "../../components/workbench/option-fields.ts";
import { Gestures } from "./gestures.ts";
import { Picture, sidesView, type Window } from "./picture.ts";
import type { Reading } from "./reading.ts";
import { middleOn, Section } from "./sections.ts";
import { type Tool, toolNames, Tools } from "./tools.ts";

const softTissue = { level: 40, width: 400 };
const windows: Record<string, Window> = {
  "Soft tissue": softTissue,
  Narrow: { level: 30, width: 150 },
  Lung: { level: -600, width: 1500 },
  Bone: { level: 400, width: 1800 },
};

const hints: Record<Tool, string> = {
  polygon:
    "Tap corners or trace the edge, and end at the start. For a volume, draw every few slices, and then fill between them.",
  brush: "Drag to add to the region.",
  eraser: "Drag to take from the region.",
  grow: "Tap inside the lesion, or drag from its middle to its edge, to add all that is joined to that point within the range. Changing the range then grows it again.",
  calliper: "Drag, or tap both ends.",
  move: "Drag to move the image. Pinch, or scroll with Ctrl, to zoom.",
};

function slider(label: string, value: number, most: number, set: (value: number) => void) {
  const input = ({ target }: Event) => set((target as HTMLInputElement).valueAsNumber);
  return labelled(
    label,
    html`<input type="range" min="1" max=${most} .value=${live(String(value))} @input=${input} />`,
  );
}

/** One reading's canvas and its controls. The tool and the view carry over from `previous`. */
export class Viewer extends LitElement {
  window: Window = softTissue;
  readonly #reading: Reading;
  readonly #picture: Picture;
  readonly #tools: Tools;
  readonly #gestures: Gestures;
  readonly #sections: Section[];
  readonly #canvas = document.createElement("canvas");
  readonly #resized = new ResizeObserver(() => this.requestUpdate());
  #showsSections = false;
  #slice = 0;
  #shown?: { slice: number; values: Float32Array; window?: Window };
  /** Where the sections cross, and the region for which that was chosen. */
  #focus?: SlicePoint & { region: Region };
  #failure?: string;

  constructor(reading: Reading, slice: number, previous?: Viewer) {
    super();
    const changed = () => this.requestUpdate();
    this.#reading = reading;
    this.#picture = new Picture(reading.scan.layout);
    this.#tools = new Tools(reading, changed);
    if (previous) {
      const { tool, radius, growth } = previous.#tools;
      [this.window, this.#showsSections] = [previous.window, previous.#showsSections];
      Object.assign(this.#tools, { tool, radius, growth });
    }
    this.#gestures = new Gestures(this.#canvas, this.#picture, this.#tools, {
      shownSlice: () => this.#shown?.slice,
      scroll: (slices) => this.goTo(this.#slice + slices),
      dragWindow: (right, down) =>
        this.#setWindow({ level: this.window.level + down, width: this.window.width + 2 * right }),
      changed,
    });
    this.#sections = ([1, 0] as const).map(
      (axis) =>
        new Section(reading.scan, axis, changed, (along, to) => {
          this.#focus &&= { ...this.#focus, [axis === 0 ? "y" : "x"]: along };
          this.goTo(to);
        }),
    );
    const canvas = this.#canvas;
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

  /** Closes an unfinished polygon, and settles once the region has it. */
  finish(): Promise<void> {
    this.#tools.finish();
    return this.#reading.settled;
  }

  goTo(wanted: number): void {
    const { scan } = this.#reading;
    const slice = Math.min(scan.layout.geometry.size[2] - 1, Math.max(0, wanted));
    this.#slice = slice;
    this.#tools.finish();
    scan
      .slice(slice)
      .then((values) => ([this.#shown, this.#failure] = [{ slice, values }, undefined]))
      .catch((error: unknown) => (this.#failure = messageOf(error)))
      .finally(() => this.requestUpdate());
  }

  /** Text that is no number leaves the window as it was. */
  #setWindow({ level = NaN, width = NaN }: Partial<Window>): void {
    if (Number.isFinite(level) && Number.isFinite(width))
      this.window = { level: Math.round(level), width: Math.max(1, Math.round(width)) };
    this.requestUpdate();
  }

  get #hasSections(): boolean {
    return this.#showsSections && this.#reading.scan.layout.geometry.size[2] > 1;
  }

  /** The sections follow the region as it changes, and then a tap on either of them. */
  #focusOn(region: Region, slice: number): SlicePoint {
    const [columns, rows] = this.#reading.scan.layout.geometry.size;
    if (this.#focus?.region !== region) {
      const anywhere = middleOn(region, region[3 * Math.floor(region.length / 6)] ?? 0, columns);
      const { x, y } = middleOn(region, slice, columns) ??
        anywhere ??
        this.#focus ?? { x: columns >> 1, y: rows >> 1 };
      this.#focus = { x, y, region };
    }
    return this.#focus;
  }

  protected override willUpdate() {
    this.#showsSections ||= this.#reading.wantsSections;
    this.#reading.wantsSections = false;
  }

  protected override updated() {
    // An open polygon is not in the region yet, so the page does not know of it.
    for (const mark of ["unsaved", "in-use"]) this.toggleAttribute(mark, this.#tools.corners > 2);
    const [shown, { region, scan }] = [this.#shown, this.#reading];
    if (!shown) return;
    if (shown.window !== this.window)
      this.#picture.show(shown.values, (shown.window = this.window));
    const { guide, paints, radius } = this.#tools;
    const cursor = this.#gestures.cursor && {
      ...this.#gestures.cursor,
      radius: paints ? radius : undefined,
    };
    const cross = this.#hasSections ? this.#focusOn(region, shown.slice) : undefined;
    const [columns, rows] = scan.layout.geometry.size;
    this.#picture.paint(
      this.#canvas,
      onSlice(region, shown.slice, new Uint8Array(columns * rows)),
      { guide, cursor, cross },
    );
    if (cross)
      for (const section of this.#sections) section.paint(region, cross, shown.slice, this.window);
  }

  #action(label: string, act: () => unknown, enabled = true) {
    const click = () => {
      act();
      this.requestUpdate();
    };
    return html`<button ?disabled=${!enabled} @click=${click}>${label}</button>`;
  }

  #slicesView() {
    const slices = this.#reading.scan.layout.geometry.size[2];
    if (slices === 1) return nothing;
    const neighbour = (label: string, sign: string, slice: number) =>
      html`<button aria-label=${label} @click=${() => this.goTo(slice)}>${sign}</button>`;
    return html`${neighbour("Previous slice", "−", this.#slice - 1)}
    ${slider(`Slice ${this.#slice + 1} of ${slices}`, this.#slice + 1, slices, (value) => this.goTo(value - 1))}
    ${neighbour("Next slice", "+", this.#slice + 1)}`;
  }

  #windowView() {
    const { level, width } = this.window;
    const name = Object.keys(windows).find(
      (key) => windows[key]?.level === level && windows[key].width === width,
    );
    const names = [...Object.keys(windows), ...(name ? [] : ["Custom"])];
    return html`${choose("Window", names, name ?? "Custom", (key) => this.#setWindow(windows[key] ?? {}))}
      <div class="window">
        ${numberField("Level", level, (value) => this.#setWindow({ level: value, width }))}
        ${numberField("Width", width, (value) => this.#setWindow({ level, width: value }))}
      </div>`;
  }

  #toolOptionsView() {
    const tools = this.#tools;
    const resize = (radius: number) => {
      tools.radius = radius;
      this.requestUpdate();
    };
    if (tools.paints)
      return html`<div class="fields">
        ${slider(`Radius ${tools.radius} mm`, tools.radius, 30, resize)}
      </div>`;
    if (tools.tool !== "grow") return nothing;
    return html`<div class="fields growth">
      ${optionFields(growSchema, tools.growth, (edit) => tools.setGrowth(edit))}
    </div>`;
  }

  #buttonsView() {
    const [reading, tools, picture] = [this.#reading, this.#tools, this.#picture];
    const { largest } = reading.measured;
    const toggle = () => {
      this.#showsSections = !this.#showsSections;
      this.requestUpdate();
    };
    return html`<div class="buttons">
      ${this.#action("Undo", () => tools.step("undo"), tools.corners > 0 || reading.can("undo"))}
      ${this.#action("Redo", () => tools.step("redo"), reading.can("redo"))}
      ${this.#action("Zoom in", () => picture.zoom(1.5))}
      ${this.#action("Fit", () => picture.fit())}
      ${tools.corners > 2 ? this.#action("Close the polygon", () => tools.closePolygon()) : nothing}
      ${
        reading.scan.layout.geometry.size[2] > 1
          ? html`${this.#action("Largest slice", () => largest && this.goTo(largest.slice), Boolean(largest))}
              <button aria-pressed=${this.#showsSections} @click=${toggle}>Three views</button>`
          : nothing
      }
    </div>`;
  }

  protected override render() {
    const tools = this.#tools;
    const pick = (tool: string) => {
      tools.finish();
      tools.tool = tool as Tool;
    };
    const options = Object.entries(toolNames).map(([value, label]) => ({ value, label }));
    const notice = this.#failure ?? this.#reading.notice;
    return html`<div role="radiogroup" aria-label="Tool">
        ${segments("tool", options, tools.tool, pick)}
      </div>
      <div class="screen ${this.#hasSections ? "three" : ""}">
        <div class="pane">
          ${this.#canvas} ${sidesView(this.#picture)}
          <output class="corner">${tools.millimetres?.toFixed(1).concat(" mm")}</output>
          <p class="corner" role="status">${notice}</p>
        </div>
        ${this.#hasSections ? this.#sections.map((section) => section.view()) : nothing}
      </div>
      ${this.#toolOptionsView()}
      <div class="fields slices">${this.#slicesView()} ${this.#windowView()}</div>
      ${this.#buttonsView()}
      <p class="note">${hints[tools.tool]}</p>
      <p class="note" id="viewer-keys">
        On the image, arrows move the cursor (ten pixels with Shift), Space uses the tool, Enter
        closes a polygon, Page Up and Page Down change the slice, and + and − zoom. Drag with the
        right button to set the window.
      </p>`;
  }
}

customElements.define("gyn-viewer", Viewer);
