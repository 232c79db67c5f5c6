// What `develop` takes and gives. docs/model-building.md gives the meaning of each choice.
import type { DevelopOptions } from "../generated/options/develop.ts";
import type { ModelFile } from "../model-file.ts";
import type { Tally } from "./cohort.ts";
import type { GateFindings, Warning } from "./gate.ts";
import type { Estimate, Test, Validation } from "./validation-results.ts";

export interface SurveyedColumn {
  column: string;
  kind: "number" | "boolean" | "category" | "text";
  role?: "predictor" | "marker" | "feature";
  /** Why it is no candidate unless it is named. */
  passed_over?: string;
  levels?: string[];
  fault?: string;
  censored: number;
  missing: Tally;
  /** The rows that lack this and no other chosen column. */
  cost: Tally;
}

export interface Survey extends GateFindings {
  columns: SurveyedColumn[];
  used: Tally;
  left_out: Tally;
  /** Spearman's, strongest first. */
  correlations: { first: string; second: string; r: number }[];
}

export interface Effect {
  name: string;
  outcome?: string;
  coefficient?: Estimate;
  odds_ratio?: Estimate;
}

export interface LassoPath {
  candidates: number;
  offered: number;
  path: { lambda: number; selected: number; deviance: number; standard_error: number }[];
  traces: { name: string; per_sd: number[] }[];
  /** Positions in `path`. */
  minimum: number;
  one_se: number;
  chosen: number;
  coefficients: Record<string, number>;
}

type ByMeasure<T> = Partial<Record<"c" | "somers_d" | "slope", T>>;
interface Resampled {
  resamples: number;
  failed: number;
}

export interface Checks {
  apparent: ByMeasure<number>;
  /** The figure to quote. It is never a bootstrap's that is known to be biased. */
  corrected?: { by: "bootstrap" | "cross_validation"; auc: number };
  bootstrap?: Resampled & ByMeasure<{ optimism: number; corrected: number }> & { biased?: true };
  cross_validation?: Resampled & ByMeasure<number>;
  halves?: {
    failed?: true;
    training_r_squared?: number;
    test_r_squared?: number;
    shrinkage?: number;
    same_predictors?: boolean;
    selected?: string[];
  };
  stability?: { term: string; share: number }[];
  events_per_candidate: number;
}

export interface Points {
  items: { name: string; points: number }[];
  cut_offs: { cut_off: number; sensitivity: number; specificity: number; risk?: number }[];
  cut_off: number;
  auc: number;
  model_auc: number;
  auc_lost: number;
  file: ModelFile;
}

/** By name, with `intercept`; for a multinomial fit, such a record for each outcome. */
export type Coefficients = Record<string, number | Record<string, number>>;

export interface DevelopedModel {
  variant: string;
  file: ModelFile;
  coefficients: Coefficients;
  /** Of the maximum-likelihood fit. Where it is `separated`, the coefficients are Firth's. */
  status: "converged" | "redundant_predictors" | "separated";
  constant?: string[];
  collinear?: string[];
  separating?: string[];
  /** Its intervals and tests are from the profile of Firth's likelihood. */
  profiled?: true;
  terms: string[];
  effects: Effect[];
  tests?: { term: string; test?: Test; linearity?: Test }[];
  parameters: number;
  events_per_parameter?: number;
  aic?: number;
  screened?: string[];
  steps?: { term: string; entered: boolean; test?: Test; aic: number }[];
  lasso?: LassoPath;
  checks: Checks;
  points?: Points;
}

export interface TwoGroups {
  name: string;
  quartiles?: [lower: number, median: number, upper: number][];
  levels?: string[];
  counts?: number[][];
  p?: number;
}

export interface Development {
  warnings: Warning[];
  /** What was done to the file's layout. */
  notes: string[];
  /** These two are the first model's. */
  file: ModelFile;
  coefficients: Coefficients;
  models: DevelopedModel[];
  /** The rows that were fitted, as a spreadsheet numbers them, with the first model's risks. */
  training: { n: number; events: number; lines: number[]; risks: number[] };
  /** The header of each finding of the models. */
  columns: Record<string, string>;
  /** By header, the value with which a category's others are compared. */
  references?: Record<string, string>;
  /** The outcome with which a multinomial fit compares the others. */
  reference?: string;
  seed: number;
  version: string;
  options: DevelopOptions;
  // The rest are absent if `evaluate` is false.
  survey?: Survey;
  univariable?: { term: string; test?: Test; separated?: true; effects: Effect[] }[];
  /** The training part, then the test part. */
  balance?: TwoGroups[];
  /** Without the event, then with it. */
  radscore?: TwoGroups[];
  apparent?: Validation;
  test?: Validation;
}
