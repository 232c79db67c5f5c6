// The types of `gynrisk/element`, which web/components/calculator implements.
import type { ModelSource } from "./engine.ts";
import type { Assessment, Case, Findings, Result } from "./results.ts";

export interface GynRisk extends HTMLElement {
  question: string | undefined;
  /** Ids, separated by spaces; likewise `locked` and `sliders`. */
  models: string | undefined;
  case: string | Findings | undefined;
  locked: string | undefined;
  sliders: string | undefined;
  src: string | undefined;
  modelFile: ModelSource | undefined;
  teach: boolean;
  /** The result that leads. */
  readonly result: Result | undefined;
  /** Every model's result. */
  readonly assessment: Assessment | undefined;
  /** What the form holds, as the API takes it. */
  readonly patient: Case | undefined;
}

export declare const GynRisk: new () => GynRisk;

declare global {
  interface HTMLElementTagNameMap {
    "gyn-risk": GynRisk;
  }
  interface GlobalEventHandlersEventMap {
    "gyn-risk-result": CustomEvent<Result | null>;
  }
}
