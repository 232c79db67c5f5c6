import type {
  Assessment,
  Case,
  Conclusion,
  Engine,
  Finding,
  Question,
  Result,
  Sheet,
} from "../../../wasm/src/index.ts";
import { networkOf } from "../../../wasm/src/model-file.ts";
import { Glossary } from "../../../wasm/src/records/glossary.ts";
import { caseFor } from "../../../wasm/src/records/summary.ts";
import { FormState, type Notice } from "./form-state.ts";
import type { Setup } from "./setup.ts";

export type View = "outcomes" | "pathway" | "icons" | "why" | "what_if" | "about";

function modelsOnOffer(engine: Engine, { question, models, own }: Setup): string[] {
  if (models.length > 0) return [...new Set([...models, ...own])];
  const usual = engine.questions.find(({ id }) => id === question)?.models ?? [];
  // A network of the user's own takes the place of the teaching network.
  const isNetwork = (id: string) => Boolean(networkOf(engine.describe(id).file));
  const replaces = own.some((id) => !usual.includes(id) && isNetwork(id));
  return [...new Set([...usual.filter((id) => !(replaces && isNetwork(id))), ...own])];
}

/** One element's state. Every change ends in a fresh assessment, so no result can be stale. */
export class Session extends FormState {
  readonly engine: Engine;
  readonly question: Question | undefined;
  /** The page's own models. */
  readonly standing: string[];
  readonly glossary: Glossary;
  readonly #changed: () => void;

  assessment!: Assessment;
  /** The one model to which the form is trimmed. */
  only: string | undefined;
  /** By model, the view of its result that is showing. */
  readonly views = new Map<string, View>();
  notice: Notice | undefined;

  constructor(engine: Engine, setup: Setup, changed: () => void) {
    super(setup);
    this.engine = engine;
    this.#changed = changed;
    this.standing = modelsOnOffer(engine, setup);
    this.question = engine.questions.find(({ id, models }) =>
      setup.question ? id === setup.question : models.includes(this.standing[0] ?? ""),
    );
    // Let the engine refuse a question that it does not have.
    if (setup.question && !this.question) engine.assess({ question: setup.question });
    this.glossary = new Glossary(engine, this.standing);
    this.restart();
  }

  get offered(): string[] {
    return [...new Set([...this.standing, ...this.draft.models])];
  }

  override get hasUsualModels(): boolean {
    return super.hasUsualModels && !this.only;
  }

  get models(): string[] {
    return this.only ? [this.only] : this.offered;
  }

  /** All that was entered, whichever model the form is trimmed to. */
  get whole(): Case {
    return this.draft.toCase(this.question, this.offered);
  }

  get patient(): Case {
    return this.only ? caseFor(this.engine, this.whole, [this.only]) : this.whole;
  }

  finding(id: string): Finding {
    return this.glossary.finding(id);
  }

  get sheets(): Sheet[] {
    return this.assessment.sheets;
  }

  get sheet(): Sheet {
    return this.sheetAt(this.draft.mass);
  }

  sheetAt(mass: number): Sheet {
    return this.assessment.sheets[mass] ?? { fields: [], results: [] };
  }

  /** The result that leads the page; an illustrative one only where there is no other. */
  get lead(): Result | undefined {
    const { results, lead } = this.sheetAt(this.assessment.worst);
    return results.find(({ model }) => model === lead) ?? results[0];
  }

  get isOneModelLesson(): boolean {
    return !this.setup.page && !this.setup.asksAction && this.offered.length === 1;
  }

  /** The conclusion, where it is to be shown. */
  get conclusion(): Conclusion | undefined {
    const { conclusion } = this.assessment;
    return this.isOneModelLesson && !conclusion?.alarmed ? undefined : conclusion;
  }

  /** Starts again from a saved case, or else from the preset and the unit's settings. */
  restart(saved?: Case): void {
    this.begin(saved);
    this.only =
      saved?.models?.length === 1 && this.offered.length > 1 ? saved.models[0] : undefined;
    this.update();
    // The form opens on the mass whose result leads.
    this.draft.mass = this.assessment.worst;
  }

  /** Clears the form, which can be undone until the next edit. */
  newPatient(): void {
    const { draft, opened, only } = this;
    const undo = () => {
      Object.assign(this, { draft, opened, only });
      this.update();
    };
    // A second tap must not take away the chance to undo the first.
    const notice = draft.edited ? { text: "The form is cleared.", undo } : this.notice;
    this.restart();
    this.update(notice?.undo && notice);
  }

  /** Goes on with what another form holds, such as what was entered before the engine arrived. */
  takeOver({ draft, opened, standingUnits }: FormState): void {
    Object.assign(this, { draft, opened, standingUnits });
    this.update();
  }

  update(notice?: Notice): void {
    this.notice = notice;
    const whatIf = [...this.views].flatMap(([model, view]) => (view === "what_if" ? model : []));
    this.assessment = this.engine.assess(this.patient, {
      unfinished: this.draft.unfinished,
      explain: [...this.opened, ...whatIf],
    });
    this.#changed();
  }
}
