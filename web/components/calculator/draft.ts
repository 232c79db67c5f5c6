import type { Case, Finding, Findings, Question, Units, Value } from "../../../wasm/src/index.ts";

/**
 * A value as text. 1.125 becomes 1.1250, so that its point is not read as a thousands separator.
 */
const asText = (value: Value) =>
  typeof value === "number" ? String(value).replace(/\.\d{3}$/, "$&0") : String(value ?? "");

/** Appends the unit to a number that has none. */
export const withUnit = (value: Value, unit: string | undefined): Value =>
  unit && /\d[.,]?\s*$/.test(asText(value)) ? `${asText(value)} ${unit}` : value;

/** A finding; or one visit's value of it, which is kept under that visit's `key`. */
export type Slot = Finding & { visit?: { at: number; key: string } };

/** What the form holds for one patient. A new patient is a new draft, so nothing carries over. */
export class Draft {
  readonly findings: Findings;
  readonly masses: Findings[];
  readonly visits: Findings[];
  readonly units: Units;
  /** A saved case's models, which are shown beside the page's until the next patient. */
  readonly models: string[];
  readonly lead: string | undefined;
  /** Whether it began as a saved case, and so perhaps on an earlier day. */
  reopened = false;
  /** The mass whose findings the form shows. */
  mass = 0;
  /** The id of the finding whose number is still being typed. */
  unfinished: string | undefined;
  /** The patient's label, for printouts and FHIR. It is never stored, not even in a saved case. */
  label = "";
  edited = false;
  /** Whether it has changed since it was opened, saved or registered. */
  unsaved = false;

  /** With `byMass`, the findings of a mass are kept apart, so that a second can be added. */
  constructor(start: Case, declared: (id: string) => Finding, byMass: boolean) {
    const entries = Object.entries(start.findings ?? {});
    const apart = byMass || Boolean(start.masses?.length);
    const ofMass = entries.filter(([id]) => apart && declared(id).of === "mass");
    const masses = start.masses?.length ? start.masses : [{}];
    this.findings = Object.fromEntries(entries.filter((entry) => !ofMass.includes(entry)));
    this.masses = apart ? masses.map((mass) => ({ ...Object.fromEntries(ofMass), ...mass })) : [];
    this.visits = start.visits?.map((visit) => ({ ...visit })) ?? [];
    this.units = { ...start.units };
    this.models = start.models ?? [];
    this.lead = start.lead;
  }

  holder({ of, visit }: Slot): Findings {
    if (visit) return (this.visits[visit.at] ??= {});
    return (of === "mass" ? this.masses[this.mass] : undefined) ?? this.findings;
  }

  text(slot: Slot): string {
    return asText(this.holder(slot)[slot.visit?.key ?? slot.id]);
  }

  set(slot: Slot, text: string): void {
    this.holder(slot)[slot.visit?.key ?? slot.id] = text === "" ? undefined : text;
    if (slot.of !== "unit") this.edited = this.unsaved = true;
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
    const { findings, masses, visits, units } = this;
    return {
      question: question?.id,
      models,
      lead: models.find((id) => id === this.lead),
      findings,
      units,
      ...(masses.length > 0 && { masses }),
      ...(visits.length > 0 && { visits }),
    };
  }
}
