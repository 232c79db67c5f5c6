// The catalogue's files. docs/model-file.md gives their meaning.
import type { ExtractionSettings } from "./generated/options/radiomics.ts";

export type { ExtractionSettings };

/** Such as `min(solid_diameter, 50)`. */
export type Formula = string | number;
export type Level = "none" | "low" | "intermediate" | "high" | "urgent";
/** What happens to the woman next, from the least to the most serious. */
export type Action = "none" | "follow_up" | "review" | "urgent" | "emergency";

export interface Limits {
  from?: number;
  above?: number;
  to?: number;
}

export interface Finding {
  id: string;
  label?: string;
  hint?: string;
  type?: "number" | "integer" | "boolean" | "choice" | "time";
  options?: { value: string | number; label?: string }[];
  units?: { name: string; also?: string[]; factor?: number }[];
  possible?: Limits;
  usual?: Limits;
  cap?: number;
  step?: number;
  reference?: number;
  of?: "woman" | "mass" | "unit";
  loinc?: string;
  derived?: Formula;
  implied?: { when?: string; value: Formula; because: string }[];
  asked?: string;
  diameters?: boolean;
  /** Its label in lay words. */
  patient?: string;
  /** The radiomic feature that gives its value. */
  feature?: string;
  /**
   * The finding was generated for a network's node, and is regenerated when the network is saved.
   */
  for_node?: boolean;
}

/** A built-in finding as one model takes it. */
export interface Use {
  finding: string;
  alias?: string;
  alias_unit?: string;
  usual?: Limits;
  reference?: number;
}

export interface Check {
  when: string;
  text: string;
  warning?: boolean;
  blames?: string;
}

export interface Statement {
  when?: string;
  text: string;
}

export interface Exclusion extends Statement {
  title?: string;
  patient?: string;
  level?: Level;
  required?: boolean;
  asked?: boolean;
  action?: Action;
}

export type Basis = "published" | "assumed" | "learned";

export interface NetworkNode {
  name: string;
  label?: string;
  states: string[];
  parents?: string[];
  table: number[][];
  /** For each row of the table, the imagined and the real cases that it rests on. */
  support?: [prior: number, data: number][];
  basis?: Basis;
  finding?: string;
  cuts?: number[];
  cuts_basis?: Basis[];
}

export interface Network {
  target: string;
  nodes: NetworkNode[];
  /** An expert's belief in each edge, from a row's node to a column's. */
  edge_probabilities?: number[][];
  /** The teaching network's assumptions, or synthetic patients. */
  rests_on?: ("teaching" | "synthetic")[];
}

export interface Linear {
  link?: "identity" | "logit" | "softmax";
  outcomes?: string[];
  intercept: number | number[];
  /** The terms of the sum. A term without a `value` uses its id as its formula. */
  terms?: { id: string; value?: Formula; coefficient: number | number[] }[];
  /** The lower triangle: the intercept and then the terms, outcome after outcome. */
  covariance?: number[][];
}

export type Step = { name: string; about?: string } & (
  | { value: Formula }
  | { linear: Linear }
  | { table: { when?: string; then: Formula; because?: string }[] }
  | { network: Network }
  | { model: string | ModelFile; when?: string }
);

export interface Band {
  id: string;
  label: string;
  level?: Level;
  patient?: string;
  risk_under?: number;
  from?: Formula;
  when?: string;
}

export interface AdviceRow {
  when?: string;
  label?: string;
  text?: string;
  patient?: string;
  action?: Action;
  scan_in_months?: number;
  then?: AdviceRow[];
}

export interface Example {
  source: string;
  findings: Record<string, string | number | boolean>;
  status?: string;
  risk?: number;
  score?: number;
  category?: string;
  probabilities?: Record<string, number>;
  tolerance?: number;
}

/** The range of each acquisition setting among the scans that a model was fitted to. */
export interface TrainingScans {
  pixel_spacing?: [number, number];
  slice_thickness?: [number, number];
  slice_spacing?: [number, number];
  kvp?: [number, number];
  contrast?: boolean;
}

export interface Provenance {
  date?: string;
  parent?: { id?: string; version?: string; name?: string };
  subset?: { column: string; values?: string[]; from?: number; to?: number }[];
  cohorts?: {
    rows: number;
    fingerprint: string;
    part_of?: string;
    findings?: string[];
    sketch?: { bits: string; every: number; chance: number };
  }[];
  outcome_hashes?: string[];
  record_hashes?: string[];
}

export interface ModelFile {
  format: number;
  id: string;
  version: string;
  name: string;
  summary: string;
  evidence: "published" | "local" | "unchecked" | "illustrative";
  question?: string;
  event: string;
  patient_event?: string;
  citation: string;
  checked: string;
  population: {
    description: string;
    exclusions?: Exclusion[];
    cautions?: Statement[];
  };
  uses?: Use[];
  findings?: Finding[];
  radiomics?: { settings: ExtractionSettings; scans: TrainingScans };
  checks?: Check[];
  steps?: Step[];
  result?: {
    risk?: Formula;
    group?: string;
    score?: Formula;
    decimals?: number;
    unit?: string;
    signed?: boolean;
    probabilities?: { outcome: string; label?: string; value: Formula; baseline?: number }[];
    marks?: { at: Formula; label?: string }[];
    references?: Record<string, number>;
  };
  bands?: Band[];
  advice?: AdviceRow[];
  notes?: (Statement & { patient?: string; reassuring?: boolean; finding?: string })[];
  reasons?: Statement[];
  performance?: {
    source: string;
    n?: number;
    auc?: number;
    sensitivity?: number;
    specificity?: number;
  }[];
  caveats?: string[];
  provenance?: Provenance;
  extensions?: Record<string, unknown>;
  examples?: Example[];
}

/**
 * A model file in format 1. It is accepted wherever a model file is, and migrated to `ModelFile`.
 */
export interface ModelFileFormat1 extends Omit<ModelFile, "steps" | "checks" | "caveats"> {
  steps?: object[];
  checks?: (Omit<Check, "text"> & { message: string })[];
  limits?: string[];
}

/** One tap that fills several findings. */
export interface OneTapStatement {
  label: string;
  findings: Record<string, string>;
  /** It leaves alone whatever is already recorded. */
  only_blanks?: boolean;
  /** The findings that it fills only while there is one mass. */
  of_one_mass?: string[];
}

export interface Section {
  title: string;
  /**
   * The unit's settings; each mass's findings; an episode's samples; what only the minor models
   * need; or what only a network does.
   */
  kind?: "unit" | "mass" | "episode" | "minor" | "network";
  findings: string[];
  /** How many of the first findings stand side by side. */
  brief?: number;
  statements?: OneTapStatement[];
}

/** A clinical question: one page, with one form for all its models. */
export interface Question {
  id: string;
  title: string;
  models: string[];
  sections: Section[];
  folded?: { title: string; models: string[] };
  /** The findings that say where a mass is, and that there are two. */
  masses?: { side: string; both_sides: string; bilateral?: string };
  /** By model, what its row says whether or not it has a result. */
  remarks?: Record<string, string>;
  /** Findings that may be left blank without the record listing them as missing. */
  optional?: string[];
  /** Other findings from which one may be worked out instead of being typed. */
  alternatives?: Record<string, { label: string; findings: string[] }>;
  /** By blood test, the finding that says when its sample was taken. */
  sample_times?: Record<string, string>;
  /** Exclusions that apply to every model of the question, other than those in `except`. */
  exclusions?: (Exclusion & { except?: string[] })[];
  /** The setting that holds the unit's own threshold of risk. */
  unit_threshold?: string;
  /** What a register offers as the final diagnosis. One with no `event` is left out of an audit. */
  outcomes: { value: string; label: string; event?: boolean }[];
  /** The finding that holds the outcome, where the conclusion depends on it. */
  outcome_finding?: string;
  conclusion: {
    /** The model whose category counts beside the lead's. */
    grading?: string;
    /** The leaflet's sentences, by id. */
    lay: Record<string, string>;
    steps: Step[];
    rules: { when?: string; action: Action; title: string; because: string; basis: string }[];
    bases: Record<string, string>;
  };
}

/** A model and the models written inside it, innermost first. */
export const modelsWithin = (file: ModelFile): ModelFile[] => [
  ...(file.steps ?? []).flatMap((step) =>
    "model" in step && typeof step.model === "object" ? modelsWithin(step.model) : [],
  ),
  file,
];

export const networkOf = (file: ModelFile): Network | undefined =>
  file.steps?.flatMap((step) => {
    if ("network" in step) return step.network;
    return ("model" in step && typeof step.model === "object" && networkOf(step.model)) || [];
  })[0];

const confidential = ["support", "provenance", "extensions", "examples"];

/**
 * A copy for others, which gives the same results. At every depth it lacks a network's counts of
 * patients, the fingerprints of a cohort, the extensions, and the examples, which may be real cases.
 */
export const shareableModel = (file: ModelFile) =>
  JSON.parse(JSON.stringify(file), (key, value: unknown) =>
    // A finding may have such an id, and is then the key of a number.
    confidential.includes(key) && typeof value === "object" ? undefined : value,
  ) as ModelFile;

export const labelOf = (finding: Finding) => finding.label ?? finding.id;
