import type { ReactiveController, ReactiveControllerHost } from "lit";

/**
 * Says when the user has left a number field, and keeps the result in view above the keyboard.
 *
 * Finishing a number can add a message and move the form. Where a tap caused it, it therefore
 * waits until the tap has landed.
 */
export class Typing implements ReactiveController {
  readonly #host: HTMLElement;
  readonly #finish: (finding: string) => void;
  #connected = new AbortController();
  #pressed = false;
  #left: string | undefined;

  constructor(host: ReactiveControllerHost & HTMLElement, finish: (finding: string) => void) {
    this.#host = host;
    this.#finish = finish;
    host.addController(this);
  }

  hostConnected(): void {
    this.#connected = new AbortController();
    const options = { signal: this.#connected.signal, capture: true };
    const release = () => {
      this.#pressed = false;
      this.#settle();
    };
    addEventListener("pointerdown", () => (this.#pressed = true), options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
    addEventListener("keydown", release, options);
    this.#host.shadowRoot?.addEventListener(
      "focusout",
      ({ target }) => {
        this.#left = (target as HTMLElement).dataset.typed ?? this.#left;
        if (!this.#pressed) this.#settle();
      },
      options,
    );

    // Safari slides the page up for its keyboard, and takes sticky elements out of sight with it.
    const follow = () =>
      this.#host.shadowRoot
        ?.querySelector<HTMLElement>(".gyn-risk")
        ?.style.setProperty(
          "--viewport-top",
          `${visualViewport?.scale === 1 ? visualViewport.offsetTop : 0}px`,
        );
    visualViewport?.addEventListener("resize", follow, options);
    visualViewport?.addEventListener("scroll", follow, options);
  }

  hostDisconnected(): void {
    this.#connected.abort();
  }

  #settle(): void {
    const left = this.#left;
    this.#left = undefined;
    if (!left) return;
    setTimeout(() => {
      const active = this.#host.shadowRoot?.activeElement as HTMLElement | null;
      if (active?.dataset.typed !== left) this.#finish(left);
    });
  }
}
