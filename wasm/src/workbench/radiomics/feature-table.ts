import { GynriskError } from "../../error.ts";
import { intendedUse } from "../../intended-use.ts";
import type { JoinAccount } from "../../generated/replies/radiomics.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Table } from "../tables/table.ts";
import { csvLines } from "../tables/csv.ts";
import { type Cell, packCells, typedNumber, unpack } from "../tables/packed.ts";
import type { Workbench } from "../workbench.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Control, Pool } from "../workers/pool.ts";
import { type Case, openCase } from "./cases.ts";
import { checkedSettings } from "./scan.ts";
import { featureStability, perturbedFeatures, stabilityRows } from "./stability.ts";
import type { Extraction, ExtractionSettings, FeatureStability } from "./types.ts";

export interface MeasuredCase {
  id: string;
  /** A hash of its scan's voxels. */
  fingerprint?: string;
  /** The first reader's, and the second's if there is one. */
  readers: [Extraction, Extraction?];
  dice?: number;
  notes: string[];
  /** With `stability`, the first reader's features under each of `perturbations`. */
  perturbed?: Extraction["features"][];
}

export interface FeatureTable {
  settings: ExtractionSettings;
  rows: MeasuredCase[];
  failures: { id: string; code: string; message: string }[];
  stability?: FeatureStability;
}

export interface Joined extends JoinAccount {
  table: Table;
  /** The feature table as CSV, for validating a model elsewhere. */
  csv: string;
}

export interface TableOptions extends Control {
  /** Gets each row as it is ready, so that a cancel need lose none. */
  onMeasured?: (row: MeasuredCase) => void;
  /** Whether each region is also measured grown, shrunk and shifted, which takes seven times as long. */
  stability?: boolean;
}

const choose = " Open the case on the page: the choice is saved with the regions.";
/** The number of workers is limited because each holds a whole scan in memory. */
const mostWorkers = 4;
/** Ends the name of a column that holds the second reader's values. */
export const secondReader = "_reader2";

/** Whether an error is one case's own, so that the other cases can go on. */
const isOwn = (error: unknown): error is GynriskError =>
  error instanceof GynriskError && error.code !== "engine_unavailable";
const causeOf = (error: GynriskError) =>
  error.message + (error instanceof ChoiceNeeded ? choose : "");

async function measure(
  pool: Pool,
  one: Case,
  settings: ExtractionSettings,
  { signal, stability }: TableOptions,
): Promise<MeasuredCase> {
  const undrawn = new GynriskError("empty_region", "The first reader has no region.");
  if (one.drawn?.regions[0]?.length === 0) throw undrawn;
  const { scan, mask } = await openCase({ pool }, one, { signal });
  const notes = [...(scan.layout.notes ?? [])];
  const measured = async (reader: number) => {
    const { region, notes: own } = await mask(reader);
    if (region.length === 0) return undefined;
    const extraction = await scan.features(region, settings, { signal });
    const checks = (await scan.extent(region)).notes;
    notes.push(...own, ...checks.map((note) => `Reader ${reader + 1}: ${note}`));
    return { region, extraction };
  };
  try {
    const first = await measured(0);
    if (!first) throw undrawn;
    const row: MeasuredCase = {
      id: one.id,
      fingerprint: scan.layout.fingerprint,
      readers: [first.extraction],
      notes,
    };
    if (stability)
      row.perturbed = await perturbedFeatures(scan, first.region, settings, { signal });
    const second = await measured(1).catch((error: unknown) => {
      if (!isOwn(error)) throw error;
      notes.push(`Reader 2's region was not used. ${causeOf(error)}`);
    });
    if (!second) return row;
    return {
      ...row,
      readers: [first.extraction, second.extraction],
      dice: await scan.dice(first.region, second.region),
    };
  } finally {
    if (!signal?.aborted) await scan.close();
  }
}

/** Measures every case, several at once. One that fails is listed, and the rest go on. */
export async function featureTable(
  workbench: Workbench,
  cases: Case[],
  given?: ExtractionSettings | string,
  options: TableOptions = {},
): Promise<FeatureTable> {
  const { signal, onProgress, onMeasured } = options;
  const settings = await checkedSettings(workbench, given, { signal });
  const results: (MeasuredCase | FeatureTable["failures"][number])[] = [];
  const waiting = cases.entries();
  let done = 0;
  const work = async (pool: Pool) => {
    for (const [at, one] of waiting) {
      const result = await measure(pool, one, settings, options).catch((error: unknown) => {
        signal?.throwIfAborted();
        if (!isOwn(error)) throw error;
        return { id: one.id, code: error.code, message: causeOf(error) };
      });
      results[at] = result;
      if ("readers" in result) onMeasured?.(result);
      onProgress?.(++done / cases.length);
    }
  };
  const pools = workbench.pool.separatePools(Math.min(mostWorkers, cases.length));
  try {
    await Promise.all(pools.map(work));
  } finally {
    for (const pool of pools) pool.close();
  }
  const rows = results.filter((result) => "readers" in result);
  return {
    settings,
    rows,
    failures: results.filter((result) => "code" in result),
    ...(options.stability && { stability: await featureStability(workbench, rows) }),
  };
}

/** What there is to say of each row: its own notes, and that an earlier row has the same scan. */
export function remarksOn({ rows }: FeatureTable): { id: string; message: string }[] {
  return rows.flatMap(({ id, fingerprint, notes }) => {
    const first = fingerprint && rows.find((row) => row.fingerprint === fingerprint);
    const repeats =
      first && first.id !== id ? [`Its scan is the same as that of ${first.id}.`] : [];
    return [...notes, ...repeats].map((message) => ({ id, message }));
  });
}

/** The id and the features, with the second reader's if any case has two. */
function cellsOf({ rows }: FeatureTable): Cell[][] {
  const names = Object.keys(rows[0]?.readers[0].features ?? {});
  const twice = rows.some(({ readers }) => readers[1]) ? names : [];
  return [
    ["id", ...names, ...twice.map((name) => name + secondReader)],
    ...rows.map(({ id, readers: [first, second] }) => [
      id,
      ...names.map((name) => first.features[name]),
      ...twice.map((name) => second?.features[name]),
    ]),
  ];
}

/** A row a case. Its last columns, all of text, say how it was measured and what is missing. */
export function featureRows(table: FeatureTable): Cell[][] {
  const about = table.rows.map(({ readers, dice }, at) => [
    JSON.stringify({ ...readers[0].acquisition, dice }),
    readers
      .flatMap((one, reader) =>
        Object.entries(one?.missing ?? {}).map(
          ([name, { code }]) => `${name}${reader ? secondReader : ""}: ${code}`,
        ),
      )
      .join("; "),
    JSON.stringify(table.settings),
    at === 0 ? intendedUse : "",
  ]);
  const last = [
    ["gynrisk_scan", "gynrisk_missing", "gynrisk_settings", "gynrisk_notice"],
    ...about,
  ];
  return cellsOf(table).map((row, at) => [...row, ...(last[at] ?? [])]);
}

export const featureCsv = (table: FeatureTable) => csvOf(featureRows(table));
export const stabilityCsv = (stability: FeatureStability) => csvOf(stabilityRows(stability));

function csvOf(rows: Cell[][]): string {
  const text = csvLines(rows);
  // Excel needs the byte-order mark to read anything beyond ASCII.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}

/** A new table of the rows that the recipe keeps, with their cases' features. `column` holds the ids. */
export async function joinFeatures(
  features: FeatureTable,
  clinical: Table,
  column: string,
  recipe: Recipe = {},
): Promise<Joined> {
  if (features.rows.length === 0) throw new GynriskError("no_cases", "No case has features.");
  const { workbench, layout } = clinical;
  const { value: account, output } = await workbench.pool.ask({
    operation: "table.join",
    request: { ...(await clinical.subject(recipe)), column },
    input: packCells(cellsOf(features)),
  });
  if (account.matched.length === 0) {
    const message = `No value of “${column}” is the id of a case, such as “${features.rows[0]?.id ?? ""}”.`;
    throw new GynriskError("no_matching_id", message);
  }
  const rows = new TextDecoder().decode(output);
  const csv = csvOf(unpack(rows.replaceAll(typedNumber, "")));
  return { ...account, csv, table: await workbench.holdTable(rows, layout) };
}
