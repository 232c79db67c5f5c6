// What a validation returns. Probabilities are unrounded fractions, intervals are at 95%, and what
// the data cannot give is absent.
import type { ModelFile } from "../model-file.ts";
import type { Warning } from "./gate.ts";
import type { ValidateOptions } from "../generated/options/validate.ts";
import type { Flaw, LeftOut, Source, Tally } from "./cohort.ts";

export interface Estimate {
  value: number;
  se?: number;
  low?: number;
  high?: number;
}

export interface Test {
  statistic: number;
  p: number;
  df?: number;
}

export interface Counts {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

/** `conclusive` is the published cut-off without the inconclusive results. */
export type Basis = "published" | "conclusive" | "chosen" | "youden";

export interface Accuracy extends Counts {
  basis?: Basis;
  cut_off?: number;
  /** The bands that count as positive. */
  positive?: string[];
  /** Their lower edge, where it is the same for every patient. */
  positive_from?: number;
  /** The cut-off or that edge to a few digits, rounded so that it still counts a patient who is at it. */
  printed?: number;
  inconclusive?: Tally;
  apparent?: true;
  sensitivity?: Estimate;
  specificity?: Estimate;
  accuracy?: Estimate;
  ppv?: Estimate;
  npv?: Estimate;
  lr_positive?: Estimate;
  lr_negative?: Estimate;
  pre_test?: number;
  post_test_positive?: Estimate;
  post_test_negative?: Estimate;
}

export interface Calibration {
  n: number;
  /** Risks of exactly 0 or 1, which the slope and the curve leave out; and those proved wrong. */
  certain: number;
  certain_and_wrong: number;
  in_the_large?: Estimate;
  slope?: Estimate;
  intercept?: Estimate;
  observed_expected?: Estimate;
  hosmer_lemeshow?: Test;
  groups: { n: number; events: number; risk: number; observed: Estimate }[];
  curve?: { risk: number; observed: Estimate }[];
}

export interface GroupAuc {
  /** Absent for the rows that have none. */
  group?: string;
  n: number;
  events: number;
  auc?: Estimate;
  weight?: number;
  probability_of?: string;
}

export interface Pooled {
  auc: Estimate;
  prediction?: [number, number];
  tau_squared: number;
  i_squared: number;
  heterogeneity: Test;
  left_out?: string[];
}

export interface RocPoint {
  cut_off: number;
  /** As in `Accuracy`. */
  printed: number;
  sensitivity: number;
  specificity: number;
}

export interface Predictor {
  name: string;
  label: string;
  kind: "model" | "risk" | "marker";
  is_risk: boolean;
  low?: true;
  apparent?: true;
  /** The share of these rows to which its file shows it to have been fitted. */
  share_fitted?: number;
  version?: string;
  citation?: string;
  /** For a model without a number, its bands as they are ranked from 1. */
  ranks?: string[];
  n: number;
  events: number;
  left_out: LeftOut[];
  auc?: number;
  auc_se?: number;
  brier?: number;
  calibration_slope?: number;
  delong?: Estimate;
  hanley_mcneil?: Estimate;
  bootstrap?: Estimate;
  /** The number of cut-offs, of which `roc` has as many as a plot can show. */
  distinct?: number;
  roc?: RocPoint[];
  accuracy?: Accuracy[];
  fixed_specificity?: { specificity: number; sensitivity: number; reached_at?: Accuracy };
  calibration?: Calibration;
  decision_curve?: { threshold: number; net_benefit: number; treat_all: number }[];
  subgroups?: { groups: GroupAuc[]; pooled?: Pooled };
  errors?: { basis: Basis; groups: (Counts & { group?: string })[] };
  classes?: GroupAuc[];
}

export interface Reclassification {
  /** Absent where the categories are each predictor's quartiles. */
  edges?: number[];
  /** By the second's category, then the first's. */
  events: number[][];
  non_events: number[][];
  nri_events: Estimate;
  nri_non_events: Estimate;
  nri: Estimate;
}

/** The first minus the second, on the rows that both have. */
export interface Comparison {
  first: string;
  second: string;
  /** Their positions in `predictors`. */
  pair: [number, number];
  n: number;
  events?: number;
  z?: number;
  p?: number;
  first_auc?: number;
  second_auc?: number;
  difference?: Estimate;
  hanley_mcneil?: Test;
  sample_size?: { events: number; non_events: number };
  reclassification?: Reclassification;
}

export interface Distribution {
  n: number;
  mean?: number;
  sd?: number;
  median?: number;
  lower_quartile?: number;
  upper_quartile?: number;
  normality?: Test;
}

export interface Measured {
  unit?: string;
  events: Distribution;
  non_events: Distribution;
  t?: Test;
  mann_whitney?: Test;
}

export interface Counted {
  levels: {
    level: string;
    events: number;
    non_events: number;
    share_of_events?: number;
    share_of_non_events?: number;
  }[];
  chi_square?: Test;
  yates?: Test;
  fisher?: number;
  smallest_expected?: number;
}

export interface Validation {
  predictors: Predictor[];
  comparisons: Comparison[];
  warnings: Warning[];
  /** In the file; `outcome.rows` are those kept. */
  rows: number;
  notes: string[];
  outcome: Tally & { column: string; event: string[] };
  sources: Source[];
  quality: Flaw[];
  baseline: ({ column: string; missing: Tally } & (Measured | Counted))[];
  replicates: number;
  seed: number;
  version: string;
  options: ValidateOptions;
  /** The conditions that rows had to meet. */
  keep: { column: string; values?: string[]; from?: number; to?: number }[];
}

export interface Recalibration {
  intercept: Estimate;
  slope: Estimate;
  n: number;
  events: number;
  file: ModelFile;
}
