// Writes docs/models.md, docs/models/ and docs/findings.md from the catalogue; with --check, fails
// if they are out of date. It needs the package that scripts/build makes.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { format } from "prettier";
import type { Block, Cell, Finding, Limits, ModelFile, Question } from "../wasm/src/index.ts";
import { load } from "../wasm/src/load.ts";
import { labelOf } from "../wasm/src/model-file.ts";
import { reference } from "../wasm/src/reference.ts";

const engine = await load();
const cell = (content: Cell) =>
  typeof content === "string" ? content.replace(/[<|*]/g, "\\$&") : `\`${content.code}\``;
const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map(line).join("\n");
const code = (value: unknown) => `\`${String(value)}\``;

function block(content: Block): string {
  if ("text" in content) return content.text.map(cell).join("");
  if ("list" in content) return content.list.map((item) => `- ${cell(item)}`).join("\n");
  return table(
    content.head,
    content.rows.map((row) => row.map(cell)),
  );
}

function limits(kind: string, { from, above, to }: Limits = {}): string[] {
  const edges = Object.entries({ from, above, "up to": to }).flatMap(([word, value]) =>
    value === undefined ? [] : `${word} ${value}`,
  );
  return edges.length > 0 ? [[kind, ...edges].join(" ")] : [];
}

function values({ type = "number", options, units = [] }: Finding): string {
  const named = units
    .map(({ name, factor }) => (factor ? `${name} (× ${factor})` : name))
    .join(", ");
  return (
    options?.map(({ value }) => code(value)).join(", ") ??
    (type === "boolean" ? "yes, no" : named || type)
  );
}

function meaning(finding: Finding): string {
  const { hint = "", derived, implied = [] } = finding;
  const rules = implied.map(({ value, because }) => `Implied to be ${code(value)}: ${because}.`);
  return [
    `${labelOf(finding)}.`,
    hint,
    derived ? `Worked out as ${code(derived)}.` : "",
    ...rules,
  ].join(" ");
}

function modelPage(file: ModelFile): string[] {
  const examples = (file.examples ?? []).map(
    ({ source, findings, probabilities, risk, score, category }) => [
      Object.entries(findings)
        .map(([id, value]) => code(`${id}=${String(value)}`))
        .join(" "),
      Object.entries({ score, risk, category, ...probabilities })
        .flatMap(([key, value]) => (value === undefined ? [] : `${key} ${value}`))
        .join(", "),
      source,
    ],
  );
  return [
    `# ${file.name}`,
    file.summary,
    ...reference(file, engine.questions).flatMap(({ title, blocks }) => [
      `## ${title}`,
      ...blocks.map(block),
    ]),
    "## Findings",
    table(
      ["Id", "Finding", "Values"],
      engine
        .describe(file.id)
        .findings.map((finding) => [code(finding.id), labelOf(finding), values(finding)]),
    ),
    "[Findings](../findings.md) defines them, and [the model file](../model-file.md) the formulas.",
    "## Worked examples",
    table(["Findings", "Result", "Source"], examples),
  ];
}

const models = engine.models();
const list = (ids: string[]) =>
  table(
    ["Model", "Id", "Gives"],
    ids
      .map((id) => engine.describe(id).file)
      .map(({ id, name, summary }) => [`[${name}](models/${id}.md)`, code(id), summary]),
  );
const safeguards = ({ title, exclusions = [], conclusion: { steps, rules, bases } }: Question) => [
  `## ${title}`,
  table(
    ["When", "Action", "In words", "Basis"],
    rules.map(({ when, action, title: words, basis }) => [
      when ? code(when) : "otherwise",
      code(action),
      words,
      code(basis),
    ]),
  ),
  table(
    ["Name", "Stands for"],
    steps.map((step) => [
      code(step.name),
      "value" in step
        ? code(String(step.value))
        : "model" in step
          ? `The model ${code(step.model)}`
          : "",
    ]),
  ),
  table(
    ["Basis", "Whose rule it is"],
    Object.entries(bases).map(([id, text]) => [code(id), text]),
  ),
  ...exclusions.map(
    ({ when = "", except }) =>
      `No model${except ? ` but ${except.map(code).join(", ")}` : ""} gives a number when ${code(when)}.`,
  ),
];
const { findings, checks } = engine.catalogue;

const pages: Record<string, string[]> = {
  "docs/models.md": [
    "# Models",
    ...engine.questions.flatMap((question) => [`## ${question.title}`, list(question.models)]),
    "## Not offered at the bedside",
    list(
      models
        .map(({ id }) => id)
        .filter((id) => !engine.questions.some((question) => question.models.includes(id))),
    ),
  ],
  "docs/safeguards.md": [
    "# Safeguards",
    "Each question’s rules, as the engine reads them. The most serious action whose condition holds counts, and the first such row gives the words. [Safety](safety.md) says how they make the conclusion, and [the model file](model-file.md#formulas) how to read a formula.",
    ...engine.questions.flatMap(safeguards),
  ],
  "docs/findings.md": [
    "# Findings",
    "A value outside what is possible is refused, and one outside what is usual gets a warning. These limits are gynrisk’s own, set wide to catch slips; they are not clinical ranges. A finding that is worked out may also be given directly. [The calculators](calculators.md#typing-a-value) says how values are written.",
    table(
      ["Id", "Meaning", "Values"],
      findings.map((finding) => [
        code(finding.id),
        meaning(finding),
        [
          values(finding),
          ...limits("possible", finding.possible),
          ...limits("usual", finding.usual),
        ].join("; "),
      ]),
    ),
    "## Where the definitions come from",
    "The wording is gynrisk’s. The ultrasound terms for a mass were checked against the American College of Radiology’s O-RADS US v2022 lexicon, and endometrial thickness and recurrent bleeding against Giannella 2014. Ascites here is any fluid outside the pouch of Douglas; O-RADS also asks that it reach above the uterus. IOTA’s own paper on terms could not be read, and no source was found for mixed cyst contents or the midline echo.",
    "## Contradictions",
    "Besides these, a finding that is given directly must agree with those from which it is worked out, to within half its step.",
    table(
      ["When", "Message", "Effect"],
      checks.map(({ when, text, warning }) => [
        code(when),
        text,
        warning ? "Warning" : "No result",
      ]),
    ),
  ],
  ...Object.fromEntries(models.map((file) => [`docs/models/${file.id}.md`, modelPage(file)])),
};

mkdirSync("docs/models", { recursive: true });
for (const [path, blocks] of Object.entries(pages)) {
  const text = await format(
    ["<!-- Written by scripts/model-docs.ts from core/catalogue. -->", ...blocks].join("\n\n"),
    { parser: "markdown" },
  );
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text)
    throw new Error(`${path} is out of date: run node scripts/model-docs.ts`);
}
