import type { Engine } from "./engine.ts";
import { GynriskError, messageOf } from "./error.ts";
import { type ModelFile, shareableModel } from "./model-file.ts";
import type { Case } from "./results.ts";
import { intendedUse } from "./report.ts";
import { fileText } from "./text.ts";

const format = 1;
const keys = "kind format notice question models findings masses units versions model_files".split(
  " ",
);
const largestFile = 32 << 20;

/** What was entered, as it was typed. Results are not saved: they are worked out again. */
export interface CaseFile extends Case {
  kind: "gynrisk-case";
  format: number;
  /** The version of each model when the case was saved. */
  versions?: Record<string, string>;
  /** The files of the case's models that are not built in. */
  model_files?: ModelFile[];
}

const partsOf = ({ question, models, findings, masses, units }: Case): Case => ({
  question,
  models,
  findings,
  masses,
  units,
});

export function writeCase(engine: Engine, patient: Case): string {
  const results = engine.assess(patient).sheets[0]?.results ?? [];
  const files = results.map(({ model }) => engine.describe(model).file);
  const builtIn = new Set(engine.models().map(({ id }) => id));
  const own = files.filter(({ id }) => !builtIn.has(id));
  const file: CaseFile & { notice: string } = {
    kind: "gynrisk-case",
    format,
    notice: intendedUse,
    ...partsOf(patient),
    versions: Object.fromEntries(files.map(({ id, version }) => [id, version])),
    ...(own.length > 0 && { model_files: own.map(shareableModel) }),
  };
  // Do not indent a case with model files: a large network would exceed `readCase`'s size limit.
  return `${JSON.stringify(file, null, own.length > 0 ? 0 : 2)}\n`;
}

const refusal = (cause: string) => new GynriskError("invalid_case", cause);

function parse(content: string | Uint8Array): Partial<CaseFile> {
  if (content.length > largestFile) throw refusal("The file is over 32 MB, so it is not a case.");
  const text = fileText(content);
  try {
    return (JSON.parse(text) ?? {}) as Partial<CaseFile>;
  } catch (error) {
    throw refusal(`The file is not a saved case: ${messageOf(error)}`);
  }
}

/** Opens a case whole, or throws. `changed` names the models whose version is not the one saved. */
export function readCase(
  engine: Engine,
  content: string | Uint8Array,
): { patient: Case; changed: string[]; modelFiles: ModelFile[] } {
  const file = parse(content);
  if (file.kind !== "gynrisk-case") throw refusal("The file is not a saved case.");
  if (typeof file.format === "number" && file.format > format) {
    const message = `The case has format ${file.format}, and this release reads up to ${format}. Update gynrisk.`;
    throw new GynriskError("newer_format", message);
  }
  if (file.format !== format) throw refusal("format: is not a known format.");
  const stray = Object.keys(file).find((key) => !keys.includes(key));
  if (stray) throw refusal(`“${stray}” is not a known key.`);
  const modelFiles = [file.model_files ?? []].flat().map((model) => engine.addModel(model).file);

  const patient = partsOf(file);
  const results = engine.assess(patient).sheets.flatMap((sheet) => sheet.results);
  const unknown = results
    .flatMap((result) => result.problems ?? [])
    .find(({ code }) => code === "unknown_finding");
  if (unknown) throw refusal(unknown.message);

  const changed = [...new Set(results.map(({ model }) => engine.describe(model).file))]
    .filter(({ id, version }) => (file.versions?.[id] ?? version) !== version)
    .map(({ name }) => name);
  return { patient, changed, modelFiles };
}
