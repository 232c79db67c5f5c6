// A study across hospitals, and its Word packs, at usual and tenfold sizes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  checkProtocol,
  exampleCohort,
  loadWorkbench,
  pool,
  summarise,
  withProtocol,
  writeProtocol,
  writeSummary,
} from "gynrisk/workbench";
import { timedOnPage } from "../browser.ts";
import { command } from "../process.ts";
import { type Rows, timedStep } from "../row.ts";

export const rows: Rows = async function* (folder) {
  const workbench = await loadWorkbench({ workers: 1 });
  const { protocol } = await checkProtocol(workbench, {
    predictors: [{ model: "adnex" }, { model: "roma" }, { marker: "ca125" }],
    subgroups: ["postmenopausal"],
    impute: 20,
  });
  const written = (name: string, content: string) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const summaryOf = async (size: number, seed: number) => {
    const { csv, recipe } = exampleCohort(size, seed);
    const table = await workbench.openTable(csv);
    const own = withProtocol({ ...recipe, validate: undefined }, protocol);
    const { file } = await summarise(table, own, { centre_name: `Hospital ${seed}` });
    await table.close();
    return { name: `summary-${seed}.json`, content: writeSummary(file) };
  };
  const pack = ["--report", join(folder, "pack.docx")];

  for (const size of [600, 6000]) {
    const count = size.toLocaleString("en");
    const table = written("hospital.csv", exampleCohort(size).csv);
    const validate = ["validate", table, "--outcome", "Outcome=malignant"];
    const summary = ["--summary", join(folder, "summary.json"), "--centre-name", "Ashford"];
    const follow = ["--protocol", written("protocol.json", writeProtocol(protocol))];
    yield {
      work: `API: a hospital's summary of ${count} rows, imputed 20 times`,
      ours: () => timedStep(() => summaryOf(size, 1)),
    };
    yield {
      work: "The same by `gynrisk validate`",
      ours: () => command([...validate, ...follow, ...summary], 1),
    };
    yield {
      work: `\`gynrisk validate\`: every model on ${count} rows, with its Word pack`,
      ours: () => command([...validate, ...pack], 1),
    };
  }

  for (const centres of [5, 50]) {
    const summaries = await Promise.all(
      Array.from({ length: centres }, (_, at) => summaryOf(600 + at, at + 1)),
    );
    const paths = summaries.map(({ name, content }) => written(name, content));
    yield {
      work: `API: pooling ${centres} hospitals`,
      ours: () => timedStep(() => pool(workbench, summaries)),
    };
    yield {
      work: "The same by `gynrisk pool`, with its Word pack",
      ours: () => command(["pool", ...paths, ...pack], 1),
    };
    yield {
      work: "The same on the page, to the drawn results",
      ours: () =>
        timedOnPage("pool.html", async (page) => {
          await page.getByLabel("Open summaries").setInputFiles(paths);
          await page.waitForFunction(() => document.getElementById("results") !== null);
        }),
    };
  }
  workbench.close();
};
