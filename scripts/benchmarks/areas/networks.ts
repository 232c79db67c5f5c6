import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import {
  exampleNetworkStudy,
  exploreNetwork,
  inferCases,
  learnNetwork,
  loadWorkbench,
  lookUpTable,
  type NetworkModel,
  networkSensitivity,
  openNetwork,
  posteriorInterval,
  sampleNetwork,
  searchStructure,
  studyNetwork,
  updateNetwork,
  type Workbench,
  writeNetwork,
} from "gynrisk/workbench";
import type { Page } from "playwright-core";
import { openSite } from "../browser.ts";
import { command } from "../process.ts";
import { inPython, inR, type Row, type Rows, timed, type Timing } from "../row.ts";

const repository = join(process.env.GYNRISK_DATA ?? "../shared/data", "networks/bif");
const queried =
  "asia sachs insurance alarm hepar2 hailfinder win95pts water pathfinder andes pigs mildew barley diabetes".split(
    " ",
  );
const changes = 10;

const bif = (name: string) => gunzipSync(readFileSync(join(repository, `${name}.bif.gz`)));
const each = (timing: Timing): Timing => ({ ...timing, seconds: timing.seconds / changes });

let state = 1;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;

/** Synthetic cases, as a column of states for each node. `sampleNetwork` stops at 256 nodes. */
function sampled({ nodes }: NetworkModel, count: number) {
  const columns = new Map<string, { name: string; states: string[]; values: Uint8Array }>();
  while (columns.size < nodes.length) {
    for (const { name, states, parents = [], table } of nodes) {
      const given = parents.flatMap((parent) => columns.get(parent) ?? []);
      if (columns.has(name) || given.length < parents.length) continue;
      const values = Uint8Array.from({ length: count }, (_, row) => {
        const at = given.reduce((sum, one) => sum * one.states.length + (one.values[row] ?? 0), 0);
        let left = uniform();
        return table[at]?.findIndex((p) => (left -= p) < 0) ?? 0;
      });
      columns.set(name, { name, states, values });
    }
  }
  return nodes.flatMap(({ name }) => columns.get(name) ?? []);
}

async function inference(workbench: Workbench, folder: string, name: string) {
  const path = join(folder, `${name}.bif`);
  writeFileSync(path, bif(name));
  const network = await openNetwork(workbench, bif(name));
  const columns = sampled(network, changes);
  // Each change observes another fifth of the nodes.
  const cases = Array.from({ length: changes }, (_, row) => {
    const keys = columns.map(uniform);
    const cut = keys.toSorted((a, b) => a - b)[Math.round(columns.length / 5)] ?? 0;
    return columns.map(({ values }, at) => ((keys[at] ?? 0) < cut ? (values[row] ?? -1) : -1));
  });
  const states = Int16Array.from(cases.flat());
  await inferCases(workbench, network, states);
  let posteriors: Float64Array = new Float64Array();
  const together = await timed(
    async () => ((posteriors = await inferCases(workbench, network, states)), []),
  );
  const apart = await timed(async () => {
    for (const one of cases) await inferCases(workbench, network, Int16Array.from(one));
    return [];
  });
  const note = `${((1000 * apart.seconds) / changes).toPrecision(2)} ms in a call of its own`;

  const setup = (engine: string) => `pyagrum.setNumberOfThreads(1)
names, cases = ${JSON.stringify(columns.map((column) => column.name))}, ${JSON.stringify(cases)}
bn = pyagrum.loadBN(${JSON.stringify(path)})
engine = pyagrum.${engine}(bn)
def run():
  for case in cases:
    engine.setEvidence({name: state for name, state in zip(names, case) if state >= 0})
    engine.makeInference()
    found = [engine.posterior(name) for name in names]
  return [p for posterior in found for p in posterior.tolist()]`;
  const runs = together.seconds > 0.02 ? 1 : 3;
  const [theirs = ""] = ["LazyPropagation", "ShaferShenoyInference"]
    .map((engine) => inPython(["pyagrum"], setup(engine), "run()", runs))
    .sort((a, b) => (typeof a === "string" || typeof b === "string" ? 0 : a.seconds - b.seconds));
  return {
    ours: each({
      seconds: together.seconds,
      answers: [...posteriors.slice(-posteriors.length / changes)],
      note,
    }),
    theirs: typeof theirs === "string" ? theirs : each(theirs),
  };
}

const against = (work: string, ours: Timing, theirs: Timing | string, ratio: number): Row => ({
  work,
  ours: () => Promise.resolve(ours),
  peer: { name: "pyAgrum", run: () => theirs, tolerance: 1e-6 },
  target: { ratio },
});

function geometricMean(timings: (Timing | string)[]): Timing | string {
  const logs = timings.map((one) => (typeof one === "string" ? NaN : Math.log(one.seconds)));
  return (
    timings.find((one) => typeof one === "string") ?? {
      seconds: Math.exp(logs.reduce((sum, log) => sum + log) / logs.length),
      answers: [],
    }
  );
}

/** In a new process, where the JavaScript engine has yet to compile the search. */
function firstSearch(columns: ReturnType<typeof sampled>, options: object): Timing {
  const script = `import { readFileSync } from "node:fs"; import { loadWorkbench, searchStructure } from "gynrisk/workbench";
    const columns = JSON.parse(readFileSync(0)).map((one) => ({ ...one, values: Uint8Array.from(Object.values(one.values)) }));
    const [workbench, start] = [await loadWorkbench({ workers: 1 }), performance.now()];
    const { score } = await searchStructure(workbench, columns, ${JSON.stringify(options)});
    console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, answers: [score] }));`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    input: JSON.stringify(columns),
    encoding: "utf8",
  });
  return JSON.parse(stdout) as Timing;
}

/** The answer is by how much of bnlearn's score ours falls short of it, which may be 0.1%. */
async function search(
  workbench: Workbench,
  folder: string,
  work: string,
  network: NetworkModel,
  count: number,
  restarts: number,
  ratio: number,
  { perturb = 1, first = false } = {},
): Promise<Row> {
  const columns = sampled(network, count);
  // Work of a few milliseconds needs more runs for a quiet one.
  const runs = count < 1000 ? 10 : 3;
  const path = join(folder, "cases.bin");
  writeFileSync(path, Buffer.concat(columns.map(({ values }) => values)));
  const setup = `sizes <- c(${columns.map(({ states }) => states.length).join()}); f <- file(${JSON.stringify(path)}, "rb"); set.seed(1);
    d <- as.data.frame(lapply(sizes, function(k) factor(readBin(f, "integer", ${count}, 1), levels = 0:(k - 1))), col.names = paste0("v", seq_along(sizes)))`;
  const options = { restarts: restarts + 1 };
  const ours = first
    ? firstSearch(columns, options)
    : await timed(async () => [(await searchStructure(workbench, columns, options)).score], runs);
  const theirs = inR(
    ["bnlearn"],
    setup,
    `score(suppressWarnings(hc(d, score = "bde", iss = 1, restart = ${restarts}, perturb = ${perturb})), d, type = "bde", iss = 1)`,
    first ? 1 : runs,
  );
  const [score = NaN] = ours.answers;
  const [peerScore = score] = typeof theirs === "string" ? [] : theirs.answers;
  return {
    work,
    ours: () =>
      Promise.resolve({
        ...ours,
        answers: [Math.max(0, score / peerScore - 1)],
        note: `score ${score.toFixed(0)} against ${peerScore.toFixed(0)}`,
      }),
    peer: {
      name: "bnlearn",
      run: () => (typeof theirs === "string" ? theirs : { ...theirs, answers: [0] }),
      tolerance: 0.001,
    },
    target: { ratio },
  };
}

const once = (work: string, job: () => Promise<unknown>, runs = 1): Row => ({
  work,
  ours: () => timed(async () => (await job(), []), runs),
});

/** Networks that fit no junction tree. `inferCases` would refuse an answer that was not exact. */
async function* dense(workbench: Workbench, name: string): AsyncIterable<Row> {
  const network = await openNetwork(workbench, bif(name));
  const parents = new Set(network.nodes.flatMap((node) => node.parents ?? []));
  const columns = sampled(network, 1);
  const observing = {
    "no evidence": () => false,
    "a fifth of the nodes observed": () => uniform() < 0.2,
    "every leaf observed": (node: string) => !parents.has(node),
  };
  await inferCases(workbench, network, new Int16Array());
  for (const [which, isObserved] of Object.entries(observing)) {
    const states = Int16Array.from(columns, (one) =>
      isObserved(one.name) ? (one.values[0] ?? -1) : -1,
    );
    yield once(`All marginals: ${name}, ${which}`, () => inferCases(workbench, network, states));
  }
}

/**
 * Edges and tables from cases that lack a tenth of their values, but never the first column's. The
 * answer is by how much our edges score under bnlearn's on the whole cases, which may be 1%.
 */
async function* withGaps(
  workbench: Workbench,
  folder: string,
  size: string,
  columns: ReturnType<typeof sampled>,
): AsyncIterable<Row> {
  const csvWith = (share: number) => {
    const rows = [...(columns[0]?.values.keys() ?? [])].map((row) =>
      columns.map(({ values }, at) => (at > 0 && uniform() < share ? "" : `s${values[row] ?? ""}`)),
    );
    return [columns.map((_, at) => `v${at}`), ...rows].join("\n");
  };
  const [whole, gaps] = [join(folder, "whole.csv"), join(folder, "gaps.csv")];
  writeFileSync(whole, csvWith(0));
  writeFileSync(gaps, csvWith(0.1));
  const table = await workbench.openTable(readFileSync(gaps, "utf8"));
  const outcome = { column: "v0", event: "s0" };
  let [seed, edges] = [0, ""];
  // Each run has a seed of its own, so that the worker reuses nothing.
  const { seconds } = await timed(async () => {
    const options = { restarts: 1, bootstrap: 0 };
    const { network } = await learnNetwork(table, { outcome, seed: ++seed, network: options });
    edges = network.nodes
      .map(
        ({ name, parents = [] }) => `[${name}${parents.length > 0 ? "|" : ""}${parents.join(":")}]`,
      )
      .join("");
    return [];
  });
  const setup = `read <- function(path) read.csv(path, na.strings = "", stringsAsFactors = TRUE); set.seed(1);
    whole <- read(${JSON.stringify(whole)}); d <- read(${JSON.stringify(gaps)});
    bde <- function(dag) score(dag, whole, type = "bde", iss = 1); ours <- bde(model2network("${edges}"))`;
  for (const [impute, runs] of Object.entries({ "bayes-lw": 1, parents: 3 })) {
    const work = `max(0, ours / bde(structural.em(d, maximize.args = list(score = "bde", iss = 1), fit = "bayes", impute = "${impute}")) - 1)`;
    yield {
      work: `Learn with a tenth missing, ${size}, against \`impute = "${impute}"\``,
      ours: () => Promise.resolve({ seconds, answers: [0] }),
      peer: { name: "bnlearn", run: () => inR(["bnlearn"], setup, work, runs), tolerance: 0.01 },
      target: { ratio: 10 },
    };
  }
}

const commandRow = (work: string, args: string[]): Row => ({
  work: `Command line: ${work}`,
  ours: () => command(args, 1),
});

async function* onThePage(): AsyncIterable<Row> {
  const site = await openSite();
  const shown = (page: Page, selector: string) =>
    page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector);
  const open = () => site.page("network.html");
  try {
    for (const [name, nodes] of existsSync(repository)
      ? Object.entries({ hepar2: 70, andes: 223, pigs: 441 })
      : []) {
      const page = await open();
      yield once(`Page: open and draw ${name}, ${nodes} nodes`, async () => {
        await page
          .getByLabel(/^Open( a network)?$/)
          .setInputFiles(join(repository, `${name}.bif.gz`));
        await shown(page, ".informative li");
      });
      yield once(`Page: observe a node of ${name}`, async () => {
        await page.dispatchEvent(".place:not(.chosen) .tap", "click");
        await shown(page, ".node.observed");
      });
      await page.close();
    }
    const page = await open();
    await page.getByRole("radio", { name: "Learn" }).check();
    yield once("Page: the example study, a worker a core", async () => {
      await page.getByText("Try a synthetic example").dispatchEvent("click");
      await page.locator("#validation").waitFor({ timeout: 120_000 });
    });
  } finally {
    await site.close();
  }
}

export const rows: Rows = async function* (folder) {
  const workbench = await loadWorkbench({ workers: 1 });
  if (existsSync(repository)) {
    const all = [];
    for (const name of queried) {
      const found = await inference(workbench, folder, name);
      all.push(found);
      yield against(`All marginals: ${name}`, found.ours, found.theirs, 8);
    }
    yield against(
      "Their geometric mean",
      geometricMean(all.map(({ ours }) => ours)) as Timing,
      geometricMean(all.map(({ theirs }) => theirs)),
      33,
    );
    for (const name of ["alarm", "hailfinder"])
      yield await search(
        workbench,
        folder,
        `Hill climbing with BDe, 20,000 rows: ${name}`,
        await openNetwork(workbench, bif(name)),
        20_000,
        0,
        26,
      );
    const alarm = sampled(await openNetwork(workbench, bif("alarm")), 2000);
    yield* withGaps(workbench, folder, "2,000 x 37", alarm);
    for (const name of ["link", "munin1"]) yield* dense(workbench, name);
    const diabetes = await openNetwork(workbench, bif("diabetes"));
    yield once(
      "Read diabetes: 413 nodes, 5 MB of BIF",
      () => openNetwork(workbench, bif("diabetes")),
      3,
    );
    yield once("Write it as XDSL", () => writeNetwork(workbench, diabetes, "xdsl"), 3);
    yield once(
      "Rank its nodes by what they would tell",
      () => exploreNetwork(workbench, diabetes),
      3,
    );
    const file = (name: string) => join(repository, `${name}.bif.gz`);
    yield commandRow("`infer` on diabetes", ["infer", file("diabetes")]);
    yield commandRow("`infer` on link", ["infer", file("link")]);
  } else console.error("The rows on the standard networks need them in GYNRISK_DATA.");

  const { csv, recipe } = await exampleNetworkStudy(workbench);
  // bnlearn's default changes one edge at a restart. Ours change half of them and add 1.5 on
  // average, which is about 5 in this network.
  for (const perturb of [1, 5]) {
    const work = `100 restarts, 600 x 11, against \`perturb = ${perturb}\``;
    yield await search(workbench, folder, work, recipe.network.prior, 600, 100, 18, { perturb });
  }
  const first = "100 restarts, 600 x 11, a process's first call, against `perturb = 1`";
  yield await search(workbench, folder, first, recipe.network.prior, 600, 100, 10, { first: true });
  yield* withGaps(workbench, folder, "856 x 11", sampled(recipe.network.prior, 856));
  const table = await workbench.openTable(csv);
  const { prior } = recipe.network;
  // Every tenth cell, but no outcome, which comes first.
  const gaps = await workbench.openTable(
    csv.replace(/(?<=\n.*),[^,\r]*/g, (cell) => (uniform() < 0.1 ? "," : cell)),
  );
  yield once("The teaching network's look-up table", () => lookUpTable(workbench, prior), 3);
  yield once("Update a network with 856 rows", () => updateNetwork(table, recipe));
  yield once("Learn one, with 100 bootstraps, one worker", () => learnNetwork(table, recipe));
  yield once("The same with a tenth of the values missing", () => learnNetwork(gaps, recipe));
  yield once("The whole study on 856 rows, one worker", () => studyNetwork(table, recipe));
  yield once("The same with a tenth of the values missing", () => studyNetwork(gaps, recipe));
  const { network } = await updateNetwork(table, recipe);
  const evidence = { hcg_ratio: 1.2, progesterone_48h: 25, gestation_days: 44 };
  yield once("What one answer rests on", () => networkSensitivity(workbench, network, evidence), 3);
  yield once("Its credible interval", () => posteriorInterval(workbench, network, evidence), 3);

  const [cohort, expert] = [join(folder, "pul.csv"), join(folder, "expert.json")];
  writeFileSync(expert, await writeNetwork(workbench, prior));
  yield commandRow("`infer` on the teaching network", ["infer", "pul-teaching-network", "age=30"]);
  for (const count of [856, 8560]) {
    writeFileSync(cohort, await sampleNetwork(workbench, prior, count));
    const options = [
      "--outcome",
      "outcome=ectopic",
      "--method",
      "network-study",
      "--prior",
      expert,
    ];
    yield commandRow(`the whole study on ${count.toLocaleString("en")} rows`, [
      "develop",
      cohort,
      ...options,
    ]);
  }
  workbench.close();
  yield* onThePage();
};
