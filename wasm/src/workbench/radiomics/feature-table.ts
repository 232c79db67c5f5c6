import { GynriskError, messageOf } from "../../error.ts";
import { intendedUse } from "../../intended-use.ts";
import type { JoinAccount } from "../../generated/replies/radiomics.ts";
import type { Recipe } from "../cohort/recipe.ts";
import type { Table } from "../tables/table.ts";
import { csvLines } from "../tables/csv.ts";
import { type Cell, packCells, typedNumber, unpack } from "../tables/packed.ts";
import type { Workbench } from "../workbench.ts";
import { ChoiceNeeded } from "../workers/messages.ts";
import type { Control, Pool } from "../workers/pool.ts";
import { type Case, isDrawn, openCase } from "./cases.ts";
import type { Extraction, ExtractionSettings } from "./types.ts";

export interface MeasuredCase {
  id: string;
  /** The first reader's, and the second's if there is one. */
  readers: [Extraction, Extraction?];
  dice?: number;
  notes: string[];
}

export interface FeatureTable {
  settings: ExtractionSettings;
  rows: MeasuredCase[];
  failures: { id: string; code: string; message: string }[];
}

export interface Joined extends JoinAccount {
  table: Table;
  /** The feature table as CSV, for validating a model elsewhere. */
  csv: string;
}

const chooseSeries = " Open the case on the page: the choice is saved with the regions.";
/** The number of workers is limited because each holds a whole scan in memory. */
const mostWorkers = 4;
/** Ends the name of a column that holds the second reader's values. */
export const secondReader = "_reader2";

async function measure(
  pool: Pool,
  one: Case,
  settings: ExtractionSettings,
  signal?: AbortSignal,
): Promise<MeasuredCase> {
  if (!isDrawn(one, 0)) throw new GynriskError("empty_region", "The first reader has no region.");
  const { scan, region } = await openCase({ pool }, one, { signal });
  try {
    const first = await region(0);
    const row = { id: one.id, notes: scan.layout.notes ?? [] };
    const features = await scan.features(first, settings, { signal });
    if (!isDrawn(one, 1)) return { ...row, readers: [features] };
    const second = await region(1);
    return {
      ...row,
      readers: [features, await scan.features(second, settings, { signal })],
      dice: await scan.dice(first, second),
    };
  } finally {
    if (!signal?.aborted) await scan.close();
  }
}

/**
 * Measures every case, several at once. One that fails is listed, and the rest go on. `onMeasured`
 * gets each row as it is ready, so that a cancel need lose none.
 */
export async function featureTable(
  workbench: Workbench,
  cases: Case[],
  given?: ExtractionSettings | string,
  { signal, onProgress, onMeasured }: Control & { onMeasured?: (row: MeasuredCase) => void } = {},
): Promise<FeatureTable> {
  const request = { settings: given };
  const { value: settings } = await workbench.pool.ask(
    { operation: "radiomics.settings", request },
    { signal },
  );
  const results: (MeasuredCase | FeatureTable["failures"][number])[] = [];
  const waiting = cases.entries();
  let done = 0;
  const work = async (pool: Pool) => {
    for (const [at, one] of waiting) {
      const result = await measure(pool, one, settings, signal).catch((error: unknown) => {
        signal?.throwIfAborted();
        if (!(error instanceof GynriskError) || error.code === "engine_unavailable") throw error;
        const advice = error instanceof ChoiceNeeded ? chooseSeries : "";
        return { id: one.id, code: error.code, message: messageOf(error) + advice };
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
  return {
    settings,
    rows: results.filter((result) => "readers" in result),
    failures: results.filter((result) => "code" in result),
  };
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
