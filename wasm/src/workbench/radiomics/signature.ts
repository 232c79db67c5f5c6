// From a joined study to a model file that can measure a new patient, and from that to her risk.
import type { ModelSource } from "../../engine.ts";
import { GynriskError } from "../../error.ts";
import { type Finding, type ModelFile, modelsWithin } from "../../model-file.ts";
import type { Findings, Result } from "../../results.ts";
import type { Development } from "../../generated/replies/develop.ts";
import { developWith } from "../studies/development.ts";
import type { Warning } from "../cohort/gate.ts";
import { nomogram, type Nomogram } from "../studies/nomogram.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";
import { type FeatureTable, type Joined, secondReader } from "./feature-table.ts";
import { unstableFeatures } from "./stability.ts";
import type { Extraction } from "./types.ts";

export interface Signature extends Development {
  /** Features that were no candidates, as some case has no value for them. */
  undefined_features: string[];
  /** Those that were none because the table's `stability` found them unstable. */
  unstable_features: string[];
}

/** The Li recipe on a study. Each model that reads features records how, and from what scans. */
export async function buildSignature(
  features: FeatureTable,
  { table, matched, warnings }: Joined,
  recipe: Recipe,
  control?: Control,
): Promise<Signature> {
  const byId = new Map(features.rows.map((row) => [row.id.trim(), row.readers]));
  const cases = matched.flatMap((id) => (byId.has(id) ? [byId.get(id)] : []));
  const names = Object.keys(cases[0]?.[0].features ?? {});
  const gaps = new Set(cases.flatMap((readers) => Object.keys(readers?.[0].missing ?? {})));
  const unstable = unstableFeatures(features.stability).filter((name) => !gaps.has(name));
  const options = {
    predictors: [],
    features: names.filter((name) => !gaps.has(name) && !unstable.includes(name)),
    second_reader: cases.some((readers) => readers?.[1]) ? secondReader : undefined,
    ...recipe.develop,
    method: "li" as const,
  };
  const scans = cases.map((readers) => readers?.[0].acquisition);
  const radiomics = { settings: features.settings, scans };
  const made = await developWith(table, { ...recipe, develop: options }, { radiomics }, control);

  // Carry over the join's warning about repeated ids, which the joined table no longer shows.
  const isAboutIds = ({ code }: Warning) => code === "repeated_ids";
  const choiceOfRows = made.warnings.some(isAboutIds) ? [] : warnings.filter(isAboutIds);
  const message = `${unstable.length} features were no candidates, as they were not stable when all cases' regions were grown, shrunk and shifted.`;
  const stability = unstable.length > 0 ? [{ code: "unstable_features", message }] : [];
  return {
    ...made,
    warnings: [...choiceOfRows, ...made.warnings, ...stability],
    undefined_features: [...gaps],
    unstable_features: unstable,
  };
}

type Measured = Finding & { feature: string };

export interface RadiomicModel {
  file: ModelFile & Required<Pick<ModelFile, "radiomics">>;
  /** The findings that are features. */
  measured: Measured[];
  /** The findings that are to be entered. */
  clinical: Finding[];
}

/** Checks a model file, and that it says how its features are measured. */
export async function openRadiomicModel(
  workbench: Workbench,
  source: ModelSource,
): Promise<RadiomicModel> {
  const { radiomics, ...file } = await workbench.addModel(source);
  if (!radiomics?.settings) {
    const message = `“${file.name}” does not say how its features are measured. Build it from a study of scans.`;
    throw new GynriskError("invalid_model", message);
  }
  const { value } = await workbench.pool.ask({ operation: "radiomics.names", request: radiomics });
  const own = file.findings ?? [];
  const measured = own.filter((finding): finding is Measured => finding.feature !== undefined);
  const unknown = measured.find(({ feature }) => !value.includes(feature));
  if (unknown) {
    const message = `“${file.name}” needs the feature “${unknown.feature}”, which its settings do not give.`;
    throw new GynriskError("invalid_model", message);
  }
  const catalogue = (await workbench.pool.ask({ operation: "findings" })).value;
  const used = modelsWithin(file).flatMap(({ uses = [] }) => uses.map(({ finding }) => finding));
  const builtIn = catalogue.findings.filter(({ id }) => used.includes(id));
  return {
    file: { ...file, radiomics },
    measured,
    clinical: [...builtIn, ...own.filter(({ feature }) => feature === undefined)],
  };
}

/** A patient's result. `extraction` must have been made with the model's settings. */
export async function predict(
  workbench: Workbench,
  { file, measured }: RadiomicModel,
  extraction: Extraction | undefined,
  clinical: Findings,
): Promise<{ result: Result; nomogram: Nomogram }> {
  const { settings } = file.radiomics;
  const request = { settings, measured: extraction?.settings ?? settings };
  if (!(await workbench.pool.ask({ operation: "radiomics.covers", request })).value) {
    const message = "The features were not measured with the model's settings.";
    throw new GynriskError("invalid_settings", message);
  }
  const values = measured.map(({ id, feature }) => [id, extraction?.features[feature]] as const);
  const findings = { ...clinical, ...Object.fromEntries(values) };
  const { id: model } = await workbench.addModel(file);
  const { value } = await workbench.pool.ask({
    operation: "calculate",
    request: { model, findings },
  });
  return { result: value, nomogram: await nomogram(workbench, model, findings) };
}
