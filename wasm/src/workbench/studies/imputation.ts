import { GynriskError } from "../../error.ts";
import type { ImputeOptions } from "../../generated/options/validate.ts";
import { bytesOf, joined } from "../bytes.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";

/**
 * Imputes columns of numbers that are in memory already, in which NaN is a gap. It gives each
 * completed table as its columns. A complete column is the same array in all of them.
 */
export async function impute(
  workbench: Workbench,
  columns: Float64Array[],
  { signal, onProgress, ...options }: Control & ImputeOptions = {},
): Promise<Float64Array[][]> {
  const rows = columns[0]?.length;
  const fits = (list: unknown) => list instanceof Float64Array && list.length === rows;
  if (!columns.every(fits))
    throw new GynriskError("invalid_argument", "Give Float64Arrays of the same length.");
  const gaps = columns.map((column) =>
    [...column.keys()].filter((row) => Number.isNaN(column[row])),
  );
  if (gaps.every(({ length }) => length === 0))
    throw new GynriskError("invalid_argument", "No column has a gap to impute.");
  const { output } = await workbench.pool.job(
    {
      operation: "impute",
      request: { ...options, rows, columns: columns.length },
      input: joined(columns.map(bytesOf)),
    },
    { signal, onProgress },
  );
  const draws = new Float64Array(output.buffer, output.byteOffset, output.length / 8);
  const tables: Float64Array[][] = [];
  for (let next = 0; next < draws.length;) {
    tables.push(
      gaps.map((ofColumn, at) => {
        const given = columns[at] as Float64Array;
        const filled = ofColumn.length > 0 ? given.slice() : given;
        for (const row of ofColumn) filled[row] = draws[next++] as number;
        return filled;
      }),
    );
  }
  return tables;
}
