// What the calculator takes. What it returns is declared in core/api/schemas/replies/calculator.json.
export type * from "./generated/replies/calculator.ts";

/** A number, a yes or no, or text as a person would type it. Nothing, or a blank, is missing. */
export type Value = number | boolean | string | null | undefined;
export type Findings = Record<string, Value>;
/** By finding, the unit of a number that names none. */
export type Units = Record<string, string>;

/** One patient, for one question or for some models. */
export interface Case {
  question?: string;
  /** By default, all the question's models. */
  models?: string[];
  /** The one of them that is to lead, in place of the question's usual lead. */
  lead?: string;
  findings?: Findings;
  /** The findings of each mass, where they are not among `findings`. At most two. */
  masses?: Findings[];
  /** The visits of a PUL, in order. The first two samples may be among `findings` instead. */
  visits?: Partial<Record<"hcg" | "time" | "red_flags", Value>>[];
  units?: Units;
}
