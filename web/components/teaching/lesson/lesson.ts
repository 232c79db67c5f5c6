import { html, nothing, type TemplateResult } from "lit";
import type { AnswerDetail } from "../../../../wasm/src/element.ts";
import { intendedUse } from "../../../../wasm/src/intended-use.ts";
import type { GynRisk } from "../../calculator/gyn-risk.ts";
import type { Session } from "../../calculator/session.ts";
import { paragraphs } from "../paragraphs.ts";
import { actionQuestion, bandQuestion } from "./choice-questions.ts";
import { startDescription } from "./description-question.ts";
import type { Choice, Question } from "./question.ts";
import { riskBar } from "./risk-bar.ts";
import { riskQuestion } from "./risk-question.ts";
import { type Step, steps } from "./steps.ts";

/** All that an embedded calculator has around its form: the story, the question and the feedback. */
export class Lesson {
  readonly #element: GynRisk;
  readonly #session: Session;
  /** The teacher's, which a description replaces until it is committed. */
  readonly #locked: string[];
  /** Absent once the result shows. */
  #question: (() => Question) | undefined;
  #prompt = "";
  #chosen: Choice["value"];
  #feedback: TemplateResult | undefined;
  /** The case that the feedback is about. */
  #answered = "";
  #attempts = 0;

  constructor(element: GynRisk, session: Session) {
    this.#element = element;
    this.#session = session;
    this.#locked = session.setup.locked;
    const { ask = "result" } = element;
    if (!["result", "action", "description", null].includes(ask))
      throw new Error(`“${ask}” cannot be asked: choose result, action or description.`);
    if (ask === "action" && element.teach && !session.conclusion)
      throw new Error("This model belongs to no clinical question, so there is no action to ask.");
    this.#begin();
    this.#followStep();
    new MutationObserver(() => this.#followStep()).observe(element, { attributeFilter: ["step"] });
  }

  get isAsking(): boolean {
    return Boolean(this.#question);
  }

  get #isDescribing(): boolean {
    return this.isAsking && this.#element.ask === "description";
  }

  #begin(): void {
    const session = this.#session;
    const { teach, ask } = this.#element;
    this.#chosen = this.#feedback = undefined;
    if (!teach) return;
    // The form would otherwise open on the worse mass, and so give that away.
    session.draft.mass = 0;
    const choose = (value: number | string) => {
      this.#chosen = value;
      session.update();
    };
    const byChoice = () => {
      const choice = { value: this.#chosen, choose };
      if (ask === "action") return actionQuestion(session, choice);
      const question = bandQuestion(session, choice) ?? riskQuestion(session, choice);
      const which = session.sheets.length > 1 ? ", for the worse of the two masses" : "";
      return { ...question, prompt: question.prompt + which };
    };
    this.#question = ask === "description" ? startDescription(session) : byChoice;
  }

  #restoreCase(): void {
    this.#session.setup.locked = this.#locked;
    this.#session.restart();
  }

  #reveal(): void {
    this.#prompt = this.#question?.().prompt ?? "";
    if (this.#isDescribing) this.#restoreCase();
    // The answer is about the worse mass, so that is the one whose results show.
    this.#session.draft.mass = this.#session.assessment.worst;
    this.#question = undefined;
  }

  #shows(step: Step): boolean {
    const last = steps.findIndex((one) => one === this.#element.getAttribute("step"));
    return last < 0 || steps.indexOf(step) <= last;
  }

  #followStep(): void {
    if (!this.#element.hasAttribute("step")) return;
    if (this.#shows("result") && this.isAsking) this.#reveal();
    else if (!this.#shows("result") && !this.isAsking) {
      this.#restoreCase();
      this.#begin();
    }
    this.#element.requestUpdate();
  }

  /** Moves the focus, and the page no more than it must. */
  async #goTo(selector: string): Promise<void> {
    this.#session.update();
    await this.#element.updateComplete;
    const part = this.#element.renderRoot.querySelector<HTMLElement>(selector);
    part?.focus({ preventScroll: true });
    part?.querySelector(".anchor")?.scrollIntoView({ block: "nearest" });
  }

  readonly #commit = () => {
    this.#session.finish();
    const marked = this.#question?.().mark?.();
    if (!marked) return;
    this.#reveal();
    this.#feedback = marked.feedback;
    this.#answered = JSON.stringify(this.#session.patient);
    void this.#goTo(".committed");
    const detail: AnswerDetail = { ...marked.answer, attempt: ++this.#attempts };
    this.#element.dispatchEvent(new CustomEvent("gyn-risk-answer", { detail, bubbles: true }));
  };

  readonly #startAgain = () => {
    this.#restoreCase();
    this.#begin();
    void this.#goTo(".introduction");
  };

  #has(slot: string): boolean {
    return Boolean(this.#element.querySelector(`[slot=${slot}]`));
  }

  #promptView(prompt: string) {
    return html`<div id="prompt">
      <slot name="prompt">${prompt ? html`<p>${prompt}?</p>` : nothing}</slot>
    </div>`;
  }

  /** Its classes lay out what follows it. */
  introduction() {
    const classes = [
      this.#has("picture") && this.#shows("picture") ? "pictured" : "",
      this.#isDescribing ? "describing" : "",
      this.#shows("findings") ? "" : "no-findings",
      this.#shows("question") ? "" : "no-question",
      this.#locked.length > 0 ? "locked" : "",
    ];
    const isFirst = !this.#element.teach || (this.#isDescribing && this.#shows("question"));
    return html`<div class="introduction ${classes.join(" ")}" tabindex="-1">
      <span class="anchor"></span><slot name="vignette"></slot>
      ${isFirst ? this.#promptView(this.#question?.().prompt ?? "") : nothing}
    </div>`;
  }

  pictures() {
    return html`<div class="pictures"><slot name="picture"></slot></div>`;
  }

  /** In place of the usual bar, where that would show a score and the lesson asks for its risk. */
  riskBar() {
    return this.#element.teach ? riskBar(this.#session) : undefined;
  }

  /** What stands above the results: the question, and later the feedback. */
  panel() {
    const question = this.#question?.();
    if (!question) return this.#debrief();
    return html`<div class="panel details estimate">
      <h2>${question.heading}</h2>
      ${this.#isDescribing ? nothing : this.#promptView(question.prompt)} ${question.controls}
      <button class="primary" ?disabled=${!question.mark} @click=${this.#commit}>
        Commit and see the result
      </button>
    </div>`;
  }

  #debrief() {
    const { teach, explanation } = this.#element;
    const explains =
      this.#shows("explanation") && (Boolean(explanation) || this.#has("explanation"));
    const unrecorded = this.#unrecorded();
    const isChanged = this.#feedback && this.#answered !== JSON.stringify(this.#session.patient);
    if (!teach && !explains && !unrecorded) return nothing;
    return html`<div class="panel details committed" tabindex="-1">
      <span class="anchor"></span>${teach ? this.#promptView(this.#prompt) : nothing}
      ${this.#feedback}
      ${isChanged ? html`<p class="muted">That was before you changed the case. Its result now is below.</p>` : nothing}
      ${
        explains
          ? html`<div class="explanation">
              <slot name="explanation"
                >${paragraphs(explanation ?? "").map((line) => html`<p>${line}</p>`)}</slot
              >
            </div>`
          : nothing
      }
      ${unrecorded ? html`<p class="muted">Not recorded in this case: ${unrecorded}.</p>` : nothing}
    </div>`;
  }

  /** In place of the buttons that lead to a finding's field, which a locked finding does not have. */
  #unrecorded(): string {
    const { lead, conclusion, glossary, isOneModelLesson } = this.#session;
    if (this.#locked.length === 0) return "";
    const awaited = isOneModelLesson ? [] : (conclusion?.missing ?? []);
    return [...new Set([...awaited, ...(lead?.missing ?? [])])].map(glossary.label).join(", ");
  }

  footnote() {
    const { draft, engine } = this.#session;
    return html`<div class="footnote" part="footnote">
      <span class="muted" part="notice">${intendedUse} Version ${engine.version}.</span>
      ${draft.edited || this.#feedback ? html`<button class="quiet" @click=${this.#startAgain}>Start again</button>` : nothing}
    </div>`;
  }
}
