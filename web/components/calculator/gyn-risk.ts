import {
  html,
  LitElement,
  nothing,
  type PropertyValues,
  type TemplateResult,
  unsafeCSS,
} from "lit";
import type { Ask, GynRisk as PublicFace } from "../../../wasm/src/element.ts";
import { GynriskError, messageOf } from "../../../wasm/src/error.ts";
import type {
  Assessment,
  Case,
  Engine,
  Field,
  Findings,
  ModelSource,
  Result,
} from "../../../wasm/src/index.ts";
import { networkOf } from "../../../wasm/src/model-file.ts";
import type { Dialog, DialogKind, DialogPart, Host } from "../record/host.ts";
import { notesPrintout } from "../record/print.ts";
import { toolbar } from "../record/toolbar.ts";
import { EarlyForm } from "./early-form.ts";
import styles from "./gyn-risk.css?inline";
import { type Display, layout, starting } from "./layout.ts";
import { Session } from "./session.ts";
import type { FetchPart, Setup } from "./setup.ts";
import { Typing } from "./typing.ts";
import { engineOf, unitPage } from "./unit-page.ts";

/** A session that is ready to be shown, with the parts that it needs. */
export type Prepared = { session: Session } & Display;

const cannotRun = ["engine_unavailable", "known_answer_failed"];

/** A calculator. docs/embedding.md describes its attributes, slots, properties and event. */
export class GynRisk extends LitElement implements PublicFace, Host {
  static override styles = unsafeCSS(styles);
  static override properties = {
    question: {},
    models: {},
    case: {},
    locked: {},
    unlocked: {},
    sliders: {},
    src: {},
    modelFile: { attribute: "model-file" },
    ask: {},
    explanation: {},
    teach: { type: Boolean },
    page: { type: Boolean },
  };

  declare question: string | undefined;
  declare models: string | undefined;
  declare case: string | Findings | undefined;
  declare locked: string | undefined;
  declare unlocked: string | undefined;
  declare sliders: string | undefined;
  declare src: string | undefined;
  declare modelFile: ModelSource | undefined;
  declare ask: Ask | undefined;
  declare explanation: string | undefined;
  declare teach: boolean;
  declare page: boolean;

  #dialog: Dialog | undefined;
  #shown: Prepared | undefined;
  readonly #adopted = new Set<string>();
  #failure: string | undefined;
  /** Why something in the unit's profile is not in use. */
  #faults: string[] = [];
  #printing: TemplateResult | undefined;
  /** Whether a button has chosen what the print that is under way holds. */
  #printChosen = false;
  #announced: Assessment | undefined;
  #starts = 0;
  #early: EarlyForm | undefined;

  constructor() {
    super();
    new Typing(this, (finding) => (this.session ?? this.#early)?.finish(finding));
  }

  get result(): Result | undefined {
    return this.session?.lead;
  }

  get assessment(): Assessment | undefined {
    return structuredClone(this.session?.assessment);
  }

  get patient(): Case | undefined {
    return this.session && structuredClone(this.session.patient);
  }

  /** For the site's own pages. */
  get session(): Session | undefined {
    return this.#shown?.session;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("beforeprint", this.#beforePrint);
    addEventListener("afterprint", this.#afterPrint);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("beforeprint", this.#beforePrint);
    removeEventListener("afterprint", this.#afterPrint);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size === 0 && this.hasUpdated) return;
    this.#shown = this.#early = this.#failure = undefined;
    const start = ++this.#starts;
    this.#start(start).then(
      (prepared) => start === this.#starts && this.#show(prepared),
      (error: unknown) => {
        if (start !== this.#starts) return;
        this.#early = undefined;
        const broken = error instanceof GynriskError && cannotRun.includes(error.code);
        this.#failure = broken
          ? `This browser cannot run gynrisk’s calculations reliably, so no results are shown. Try again, or use an up-to-date browser. (${error.message})`
          : messageOf(error);
        this.requestUpdate();
      },
    );
  }

  async #start(start: number): Promise<Prepared> {
    const { question } = this;
    if (!this.page || !question || (this.modelFile ?? this.src)) {
      const { fromAttributes } = await this.#fetchPart(import("./attributes.ts"));
      return fromAttributes(this, (engine, setup) => this.#prepare(engine, setup));
    }

    const setup = { question, preset: {}, locked: [], unlocked: [], sliders: [], page: true };
    const page = await unitPage(question, this.#fetchPart);
    // The site's build writes in the blank form, so that it can be drawn before the engine arrives.
    const blank = this.getAttribute("blank-form");
    if (blank && start === this.#starts) {
      const fields = JSON.parse(blank) as Field[];
      this.#early = new EarlyForm({ ...setup, ...page.setup }, page, fields, this.#changed);
      this.requestUpdate();
      if (!document.hidden)
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    }
    const loaded = await engineOf(page);
    this.#faults = loaded.faults;
    return this.#prepare(loaded.engine, { ...setup, ...loaded.setup });
  }

  readonly #fetchPart: FetchPart = async (fetched) => {
    const part = await fetched;
    if (!this.#adopted.has(part.styles)) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(part.styles);
      this.shadowRoot?.adoptedStyleSheets.push(sheet);
      this.#adopted.add(part.styles);
    }
    return part;
  };

  /** Does all that can fail, and leaves the element as it is. */
  async #prepare(engine: Engine, setup: Setup, saved?: Case): Promise<Prepared> {
    const session = new Session(engine, setup, this.#changed);
    if (saved) session.restart(saved);
    const networks = session.offered.some((id) => networkOf(session.glossary.model(id)))
      ? await (await this.#fetchPart(import("../network/panel.ts"))).networkViews(session)
      : undefined;
    return { session, networks };
  }

  readonly #changed = () => {
    // Safari reads a printout after `afterprint`, so it is the next edit that removes it.
    this.#printing = undefined;
    this.#printChosen = false;
    this.requestUpdate();
  };

  #show(prepared: Prepared): void {
    this.#shown = prepared;
    if (this.#early) prepared.session.takeOver(this.#early);
    this.#early = undefined;
    this.requestUpdate();
  }

  /** Opens a saved case, or a model file beside the page's models. A failure leaves all as it was. */
  async open(file: File): Promise<void> {
    const before = this.#shown;
    if (!before) return;
    const { session } = before;
    const { openFile } = await import("./opening.ts");
    const { engine, own, patient, message } = await openFile(session, file);
    const setup = { ...session.setup, own: own.map((model) => engine.addModel(model).file.id) };
    const next = await this.#prepare(engine, setup, patient);
    if (!patient) next.session.takeOver(session);
    const undo = () => {
      this.#show(before);
      session.update();
    };
    this.#show(next);
    next.session.update({
      text: message,
      undo: patient && session.draft.unsaved ? undo : undefined,
    });
  }

  showDialog(kind: DialogKind | undefined): void {
    if (!kind) {
      // Closing it gives the focus back to the button that opened it.
      this.renderRoot.querySelector("dialog")?.close();
      this.#dialog = undefined;
      this.requestUpdate();
      return;
    }
    this.session?.finish();
    this.#fetchPart<DialogPart>(
      kind === "embed"
        ? import("../teaching/sharing/embed-dialog.ts")
        : import("../record/dialogs.ts"),
    ).then(
      ({ dialogs }) => {
        this.#dialog = dialogs[kind];
        this.requestUpdate();
      },
      () =>
        this.session?.update({ text: "That needs the network, this first time.", failed: true }),
    );
  }

  print(printout: TemplateResult): void {
    this.showDialog(undefined);
    this.#printing = printout;
    this.#printChosen = true;
    this.performUpdate();
    print();
  }

  /** The browser's own Print gives the notes. */
  readonly #beforePrint = () => {
    if (!this.page || !this.session || this.#printChosen) return;
    this.session.finish();
    this.#printing = notesPrintout(this.session);
    this.requestUpdate();
    this.performUpdate();
  };

  readonly #afterPrint = () => {
    this.#printChosen = false;
  };

  protected override render() {
    const session = this.session;
    const form = session ?? this.#early;
    const close = () => this.showDialog(undefined);
    return html`<div class="gyn-risk">
      ${form && this.page ? toolbar(session, this, form.question?.models.length ?? 0) : html`<slot name="title"></slot>`}
      ${this.#faults.map((fault) => html`<p class="message fault" data-level="high" role="alert">${fault}</p>`)}
      ${form ? layout(form, this, this.#shown) : this.#failure ? nothing : starting}
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      ${this.#printing}
      ${
        session && this.#dialog
          ? html`<dialog aria-labelledby="dialog-title" @close=${close}>
              ${this.#dialog(session, this)}<button @click=${close}>Close</button>
            </dialog>`
          : nothing
      }
    </div>`;
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    this.toggleAttribute("ready", Boolean(this.session ?? this.#failure));
    this.toggleAttribute("has-form", Boolean(this.session ?? this.#early));
    const draft = (this.session ?? this.#early)?.draft;
    this.toggleAttribute("in-use", draft?.edited ?? false);
    this.toggleAttribute("unsaved", this.page && (draft?.unsaved ?? false));

    if (this.session?.assessment === this.#announced) return;
    this.#announced = this.session?.assessment;
    this.dispatchEvent(new CustomEvent("gyn-risk-result", { detail: this.result, bubbles: true }));
  }
}

// Each of several snippets on a page may bring its own copy of the script.
if (!customElements.get("gyn-risk")) customElements.define("gyn-risk", GynRisk);
