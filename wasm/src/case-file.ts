import type { Engine } from "./engine.ts";
import { GynriskError } from "./error.ts";
import { type ModelFile, shareableModel } from "./model-file.ts";
import type { Case } from "./results.ts";
import { intendedUse } from "./intended-use.ts";
import { openSavedFile } from "./saved-file.ts";

/** Format 2 adds `lead` and `visits` to format 1. */
const kind = { kind: "gynrisk-case", format: 2, name: "a saved case", code: "invalid_case" };
const keys = "notice question models lead findings masses visits units versions model_files".split(
  " ",
);

/** What was entered, as it was typed. Results are not saved: they are worked out again. */
export interface CaseFile extends Case {
  kind: "gynrisk-case";
  format: number;
  /** The version of each model when the case was saved. */
  versions?: Record<string, string>;
  /** The files of the case's models that are not built in. */
  model_files?: ModelFile[];
}

const partsOf = ({ question, models, lead, findings, masses, visits, units }: Case): Case => ({
  question,
  models,
  lead,
  findings,
  masses,
  visits,
  units,
});

export function writeCase(engine: Engine, patient: Case): string {
  const results = engine.assess(patient).sheets[0]?.results ?? [];
  const files = results.map(({ model }) => engine.describe(model).file);
  const builtIn = new Set(engine.models().map(({ id }) => id));
  const own = files.filter(({ id }) => !builtIn.has(id));
  const file: CaseFile & { notice: string } = {
    kind: "gynrisk-case",
    format: kind.format,
    notice: intendedUse,
    ...partsOf(patient),
    versions: Object.fromEntries(files.map(({ id, version }) => [id, version])),
    ...(own.length > 0 && { model_files: own.map(shareableModel) }),
  };
  // Do not indent a case with model files: a large network would exceed `readCase`'s size limit.
  return `${JSON.stringify(file, null, own.length > 0 ? 0 : 2)}\n`;
}

/** Opens a case whole, or throws. `changed` names the models whose version is not the one saved. */
export function readCase(
  engine: Engine,
  content: string | Uint8Array,
): { patient: Case; changed: string[]; modelFiles: ModelFile[] } {
  const file = openSavedFile(content, kind, keys) as Partial<CaseFile>;
  const modelFiles = [file.model_files ?? []].flat().map((model) => engine.addModel(model).file);

  const patient = partsOf(file);
  const results = engine.assess(patient).sheets.flatMap((sheet) => sheet.results);
  const unknown = results
    .flatMap((result) => result.problems ?? [])
    .find(({ code }) => code === "unknown_finding");
  if (unknown) throw new GynriskError(kind.code, unknown.message);

  const changed = [...new Set(results.map(({ model }) => engine.describe(model).file))]
    .filter(({ id, version }) => (file.versions?.[id] ?? version) !== version)
    .map(({ name }) => name);
  return { patient, changed, modelFiles };
}
