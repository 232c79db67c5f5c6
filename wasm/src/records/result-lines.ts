// A model's result in words, for every kind of record.
import type { Result, Sheet } from "../results.ts";
import type { Glossary } from "./glossary.ts";

/** "12.4%, Intermediate risk"; empty while there is neither. */
export const headline = ({ display }: Result) =>
  [display.number, display.verdict].filter(Boolean).join(", ");

/** An emergency is still named when a mistyped value stops the calculation. */
const withoutResult = (result: Result) =>
  [headline(result), "no result"].filter(Boolean).join("; ");

/** A result in one line, which says so if it is only a range, or why there is none. */
export function resultLine(result: Result, glossary: Glossary, brief = false): string {
  const { status, display, missing, problems = [] } = result;
  const labels = missing?.map(glossary.label);
  const needs =
    labels &&
    `needs ${brief && labels.length > 2 ? `${labels.length} more findings` : labels.join(", ")}`;
  if (status === "invalid") {
    const causes = problems.filter(({ severity }) => severity === "error");
    const why = causes.map(({ message }) => message).join(" ");
    return `${withoutResult(result)} (${why.replace(/\.$/, "")})`;
  }
  if (status === "incomplete") {
    const possible = headline(result) && `whatever the answers, ${headline(result)}`;
    return ["incomplete", possible, needs].filter(Boolean).join("; ");
  }
  return [headline(result), display.risk && `risk ${display.risk}`, display.interval, needs]
    .filter(Boolean)
    .join("; ");
}

/** `resultLine` for a record, where the causes of an invalid result follow among the `remarks`. */
export const recordLine = (result: Result, glossary: Glossary, brief = false) =>
  result.status === "invalid" ? withoutResult(result) : resultLine(result, glossary, brief);

export const outcomesLine = ({ display }: Result) =>
  display.outcomes?.map(({ label, text }) => `${label} ${text}`).join("; ");

export const intervalRemarks = ({ display: { spans, covers } }: Result) =>
  [spans ?? [], covers ?? []].flat();

/** What else must be read with a result, or why there is none. */
export const remarks = (result: Result): string[] => [
  ...(result.problems ?? []).map(({ message }) => message),
  ...(result.notes ?? []),
  ...intervalRemarks(result),
];

/** Whether the result has a number or a band, or a range of them. */
export const answers = (result: Result) =>
  result.status === "ok" || (result.status === "incomplete" && Boolean(headline(result)));

export function disagreement(sheet: Sheet, glossary: Glossary): string | undefined {
  const named = (ids: string[]) =>
    sheet.results
      .filter(({ model }) => ids.includes(model))
      .map((result) => `${glossary.model(result.model).name} (${headline(result)})`)
      .join("; ");
  if (sheet.higher) return `Not every model is reassuring: ${named(sheet.higher)}.`;
  if (sheet.lower) return `The models disagree. Lower risk by ${named(sheet.lower)}.`;
  return undefined;
}
