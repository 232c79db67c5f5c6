import {
  checkProtocol,
  type NamedSummary,
  summarise,
  withProtocol,
  writeSummary,
} from "../studies/pooling.ts";
import type { Workbench } from "../workbench.ts";
import type { Control } from "../workers/pool.ts";
import { exampleCohort } from "./example-cohort.ts";

const hospitals = { Ashford: 900, Brook: 700, Carrick: 1200, Dunmore: 500, Elm: 350 };

/** The summaries of five invented hospitals under one protocol. */
export async function exampleSummaries(workbench: Workbench, { signal, onProgress }: Control = {}) {
  const { protocol } = await checkProtocol(workbench, {
    title: "ADNEX and ROMA in five synthetic hospitals",
    outcome: "Borderline or invasive histology",
    predictors: [{ model: "adnex" }, { model: "roma" }, { marker: "ca125" }],
    subgroups: ["postmenopausal"],
    impute: 20,
  });
  const all: NamedSummary[] = [];
  for (const [centre_name, rows] of Object.entries(hospitals)) {
    const { csv, recipe } = exampleCohort(rows, rows);
    const table = await workbench.openTable(csv, {}, { signal });
    const own = withProtocol({ ...recipe, validate: undefined }, protocol);
    const { file } = await summarise(table, own, { centre_name, synthetic: true, signal }).finally(
      () => table.close(),
    );
    all.push({ name: `${centre_name}-summary.json`, content: writeSummary(file) });
    onProgress?.(all.length / Object.keys(hospitals).length);
  }
  return all;
}
