import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import { guard } from "lit/directives/guard.js";
import type { GynRisk as PublicFace } from "../../wasm/src/element.ts";
import { messageOf } from "../../wasm/src/error.ts";
import {
  type Assessment,
  type Case,
  type Findings,
  GynriskError,
  type ModelSource,
  readCase,
  type Result,
} from "../../wasm/src/index.ts";
import { networkOf } from "../../wasm/src/model-file.ts";
import { fileText } from "../../wasm/src/text.ts";
import { layoutOf } from "../network/graph.ts";
import type { Layout } from "../network/layout.ts";
import { printout, type Printout } from "../record/print.ts";
import { type Host, toolbar } from "../record/toolbar.ts";
import styles from "./gyn-risk.css?inline";
import { layout, placeholder } from "./layout.ts";
import { rehearse } from "./rehearsal.ts";
import { Session, type Setup } from "./session.ts";
import { checkNames, engineFor, fetchModel, isModelFile, presetOf, words } from "./setup.ts";
import { Typing } from "./typing.ts";

/** Written in by the build. */
declare const BUILT_IN_LAYOUTS: [string, Layout][];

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
  #layouts = new Map<string, Layout>();
  #failure: string | undefined;
  #printing: Printout | undefined;
  #announced: Assessment | undefined;
  #starts = 0;
  #formAlone = false;

  constructor() {
    super();
    new Typing(this, (finding) => this.#session?.finish(finding));
  }

  get result(): Result | undefined {
    return this.#session?.lead;
  }

  get assessment(): Assessment | undefined {
    // A copy, since the next assessment takes over parts of this one.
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
    this.#session = this.#failure = undefined;
    const start = ++this.#starts;
    this.#ownModel()
      .then((sources) => this.#prepare(sources))
      .then(
        (begin) => start === this.#starts && begin(),
        (error: unknown) => {
          if (start !== this.#starts) return;
          const broken = error instanceof GynriskError && cannotRun.includes(error.code);
          this.#failure = broken
            ? `This browser cannot run gynrisk’s calculations reliably, so no results are shown. Try again, or use an up-to-date browser. (${error.message})`
            : messageOf(error);
          this.requestUpdate();
        },
      );
  }

  async #ownModel(): Promise<ModelSource[]> {
    const source = this.modelFile ?? (this.src ? await fetchModel(this.src) : undefined);
    return source === undefined ? [] : [source];
  }

  /** Does all that can fail, and leaves the element as it is until the function returned is called. */
  async #prepare(sources: ModelSource[], saved?: Case): Promise<() => Session> {
    const engine = await engineFor(sources.length > 0);
    const setup: Setup = {
      question: this.question,
      models: words(this.models),
      own: sources.map((source) => engine.addModel(source).file.id),
      preset: presetOf(this.case),
      locked: words(this.locked),
      sliders: words(this.sliders),
      page: this.page,
    };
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
    return () => {
      this.#session = session;
      this.#layouts = new Map(BUILT_IN_LAYOUTS);
      this.#formAlone = this.page && this.#starts === 1 && !saved && !document.hidden;
      this.requestUpdate();
      void this.#complete(session, this.#layouts);
      return session;
    };
  }

  /** What can wait until the form has been painted. */
  async #complete(session: Session, layouts: Map<string, Layout>): Promise<void> {
    const { engine, offered, setup } = session;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    this.#formAlone = false;
    this.requestUpdate();
    for (const id of offered) {
      const network = networkOf(engine.describe(id).file);
      if (!network || layouts.has(id)) continue;
      layouts.set(id, await layoutOf(network));
      this.requestUpdate();
    }
    if (setup.page && setup.own.length === 0 && this.shadowRoot)
      await rehearse(session, new GynRisk(), this.shadowRoot);
  }

  /** Opens a saved case, or a model file beside the page's models. A failure leaves all as it was. */
  async open(file: File): Promise<void> {
    const session = this.#session;
    if (!session) return;
    if (file.size > 32 << 20) throw new Error("It is larger than 32 MB.");
    const text = fileText(new Uint8Array(await file.arrayBuffer()));
    const own = session.setup.own.map((id) => session.engine.describe(id).file);
    if (isModelFile(text)) {
      const begin = await this.#prepare([...own, text], { ...session.whole, models: undefined });
      const next = begin();
      next.draft.label = session.draft.label;
      Object.assign(next.draft.lesson, session.draft.lesson);
      next.update({ text: "The model is added to this page until you leave it." });
      return;
    }
    // On an engine of its own, since a case may bring models with it.
    const { patient, changed, modelFiles } = readCase(await engineFor(true), text);
    if (patient.question && patient.question !== session.question?.id) {
      const { title = "" } =
        session.engine.questions.find(({ id }) => id === patient.question) ?? {};
      throw new Error(`It belongs on the page “${title}”.`);
    }
    // A network of the user's own gives way again to the teaching network, if the case has that.
    const displaced = session.question?.models.some(
      (id) => patient.models?.includes(id) && !session.offered.includes(id),
    );
    const kept = own.filter((model) => !(displaced && networkOf(model)));
    const begin = await this.#prepare([...kept, ...modelFiles], patient);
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
    const display = {
      teach: this.teach,
      explained: Boolean(this.querySelector("[slot=explanation]")),
      layouts: this.#layouts,
      formAlone: this.#formAlone,
    };
    return html`<div class="gyn-risk">
      ${session && this.page ? guard([session, session.only, session.conclusion?.alarmed, session.notice, this.dialog && {}], () => toolbar(session, this)) : html`<slot name="title"></slot>`}
      ${session ? layout(session, display) : this.#failure ? nothing : placeholder}
      ${this.#failure ? html`<p class="message" data-level="high" role="alert">${this.#failure}</p>` : nothing}
      ${session && this.#printing ? printout(session, this.#printing) : nothing}
    </div>`;
  }

  protected override updated(): void {
    const dialog = this.renderRoot.querySelector("dialog");
    if (dialog?.open !== Boolean(this.dialog)) dialog?.[this.dialog ? "showModal" : "close"]();
    this.toggleAttribute("ready", Boolean(this.#session ?? this.#failure) && !this.#formAlone);
    this.toggleAttribute("in-use", this.#session?.draft.edited ?? false);

    if (this.#session?.assessment === this.#announced) return;
    this.#announced = this.#session?.assessment;
    this.dispatchEvent(new CustomEvent("gyn-risk-result", { detail: this.result, bubbles: true }));
  }
}

// Each of several snippets on a page may bring its own copy of the script.
if (!customElements.get("gyn-risk")) customElements.define("gyn-risk", GynRisk);
