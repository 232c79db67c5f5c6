import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import type { Answer, AnswerDetail, GynCases as PublicFace } from "../../../../wasm/src/element.ts";
import { messageOf } from "../../../../wasm/src/error.ts";
import type { Engine } from "../../../../wasm/src/index.ts";
import { intendedUse } from "../../../../wasm/src/intended-use.ts";
import { engineFor } from "../../calculator/engines.ts";
import { fetchFile } from "../../shared/fetch-file.ts";
import { once } from "../once.ts";
import { caseElement } from "./case-element.ts";
import { type CaseSet, caseTitle, placeOf, readCaseSet, summaryId, titleOf } from "./case-set.ts";
import { contentsView } from "./contents.ts";
import styles from "./gyn-cases.css?inline";
import { openCaseSet } from "./opening.ts";
import { Projector } from "./projector.ts";
import { summaryView } from "./summary.ts";

/** One student's way through a set. */
interface Sitting {
  set: CaseSet;
  engine: Engine;
  /** The ids of the cases that she has opened. Their elements stay, and so keep what she entered. */
  visited: Set<string>;
  /** By case, her first answer: a later one is given with the result known. */
  answers: Map<string, Answer>;
}

const sittingOf = (set: CaseSet, engine: Engine): Sitting => ({
  set,
  engine,
  visited: new Set(),
  answers: new Map(),
});

/** Plays a case set. docs/embedding.md describes its attributes and events. */
export class GynCases extends LitElement implements PublicFace {
  static override styles = unsafeCSS(styles);
  static override properties = { set: {}, src: {}, at: {}, theme: { reflect: true } };

  declare set: string | undefined;
  declare src: string | undefined;
  declare at: string | undefined;
  declare theme: string | undefined;

  #sitting: Sitting | undefined;
  #failure: string | undefined;
  #projector: Projector | undefined;
  #opens = 0;

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("set") || changed.has("src") || !this.hasUpdated) void this.#open();
  }

  async #open(): Promise<void> {
    this.#sitting = this.#failure = this.#projector = undefined;
    const open = ++this.#opens;
    try {
      const [set, engine] = await Promise.all([this.#read(), engineFor(false)]);
      if (set.cases.length === 0) throw new Error("It has no cases.");
      if (open === this.#opens) this.#sitting = sittingOf(set, engine);
    } catch (error) {
      if (open === this.#opens) this.#failure = `The case set was not opened. ${messageOf(error)}`;
    }
    this.requestUpdate();
  }

  async #read(): Promise<CaseSet> {
    if (this.set) return readCaseSet(this.set);
    if (!this.src) throw new Error("Give the element a set or a src.");
    return openCaseSet(await fetchFile(this.src));
  }

  readonly #go = (at: string) => {
    this.at = at;
    this.dispatchEvent(new CustomEvent("gyn-cases-move", { detail: at, bubbles: true }));
  };

  #tellHost(id: string, { detail }: CustomEvent<AnswerDetail>): void {
    this.dispatchEvent(
      new CustomEvent("gyn-risk-answer", { detail: { ...detail, case: id }, bubbles: true }),
    );
  }

  #project({ set }: Sitting, from: number): void {
    this.#projector = new Projector(set, from, {
      changed: () => this.requestUpdate(),
      answered: (id, event) => this.#tellHost(id, event),
      closed: () => {
        this.#projector = undefined;
        this.requestUpdate();
      },
    });
    this.requestUpdate();
  }

  #heading(sitting: Sitting, position: number) {
    const { set } = sitting;
    const one = set.cases[position];
    const name = titleOf(set, "Teaching cases");
    const next = set.cases[position + 1]?.id ?? summaryId;
    const isSummary = this.at === summaryId;
    return html`<div class="heading" tabindex="-1">
      <div>
        ${one || isSummary ? html`<p class="muted">${one ? placeOf(set, position) : name}</p>` : nothing}
        <h2>${one ? caseTitle(one, position) : isSummary ? "Your summary" : name}</h2>
      </div>
      <div class="buttons">
        ${one || isSummary ? html`<button @click=${once(() => this.#go(""))}>All cases</button>` : nothing}
        <button class="wide-only" @click=${() => this.#project(sitting, Math.max(0, position))}>
          Projector
        </button>
        ${one ? html`<button class="wide-only" @click=${once(() => this.#go(next))}>Next</button>` : nothing}
      </div>
    </div>`;
  }

  #cases(sitting: Sitting, position: number) {
    const { set, visited, answers } = sitting;
    const current = set.cases[position];
    if (current) visited.add(current.id);
    const answered = (id: string) => (event: CustomEvent<AnswerDetail>) => {
      if (!answers.has(id)) answers.set(id, event.detail);
      this.#tellHost(id, event);
      this.requestUpdate();
    };
    return repeat(
      set.cases.filter(({ id }) => visited.has(id)),
      ({ id }) => id,
      (one) =>
        html`<div
          class="case"
          data-case=${one.id}
          ?hidden=${one !== current}
          @gyn-risk-answer=${answered(one.id)}
        >
          ${caseElement(one)}
        </div>`,
    );
  }

  #neighbours({ set: { cases }, answers }: Sitting, position: number) {
    const [previous, next] = [cases[position - 1], cases[position + 1]];
    const isAnswered = answers.has(cases[position]?.id ?? "");
    return html`<div class="buttons neighbours">
      ${previous ? html`<button @click=${once(() => this.#go(previous.id))}>Previous case</button>` : nothing}
      <button
        class="next ${isAnswered ? "primary" : ""}"
        @click=${once(() => this.#go(next?.id ?? summaryId))}
      >
        ${next ? "Next case" : "Your summary"}
      </button>
    </div>`;
  }

  #sittingView(sitting: Sitting) {
    const { set, engine, answers } = sitting;
    const position = set.cases.findIndex(({ id }) => id === this.at);
    const startAgain = () => {
      if (!confirm("Clear your answers, and start the set again?")) return;
      this.#sitting = sittingOf(set, engine);
      this.#go("");
    };
    const rest = () => {
      if (position >= 0) return this.#neighbours(sitting, position);
      if (this.at !== summaryId) return contentsView(set, answers, this.#go);
      return html`${summaryView(engine, set, answers, this.#go)}
        <div class="buttons neighbours">
          <button ?disabled=${answers.size === 0} @click=${startAgain}>Start the set again</button>
        </div>`;
    };
    return html`${this.#heading(sitting, position)}${keyed(sitting, this.#cases(sitting, position))}
      ${rest()}
      <p class="muted notice" part="notice">${intendedUse} Version ${engine.version}.</p>
      ${this.#projector?.view()}`;
  }

  protected override render() {
    const waiting = this.#failure
      ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>`
      : html`<p class="muted">Opening the cases…</p>`;
    return html`<div class="gyn-risk">
      ${this.#sitting ? this.#sittingView(this.#sitting) : waiting}
    </div>`;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("at")) {
      const heading = this.renderRoot.querySelector<HTMLElement>(".heading");
      heading?.focus({ preventScroll: true });
      heading?.scrollIntoView({ block: "nearest" });
    }
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    for (const element of this.renderRoot.querySelectorAll("gyn-risk"))
      element.setAttribute("theme", this.theme ?? "");
    this.toggleAttribute("ready", Boolean(this.#sitting ?? this.#failure));
    // The site's pages then ask before leaving, since her answers are stored nowhere.
    const hasAnswers = Boolean(this.#sitting?.answers.size);
    this.toggleAttribute("in-use", hasAnswers);
    this.toggleAttribute("unsaved", hasAnswers && this.at !== summaryId);
  }
}

if (!customElements.get("gyn-cases")) customElements.define("gyn-cases", GynCases);
