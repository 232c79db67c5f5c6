// docs/networks.md gives the meaning of these.
import type { Priors } from "../generated/options/network.ts";
import type { ModelFile, Network } from "../model-file.ts";
import type { NodeState } from "../results.ts";
import type { Warning } from "./gate.ts";
import type { Estimate, Test } from "./validation-results.ts";

/** A network as a plain value. Those that the API returns are frozen. */
export interface NetworkModel
  extends
    Network,
    Partial<Pick<ModelFile, "checked" | "population" | "findings" | "checks" | "performance">> {
  name: string;
  /** The state of the target whose probability is the risk. */
  event: string;
  threshold?: number;
  /** As in a model file. */
  provenance?: object;
  question?: string;
  extensions?: object;
  illustrative?: true;
  /** How much of it is prior, and what is assumed or synthetic. Show it with any result. */
  origin?: string[];
  /** By node, the unit of its cut points and of a bare number as evidence. */
  units?: Record<string, string>;
}

/** By node, a state or a measurement. */
export type Evidence = Record<string, string | number | boolean | null | undefined>;

export interface Inference {
  posteriors: Record<string, Record<string, number>>;
  evidence_probability: number;
  log_evidence_probability: number;
  origin?: string[];
}

/** Nodes go by their positions. */
export interface Exploration {
  nodes: NodeState[];
  evidence_probability: number;
  blanket: number[];
  separated: number[];
  /** The most informative about the target first; `share` is of the target's entropy. */
  informative: { node: number; bits: number; share: number }[];
}

/** The last node changes fastest. There are no risks if there would be more than 4,096. */
export interface LookUp {
  nodes: number[];
  risks: (number | null)[];
  texts: (string | null)[];
}

/** `text` is rows of cells, as a spreadsheet copies them. */
export type NetworkEdit =
  | { kind: "name" | "add_node"; name: string }
  | { kind: "rename_node"; node: string; name: string }
  | { kind: "remove_node"; node: string }
  | { kind: "add_edge" | "remove_edge"; from: string; to: string }
  | { kind: "states"; node: string; states: string[] }
  | { kind: "cuts"; node: string; cuts: (number | string)[] }
  | { kind: "finding"; node: string; finding?: string }
  | { kind: "table"; node: string; text: string }
  | { kind: "edge_probabilities"; text?: string; drawn?: number; others?: number }
  | { kind: "target"; node: string; event?: string }
  | { kind: "threshold"; threshold?: number };

/** What can be a node. `name` is a finding or a header; a derived finding has no `column`. */
export interface NetworkCandidate {
  name: string;
  label: string;
  column?: string;
  unit?: string;
  /** It is cut into bins. */
  measured: boolean;
  /** It is a node unless the recipe names its `predictors`. */
  usual: boolean;
}

export interface NetworkAccuracy {
  n: number;
  events: number;
  auc: Estimate;
  threshold: number;
  sensitivity?: Estimate;
  specificity?: Estimate;
  /** Corners of the ROC curve. */
  curve: [number, number][];
}

export interface FittedNetwork {
  warnings: Warning[];
  /** What was done to the file's layout. */
  notes: string[];
  network: NetworkModel;
  /** The rows that it was fitted to, and those that were left out. */
  n: number;
  without_outcome: number;
  /** By node. The missing values include those that were unreadable or contradicted. */
  sources: {
    columns: string[];
    missing: number;
    unreadable: number;
    censored: number;
    fault?: string;
  }[];
  prior_share: number;
  em_iterations: number;
  converged: boolean;
}

export interface LearnedNetwork extends FittedNetwork {
  priors: Priors;
  score: number;
  apparent: NetworkAccuracy;
  confidence?: { from: string; to: string; strength: number; direction: number }[];
}

export interface NetworkStudy extends FittedNetwork {
  /** The combination that won. */
  priors: Priors;
  comparison: {
    priors: Priors;
    mean_auc: number;
    sd: number;
    aucs: number[];
    /** Wilcoxon's rank-sum test. */
    against_best?: Test;
    by_size: { n: number; auc: number }[];
  }[];
  trainings: number;
  apparent: NetworkAccuracy;
  held_out: NetworkAccuracy;
  /** As a spreadsheet numbers its rows. */
  held_out_lines: number[];
  m1?: {
    measurement: string;
    failure?: string;
    /** Intercept and slope, for each later outcome against the first. */
    coefficients?: number[][];
    apparent?: NetworkAccuracy;
    held_out?: NetworkAccuracy;
    /** The network's AUC minus M1's. */
    difference?: Estimate;
    hanley_mcneil?: Test;
    delong?: Test;
  };
}
