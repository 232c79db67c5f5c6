import {
  type Control,
  GynriskError,
  loadWorkbench,
  questionCodes,
  type Workbench,
} from "gynrisk/workbench";
import { html, LitElement, nothing } from "lit";
import { messageOf } from "../../../wasm/src/error.ts";
import "../shared/double-tap.ts";

interface Job {
  label: string;
  fraction?: number;
  stop: AbortController;
  /** The label of work that is waiting for it. */
  next?: string;
  /** The user pressed Cancel. A job that an edit or another job cancels shows no message. */
  byHand?: boolean;
}

/** What every workbench page has: the workers, one job at a time, and a guard on unsaved work. */
export class WorkbenchPage extends LitElement {
  #workbench?: Promise<Workbench>;
  #job?: Job;
  /** Why the last job gave nothing. */
  #notice?: { text: string; failed: boolean };
  #status = "";

  /** Settles when a press that began by leaving a text field is released. */
  #clicking?: Promise<unknown>;

  constructor() {
    super();
    // Pressing a button commits the field that was being typed in. If that redrew the page at once,
    // the button could move from under the pointer before it was released, and lose the click.
    // The redraw comes between the release and the click, whose handler thus sees what was typed.
    this.addEventListener("mousedown", ({ target, button }) => {
      const isTyping = document.activeElement?.matches("input[type=text]");
      if (
        button !== 0 ||
        !isTyping ||
        !(target as Element).closest("button, [role=button], summary, .check, .button, .segments")
      )
        return;
      this.#clicking = new Promise((released) => {
        addEventListener("mouseup", released, { once: true });
      });
    });
  }

  protected override async scheduleUpdate() {
    await this.#clicking;
    await super.scheduleUpdate();
  }

  protected override createRenderRoot() {
    return this;
  }

  /** What would be lost by leaving, as in "the report". Each is saved on its own. */
  protected unsavedWork(): string[] {
    return [];
  }

  /** While there is unsaved work, leaving asks first, and the site's update waits. */
  protected override updated() {
    const holds = this.unsavedWork().length > 0;
    this.toggleAttribute("in-use", holds);
    this.toggleAttribute("unsaved", holds);
  }

  /** Whether another table or recipe may take the place of this work. */
  mayDiscard(work = this.unsavedWork()): boolean {
    const listed = new Intl.ListFormat("en-GB").format(work);
    return work.length === 0 || confirm(`You have not saved ${listed}. Replace your work?`);
  }

  /** The workbench, which is started when first needed and again after a failure to start. */
  workbench(): Promise<Workbench> {
    this.#workbench ??= loadWorkbench().catch((error: unknown) => {
      this.#workbench = undefined;
      throw error;
    });
    return this.#workbench;
  }

  /** Ends the workers, and with them every table that they hold. */
  close(): void {
    this.cancel();
    void this.#workbench?.then(
      (workbench) => workbench.close(),
      () => undefined,
    );
  }

  /** Shows progress, Cancel and any failure. A new job cancels the one before. */
  async run(
    label: string,
    work: (control: Required<Control>) => Promise<void> | void,
  ): Promise<void> {
    this.cancel();
    const job: Job = (this.#job = { label, stop: new AbortController() });
    const { signal } = job.stop;
    // Throttle rendering: a render for every progress report would take a CPU core from the job.
    let drawing: number | undefined;
    const onProgress = (fraction: number) => {
      job.fraction = fraction;
      drawing ??= window.setTimeout(() => {
        drawing = undefined;
        this.requestUpdate();
      }, 100);
    };
    this.#notice = undefined;
    this.#status = `${label}…`;
    this.requestUpdate();
    try {
      await work({ signal, onProgress });
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
      else if (job.byHand && this.#job === job)
        this.#notice = { text: `${label} was cancelled. Nothing else is lost.`, failed: false };
    }
    if (this.#job !== job) return;
    this.#job = undefined;
    this.#status = this.#notice?.failed
      ? ""
      : `${label}: ${signal.aborted ? "cancelled" : "done"}.`;
    this.requestUpdate();
  }

  /** As `run`, for brief work such as saving: it waits for a job that is under way, and cancels none. */
  async runInTurn(...[label, work]: Parameters<WorkbenchPage["run"]>): Promise<void> {
    if (!this.#job) return this.run(label, work);
    this.#job.next = label;
    this.requestUpdate();
    const job = this.#job;
    try {
      await work({ signal: new AbortController().signal, onProgress: () => undefined });
    } catch (error) {
      this.#fail(error);
    }
    job.next = undefined;
    this.requestUpdate();
  }

  /**
   * Reports a job's failure. If an unanswered question caused it, scrolls to that question instead.
   */
  #fail(error: unknown) {
    const isQuestion = error instanceof GynriskError && questionCodes.includes(error.code);
    const asked = isQuestion ? this.querySelector<HTMLElement>(".ask[tabindex]") : null;
    this.#notice = { text: asked ? "Answer this question first." : messageOf(error), failed: true };
    asked?.closest("details")?.toggleAttribute("open", true);
    asked?.focus({ preventScroll: true });
    asked?.scrollIntoView({ block: "center" });
  }

  cancel(): void {
    this.#job?.stop.abort();
  }

  /** The current job's progress or notice. Render it last in a page, where it stays in view. */
  protected jobView() {
    const [job, notice] = [this.#job, this.#notice];
    const dismiss = () => {
      this.#notice = undefined;
      this.requestUpdate();
    };
    const cancel = () => {
      if (job) job.byHand = true;
      this.cancel();
    };
    return html`<p class="unseen" role="status">${this.#status}</p>
      ${
        job
          ? html`<div class="job panel running">
              <span>${job.label}…${job.next ? ` ${job.next} comes next.` : ""}</span>
              <progress aria-label=${job.label} value=${job.fraction ?? nothing}></progress>
              <button @click=${cancel}>Cancel</button>
            </div>`
          : nothing
      }
      ${
        notice
          ? html`<div class="job panel">
              <p
                class="message"
                data-level=${notice.failed ? "high" : nothing}
                role=${notice.failed ? "alert" : nothing}
              >
                ${notice.text}
              </p>
              <button @click=${dismiss}>Close</button>
            </div>`
          : nothing
      }`;
  }
}
