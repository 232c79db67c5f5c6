import { unwrap } from "./error.ts";
import { modelsWithin } from "./model-file.ts";
import type { Check, Finding, ModelFile, ModelFileFormat1, Question } from "./model-file.ts";
import type {
  Assessment,
  Case,
  EstimateComparison,
  Findings,
  ModelDescription,
  Result,
  Units,
} from "./results.ts";
import { fileText, withDates } from "./text.ts";

export type Respond = (operation: string, request: string) => string;
export type ModelSource = string | Uint8Array | ModelFile | ModelFileFormat1;

/** JSON would turn NaN and Infinity into null, which means missing. As text they are refused. */
const keepUnreadable = (_key: string, value: unknown) =>
  typeof value === "number" && !Number.isFinite(value) ? String(value) : value;

export interface AssessOptions {
  /** A finding that is still being typed. */
  unfinished?: string;
  /** Models to explain in full. The lead has its explanation anyway, but for the tipping points. */
  explain?: string[];
  /** Adds the findings in prose, and the leaflet's sentences. */
  narrate?: boolean;
  /** The previous assessment. It is accepted but ignored. */
  since?: Assessment;
}

/** The core has no clock. */
const now = () => Date.now() / 1000;

/** Fills in the next step's date wherever the words have it, since the core has no calendar. */
function dated(assessment: Assessment): Assessment {
  const step = assessment.conclusion?.next_step as unknown as
    { at: number; local?: true; is_sample?: true } | undefined;
  if (!step || !assessment.conclusion) return assessment;
  const next_step = new Date(1000 * step.at).toISOString();
  const conclusion = { ...assessment.conclusion, next_step, due: step.is_sample && next_step };
  const words = JSON.stringify({ conclusion, narrative: assessment.narrative });
  const filled = withDates(words, next_step, step.local ? undefined : "UTC");
  return { ...assessment, ...(JSON.parse(filled) as object) };
}

type Described = Omit<ModelDescription, "findings"> & { findings?: string[] };

/** The calculator. Every method is synchronous, and throws only `GynriskError`. */
export class Engine {
  readonly version: string;
  /** The built-in findings, and the checks among them. */
  readonly catalogue: { findings: Finding[]; checks: Check[] };
  readonly questions: Question[];
  readonly #respond: Respond;
  readonly #described = new Map<string, ModelDescription>();

  constructor(respond: Respond) {
    this.#respond = respond;
    this.version = this.#ask("version") as string;
    this.catalogue = this.#ask("findings") as Engine["catalogue"];
    this.questions = this.#ask("questions") as Question[];
  }

  /** The built-in models' files. */
  models(): ModelFile[] {
    return this.#ask("models") as ModelFile[];
  }

  describe(model: string): ModelDescription {
    return this.#described.get(model) ?? this.#remember(this.#ask("describe", { model }));
  }

  /** Checks a model file and runs its worked examples. From then on its id names it. */
  addModel(source: ModelSource): ModelDescription {
    const isFile = typeof source === "string" || source instanceof Uint8Array;
    const text = isFile ? fileText(source) : JSON.stringify(source, keepUnreadable);
    return this.#remember(unwrap(this.#respond("add_model", text)));
  }

  calculate(model: string, findings: Findings = {}, units?: Units): Result {
    return this.#ask("calculate", { model, findings, units, now: now() }) as Result;
  }

  /** Evaluates one model, and includes the result's explanation. */
  explain(model: string, findings: Findings = {}, units?: Units): Result {
    return this.#ask("explain", { model, findings, units, now: now() }) as Result;
  }

  /** Several models on one patient, with the conclusion, the lead and the state of the form. */
  assess(patient: Case, { unfinished, explain, narrate }: AssessOptions = {}): Assessment {
    const request = { ...patient, unfinished, explain, narrate, now: now() };
    return dated(this.#ask("assess", request) as Assessment);
  }

  /** How a student's estimates compare with a model's risks. All are fractions. */
  compareEstimates(
    estimates: { estimate: number; risk: number; thresholds?: number[] }[],
  ): EstimateComparison {
    return this.#ask("compare_estimates", { estimates }) as EstimateComparison;
  }

  #ask(operation: string, request: object = {}): unknown {
    return unwrap(this.#respond(operation, JSON.stringify(request, keepUnreadable)));
  }

  #remember(reply: unknown): ModelDescription {
    const { file, findings: ids = [], ...rest } = reply as Described;
    const own = modelsWithin(file).flatMap((model) => model.findings ?? []);
    const declared = [...own, ...this.catalogue.findings];
    const findings = [...new Set(ids)].flatMap((id) => declared.find((one) => one.id === id) ?? []);
    const description = { file, findings, ...rest };
    this.#described.set(file.id, description);
    return description;
  }
}
