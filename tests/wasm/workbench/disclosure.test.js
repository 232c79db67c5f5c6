// Tries to recover a count of 1 to 4 from the summaries of small made-up hospitals.
import { expect, test } from "vitest";
import { draws } from "../../../dist/package/src/workbench/examples/draws.js";
import { csvOf, summarise, useWorkbench, writeSummary } from "../../support/workbench.js";

const bench = useWorkbench();
const isSmall = (count) => Math.abs(count) >= 1 && Math.abs(count) <= 4;
const recipe = {
  outcome: { column: "y", event: "1" },
  predictors: [
    { risk: "p" },
    { risk: "halved" },
    { marker: "x", cut_off: [1, 1.2] },
    { marker: "flag", cut_off: 1 },
  ],
  validate: { thresholds: [0.05, 0.1, 0.12, 0.3], by: "group" },
};

function hospital(seed) {
  const { uniform, normal, chance } = draws(1000 * seed);
  const [size, prevalence, blank] = [
    20 + 250 * uniform(),
    0.03 + 0.4 * uniform(),
    0.05 * uniform(),
  ];
  const rows = Array.from({ length: size }, (_, at) => {
    const y = Number(at === 0 || chance(prevalence));
    const p = 1 / (1 + Math.exp(2.3 - 2 * y - 1.3 * normal()));
    const x = chance(blank) ? "" : 1.5 * y + normal();
    return {
      y,
      p,
      halved: p / 2,
      x,
      flag: Number(chance(y ? 0.85 : 0.2)),
      group: chance(0.003) ? "" : "ab"[Number(chance(0.45))],
    };
  });
  return Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]));
}

const differences = (counts) =>
  counts.flatMap((one) => counts.map((other) => one - other)).filter(Number.isFinite);

/** Every count of one outcome's patients that follows by subtraction. */
function subtracted({ patients, predictors }, outcome) {
  const chain = (figures) => [
    0,
    figures.patients[outcome],
    ...figures.positives.map((at) => at[outcome]?.count),
  ];
  const levelsOf = ({ subgroups }) => subgroups[0].levels.map(({ figures }) => figures);
  const found = differences([
    0,
    patients?.[outcome],
    ...predictors.map(({ figures }) => figures.patients[outcome]),
  ]);
  // The first two rank the patients alike, so their counts can be set against each other.
  found.push(...differences(predictors.slice(0, 2).flatMap(({ figures }) => chain(figures))));
  for (const one of predictors) {
    const chains = levelsOf(one).map(chain);
    const rest = chain(one.figures)
      .slice(0, 3)
      .map((total, at) => chains.reduce((left, level) => left - level[at], total));
    found.push(...[chain(one.figures), ...chains, rest].flatMap(differences));
    const summed = chains.reduce((sum, level) => sum + level[2], 0);
    if (chains.length > 0 && rest[1] === 0)
      found.push(...differences([summed, ...chain(one.figures)]));
  }
  for (const at of [0, 1])
    found.push(...differences(predictors.map((one) => levelsOf(one)[at]?.patients[outcome])));
  return found;
}

/** The counts that O:E gives away, and the AUC of a yes or no with its standard error. */
function solved({ predictors }) {
  const all = (one) => [one.figures, ...one.subgroups[0].levels.map(({ figures }) => figures)];
  const found = predictors.flatMap(all).flatMap(({ observed_expected: ratio, expected }) => {
    if (!ratio?.se) return [];
    const events = Math.round(ratio.value * expected);
    return [events, Math.round(1 / (1 / events - (ratio.se / ratio.value) ** 2)) - events];
  });
  for (const { auc, patients } of all(predictors[3]).filter((figures) => figures.auc)) {
    const { events: m, non_events: n } = patients;
    const fits = [];
    for (let tp = 0; tp <= m; tp++) {
      const tn = Math.round((2 * auc.value - tp / m) * n);
      const variance = ((tp / m) * (1 - tp / m)) / (m - 1) + ((tn / n) * (1 - tn / n)) / (n - 1);
      if (
        Math.abs((tp / m + tn / n) / 2 - auc.value) + Math.abs(Math.sqrt(variance) / 2 - auc.se) <
        2e-6
      )
        fits.push([tp, m - tp, tn, n - tn]);
    }
    expect(fits.length, "the attack itself must work").toBeGreaterThan(0);
    if (fits.length === 1) found.push(...fits[0]);
  }
  return found;
}

test("no count of 1 to 4 can be recovered, and no patient's value is there", async () => {
  const released = { counts: 0, withheld: 0, trimmed: 0, subgroups: 0, flags: 0 };
  for (let seed = 1; seed <= 80; seed++) {
    const columns = hospital(seed);
    const table = await bench.open(csvOf(columns));
    const { file } = await summarise(table, recipe, { centre_name: "A" });
    await table.close();
    const recovered = [
      ...subtracted(file, "events"),
      ...subtracted(file, "non_events"),
      ...solved(file),
    ];
    expect(recovered.filter(isSmall), `seed ${seed}`).toEqual([]);

    const numbers = new Set(
      writeSummary(file)
        .match(/-?\d\.\d{5,}/g)
        ?.map((text) => Number(text).toPrecision(6)),
    );
    const extremes = [columns.p, columns.x.filter((x) => x !== "")].flatMap((list) => [
      Math.min(...list),
      Math.max(...list),
    ]);
    expect(extremes.filter((value) => numbers.has(value.toPrecision(6)))).toEqual([]);
    expect(writeSummary(file).match(/\d+(\.\d+)?/g).length).toBeLessThan(330);

    const [{ figures, subgroups, trimmed }, , , flag] = file.predictors;
    for (const { events } of figures.positives) released[events ? "counts" : "withheld"]++;
    released.trimmed += Number(trimmed ?? 0);
    released.subgroups += Number(subgroups[0].levels.length > 0);
    released.flags += Number(flag.figures.auc !== undefined);
  }
  // The rules were put to work, and did not simply withhold everything.
  expect(Math.min(...Object.values(released))).toBeGreaterThan(10);
});
