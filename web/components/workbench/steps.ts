import { html } from "lit";
import { live } from "lit/directives/live.js";

/** A page's steps, each of which folds to one line once it is done. */
export class Steps<Name extends string> {
  readonly #folded = new Set<Name>();

  fold(...names: Name[]): void {
    for (const name of names) this.#folded.add(name);
  }

  unfold(...names: Name[]): void {
    for (const name of names) this.#folded.delete(name);
  }

  /** `chosen` stands for the content while it is folded. `after` stays in view either way. */
  view(name: Name, title: string, chosen: string, content: unknown, after?: unknown) {
    const note = ({ target }: Event) =>
      (target as HTMLDetailsElement).open ? this.unfold(name) : this.fold(name);
    // The toggle event comes a task later, and a redraw in between would undo the user's click.
    const click = (event: Event) => {
      const details = (event.currentTarget as HTMLElement).parentElement as HTMLDetailsElement;
      if (details.open) this.fold(name);
      else this.unfold(name);
    };
    return html`<section class="panel" id="step-${name}">
      <details class="step" ?open=${live(!this.#folded.has(name))} @toggle=${note}>
        <summary @click=${click}>
          <h2>${title}</h2>
          <span class="muted">${chosen}</span>
        </summary>
        ${content}
      </details>
      ${after}
    </section>`;
  }
}
