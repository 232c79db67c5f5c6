import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exampleCohort, impute, loadWorkbench, validate, type Workbench } from "gynrisk/workbench";
import readWorkbook from "read-excel-file/universal";
import { inR, type Row, type Rows, timed, timedStep } from "../row.ts";

const soochow = join(process.env.GYNRISK_DATA ?? "../shared/data", "tables/soochow.xlsx");
const imputations = 20;

/** Twelve correlated columns. A tenth of each is missing, and the rest of the row helps. */
function synthetic(rows: number): Float64Array[] {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const common = Float64Array.from({ length: rows }, () => uniform() + uniform());
  return Array.from({ length: 12 }, () =>
    common.map((value) => (uniform() < 0.1 ? NaN : value + uniform() + uniform())),
  );
}

/** Every column but the id. A cell such as ">5000" is its limit. */
async function soochowColumns(): Promise<Float64Array[]> {
  const [sheet] = await readWorkbook(new Blob([readFileSync(soochow)]));
  const [head = [], ...rows] = sheet?.data ?? [];
  const number = (cell: unknown) => parseFloat(String(cell).replace(/^\s*[<>]/, ""));
  return head.slice(1).map((_, at) => Float64Array.from(rows, (row) => number(row[at + 1])));
}

/** gynrisk takes the logarithm of a skewed column by itself, so mice is given the same. */
const logsOfSkewed = `d[] <- lapply(d, function(x) { seen <- x[!is.na(x)];
  if (min(seen) >= 0 && mean(scale(seen)^3) > 1) log(pmax(x, min(seen[seen > 0]) / 2)) else x })`;

/** The sides draw different numbers, so they are compared on the share drawn above the median. */
function againstMice(
  work: string,
  columns: Float64Array[],
  workbench: Workbench,
  path: string,
): Row {
  writeFileSync(path, Buffer.concat(columns.map(({ buffer }) => Buffer.from(buffer))));
  const rows = columns[0]?.length ?? 0;
  const setup = `d <- as.data.frame(matrix(readBin(${JSON.stringify(path)}, "double", ${rows * columns.length}), ${rows})); d[is.na(d)] <- NA; ${logsOfSkewed}`;
  const ours = async () => {
    let tables: Float64Array[][] = [];
    const { seconds } = await timed(async () => {
      tables = await impute(workbench, columns, { imputations });
      return [];
    });
    const above = columns.flatMap((column, at) => {
      const seen = column.filter((value) => !Number.isNaN(value)).sort();
      const median = seen[Math.floor(seen.length / 2)] ?? NaN;
      const gaps = [...column.keys()].filter((row) => Number.isNaN(column[row]));
      return tables.flatMap((table) => gaps.map((row) => (table[at]?.[row] ?? NaN) > median));
    });
    return { seconds, answers: [above.filter(Boolean).length / above.length] };
  };
  const inMice = `drawn <- suppressWarnings(mice(d, m = ${imputations}, maxit = 10, printFlag = FALSE, seed = 1))$imp;
    mean(unlist(Map(function(x, imputed) { seen <- sort(x); as.matrix(imputed) > seen[length(seen) %/% 2 + 1] }, d, drawn)), na.rm = TRUE)`;
  return {
    work,
    ours,
    peer: { name: "mice", run: () => inR(["mice"], setup, inMice, 1), tolerance: 0.05 },
    target: { ratio: 30 },
  };
}

export const rows: Rows = async function* (folder) {
  const workbench = await loadWorkbench({ workers: 1 });
  const path = join(folder, "gaps.bin");
  try {
    yield againstMice("20 imputations, 10,000 x 12", synthetic(10_000), workbench, path);
    if (existsSync(soochow))
      yield againstMice("20 imputations, all of soochow", await soochowColumns(), workbench, path);
    else console.error("The row on soochow.xlsx needs it in GYNRISK_DATA.");
    const { csv, recipe } = exampleCohort(2000);
    const table = await workbench.openTable(csv);
    yield {
      work: "Validating the example's models on 2,000 rows, imputed 50 times",
      ours: () => timedStep(() => validate(table, { ...recipe, validate: { impute: 50 } }), 1),
    };
  } finally {
    workbench.close();
  }
};
