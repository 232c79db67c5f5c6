// How features hold up when a region is drawn a little differently.
import { GynriskError } from "../../error.ts";
import type { Cell } from "../tables/packed.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";
import type { Region } from "./region.ts";
import { perturbations, type Scan } from "./scan.ts";
import type { Extraction, ExtractionSettings, FeatureStability } from "./types.ts";

type Features = Extraction["features"];

/** The features of a region under each of `perturbations`; none where too little of it is left. */
export async function perturbedFeatures(
  scan: Scan,
  region: Region,
  settings: ExtractionSettings | string | undefined,
  control?: Control,
) {
  const all: Features[] = [];
  for (const how of perturbations) {
    try {
      all.push(
        (await scan.features(await scan.perturbed(region, how), settings, control)).features,
      );
    } catch (error) {
      const isGone =
        error instanceof GynriskError &&
        ["empty_region", "single_voxel_region"].includes(error.code);
      if (!isGone) throw error;
      all.push({});
    }
  }
  return all;
}

/** Of the cases that were measured with `stability`, by the first reader's regions. */
export async function featureStability(
  { pool }: Pick<Workbench, "pool">,
  rows: { readers: [Extraction, Extraction?]; perturbed?: Features[] }[],
): Promise<FeatureStability> {
  const measured = rows.flatMap(({ readers, perturbed }) =>
    perturbed ? [readers[0].features, ...perturbed] : [],
  );
  const features = Object.keys(measured[0] ?? {});
  const values = Float64Array.from(
    features.flatMap((name) => measured.map((one) => one[name] ?? NaN)),
  );
  const request = { features, repeats: perturbations.length + 1 };
  return (
    await pool.ask({
      operation: "radiomics.stability",
      request,
      input: new Uint8Array(values.buffer),
    })
  ).value;
}

/** The features that are known not to be stable. */
export const unstableFeatures = (stability?: FeatureStability) =>
  Object.entries(stability?.features ?? {}).flatMap(([name, { stable }]) =>
    stable === false ? name : [],
  );

/** A row a feature, under a header. */
export const stabilityRows = ({ features }: FeatureStability): Cell[][] => [
  ["feature", "cases", "icc", "stable", "largest_change"],
  ...Object.entries(features).map(([name, { cases, icc, stable, change }]) => [
    name,
    cases,
    icc,
    stable === undefined ? undefined : stable ? "yes" : "no",
    change,
  ]),
];
