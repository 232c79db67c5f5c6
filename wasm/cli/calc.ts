import { parseArgs } from "node:util";
import { load } from "../src/load.ts";
import { intendedUse } from "../src/intended-use.ts";
import { Glossary } from "../src/records/glossary.ts";
import { headline } from "../src/records/result-lines.ts";
import type { Result } from "../src/results.ts";
import { oneLine } from "../src/text.ts";
import { type Command, columns, openModel, pairs, printJson, UsageError } from "./command.ts";

const table = (rows: string[][]) =>
  rows.length > 0
    ? columns(
        rows.map((row) => row.map(oneLine)),
        "  ",
      ).split("\n")
    : [];

function explanationLines(
  { model, explanation = {} }: Result,
  { label, band }: Glossary,
): string[] {
  const { reasons = [], contributions = [], tipping_points = [] } = explanation;
  const effects = contributions.map(
    ({ finding, value, reference = "not knowing", effect_text }) => [
      `${label(finding)}: ${value}`,
      effect_text,
      `against ${reference}`,
    ],
  );
  const changes = tipping_points.map(({ finding, text, category }) => [
    `${label(finding)}: ${text}`,
    category ? (band(model, category)?.label ?? category) : "Depends on findings not yet recorded",
  ]);
  return [
    ...(reasons.length + effects.length > 0
      ? ["", "Why", ...reasons.map((line) => `  ${line}`), ...table(effects)]
      : []),
    ...(changes.length > 0 ? ["", "What would change the band", ...table(changes)] : []),
  ];
}

function forPeople(result: Result, glossary: Glossary): string {
  const { name, version } = glossary.model(result.model);
  const { status, display } = result;
  const lead =
    status === "incomplete"
      ? `incomplete; whatever the missing findings, ${headline(result)}`
      : headline(result);
  return [
    `${name} ${version}${result.illustrative ? " (illustrative)" : ""}: ${lead}`,
    display.risk && `Risk: ${display.risk}`,
    display.interval && `${display.interval}.`,
    display.spans,
    result.illustrative ? undefined : display.sentence,
    ...table((display.outcomes ?? []).map(({ label, text }) => [label, text])),
    result.advice,
    ...(result.notes ?? []),
    display.covers,
    ...explanationLines(result, glossary),
    "",
    intendedUse,
  ]
    .flatMap((line) => (line === undefined ? [] : oneLine(line)))
    .join("\n");
}

export const command: Command = {
  usage: "gynrisk calc MODEL [finding=value]...",
  summary: "Calculate one patient. MODEL is an id or the path of a model file.",
  options:
    "  --explain  add why, and what would change the band\n  --json     print what the API returns",

  async run(args) {
    const options = { json: { type: "boolean" }, explain: { type: "boolean" } } as const;
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [name, ...given] = positionals;
    if (!name) throw new UsageError("Name a model; `gynrisk models` lists them.");
    const findings = pairs(given);
    const engine = await load();
    const model = await openModel(engine, name);
    const result = values.explain
      ? engine.explain(model, findings)
      : engine.calculate(model, findings);

    if (values.json) printJson(result);
    else {
      if (result.safeguard) console.log(`${result.safeguard.text} ${result.safeguard.basis}\n`);
      if (headline(result)) console.log(forPeople(result, new Glossary(engine, [model])));
    }
    for (const { code, severity, findings: ids, message } of result.problems ?? []) {
      const where =
        code === "unknown_finding"
          ? ` \`gynrisk models ${name}\` lists them.`
          : ids.length > 0 && ` (${ids.join(", ")})`;
      const kind = severity === "warning" ? "warning: " : "";
      console.error(oneLine(`gynrisk: ${kind}${message}${where || ""}`));
    }
    if (result.missing) console.error(`gynrisk: still needs ${result.missing.join(", ")}.`);
    return result.status === "ok" ? 0 : 1;
  },
};
