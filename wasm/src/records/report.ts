// The report: prose for the notes, with findings by side and an impression.
import type { Engine } from "../engine.ts";
import { intendedUse } from "../intended-use.ts";
import type { Case, Conclusion, Result } from "../results.ts";
import { paragraphsText, withDates } from "../text.ts";
import { answers, disagreement, headline, intervalRemarks, recordLine } from "./result-lines.ts";
import {
  nothingToRecord,
  type Part,
  sampleLine,
  summarise,
  type Summary,
  versionsLine,
} from "./summary.ts";

export interface Report {
  title: string;
  sections: { heading: string; lines: string[] }[];
  /** Whose rules these are, the versions, and the intended use. */
  notice: string;
}

type Words = string | false | undefined;

const inOrder = (...parts: (Words | Words[])[]) =>
  [...new Set(parts.flat())].filter(Boolean).join(" ");
const inSmallLetters = (label: string) =>
  label.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase());

/** The category and the lead; and the others too, unless they are just the question's usual list. */
function reported({ sheet, lead }: Part, { question, models }: Summary): Result[] {
  const ids = models.map(({ id }) => id);
  const usual = question?.models.every((id) => ids.includes(id) || !question.conclusion.grading);
  const graded = sheet.results.filter(({ model }) => model === question?.conclusion.grading);
  const chosen = sheet.results.filter(({ model }) => !(usual && question?.models.includes(model)));
  return [...new Set([...graded, ...(lead ? [lead] : []), ...chosen])].filter(
    (result) => !question || (answers(result) && (!result.outranked || graded.includes(result))),
  );
}

function resultSentence(result: Result, { glossary, question, conclusion }: Summary): string {
  const { name, event } = glossary.model(result.model);
  const { number, interval, verdict = "" } = result.display;
  const isEarly = conclusion && !conclusion.settled && result.display.level === "low";
  const outranked = result.outranked
    ? ", but a safeguard outranks it"
    : isEarly
      ? ", but this is provisional"
      : "";
  if (question && result.status === "incomplete") {
    const blanks = result.missing?.map(glossary.label) ?? [];
    const which =
      blanks.length > 2
        ? `${blanks.length} findings`
        : blanks.map((label) => `“${label}”`).join(" and ");
    return `${name}: ${headline(result)}, with ${which} not recorded${outranked}.`;
  }
  if (result.status === "ok" && !number && verdict) {
    const isCategory = result.model === question?.conclusion.grading;
    return `${isCategory ? verdict : `${name}: ${inSmallLetters(verdict).replace(":", ",")}`}${outranked}.`;
  }
  if (result.risk !== undefined && result.score === undefined)
    return `${name}: ${number ?? ""} risk of ${event}${verdict && ` (${inSmallLetters(verdict)})`}${interval ? `, ${interval}` : ""}${outranked}.`;
  return `${name}: ${recordLine(result, glossary, true)}${outranked}.`;
}

/** Of two masses each has its number, by which the conclusion names it. */
const siteOf = ({ passages: { site }, position }: Part, { parts }: Summary) =>
  parts.length > 1 ? site?.replace(":", ` (mass ${position + 1}):`) : site;

function impressionOf(part: Part, summary: Summary): string {
  const { conclusion, glossary, parts, question } = summary;
  const isUnsaid = (remark: string) => !conclusion?.text.includes(remark);
  const remarks = (result: Result) =>
    [
      ...(result.display.thresholds ?? []).flatMap(({ label, text, reached }) =>
        label && reached ? `It has reached ${text} (${inSmallLetters(label)}).` : [],
      ),
      // A limit that leaves the number as it is needs no remark.
      ...(result.problems ?? []).flatMap(({ code, message }) =>
        code === "censored" && !result.comparator ? [] : message,
      ),
      ...intervalRemarks(result),
    ].filter(isUnsaid);
  // The conclusion gives the management of the worse mass alone.
  const management =
    part !== parts[0] &&
    conclusion?.settled &&
    !conclusion.alarmed &&
    part.sheet.results.find(({ model }) => model === question?.conclusion.grading)?.advice;
  return inOrder(
    siteOf(part, summary),
    part.passages.lesion,
    reported(part, summary).flatMap((result) => [
      resultSentence(result, summary),
      ...remarks(result),
    ]),
    management && `On its own: ${inSmallLetters(management)}`,
    !conclusion && [part.lead?.advice, disagreement(part.sheet, glossary)],
  );
}

/** The findings for which the question has no prose, such as those of a unit's own model. */
function otherFindings({ fields, parts, glossary, question, narrative }: Summary): string {
  const told = narrative ? question?.sections.filter(({ kind }) => kind !== "network") : [];
  const isTold = (id: string) =>
    id === question?.masses?.both_sides ||
    told?.some(({ findings }) => findings.includes(id)) ||
    glossary.finding(id).type === "time";
  const lines = [...fields, ...parts.flatMap((part) => part.fields)]
    .filter(({ id, entered, text }) => entered && text && !isTold(id))
    .map(({ id, text = "" }) => `${glossary.label(id)}: ${text}.`);
  return inOrder(lines);
}

/** The entries that were refused, and that the conclusion does not already name. */
const refusals = ({ fields, parts, visits, conclusion }: Summary) =>
  inOrder(
    [
      ...fields,
      ...parts.flatMap((part) => part.fields),
      ...visits.flatMap(({ hcg, time }) => [hcg, time]),
    ]
      .flatMap(({ problems = [] }) => problems)
      .filter(
        ({ severity, message }) => severity === "error" && !conclusion?.text.includes(message),
      )
      .map(({ message }) => `Not accepted: ${message}`),
  );

/** The day of a planned step whose own words do not give it. */
const dateOf = ({ action, due, next_step }: Conclusion) =>
  action === "follow_up" && !due && next_step && withDates("It is due from {day}.", next_step);

/** Nothing if only an illustrative model was asked. */
export function reportOf(engine: Engine, patient: Case): Report | undefined {
  const summary = summarise(engine, patient);
  const { title, conclusion, narrative, parts, visits, models } = summary;
  if (parts.length === 0 && !conclusion) return undefined;
  const { indication, rest } = narrative?.sheets[0] ?? {};
  const { advice, cautions, bases } = conclusion?.display ?? {};
  const masses = parts.map((part) =>
    inOrder(siteOf(part, summary), part.passages.lesion, part.passages.details),
  );
  const sections = {
    Indication: [indication],
    Findings: [
      ...masses,
      ...visits.map(sampleLine),
      rest,
      otherFindings(summary),
      refusals(summary),
    ],
    Impression: [
      ...parts.map((part) => impressionOf(part, summary)),
      inOrder(narrative?.reasons),
      conclusion &&
        inOrder(
          `Management: ${conclusion.display.title}.`,
          advice,
          dateOf(conclusion),
          narrative?.waiting,
        ),
      inOrder(cautions),
    ],
  };
  const cited = parts.flatMap((part) => reported(part, summary).map(({ model }) => model));
  const versions = versionsLine(
    engine,
    models.filter(({ id }) => cited.includes(id)),
  );
  return {
    title: conclusion ? `${title} – ${conclusion.display.title}` : title,
    sections: Object.entries(sections)
      .map(([heading, lines]) => ({ heading, lines: lines.flatMap((line) => line || []) }))
      .filter(({ lines }) => lines.length > 0),
    notice: inOrder(bases, versions, intendedUse),
  };
}

export const asText = ({ title, sections, notice }: Report) =>
  paragraphsText([[title], ...sections.map(({ heading, lines }) => [heading, ...lines]), [notice]]);

/** The report as plain text, for pasting into the notes. */
export function reportText(engine: Engine, patient: Case): string {
  const report = reportOf(engine, patient);
  return report ? asText(report) : `${nothingToRecord}\n`;
}
