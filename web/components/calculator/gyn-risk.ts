import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import type { GynRisk as PublicFace } from "../../../wasm/src/element.ts";
import { messageOf } from "../../../wasm/src/error.ts";
import {
  type Assessment,
  type Case,
  type Engine,
  type Findings,
  GynriskError,
  type ModelSource,
  readCase,
  type Result,
} from "../../../wasm/src/index.ts";
import { networkOf } from "../../../wasm/src/model-file.ts";
import { fileText } from "../../../wasm/src/text.ts";
import type { NetworkViews } from "../network/panel.ts";
import { printout, type Printout } from "../record/print.ts";
import { type Host, toolbar } from "../record/toolbar.ts";
import { EarlyForm } from "./early-form.ts";
import styles from "./gyn-risk.css?inline";
import { layout, starting } from "./layout.ts";
import { Session } from "./session.ts";
import {
  checkNames,
  engineFor,
  engineForPage,
  fetchModel,
  isModelFile,
  presetOf,
  type Setup,
  words,
} from "./setup.ts";
import { Typing } from "./typing.ts";

const cannotRun = ["engine_unavailable", "known_answer_failed"];

/** A calculator. docs/embedding.md describes its attributes, slots, properties and event. */
export class GynRisk extends LitElement implements PublicFace, Host {
  static override styles = unsafeCSS(styles);
  static override properties = {
    question: {},
    models: {},
    case: {},
    locked: {},
    sliders: {},
    src: {},
    modelFile: { attribute: "model-file" },
    teach: { type: Boolean },
    page: { type: Boolean },
  };

  declare question: string | undefined;
  declare models: string | undefined;
  declare case: string | Findings | undefined;
  declare locked: string | undefined;
  declare sliders: string | undefined;
  declare src: string | undefined;
  declare modelFile: ModelSource | undefined;
  declare teach: boolean;
  declare page: boolean;

  dialog: Host["dialog"];
  #session: Session | undefined;
  #networks: NetworkViews | undefined;
  #failure: string | undefined;
  #printing: Printout | undefined;
  #announced: Assessment | undefined;
  #starts = 0;
  #early: EarlyForm | undefined;

  constructor() {
    super();
    new Typing(this, (finding) => (this.#session ?? this.#early)?.finish(finding));
  }

  get result(): Result | undefined {
    return this.#session?.lead;
  }

  get assessment(): Assessment | undefined {
    return structuredClone(this.#session?.assessment);
  }

  get patient(): Case | undefined {
    return this.#session && structuredClone(this.#session.patient);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("beforeprint", this.#beforePrint);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("beforeprint", this.#beforePrint);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.size === 0 && this.hasUpdated) return;
    this.#session = this.#early = this.#failure = undefined;
    const start = ++this.#starts;
    this.#start(start).then(
      (begin) => start === this.#starts && begin(),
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

  async #start(start: number): Promise<() => Session> {
    const source = this.modelFile ?? (this.src ? await fetchModel(this.src) : undefined);
    if (source !== undefined) return this.#prepare(await engineFor(true), [source]);
    if (!this.page || !this.question) return this.#prepare(await engineFor(false), []);

    const early = await EarlyForm.open(this.#setup([]), () => this.requestUpdate());
    if (start === this.#starts) this.#early = early;
    this.requestUpdate();
    if (!document.hidden)
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return this.#prepare(await engineForPage(this.question), []);
  }

  #setup(own: string[]): Setup {
    return {
      question: this.question,
      models: words(this.models),
      own,
      preset: presetOf(this.case),
      locked: words(this.locked),
      sliders: words(this.sliders),
      page: this.page,
    };
  }

  /** Does all that can fail, and leaves the element as it is until the function returned is called. */
  async #prepare(engine: Engine, sources: ModelSource[], saved?: Case): Promise<() => Session> {
    const setup = this.#setup(sources.map((source) => engine.addModel(source).file.id));
    const session = new Session(engine, setup, () => {
      // Safari reads a printout after `afterprint`, so it is the next edit that removes it.
      this.#printing = undefined;
      this.requestUpdate();
    });
    checkNames(setup, (id) => session.glossary.knows(id));
    const stranger = saved?.models?.find((id) => !session.offered.includes(id));
    if (stranger)
      throw new Error(
        `It is for ${session.glossary.model(stranger).name}, which this page does not have.`,
      );
    if (saved) session.restart(saved);
    const networks = session.offered.some((id) => networkOf(session.glossary.model(id)))
      ? await (await import("../network/panel.ts")).networkViews(session)
      : undefined;
    return () => {
      this.#session = session;
      this.#networks = networks;
      if (this.#early) session.takeOver(this.#early);
      this.#early = undefined;
      this.requestUpdate();
      return session;
    };
  }

  /** Opens a saved case, or a model file beside the page's models. A failure leaves all as it was. */
  async open(file: File): Promise<void> {
    const session = this.#session;
    if (!session) return;
    if (file.size > 32 << 20) throw new Error("It is larger than 32 MB.");
    const text = fileText(new Uint8Array(await file.arrayBuffer()));
    const own = session.setup.own.map((id) => session.engine.describe(id).file);
    const engine = await engineFor(true);
    if (isModelFile(text)) {
      const begin = await this.#prepare(engine, [...own, text], {
        ...session.whole,
        models: undefined,
      });
      const next = begin();
      next.draft.label = session.draft.label;
      Object.assign(next.draft.lesson, session.draft.lesson);
      next.update({ text: "The model is added to this page until you leave it." });
      return;
    }
    const { patient, changed, modelFiles } = readCase(engine, text);
    if (patient.question && patient.question !== session.question?.id) {
      const { title = "" } = engine.questions.find(({ id }) => id === patient.question) ?? {};
      throw new Error(`It belongs on the page “${title}”.`);
    }
    // If the saved case uses the teaching network, drop the user's network that had replaced it.
    const displaced = session.question?.models.some(
      (id) => patient.models?.includes(id) && !session.offered.includes(id),
    );
    const kept = own.filter((model) => !(displaced && networkOf(model)));
    const begin = await this.#prepare(engine, [...kept, ...modelFiles], patient);
    const since =
      changed.length > 0
        ? ` These models have changed since it was saved: ${changed.join(", ")}.`
        : "";
    begin().update({
      text: `The case is open, with the settings and units that it was saved with.${since}`,
    });
  }

  showDialog(dialog: Host["dialog"]): void {
    if (dialog) this.#session?.finish();
    this.dialog = dialog;
    this.requestUpdate();
  }

  print(kind: Printout): void {
    this.showDialog(undefined);
    this.#printing = kind;
    this.performUpdate();
    print();
  }

  readonly #beforePrint = () => {
    if (!this.page) return;
    this.#session?.finish();
    this.#printing ??= "notes";
    this.requestUpdate();
    this.performUpdate();
  };

  protected override render() {
    const session = this.#session;
    const form = session ?? this.#early;
    const display = {
      teach: this.teach,
      explained: Boolean(this.querySelector("[slot=explanation]")),
      networks: this.#networks,
    };
    return html`<div class="gyn-risk">
      ${form && this.page ? toolbar(session, this, form.question?.models.length ?? 0) : html`<slot name="title"></slot>`}
      ${form ? layout(form, display) : this.#failure ? nothing : starting}
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      ${session && this.#printing ? printout(session, this.#printing) : nothing}
    </div>`;
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog?.open !== Boolean(this.dialog)) dialog?.[this.dialog ? "showModal" : "close"]();
    this.toggleAttribute("ready", Boolean(this.#session ?? this.#failure));
    this.toggleAttribute("has-form", Boolean(this.#session ?? this.#early));
    this.toggleAttribute("in-use", (this.#session ?? this.#early)?.draft.edited ?? false);

    if (this.#session?.assessment === this.#announced) return;
    this.#announced = this.#session?.assessment;
    this.dispatchEvent(new CustomEvent("gyn-risk-result", { detail: this.result, bubbles: true }));
  }
}

// Each of several snippets on a page may bring its own copy of the script.
if (!customElements.get("gyn-risk")) customElements.define("gyn-risk", GynRisk);
