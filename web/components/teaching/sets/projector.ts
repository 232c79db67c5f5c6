import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { createRef, ref } from "lit/directives/ref.js";
import type { AnswerDetail } from "../../../../wasm/src/element.ts";
import { intendedUse } from "../../../../wasm/src/intended-use.ts";
import { type Step, steps } from "../lesson/steps.ts";
import { once } from "../once.ts";
import { caseElement } from "./case-element.ts";
import { type CaseSet, caseTitle, placeOf, type TeachingCase } from "./case-set.ts";

interface Listener {
  changed(): void;
  answered(id: string, event: CustomEvent<AnswerDetail>): void;
  closed(): void;
}

/** The steps that this case has something for. */
function stepsOf({ vignette, pictures, explanation, ask }: TeachingCase): Step[] {
  const has: Partial<Record<Step, boolean>> = {
    story: Boolean(vignette?.trim()),
    picture: Boolean(pictures?.length),
    findings: ask !== "description",
    explanation: Boolean(explanation?.trim()),
  };
  return steps.filter((step) => has[step] ?? true);
}

/** A clicker sends Page Down and Page Up. */
const keys: Record<string, number> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** A set on the whole screen, in large type, revealed one step at a time. */
export class Projector {
  readonly #set: CaseSet;
  readonly #slides: { one: TeachingCase; step: Step }[];
  readonly #listener: Listener;
  readonly #stage = createRef<HTMLElement>();
  #at: number;

  constructor(set: CaseSet, from: number, listener: Listener) {
    const { cases } = set;
    this.#set = set;
    this.#slides = cases.flatMap((one) => stepsOf(one).map((step) => ({ one, step })));
    this.#at = this.#slides.findIndex(({ one }) => one === cases[from]);
    this.#listener = listener;
  }

  #move(by: number): void {
    this.#at = Math.min(this.#slides.length - 1, Math.max(0, this.#at + by));
    // The step may remove whatever has the focus, and the next key would then be lost.
    this.#stage.value?.focus();
    this.#stage.value?.scrollTo(0, 0);
    this.#listener.changed();
  }

  readonly #key = (event: KeyboardEvent) => {
    let by = keys[event.key];
    // A field or a slider has its own use for the arrows.
    const isTaken =
      event.composedPath()[0] instanceof HTMLInputElement && event.key.startsWith("Arrow");
    // With the focus on the stage, and not on a button, the space bar moves on too.
    if (event.key === " " && event.target === this.#stage.value) by = 1;
    if (!by || isTaken) return;
    event.preventDefault();
    this.#move(by);
  };

  view() {
    const slide = this.#slides[this.#at];
    if (!slide) return undefined;
    const { one, step } = slide;
    const position = this.#set.cases.indexOf(one);
    const next = this.#slides[this.#at + 1];
    const answered = (event: CustomEvent<AnswerDetail>) => {
      this.#listener.answered(one.id, event);
      if (step === "question") this.#move(1);
    };
    const close = ({ target }: Event) => (target as Element).closest("dialog")?.close();
    return html`<dialog
      class="projector"
      aria-label="Projector"
      @keydown=${this.#key}
      @close=${() => this.#listener.closed()}
    >
      <div class="stage" tabindex="0" autofocus ${ref(this.#stage)} @gyn-risk-answer=${answered}>
        ${keyed(
          one,
          html`<h2>${caseTitle(one, position)}</h2>
            ${caseElement(one, step)}`,
        )}
      </div>
      <div class="buttons controls">
        <button @click=${close}>Close</button>
        <span class="muted">${placeOf(this.#set, position)}. ${intendedUse}</span>
        <button aria-disabled=${this.#at === 0} @click=${once(() => this.#move(-1))}>Back</button>
        <button class="primary" @click=${next ? once(() => this.#move(1)) : close}>
          ${next ? (next.one === one ? `Show the ${next.step}` : "Next case") : "Finish"}
        </button>
      </div>
    </dialog>`;
  }
}
