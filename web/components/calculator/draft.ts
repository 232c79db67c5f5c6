import type { Case, Finding, Findings, Question, Units, Value } from "../../../wasm/src/index.ts";
import type { Lesson } from "../teaching/lesson.ts";

/**
 * A value as text. 1.125 becomes 1.1250, so that its point is not read as a thousands separator.
 */
const asText = (value: Value) =>
  typeof value === "number" ? String(value).replace(/\.\d{3}$/, "$&0") : String(value ?? "");

/** Appends the unit to a number that has none. */
export const withUnit = (value: Value, unit: string | undefined): Value =>
  unit && /\d[.,]?\s*$/.test(asText(value)) ? `${asText(value)} ${unit}` : value;

/** What the form holds for one patient. A new patient is a new draft, so nothing carries over. */
export class Draft {
  readonly findings: Findings;
  readonly masses: Findings[];
  readonly units: Units;
  /** The mass whose findings the form shows. */
  mass = 0;
  /** The id of the finding whose number is still being typed. */
  unfinished: string | undefined;
  /** The patient's label, for printouts and FHIR. It is never stored, not even in a saved case. */
  label = "";
  /** What a teacher has written in the Embed dialog. */
  readonly lesson: Lesson = { teach: "", locked: "all" };
  edited = false;

  /** With `byMass`, the findings of a mass are kept apart, so that a second can be added. */
  constructor(start: Case, declared: (id: string) => Finding, byMass: boolean) {
    const entries = Object.entries(start.findings ?? {});
    const apart = byMass || Boolean(start.masses?.length);
    const ofMass = entries.filter(([id]) => apart && declared(id).of === "mass");
    const masses = start.masses?.length ? start.masses : [{}];
    this.findings = Object.fromEntries(entries.filter((entry) => !ofMass.includes(entry)));
    this.masses = apart ? masses.map((mass) => ({ ...Object.fromEntries(ofMass), ...mass })) : [];
    this.units = { ...start.units };
  }

  #holder({ of }: Finding): Findings {
    return (of === "mass" ? this.masses[this.mass] : undefined) ?? this.findings;
  }

  text(finding: Finding): string {
    return asText(this.#holder(finding)[finding.id]);
  }

  set(finding: Finding, text: string): void {
    this.#holder(finding)[finding.id] = text === "" ? undefined : text;
    this.edited ||= finding.of !== "unit";
  }

  /**
   * Changes a finding's unit. The number in the form takes it; the other mass keeps the old unit.
   */
  setUnit(finding: Finding, unit: string): void {
    const { id, units } = finding;
    for (const mass of this.masses.filter((_, at) => at !== this.mass)) {
      mass[id] = withUnit(mass[id], this.units[id] ?? units?.[0]?.name);
    }
    this.units[id] = unit;
    // Remove any unit typed after the number, which would override the unit toggle.
    this.set(finding, this.text(finding).replace(/(\d)\s*[^\d\s.,]\D*$/, "$1"));
  }

  toCase(question: Question | undefined, models: string[]): Case {
    const { findings, masses, units } = this;
    return {
      question: question?.id,
      models,
      findings,
      units,
      ...(masses.length > 0 && { masses }),
    };
  }
}
