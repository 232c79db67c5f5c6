// One question's cases as a workbook, with a row for each mass.
import { type CellValue, colToLetter, type DataValidation, writeXlsx } from "hucre/xlsx";
import { intendedUse } from "../../../wasm/src/intended-use.ts";
import { type Finding, labelOf, type Question } from "../../../wasm/src/model-file.ts";
import { laterSamples } from "./adding.ts";
import { type Entry, examinationOf, outcomeOf } from "./revisions.ts";

export const idHeader = "Study number";
export const outcomeHeader = "Outcome";
export const workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** A header by which the workbench knows the finding and its unit. */
export const headerOf = (finding: Finding) =>
  `${labelOf(finding)}${finding.units ? ` (${finding.units[0]?.name ?? ""})` : ""}`;

const choicesOf = ({ type, options }: Finding) =>
  type === "boolean"
    ? ["No", "Yes"]
    : options?.map(({ value, label }) => (type === "choice" ? (label ?? "") : String(value)));

function cellOf({ type, options }: Finding, value: string | number | undefined): CellValue {
  if (value === undefined) return null;
  if (type === "boolean") return { no: "No", yes: "Yes" }[value] ?? value;
  return (type === "choice" && options?.find((option) => option.value === value)?.label) || value;
}

/** The findings that the question's form asks for, in its order. */
const askedBy = ({ sections, alternatives, outcome_finding }: Question) =>
  sections
    .flatMap(({ findings }) => findings)
    .flatMap((id) => [id, ...(alternatives?.[id]?.findings ?? [])])
    .filter((id) => id !== outcome_finding);

/** The findings that any of the cases has. */
export function findingsIn(
  entries: Entry[],
  question: Question,
  findingOf: (id: string) => Finding,
): Finding[] {
  const entered = new Set(
    entries.flatMap((entry) =>
      examinationOf(entry).rows.flatMap(({ values }) => Object.keys(values)),
    ),
  );
  entered.delete(question.outcome_finding ?? "");
  return [...new Set([...askedBy(question), ...entered])]
    .filter((id) => entered.has(id))
    .map((id) => (id === laterSamples ? { id, label: "Third and later samples" } : findingOf(id)));
}

function workbook(name: string, rows: CellValue[][], dataValidations?: DataValidation[]) {
  const columns = rows[0]?.map((header) => ({
    width: Math.max(14, String(header).length + 2),
    ...(header === "Date" && { numFmt: "yyyy-mm-dd" }),
  }));
  return writeXlsx({
    sheets: [{ name, rows, columns, freezePane: { rows: 1, columns: 1 }, dataValidations }],
  }) as Promise<Uint8Array<ArrayBuffer>>;
}

export function registerWorkbook(entries: Entry[], question: Question, findings: Finding[]) {
  const cases = entries
    .toReversed()
    .flatMap((entry) => examinationOf(entry).rows.map((row) => ({ entry, row })));
  const models = [...new Set(cases.flatMap(({ row }) => Object.keys(row.results)))];
  const head = [
    idHeader,
    "Date",
    "Operator",
    ...findings.map(headerOf),
    ...models.map((name) => `${name} as registered`),
    "Conclusion",
    outcomeHeader,
    "gynrisk_notice",
  ];
  const body = cases.map(({ entry, row }, at) => {
    const { number, date, operator, conclusion } = examinationOf(entry);
    const outcome = outcomeOf(entry, row);
    return [
      number,
      new Date(date),
      operator,
      ...findings.map((finding) => cellOf(finding, row.values[finding.id])),
      ...models.map((name) => row.results[name] ?? null),
      conclusion.title,
      question.outcomes.find(({ value }) => value === outcome)?.label ?? null,
      at === 0 ? intendedUse : null,
    ];
  });
  return workbook("Register", [head, ...body]);
}

/** For those who collect in Excel: the same headers, with a list to choose from or a hint under each. */
export function templateWorkbook(question: Question, findingOf: (id: string) => Finding) {
  const findings = askedBy(question)
    .map(findingOf)
    .filter(({ of, implied }) => !(of === "unit" && implied));
  const columns = [
    { header: idHeader, hint: `No name or hospital number. ${intendedUse}` },
    { header: "Date" },
    { header: "Operator" },
    ...findings.map((finding) => ({
      header: headerOf(finding),
      hint: finding.hint,
      choices: choicesOf(finding),
    })),
    {
      header: outcomeHeader,
      hint: "Leave it blank until it is known.",
      choices: question.outcomes.map(({ label }) => label),
    },
  ] as { header: string; hint?: string; choices?: string[] }[];
  const validations = columns.flatMap(({ hint, choices }, at): DataValidation[] => {
    if (!hint && !choices) return [];
    const rule = choices
      ? ({ type: "list", values: choices } as const)
      : ({ type: "custom", formula1: "TRUE" } as const);
    const range = `${colToLetter(at)}2:${colToLetter(at)}10001`;
    // Excel's limit on a hint.
    return [
      {
        ...rule,
        range,
        allowBlank: true,
        showErrorMessage: true,
        showInputMessage: true,
        inputMessage: hint?.slice(0, 255),
      },
    ];
  });
  return workbook("Cases", [columns.map(({ header }) => header)], validations);
}
