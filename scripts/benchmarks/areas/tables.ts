import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exampleCohort, loadWorkbench, type Table } from "gynrisk/workbench";
import { command, inNode } from "../process.ts";
import { inPython, inR, type Rows, timed, type Timing } from "../row.ts";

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
      run: () => inR(["data.table"], "", `dim(fread(${quoted(csv)}, nThread = 1))`),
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
};
