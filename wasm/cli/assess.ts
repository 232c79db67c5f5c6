import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { readCase } from "../src/case-file.ts";
import type { Engine } from "../src/engine.ts";
import { GynriskError, messageOf } from "../src/error.ts";
import { load } from "../src/load.ts";
import { reportText } from "../src/report.ts";
import type { Case } from "../src/results.ts";
import { type Command, openModel, pairs, printable, printJson, UsageError } from "./command.ts";

async function caseOf(engine: Engine, [name, ...given]: string[]): Promise<Case> {
  const questions = engine.questions.map(({ id }) => id);
  const choices = `a question (${questions.join(", ")}) or a saved case`;
  if (!name) throw new UsageError(`Name ${choices}.`);
  if (questions.includes(name)) return { question: name, findings: pairs(given) };
  const content = await readFile(name).catch((error: unknown) => {
    throw new GynriskError("unreadable_file", `“${name}” is not ${choices}: ${messageOf(error)}`);
  });
  if (given.length > 0) throw new UsageError("A saved case takes no further findings.");
  return readCase(engine, content).patient;
}

export const command: Command = {
  usage: "gynrisk assess (QUESTION [finding=value]... | CASE_FILE)",
  summary: "Conclude what one patient needs, from the safeguards and every model of a question.",
  options:
    "  --model MODEL  only this model; repeat it for more\n  --json         print what the API returns",

  async run(args) {
    const options = {
      json: { type: "boolean" },
      model: { type: "string", multiple: true },
    } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const engine = await load();
    const patient = await caseOf(engine, positionals);
    if (values.model) patient.models = [];
    for (const name of values.model ?? []) patient.models?.push(await openModel(engine, name));

    const assessment = engine.assess(patient);
    if (values.json) printJson(assessment);
    else process.stdout.write(reportText(engine, patient));
    const refusals = assessment.sheets
      .flatMap(({ fields, results }) => [...fields, ...results])
      .flatMap(({ problems = [] }) => problems.filter(({ severity }) => severity === "error"))
      .map(({ message }) => message);
    for (const message of new Set(refusals)) console.error(`gynrisk: ${printable(message)}`);
    const { action, missing } = assessment.conclusion ?? {};
    if (missing) console.error(`gynrisk: the conclusion waits for ${missing.join(", ")}.`);
    return action && refusals.length === 0 ? 0 : 1;
  },
};
