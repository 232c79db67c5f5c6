import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  develop,
  exampleCohort,
  exampleStudy,
  lasso,
  loadWorkbench,
  methods,
  nomogram,
  type Recipe,
  writeRecipe,
} from "gynrisk/workbench";
import { csvOfRecords, draws } from "../../../wasm/src/workbench/examples/draws.ts";
import { timedOnPage } from "../browser.ts";
import { command } from "../process.ts";
import { inR, type Rows, timed, type Timing } from "../row.ts";

/** Normal predictors that share one factor, of which the first ten matter, and R to read them. */
function cohort(folder: string, rows: number, width: number, correlation: number) {
  const { normal, chance } = draws(11);
  const common = Float64Array.from({ length: rows }, normal);
  const columns = Array.from({ length: width }, () =>
    common.map((value) => Math.sqrt(correlation) * value + Math.sqrt(1 - correlation) * normal()),
  );
  const outcomes = Uint8Array.from({ length: rows }, (_, row) => {
    const z = columns
      .slice(0, 10)
      .reduce((sum, column, at) => sum + (at % 2 ? -0.4 : 0.6) * (column[row] ?? 0), -0.5);
    return Number(chance(1 / (1 + Math.exp(-z))));
  });
  const path = join(folder, "predictors.bin");
  writeFileSync(
    path,
    Buffer.concat([outcomes, ...columns].map(({ buffer }) => Buffer.from(buffer))),
  );
  const setup = `f <- file(${JSON.stringify(path)}, "rb"); y <- readBin(f, "integer", ${rows}, 1); x <- matrix(readBin(f, "double", ${rows * width}), ${rows})`;
  return { outcomes, columns, setup };
}

const outcome = { column: "y", event: "1" };
const anyClass = { column: "y", event: ["1", "2", "3", "4"] };
const inClasses = (outcomes: Uint8Array) => outcomes.map((event, row) => event * (1 + (row % 4)));

/** The work of rms::validate, by weighted refits from a warm start, and one sort for both AUCs. */
const optimismByFastglm = `x1 <- cbind(1, x); n <- length(y); family <- binomial();
  fit <- function(x, y, w, start) fastglmPure(x, y, family, weights = w, start = start, method = 2)$coefficients;
  dxy <- function(y, w) 2 * sum(w * y * cumsum(w * (1 - y))) / sum(w * y) / sum(w * (1 - y)) - 1;
  one <- rep(1, n); whole <- fit(x1, y, one, NULL);
  optimism <- replicate(200, {
    w <- tabulate(sample.int(n, replace = TRUE), n); kept <- w > 0;
    z <- drop(x1 %*% fit(x1[kept, ], y[kept], w[kept], whole)); o <- order(z);
    c(dxy(y[o], w[o]) - dxy(y[o], one), 1 - fit(cbind(1, z), y, one, c(0, 1))[2]) });
  c(dxy(y[order(x1 %*% whole)], one), 1) - rowMeans(optimism)`;

const optimismByRms =
  'validate(lrm(y ~ ., data.frame(y, x), x = TRUE, y = TRUE), B = 200)[c("Dxy", "Slope"), "index.corrected"]';

/** The 20th penalty of the path, and the first coefficients there. */
const lassoBy = {
  glmnet: 'g <- cv.glmnet(x, y, family = "binomial")$glmnet.fit; c(g$lambda[20], coef(g)[1:4, 20])',
  // Its own `standardize` leaves a binomial fit's columns as they are.
  adelie: `m <- colMeans(x); s <- sqrt(colMeans(x^2) - m^2); z <- (x - rep(m, each = nrow(x))) / rep(s, each = nrow(x));
    g <- cv.grpnet(z, glm.binomial(y), standardize = FALSE, min_ratio = if (nrow(x) < ncol(x)) 0.01 else 1e-4)$grpnet.fit;
    b <- coef(g); beta <- b$betas[20, ] / s; c(b$lambda[20], b$intercepts[20] - sum(beta * m), beta[1:3])`,
};

const csvOf = (outcomes: Uint8Array, columns: Float64Array[]) =>
  csvOfRecords(
    Array.from(outcomes, (y, row) => ({
      y,
      ...Object.fromEntries(columns.map((column, at) => [`x${at}`, column[row]])),
    })),
  );

/** `gynrisk develop` with its model file and report. */
function developed(folder: string, csv: string, recipe: Recipe, runs = 1): Promise<Timing> {
  const path = (name: string) => join(folder, name);
  writeFileSync(path("cohort.csv"), csv);
  writeFileSync(path("recipe.json"), writeRecipe(recipe));
  const outputs = ["-o", path("model.json"), "--report", path("report.html")];
  return command(
    ["develop", path("cohort.csv"), "--recipe", path("recipe.json"), ...outputs],
    runs,
  );
}

/** From the example's button to the drawn results. */
const throughThePage = () =>
  timedOnPage("develop.html", async (page) => {
    await page.getByRole("button", { name: "Try Timmerman 2005" }).click();
    await page.waitForFunction(() => document.getElementById("summary") !== null);
  });

export const rows: Rows = async function* (folder) {
  const alone = await loadWorkbench({ workers: 1 });
  const { outcomes, columns, setup } = cohort(folder, 5000, 12, 0.2);
  const table = await alone.openTable(csvOf(outcomes, columns));
  // A new seed each time, so that nothing is kept from the run before.
  let seed = 0;
  const optimism = () =>
    timed(async () => {
      const { models } = await develop(table, {
        outcome,
        seed: ++seed,
        develop: { evaluate: false },
      });
      const { somers_d, slope } = models[0]?.checks.bootstrap ?? {};
      return [somers_d?.corrected ?? NaN, slope?.corrected ?? NaN];
    }, 5);
  yield {
    work: "Optimism by 200 refits, 5,000 x 12",
    ours: optimism,
    peer: Object.entries({ fastglm: optimismByFastglm, rms: optimismByRms }).map(
      ([name, work]) => ({
        name,
        run: () => inR([name], setup, work, name === "rms" ? 1 : 3),
        tolerance: 0.015,
      }),
    ),
    target: { ratio: 3 },
  };

  const once = { bootstrap: 0, evaluate: false };
  yield {
    work: "Two-way stepwise selection by AIC, 5,000 x 12",
    ours: () =>
      timed(async () => {
        const options = { ...once, selection: "both", criterion: "aic" } as const;
        const { models } = await develop(table, { outcome, seed: ++seed, develop: options });
        return [models[0]?.aic ?? NaN];
      }),
    peer: {
      name: "step",
      run: () =>
        inR(
          ["stats"],
          `${setup}; d <- data.frame(y, x)`,
          "AIC(step(glm(y ~ 1, binomial, d), reformulate(names(d)[-1]), trace = 0))",
        ),
      tolerance: 1e-4,
    },
  };

  const classes = await alone.openTable(csvOf(inClasses(outcomes), columns));
  yield {
    work: "A multinomial fit of 5 outcomes, and a test of each term, 5,000 x 12",
    ours: () =>
      timed(async () => {
        const { models } = await develop(classes, {
          outcome: anyClass,
          seed: ++seed,
          develop: { ...once, method: "multinomial" },
        });
        return [models[0]?.aic ?? NaN];
      }),
    peer: {
      name: "nnet",
      run: () =>
        inR(
          ["nnet"],
          `${setup}; y <- y * (1 + (seq_along(y) - 1) %% 4)`,
          "sapply(13:1, function(j) multinom(y ~ x[, -j], trace = FALSE)$AIC)[1]",
        ),
      tolerance: 0.01,
    },
  };

  for (const [height, width, correlation] of [
    [134, 396, 0.5],
    [1000, 1000, 0],
    [1000, 1000, 0.5],
  ] as const) {
    const given = cohort(folder, height, width, correlation);
    // Work of a twentieth of a second needs more runs for a quiet one.
    const runs = height < 1000 ? 10 : 3;
    yield {
      work: `LASSO path with 10-fold CV, ${height.toLocaleString("en")} x ${width.toLocaleString("en")}, correlation ${correlation}`,
      ours: () =>
        timed(async () => {
          const { lambdas, coefficients } = await lasso(alone, given.outcomes, given.columns);
          return [lambdas[19] ?? NaN, ...(coefficients[19]?.subarray(0, 4) ?? [])];
        }, runs),
      peer: Object.entries(lassoBy).map(([name, work]) => ({
        name,
        run: () => inR([name], given.setup, work, runs),
        tolerance: 0.002,
      })),
      target: { ratio: 3 },
    };
  }

  for (const method of ["recommended", "timmerman", "wilailak", "giannella", "li"] as const) {
    const { csv, recipe } = exampleStudy(method);
    const example = await alone.openTable(csv);
    yield {
      work: `The example of \`${method}\`, with its checks and evaluation`,
      ours: () =>
        timed(async () => [(await develop(example, { ...recipe, seed: ++seed })).training.n]),
    };
  }
  yield {
    work: "ADNEX's nomogram after an edit",
    ours: () =>
      timed(async () => [(await nomogram(alone, "adnex", { age: 55 })).greatest_total], 20),
  };
  alone.close();

  const { csv, recipe } = exampleStudy("timmerman");
  yield { work: "The example of `timmerman` on the page", ours: throughThePage };
  yield { work: "The same by `gynrisk develop`", ours: () => developed(folder, csv, recipe, 3) };
  yield {
    work: "`gynrisk develop`: `timmerman`, 10,000 rows",
    ours: () => developed(folder, exampleCohort(10_000).csv, recipe),
  };
  yield {
    work: "`gynrisk develop`: `recommended`, 10,000 rows, of which a tenth have a blank",
    ours: () => developed(folder, exampleCohort(10_000).csv, exampleStudy("recommended").recipe),
  };
  for (const [height, width] of [
    [500, 120],
    [10_000, 12],
  ] as const) {
    const given = cohort(folder, height, width, 0.2);
    for (const method of methods) {
      // With five outcomes, 120 predictors separate 500 patients, and the fit is refused.
      const several = method === "multinomial" && width < 120;
      const text = csvOf(several ? inClasses(given.outcomes) : given.outcomes, given.columns);
      yield {
        work: `\`gynrisk develop\`: \`${method}\`, ${height.toLocaleString("en")} x ${width}`,
        ours: () =>
          developed(folder, text, { outcome: several ? anyClass : outcome, develop: { method } }),
        target: { seconds: 10 },
      };
    }
  }
  for (const [method, height, width] of [
    ["logistic", 50_000, 12],
    ["li", 134, 3960],
    ["li", 1340, 396],
  ] as const) {
    const given = cohort(folder, height, width, 0.2);
    yield {
      work: `\`gynrisk develop\`: \`${method}\`, ${height.toLocaleString("en")} x ${width.toLocaleString("en")}`,
      ours: () =>
        developed(folder, csvOf(given.outcomes, given.columns), { outcome, develop: { method } }),
    };
  }
};
