// The types of `gynrisk/element`, which web/components/calculator implements.
import type { ModelSource } from "./engine.ts";
import type { Assessment, Case, Findings, Result } from "./results.ts";

export type Ask = "result" | "action" | "description";

interface Answered<Kind, Value> {
  kind: Kind;
  given: Value;
  /** The model's, or for a description the teacher's. Absent where the findings settle none. */
  expected?: Value;
  given_text: string;
  expected_text?: string;
  /** For a risk, whether the odds are within a factor of 2. Absent with `expected`. */
  agrees?: boolean;
  /** The model that leads. */
  model?: string;
}

/** What a student has committed to. A risk is a fraction, and a band or an action its id. */
export type Answer =
  | (Answered<"risk", number> & { odds_ratio?: number })
  | Answered<"band" | "action", string>
  | (Answered<"description", Findings> & { compared: string[]; differing: string[] });

/** `attempt` counts from 1. `case` is the case's id in its set, if it is in one. */
export type AnswerDetail = Answer & { attempt: number; case?: string };

export interface GynRisk extends HTMLElement {
  question: string | undefined;
  /** Ids, separated by spaces; likewise `locked`, `unlocked` and `sliders`. */
  models: string | undefined;
  case: string | Findings | undefined;
  locked: string | undefined;
  unlocked: string | undefined;
  sliders: string | undefined;
  src: string | undefined;
  modelFile: ModelSource | undefined;
  teach: boolean;
  /** What `teach` asks for; by default the result. */
  ask: Ask | undefined;
  /** Plain text, in place of the slot. */
  explanation: string | undefined;
  /** The result that leads. */
  readonly result: Result | undefined;
  /** Every model's result. */
  readonly assessment: Assessment | undefined;
  /** What the form holds, as the API takes it. */
  readonly patient: Case | undefined;
}

export declare const GynRisk: new () => GynRisk;

/** The element of `gynrisk/cases`, which plays a case set. */
export interface GynCases extends HTMLElement {
  /** The text of a set's file, or its address. */
  set: string | undefined;
  src: string | undefined;
  /** A case's id, or `summary`. Anything else shows the list of cases. */
  at: string | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "gyn-risk": GynRisk;
    "gyn-cases": GynCases;
  }
  interface GlobalEventHandlersEventMap {
    "gyn-cases-move": CustomEvent<string>;
    "gyn-risk-answer": CustomEvent<AnswerDetail>;
    "gyn-risk-result": CustomEvent<Result | null>;
  }
}
