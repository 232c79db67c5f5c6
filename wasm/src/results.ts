// What the engine returns. A member that does not apply is absent, never null or empty.
import type { Action, Finding, Level, ModelFile } from "./model-file.ts";

/** A number, a yes or no, or text as a person would type it. Nothing, or a blank, is missing. */
export type Value = number | boolean | string | null | undefined;
export type Findings = Record<string, Value>;
/** By finding, the unit of a number that names none. */
export type Units = Record<string, string>;

export type Status = "ok" | "incomplete" | "not_applicable" | "invalid";

/** Where the true value lies, when it rests on one that is known only by its limit. */
export type Comparator = ">" | ">=" | "<" | "<=" | "unknown";

export interface Problem {
  code: string;
  severity: "warning" | "exclusion" | "error";
  findings: string[];
  message: string;
  /** What the user may have meant; each can be given as the value. */
  readings?: string[];
}

/** The result in words, rounded so that no number seems to be on the other side of a threshold. */
export interface Display {
  level: Level;
  /** The score, or else the risk, or the range of either. */
  number?: string;
  /** The band, or why the model does not apply. */
  verdict?: string;
  /** The risk, where `number` is a score. */
  risk?: string;
  sentence?: string;
  in_100?: number;
  thresholds?: { at: number; text: string; category?: string; label?: string; reached?: true }[];
  outcomes?: {
    outcome: string;
    label: string;
    probability: number;
    text: string;
    baseline?: number;
    baseline_text?: string;
  }[];
}

export interface Contribution {
  finding: string;
  value: string;
  /** Absent where the comparison is with not knowing the finding. */
  reference?: string;
  /** In points for a score, and in log odds for a risk. */
  effect: number;
  effect_text: string;
  /** The score or risk with this finding at its reference. */
  otherwise: number;
  otherwise_text: string;
}

export interface TippingPoint {
  finding: string;
  /** In the finding's first unit; for a choice, the option's position. */
  value: number;
  text: string;
  /** Absent where the band would then depend on findings that are not recorded. */
  category?: string;
}

export interface NodeState {
  observed?: number;
  posterior: number[];
  texts: string[];
}

export interface Explanation {
  reasons?: string[];
  contributions?: Contribution[];
  tipping_points?: TippingPoint[];
  /** For a network, in the order of its nodes. */
  nodes?: NodeState[];
}

export interface Result {
  model: string;
  status: Status;
  risk?: number;
  score?: number;
  category?: string;
  probabilities?: Record<string, number>;
  advice?: string;
  /** The row taken at each level of the model's `advice`, where its rows have labels. */
  advice_path?: number[];
  notes?: string[];
  /** Of the score, or else the risk. */
  comparator?: Comparator;
  /** What the question's safeguards call for. It is not `certain` where it depends on a limit. */
  safeguard?: { action: Action; certain: boolean; text: string; basis: string };
  /** The safeguard calls for more than the model, which therefore gives no advice. */
  outranked?: true;
  /** What the result, its category or its advice still waits for. */
  missing?: string[];
  /** The least and greatest score, or else risk, that the missing findings allow. */
  range?: [number, number];
  possible_categories?: string[];
  /** The missing finding that would narrow the range most. */
  narrowest?: string;
  problems?: Problem[];
  illustrative?: true;
  /** It depends on the finding that is still being typed, and so has no verdict. */
  unfinished?: true;
  display: Display;
  explanation?: Explanation;
}

/** One patient, for one question or for some models. */
export interface Case {
  question?: string;
  /** By default, all the question's models. */
  models?: string[];
  findings?: Findings;
  /** The findings of each mass, where they are not among `findings`. At most two. */
  masses?: Findings[];
  units?: Units;
}

export interface Field {
  id: string;
  /** Whether a form should show a control for it. */
  asked?: true;
  entered?: true;
  value?: number;
  option?: string;
  text?: string;
  /** Why it has a value that nobody entered. */
  implied?: string;
  comparator?: Comparator;
  /** Only the safeguards read it. */
  of_safeguards?: true;
  problems?: Problem[];
}

/** Every model on one mass, or on the woman. */
export interface Sheet {
  fields: Field[];
  results: Result[];
  lead?: string;
  /** The models that are worrying where the lead is not, and the reverse. */
  higher?: string[];
  lower?: string[];
}

/** What happens to the woman next. docs/safety.md gives the rules. */
export interface Conclusion {
  /** The most serious action that is already certain; absent while nothing is known. */
  action?: Action;
  /** Whether no answer to a blank, and no value beyond a limit, can give a more serious one. */
  settled: boolean;
  /** All of it, as one paragraph. */
  text: string;
  /** The position of the mass that needs the most. */
  mass?: number;
  /** What it waits for; and the same with the mass that each belongs to. */
  missing?: string[];
  awaited?: { finding: string; mass?: number }[];
  /** A safeguard calls for a review or more. */
  alarmed?: true;
  /** When the next sample is due, in ISO 8601. */
  due?: string;
  /** The parts of `text`, and the same for the patient. */
  display: {
    level: Level;
    title: string;
    advice?: string[];
    reasons?: string[];
    cautions?: string[];
    /** Whose rules these are, and how strong their sources. */
    bases?: string[];
    patient: string[];
    /** Whether she may be given the lead's number. */
    number_for_patient?: true;
  };
}

export interface Assessment {
  /** Both are absent only where the models belong to no question. */
  question?: string;
  conclusion?: Conclusion;
  sheets: Sheet[];
  /** The position of the sheet that leads. */
  worst: number;
}

export interface ModelDescription {
  file: ModelFile;
  /** Those that it reads, and those from which they are derived. */
  findings: Finding[];
  /** For a network: its risk for every state of these nodes, the last changing fastest. */
  look_up?: { nodes?: number[]; risks: (number | null)[]; texts: (string | null)[] };
}
