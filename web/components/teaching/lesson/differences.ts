// Where a student's description of a mass differs from her teacher's, and what each difference does.
import type { Engine, Field, Findings, Result, Sheet } from "../../../../wasm/src/index.ts";

/** A case with one mass: what was entered, with its units, and the engine's sheet for it. */
export interface Described {
  findings: Findings;
  sheet: Sheet;
}

export interface Difference {
  given: Field;
  expected: Field;
  /** Others of hers without which this one contradicts the teacher's, or gives no result. */
  carried: string[];
  /** The teacher's findings, with only those changed. */
  findings: Findings;
  /** The model's result on them. */
  result: Result;
}

function* subsets(items: string[], size: number): Generator<string[]> {
  if (size === 0) yield [];
  else {
    for (const [at, item] of items.entries())
      for (const rest of subsets(items.slice(at + 1), size - 1)) yield [item, ...rest];
  }
}

/** A lesion's type needs at most its locules, solid part, papillations and their flow. */
const mostCarried = 4;

/** `described` has the findings that she was asked for. */
export function differencesOf(
  engine: Engine,
  model: string,
  described: string[],
  teacher: Described,
  student: Described,
): { compared: string[]; differences: Difference[] } {
  const fieldOf = ({ sheet }: Described, id: string) =>
    sheet.fields.find((field) => field.id === id) ?? { id };
  const entered = described.filter(
    (id) => fieldOf(teacher, id).entered ?? fieldOf(student, id).entered,
  );
  const unequal = entered.filter((id) => fieldOf(teacher, id).value !== fieldOf(student, id).value);
  // What they agree on is spelt out, since the teacher's may follow from a finding that is changed.
  const agreed = entered.filter((id) => !unequal.includes(id));
  const hers = (id: string) => {
    const { option, value } = fieldOf(student, id);
    return [id, student.findings[id] ?? option ?? value] as const;
  };
  const differenceOf = (id: string): Difference => {
    const others = unequal.filter((other) => other !== id);
    const trying = (carried: string[]) => {
      const changes = Object.fromEntries([...agreed, id, ...carried].map(hers));
      const findings = { ...teacher.findings, ...changes };
      const [given, expected] = [fieldOf(student, id), fieldOf(teacher, id)];
      return { given, expected, carried, findings, result: engine.calculate(model, findings) };
    };
    for (let size = 0; size <= mostCarried; ++size) {
      for (const carried of subsets(others, size)) {
        const tried = trying(carried);
        if (!["invalid", "incomplete"].includes(tried.result.status)) return tried;
      }
    }
    return trying(others);
  };
  // What only one of them was asked follows from some other difference, and is not one itself.
  const compared = entered.filter((id) =>
    [teacher, student].every((one) => fieldOf(one, id).value !== undefined),
  );
  return { compared, differences: compared.filter((id) => unequal.includes(id)).map(differenceOf) };
}
