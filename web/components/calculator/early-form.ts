import { catalogueFiles } from "../../../wasm/src/catalogue.ts";
import type { Field, Finding, Question, Sheet } from "../../../wasm/src/index.ts";
import { FormState } from "./form-state.ts";
import type { Setup } from "./setup.ts";

/** Written in by the build: by question, the fields that the engine gives for a blank case. */
declare const BLANK_FORMS: Record<string, Field[] | undefined>;

/** The form shown while the engine loads. It accepts entries but does not check them. */
export class EarlyForm extends FormState {
  readonly question: Question;
  readonly isOneModelLesson = false;
  readonly update: () => void;
  readonly #findings: Finding[];

  private constructor(setup: Setup, question: Question, findings: Finding[], changed: () => void) {
    super(setup);
    this.question = question;
    this.#findings = findings;
    this.update = changed;
    this.begin();
  }

  static async open(setup: Setup, changed: () => void): Promise<EarlyForm | undefined> {
    const files = await catalogueFiles([setup.question ?? ""]);
    const [, question] = files.questions[0] ?? [];
    if (!question) return undefined;
    const { findings } = JSON.parse(files.findings) as { findings: Finding[] };
    return new EarlyForm(setup, JSON.parse(question) as Question, findings, changed);
  }

  finding(id: string): Finding {
    return this.#findings.find((finding) => finding.id === id) ?? { id };
  }

  get sheet(): Sheet {
    const fields = (BLANK_FORMS[this.question.id] ?? []).map((field): Field => {
      const option = this.draft.text(this.finding(field.id));
      return option ? { ...field, entered: true, option, implied: undefined } : field;
    });
    return { fields, results: [] };
  }

  get sheets(): Sheet[] {
    return this.draft.masses.map(() => ({ fields: [], results: [] }));
  }
}
