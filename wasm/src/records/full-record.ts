// Every finding, unknowns too, and every model's result.
import type { Engine } from "../engine.ts";
import { intendedUse } from "../intended-use.ts";
import type { Case, Field } from "../results.ts";
import { paragraphsText } from "../text.ts";
import type { Glossary } from "./glossary.ts";
import { answers, disagreement, outcomesLine, recordLine, remarks } from "./result-lines.ts";
import {
  nothingToRecord,
  type Part,
  sampleLine,
  summarise,
  type Summary,
  versionsLine,
} from "./summary.ts";

/** A result as a record gives it, for one model or for several that have the same reason to give none. */
export interface Entry {
  names: string[];
  /** Whether `line` holds a result, or the range of one. */
  answers: boolean;
  line: string;
  outcomes?: string;
  advice?: string;
  remarks: string[];
}

/** A part's results, the leading one first. Each remark appears only with its first model. */
export function entriesOf({ sheet, lead }: Part, { glossary }: Summary, brief = false): Entry[] {
  const said = new Set<string>();
  const entries: Entry[] = [];
  for (const result of new Set(lead ? [lead, ...sheet.results] : sheet.results)) {
    const { name } = glossary.model(result.model);
    const line = recordLine(result, glossary, brief && result !== lead);
    const fresh = remarks(result).filter((remark) => !said.has(remark) && said.add(remark));
    const same =
      !answers(result) &&
      fresh.length === 0 &&
      entries.slice(1).find((entry) => entry.line === line);
    if (same) {
      same.names.push(name);
      continue;
    }
    const { advice } = result;
    const outcomes = outcomesLine(result);
    entries.push({
      names: [name],
      answers: answers(result),
      line,
      outcomes,
      advice,
      remarks: fresh,
    });
  }
  return entries;
}

/** What must be read with a finding's value, or in place of one. */
export function qualifier({ text, entered, implied, problems }: Field): string | undefined {
  if (problems?.some(({ severity }) => severity === "error")) return "not accepted";
  if (text === undefined) return entered ? "not accepted" : "not recorded";
  return implied && `not entered: ${implied}`;
}

/** Each visit's sample, with the conclusion as it stood then. */
export const visitLines = ({ visits }: Summary) =>
  visits.map(
    (visit, at) =>
      `${sampleLine(visit, at)}${visit.title ? ` ${visit.title}${visit.by_samples_alone ? " (by the samples alone)" : ""}.` : ""}`,
  );

function findingLines(fields: Field[], { label }: Glossary): string[] {
  const isBlank = ({ text, entered }: Field) => text === undefined && !entered;
  const blank = fields.filter(isBlank).map(({ id }) => label(id));
  const line = (field: Field) => {
    const note = qualifier(field);
    const value = field.text && note ? `${field.text} (${note})` : (field.text ?? note);
    return `- ${label(field.id)}: ${value ?? ""}`;
  };
  return [
    ...fields.filter((field) => !isBlank(field)).map(line),
    ...(blank.length > 0 ? [`- Not recorded: ${blank.join("; ")}`] : []),
  ];
}

const entryLines = ({ names, line, outcomes, advice, remarks }: Entry) => [
  `- ${names.join(", ")}: ${line}`,
  ...[outcomes, advice, ...remarks].flatMap((remark) => (remark ? `  ${remark}` : [])),
];

/** The full record, as plain text. */
export function recordText(engine: Engine, patient: Case): string {
  const summary = summarise(engine, patient);
  const { title, conclusion, glossary, fields, parts, models } = summary;
  if (parts.length === 0 && !conclusion) return `${nothingToRecord}\n`;
  const blocks = [
    ["Conclusion", conclusion?.text ?? []].flat(),
    ["Findings", ...findingLines(fields, glossary)],
    ["Visits", ...visitLines(summary).map((line) => `- ${line}`)],
  ];
  for (const part of parts) {
    const [lead = [], ...others] = entriesOf(part, summary).map(entryLines);
    const caution = disagreement(part.sheet, glossary) ?? [];
    blocks.push(
      [part.title || "The mass", ...findingLines(part.fields, glossary)],
      [part.title ? `${part.title}: result` : "Result", lead, caution].flat(),
      [part.title ? `${part.title}: other models` : "Other models", ...others.flat()],
    );
  }
  const filled = blocks.filter((block) => block.length > 1);
  return paragraphsText([[title], ...filled, [versionsLine(engine, models), intendedUse]]);
}
