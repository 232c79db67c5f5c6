import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { readCase } from "../src/case-file.ts";
import type { Engine } from "../src/engine.ts";
import { GynriskError, messageOf } from "../src/error.ts";
import { load } from "../src/load.ts";
import { recordText } from "../src/records/full-record.ts";
import { leafletText } from "../src/records/leaflet.ts";
import { reportText } from "../src/records/report.ts";
import type { Case } from "../src/results.ts";
import { caseInUnit, readProfile } from "../src/unit-file.ts";
import { type Command, openModel, pairs, printable, printJson, UsageError } from "./command.ts";

const contentOf = (path: string, expected: string) =>
  readFile(path).catch((error: unknown) => {
    throw new GynriskError("unreadable_file", `“${path}” is not ${expected}: ${messageOf(error)}`);
  });

async function caseOf(engine: Engine, [name, ...given]: string[]): Promise<Case> {
  const questions = engine.questions.map(({ id }) => id);
  const choices = `a question (${questions.join(", ")}) or a saved case`;
  if (!name) throw new UsageError(`Name ${choices}.`);
  if (questions.includes(name)) return { question: name, findings: pairs(given) };
  const content = await contentOf(name, choices);
  if (given.length > 0) throw new UsageError("A saved case takes no further findings.");
  return readCase(engine, content).patient;
}

export const command: Command = {
  usage: "gynrisk assess (QUESTION [finding=value]... | CASE_FILE)",
  summary: "Conclude what one patient needs, from the safeguards and every model of a question.",
  options: [
    "  --model MODEL   only this model; repeat it for more",
    "  --lead MODEL    the one of the models that is to lead",
    "  --profile FILE  a unit's settings, models and wording",
    "  --full          print the full record in place of the report",
    "  --leaflet       print the patient's leaflet in place of the report",
    "  --json          print what the API returns",
  ].join("\n"),

  async run(args) {
    const options = {
      json: { type: "boolean" },
      full: { type: "boolean" },
      leaflet: { type: "boolean" },
      lead: { type: "string" },
      profile: { type: "string" },
      model: { type: "string", multiple: true },
    } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    if ([values.json, values.full, values.leaflet].filter(Boolean).length > 1)
      throw new UsageError("Give only one of --json, --full and --leaflet.");
    const engine = await load();
    const unit = values.profile
      ? readProfile(engine, await contentOf(values.profile, "a unit’s profile"))
      : undefined;
    let patient = await caseOf(engine, positionals);
    if (values.model) patient.models = [];
    for (const name of values.model ?? []) patient.models?.push(await openModel(engine, name));
    if (unit) patient = caseInUnit(engine, patient, unit.profile, unit.modelFiles);
    if (values.lead) patient.lead = await openModel(engine, values.lead);

    const assessment = engine.assess(patient);
    if (values.json) printJson(assessment);
    else if (values.leaflet) process.stdout.write(leafletText(engine, patient, unit?.profile));
    else process.stdout.write((values.full ? recordText : reportText)(engine, patient));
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
