// A command cannot ask questions, so it fails and lists the options that would answer them.
import { GynriskError } from "../src/error.ts";
import { type Answer, type Question, questionCodes } from "../src/workbench/cohort/gate.ts";
import type { Recipe } from "../src/workbench/cohort/recipe.ts";
import { absentHeaders } from "../src/workbench/cohort/recipe-headers.ts";
import type { Table } from "../src/workbench/tables/table.ts";
import { columns } from "./command.ts";

const quoted = (text: string) =>
  /^[\p{L}\p{N}_.,:=%/+-]+$/u.test(text) ? text : `"${text.replace(/["$`\\]/g, "\\$&")}"`;

const outcomeOptions: Record<string, string> = {
  event: "--also-event",
  no_event: "--no-event",
  unknown: "--unknown",
};

function optionFor(question: Question, { value, as_written }: Answer): string {
  const { kind, column, finding = column, values = [] } = question;
  if (kind === "unit") return `--unit ${quoted(`${finding}=${value}`)}`;
  if (as_written) return `--as-written ${quoted(finding)}`;
  switch (kind) {
    case "count":
      return `--column ${quoted(value ? `${value}=${column}` : `${finding}=`)}`;
    case "risk":
      return `--risk ${quoted(column)}`;
    case "outcome":
      return `${outcomeOptions[value] ?? ""} ${values.length === 1 ? quoted(values.join()) : "VALUE"}`;
    case "repeated_ids":
      return `--repeated-ids ${value}`;
  }
}

function questionText(question: Question): string {
  const rows = question.answers.map((answer) => [optionFor(question, answer), answer.label]);
  if (question.kind === "repeated_ids")
    rows.push(["--id-column HEADER", 'Another column has the ids, or none: ""']);
  return `${question.message}\n${columns(rows, "  ")}`;
}

async function absentText(table: Table, recipe: Recipe): Promise<string[]> {
  return (await absentHeaders(table, recipe)).map(({ header, candidates }) => {
    const rows = [...candidates.slice(0, 3), ""].map((to) => [
      `--rename ${quoted(`${header}=${to}`)}`,
      to ? "" : "Do without it",
    ]);
    return `The recipe names a column “${header}”, which this table lacks. Which is it now?\n${columns(rows, "  ")}`;
  });
}

export interface Subject {
  table: Table;
  recipe: Recipe;
  /** The recipe was saved for another table, so a missing header is not a typing mistake. */
  replayed: boolean;
}

/**
 * Runs `work`. If an unanswered question stops it, the error lists the questions that `ask` finds,
 * each with the options that answer it.
 */
export async function gated<T>(
  { table, recipe, replayed }: Subject,
  work: () => Promise<T>,
  ask = async () => (await table.inspect(recipe)).questions,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof GynriskError)) throw error;
    let texts: string[] = [];
    if (questionCodes.includes(error.code)) {
      // Questions about the outcome and ids are raised before those about scales. So after a scale
      // error, this work does not need their answers.
      const stops = ({ kind }: Question) =>
        error.code !== "unlikely_scale" || (kind !== "outcome" && kind !== "repeated_ids");
      texts = (await ask().catch(() => [])).filter(stops).map(questionText);
    } else if (replayed && ["unknown_column", "unknown_finding"].includes(error.code))
      texts = await absentText(table, recipe);
    throw texts.length > 0 ? new GynriskError(error.code, texts.join("\n\n")) : error;
  }
}
