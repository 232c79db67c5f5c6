import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  exampleCohort,
  exportCutOffs,
  loadWorkbench,
  type Table,
  type Validation,
} from "gynrisk/workbench";
import { command, inNode } from "../process.ts";
import { inPython, inR, type PeerTiming, type Rows, timed, type Timing } from "../row.ts";

const quoted = JSON.stringify;
const roma = { predictors: [{ model: "roma" }] };

/** An outcome and two correlated markers without ties. */
function markers(folder: string, rows: number): string {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const lines = Array.from({ length: rows }, () => {
    const event = Number(uniform() < 0.3);
    const first = 0.5 * event + uniform() + uniform();
    return `${event},${first.toPrecision(15)},${(first + uniform()).toPrecision(15)}\n`;
  });
  const path = join(folder, `markers-${rows}.csv`);
  writeFileSync(path, `y,a,b\n${lines.join("")}`);
  return path;
}

/** With the peak memory of a process that opens the file as `table`, and then does `more`. */
async function withMemory(timing: Timing, path: string, more = ""): Promise<Timing> {
  const script = `import { readFileSync } from "node:fs"; import * as api from "gynrisk/workbench";
    const table = await (await api.loadWorkbench({ workers: 1 })).openTable(readFileSync(process.argv[1])); ${more}`;
  const { megabytes } = await inNode(["--input-type=module", "-e", script, path], 1);
  return { ...timing, megabytes };
}

const sizeOf = ({ layout }: Table) => [layout.rows, layout.columns.length];

async function reading(path: string): Promise<Timing> {
  const workbench = await loadWorkbench({ workers: 1 });
  const bytes = readFileSync(path);
  const timing = await timed(async () => {
    const table = await workbench.openTable(bytes);
    await table.close();
    return sizeOf(table);
  });
  workbench.close();
  return withMemory(timing, path);
}

/** The cohort as a workbook that holds its numbers as numbers. */
async function asWorkbook(csv: string, path: string) {
  const workbench = await loadWorkbench({ workers: 1 });
  const rows = csv
    .trim()
    .split("\n")
    .map((line) => line.split(",").map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell)));
  writeFileSync(path, await workbench.workbookOf(rows, "Cohort"));
  workbench.close();
}

async function writing(source: string, scored: string): Promise<Timing> {
  const workbench = await loadWorkbench({ workers: 1 });
  const table = await workbench.openTable(readFileSync(source));
  writeFileSync(scored, await table.exportScores(roma));
  const timing = await timed(async () => {
    await table.exportScores(roma, "xlsx");
    return [table.layout.rows];
  });
  workbench.close();
  return withMemory(timing, source, `await table.exportScores(${quoted(roma)}, "xlsx");`);
}

/** The memory is that of the command. The answers are the thousandth cut-off's exact intervals. */
async function everyCutOff(path: string, args: string[]): Promise<Timing> {
  const workbench = await loadWorkbench({ workers: 1 });
  const table = await workbench.openTable(readFileSync(path));
  const recipe = { outcome: { column: "y", event: "1" }, predictors: [{ marker: "a" }] };
  const timing = await timed(async () => {
    const start: Uint8Array[] = [];
    const onOutput = (piece: Uint8Array) => start.length < 20 && start.push(piece);
    await exportCutOffs(table, recipe, "a", "csv", { onOutput });
    const row = Buffer.concat(start).toString().split("\n")[1000] ?? "";
    return row.split(",").slice(5, 20).map(Number);
  });
  workbench.close();
  return { ...timing, megabytes: (await command(args, 1)).megabytes };
}

const firstZ = (output: string) =>
  (JSON.parse(output) as Validation).comparisons.map(({ z }) => z ?? NaN);

/** The least of three runs of a peer, with its start and its libraries. */
function wholeProcess(run: () => PeerTiming | string): Timing | string {
  const runs = [run(), run(), run()];
  const [first = ""] = runs;
  const times = runs.map((one) => (typeof one === "string" ? Infinity : one.wholeSeconds));
  return typeof first === "string" ? first : { ...first, seconds: Math.min(...times) };
}

export const rows: Rows = async function* (folder) {
  const at = (name: string) => join(folder, name);
  const { csv: text } = exampleCohort(100_000);
  const [csv, xlsx, scored] = [at("cohort.csv"), at("cohort.xlsx"), at("scored.csv")];
  writeFileSync(csv, text);
  await asWorkbook(text, xlsx);

  yield {
    work: "Read CSV, 100,000 x 25",
    ours: () => reading(csv),
    peer: {
      name: "fread",
      run: () => inR(["data.table"], "setDTthreads(1)", `dim(fread(${quoted(csv)}))`),
      tolerance: 0,
    },
    target: { ratio: 0.5 },
  };
  yield {
    work: "Read xlsx, the same",
    ours: () => reading(xlsx),
    peer: {
      name: "python-calamine",
      run: () =>
        inPython(
          ["python_calamine"],
          "size = lambda rows: [len(rows) - 1, len(rows[0])]",
          `size(python_calamine.CalamineWorkbook.from_path(${quoted(xlsx)}).get_sheet_by_index(0).to_python())`,
        ),
      tolerance: 0,
    },
    target: { ratio: 1, megabytes: 300 },
  };
  yield {
    work: "Write xlsx, the same with ROMA's columns",
    ours: () => writing(xlsx, scored),
    peer: {
      name: "writexl",
      run: () =>
        inR(
          ["writexl"],
          `d <- read.csv(${quoted(scored)}, na.strings = "")`,
          `write_xlsx(d, ${quoted(at("peer.xlsx"))}); nrow(d)`,
        ),
      tolerance: 0,
    },
    target: { ratio: 0.8, megabytes: 300 },
  };

  const marked = ["--outcome", "y=1", "--marker", "a"];
  const fewer = markers(folder, 300_000);
  yield {
    work: "Accuracy at every cut-off, 300,000 rows, as CSV",
    ours: () => everyCutOff(fewer, ["validate", fewer, ...marked, "--cut-offs", at("cuts.csv")]),
    peer: {
      name: "R",
      run: () =>
        inR(
          ["stats"],
          `d <- read.csv(${quoted(fewer)}); exact <- function(k, n) cbind(k / n, qbeta(0.025, k, n - k + 1), qbeta(0.975, k + 1, n - k))`,
          `y <- d$y[order(d$a)]; n <- length(y); fn <- cumsum(y) - y; tn <- seq_len(n) - 1 - fn; tp <- sum(y) - fn; fp <- sum(1 - y) - tn;
          all <- cbind(exact(tp, tp + fn), exact(tn, tn + fp), exact(tp + tn, n), exact(tp, tp + fp), exact(tn, tn + fn)); all[1000, ]`,
          1,
        ),
      tolerance: 1e-9,
    },
    target: { ratio: 2, megabytes: 300 },
  };

  const more = markers(folder, 500_000);
  yield {
    work: "From a CSV of 500,000 rows to DeLong's test, by `gynrisk validate`",
    ours: () => command(["validate", more, ...marked, "--marker", "b", "--json"], 3, 0, firstZ),
    peer: {
      name: "Rscript, `read.csv` and pROC",
      run: () =>
        wholeProcess(() =>
          inR(
            ["pROC"],
            'curve <- function(x) roc(d$y, x, levels = 0:1, direction = "<")',
            `d <<- read.csv(${quoted(more)}); roc.test(curve(d$a), curve(d$b), method = "delong")$statistic`,
            1,
          ),
        ),
      tolerance: 1e-6,
    },
    target: { ratio: 3 },
  };

  writeFileSync(csv, exampleCohort(500_000).csv);
  yield {
    work: "`gynrisk score --json`, 500,000 rows and every model",
    ours: () => command(["score", csv, "--json"], 1),
  };
  writeFileSync(csv, exampleCohort(1_200_000).csv);
  yield {
    work: "Refusing a CSV of 1,200,000 x 25",
    ours: () => command(["score", csv], 1, 1),
  };
};
