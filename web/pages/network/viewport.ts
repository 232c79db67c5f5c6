import { html, LitElement, type PropertyValues } from "lit";

const [least, most] = [0.05, 2.5];
/** The smallest zoom at which the text can be read. */
const legible = 0.75;

interface Point {
  clientX: number;
  clientY: number;
}

const middleOf = (element: Element): Point => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
};

/**
 * Pans and zooms a picture. Panning is the browser's own scrolling, so touch, wheel and keyboard
 * work as they do everywhere; it adds dragging, pinching and buttons.
 */
export class Viewport extends LitElement {
  static override properties = { picture: {}, caption: {}, size: {}, scene: {}, reveals: {} };
  declare picture: unknown;
  declare caption: unknown;
  declare size: { width: number; height: number };
  /** When it changes, the picture is fitted again. */
  declare scene: unknown;
  /** When it changes, what is `.chosen` is brought into view. */
  declare reveals: unknown;

  #zoom = 1;
  #pinch?: Point & { span: number };
  #dragged = 0;

  protected override createRenderRoot() {
    return this;
  }

  get #pane() {
    return this.querySelector<HTMLElement>(".pane");
  }

  /** Zooms, moving the picture's point at `from` (by default the middle) to `to`. */
  #zoomBy(factor: number, from?: Point, to = from) {
    const [pane, sheet] = [this.#pane, this.querySelector<HTMLElement>(".sheet")];
    if (!pane || !sheet) return;
    const [start, end] = [from ?? middleOf(pane), to ?? middleOf(pane)];
    const before = sheet.getBoundingClientRect();
    const zoom = Math.min(most, Math.max(least, this.#zoom * factor));
    const ratio = zoom / this.#zoom;
    this.#zoom = zoom;
    sheet.style.width = `${this.size.width * zoom}px`;
    const after = sheet.getBoundingClientRect();
    pane.scrollBy(
      after.left + (start.clientX - before.left) * ratio - end.clientX,
      after.top + (start.clientY - before.top) * ratio - end.clientY,
    );
  }

  #fit(smallest = least) {
    const { clientWidth = 0, clientHeight = 0 } = this.#pane ?? {};
    const fitting = Math.min(
      1.2,
      (clientWidth - 4) / this.size.width,
      (clientHeight - 16) / this.size.height,
    );
    this.#zoomBy(Math.max(smallest, fitting) / this.#zoom);
  }

  #reveal() {
    const [pane, chosen] = [this.#pane, this.querySelector(".chosen")];
    if (pane && chosen) this.#zoomBy(1, middleOf(chosen), middleOf(pane));
  }

  protected override updated(changed: PropertyValues) {
    if (changed.has("scene")) this.#fit(legible);
    else if (changed.has("size")) this.#zoomBy(1);
    if (changed.has("scene") || changed.has("reveals")) this.#reveal();
  }

  readonly #wheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100), event);
  };

  readonly #touch = (event: TouchEvent) => {
    const [a, b] = event.touches;
    const before = this.#pinch;
    this.#pinch = a &&
      b && {
        span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
        clientX: (a.clientX + b.clientX) / 2,
        clientY: (a.clientY + b.clientY) / 2,
      };
    if (!before?.span || !this.#pinch) return;
    if (event.cancelable) event.preventDefault();
    this.#zoomBy(this.#pinch.span / before.span, before, this.#pinch);
  };

  readonly #drag = ({ pointerType, buttons, movementX, movementY }: PointerEvent) => {
    if (pointerType !== "mouse" || buttons !== 1) return;
    this.#dragged += Math.abs(movementX) + Math.abs(movementY);
    this.#pane?.scrollBy(-movementX, -movementY);
  };

  /** The end of a drag is not a tap on a state. */
  readonly #click = {
    capture: true,
    handleEvent: (event: Event) => this.#dragged > 6 && event.stopPropagation(),
  };

  readonly #key = ({ key, ctrlKey, metaKey }: KeyboardEvent) => {
    if (!ctrlKey && !metaKey && ["+", "=", "-"].includes(key))
      this.#zoomBy(key === "-" ? 0.8 : 1.25);
  };

  protected override render() {
    return html`<div
        class="pane"
        @wheel=${this.#wheel}
        @touchstart=${this.#touch}
        @touchmove=${this.#touch}
        @touchend=${this.#touch}
        @touchcancel=${this.#touch}
        @pointerdown=${() => (this.#dragged = 0)}
        @pointermove=${this.#drag}
        @click=${this.#click}
        @keydown=${this.#key}
      >
        <div class="sheet">${this.picture}</div>
      </div>
      <div class="beneath">
        ${this.caption}
        <div class="zoom buttons">
          <button aria-label="Zoom out" @click=${() => this.#zoomBy(0.8)}>−</button>
          <button aria-label="Zoom in" @click=${() => this.#zoomBy(1.25)}>+</button>
          <button @click=${() => this.#fit()}>Fit</button>
        </div>
      </div>`;
  }
}

customElements.define("gyn-viewport", Viewport);
