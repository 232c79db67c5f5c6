import type { Field, Finding, Question, Sheet } from "../../../wasm/src/index.ts";
import { FormState } from "./form-state.ts";
import type { Setup } from "./setup.ts";
import type { UnitPage } from "./unit-page.ts";

/** The form shown while the engine loads. It accepts entries but does not check them. */
export class EarlyForm extends FormState {
  readonly question: Question;
  readonly isOneModelLesson = false;
  readonly update: () => void;
  readonly #findings: Finding[];
  readonly #blank: Field[];

  /** `blank` has the fields that the engine gives for a blank case. */
  constructor(setup: Setup, { question, findings }: UnitPage, blank: Field[], changed: () => void) {
    super(setup);
    this.question = question;
    this.#findings = findings;
    this.#blank = blank;
    this.update = changed;
    this.begin();
  }

  finding(id: string): Finding {
    return this.#findings.find((finding) => finding.id === id) ?? { id };
  }

  get sheet(): Sheet {
    const fields = this.#blank.map((field): Field => {
      const option = this.draft.text(this.finding(field.id));
      return option
        ? { ...field, entered: true, option, text: undefined, implied: undefined }
        : field;
    });
    return { fields, results: [] };
  }

  get sheets(): Sheet[] {
    return this.draft.masses.map(() => ({ fields: [], results: [] }));
  }
}
