import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  accuracyAt,
  auc,
  exampleCohort,
  exportCutOffs,
  loadWorkbench,
  recalibrate,
  validate,
  validationReport,
  type Workbench,
} from "gynrisk/workbench";
import type { Page } from "playwright-core";
import { besideBaseline } from "../baseline.ts";
import { timedOnPage } from "../browser.ts";
import { command, inNode } from "../process.ts";
import { inR, type Row, type Rows, timed, timedStep, type Timing } from "../row.ts";

/** Two correlated scores without ties, and the R that reads the same bytes. */
function scores(folder: string, rows: number) {
  let state = 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const outcomes = Uint8Array.from({ length: rows }, () => Number(uniform() < 0.3));
  const first = Float64Array.from(outcomes, (event) => 0.5 * event + uniform() + uniform());
  const second = first.map((value) => value + uniform());
  const path = join(folder, "scores.bin");
  writeFileSync(
    path,
    Buffer.concat([outcomes, first, second].map(({ buffer }) => Buffer.from(buffer))),
  );
  const setup = `f <- file(${JSON.stringify(path)}, "rb"); y <- readBin(f, "integer", ${rows}, 1); a <- readBin(f, "double", ${rows}); b <- readBin(f, "double", ${rows}); curve <- function(x) roc(y, x, levels = 0:1, direction = "<")`;
  return { outcomes, first, second, setup };
}

function throughTheApi(path: string, checkout = "."): Promise<Timing> {
  const entry = pathToFileURL(join(checkout, "dist/package/src/workbench/index.js")).href;
  const script = `import { readFileSync } from "node:fs"; import { loadWorkbench, validate } from "${entry}";
    const table = await (await loadWorkbench({ workers: 1 })).openTable(readFileSync(process.argv[1]));
    const { predictors } = await validate(table, { outcome: { column: "Outcome", event: "malignant" } });
    console.log(predictors.find(({ name }) => name === "adnex").auc);`;
  return inNode(["--input-type=module", "-e", script, path], 1, 0, (output) => [Number(output)]);
}

/** From choosing the file to the drawn results, with the outcome ticked as fast as a script can. */
function throughThePage(path: string, checkout = "."): Promise<Timing> {
  const steps = async (page: Page) => {
    await page.getByLabel(/^Open (a|another) table$/).setInputFiles(path);
    await page.waitForFunction(() => document.querySelector(".matches") !== null);
    await page.selectOption("[aria-label='Outcome column']", "Outcome");
    await page.waitForFunction(() => document.body.textContent.includes("malignant ("));
    await page.locator("label", { hasText: "malignant (" }).dispatchEvent("click");
    await page.locator("button.primary").dispatchEvent("click");
    await page.waitForFunction(() => document.getElementById("overview") !== null);
  };
  return timedOnPage("validate.html", steps, checkout);
}

function cohort(folder: string, rows: number): string {
  const path = join(folder, `cohort-${rows}.csv`);
  writeFileSync(path, exampleCohort(rows).csv);
  return path;
}

/** What follows a validation, on a table that is open already. */
async function* afterwards(workbench: Workbench): AsyncIterable<Row> {
  const { csv, recipe } = exampleCohort(10_000);
  const table = await workbench.openTable(csv);
  const result = await validate(table, recipe);
  const steps: Record<string, () => unknown> = {
    "The report": () => validationReport(result),
    "Moving a cut-off": () => accuracyAt(table, recipe, "adnex", 0.2),
    "The table of every cut-off": () => exportCutOffs(table, recipe, "adnex"),
    "Recalibrating ADNEX": () => recalibrate(table, recipe, "adnex", { method: "slope" }),
  };
  for (const [work, step] of Object.entries(steps)) {
    yield {
      work: `${work}, 10,000 rows`,
      ours: () => timedStep(step, 1),
    };
  }
}

export const rows: Rows = async function* (folder) {
  const alone = await loadWorkbench({ workers: 1 });
  const many = scores(folder, 1_000_000);
  yield {
    work: "Two ROC curves and DeLong's test, 1,000,000 rows",
    ours: () =>
      timed(async () => {
        const [a, b] = await auc(alone, many.outcomes, [many.first, many.second]);
        return [a?.delong.value ?? NaN, b?.first_against_this?.statistic ?? NaN];
      }),
    peer: {
      name: "pROC",
      run: () =>
        inR(
          ["pROC"],
          many.setup,
          'r <- curve(a); c(r$auc, roc.test(r, curve(b), method = "delong")$statistic)',
        ),
      tolerance: 1e-6,
    },
    target: { ratio: 10 },
  };

  const few = scores(folder, 5000);
  const bootstrap = (workbench: typeof alone, replicates: number) => () =>
    timed(async () => {
      const [found] = await auc(workbench, few.outcomes, [few.first], { bootstrap: replicates });
      return [found?.bootstrap?.low ?? NaN, found?.bootstrap?.high ?? NaN];
    });
  yield {
    work: "AUC by 2,000 bootstraps, 5,000 rows",
    ours: bootstrap(alone, 2000),
    peer: Object.entries({
      fbroc: 'unlist(perf(boot.roc(a, y == 1, n.boot = 2000), "auc")$CI.Performance)',
      pROC: 'ci.auc(curve(a), method = "bootstrap", boot.n = 2000)[c(1, 3)]',
    }).map(([name, work]) => ({ name, run: () => inR([name], few.setup, work), tolerance: 0.003 })),
    target: { ratio: 5.3 },
  };
  const together = await loadWorkbench();
  yield { work: "100,000 bootstraps, one worker", ours: bootstrap(alone, 100_000) };
  yield { work: "100,000 bootstraps, a worker a core", ours: bootstrap(together, 100_000) };
  yield* afterwards(alone);
  alone.close();
  together.close();

  const outcome = ["--outcome", "Outcome=malignant"];
  const ward = cohort(folder, 600);
  yield {
    work: "600 rows on the page, every model with 2,000 bootstraps",
    ours: () => throughThePage(ward),
  };
  yield {
    work: "The same by `gynrisk validate`",
    ours: () => command(["validate", ward, ...outcome]),
  };

  const large = cohort(folder, 100_000);
  const budget = { megabytes: 300 };
  const inHalfTheTime = { ...budget, ratio: 2 };
  const usual = await besideBaseline(5, (checkout) => throughTheApi(large, checkout));
  yield {
    work: "A CSV of 100,000 rows: read, score and validate",
    ...usual,
    target: inHalfTheTime,
  };
  yield {
    work: "The same on the page, from the drop to the results",
    ...(await besideBaseline(3, (checkout) => throughThePage(large, checkout))),
    target: inHalfTheTime,
  };
  yield {
    work: "The same by `gynrisk validate`",
    ours: () => command(["validate", large, ...outcome]),
    target: budget,
  };
  yield {
    work: "`gynrisk score`, 100,000 rows and every model, to CSV",
    ours: () => command(["score", large, "-o", join(folder, "scores.csv")], 1),
  };
  const workbook = join(folder, "scores.xlsx");
  yield {
    work: "`gynrisk score`, 100,000 rows and ROMA, to xlsx",
    ours: () => command(["score", large, "--model", "roma", "-o", workbook], 1),
  };
  yield {
    work: "`gynrisk validate` of that workbook",
    ours: () => command(["validate", workbook, ...outcome], 1),
  };
  yield {
    work: "A CSV of 1,000,000 rows: read, score and validate",
    ours: () => throughTheApi(cohort(folder, 1_000_000)),
    target: { seconds: 12 * (await usual.ours()).seconds },
  };
};
