import { expect, test } from "vitest";
import { monthsAfter } from "../../../web/pages/register/dates.ts";
import {
  entriesOf,
  isDisputed,
  merged,
  outcomeOf,
  revise,
  strayOutcomes,
} from "../../../web/pages/register/revisions.ts";
import { seeded } from "../../support/random.js";

const examination = (operator) => ({
  examination: { date: "2026-03-02", operator, rows: [{ mass: "" }] },
});
const outcome = (value) => ({ follow_up: { outcomes: { "": value } } });
const ids = (revisions) => revisions.map(({ id }) => id).sort();

test("tablets that change and merge in any order end with exactly the changes that nobody replaced", () => {
  const { between, pick, chance } = seeded(3);
  for (let run = 0; run < 60; run++) {
    const tablets = [[], [], []];
    const standing = new Set();
    for (let step = 0; step < 40; step++) {
      const at = between(0, 2);
      if (chance(0.3)) {
        tablets[at] = merged([...tablets[at], ...pick(tablets)]);
        continue;
      }
      const entry = pick(["a", "b", "c"]);
      const seen = tablets[at].filter((revision) => revision.entry === entry);
      const revision = revise(entry, seen, chance(0.1) ? {} : examination(String(step)));
      for (const { id } of seen) standing.delete(id);
      standing.add(revision.id);
      tablets[at] = merged([...tablets[at], revision]);
    }
    const all = tablets.reduce((sum, tablet) => merged([...sum, ...tablet]));
    expect(ids(all)).toEqual([...standing].sort());
    expect(ids(merged([...tablets.toReversed().flat(), ...all]))).toEqual(ids(all));
  }
});

test("an outcome from one tablet and a correction from another both hold", () => {
  const first = revise("a", [], examination("AB"));
  const [entry] = entriesOf(
    merged([first, revise("a", [], outcome("benign")), revise("a", [first], examination("CD"))]),
  );
  expect([
    entry.examinations.map((one) => one.examination.operator),
    outcomeOf(entry, { mass: "" }),
  ]).toEqual([["CD"], "benign"]);
});

test("two different outcomes are a dispute, and count as none; two that agree are not", () => {
  const withOutcomes = (...values) =>
    entriesOf([
      revise("a", [], examination("AB")),
      ...values.map((value) => revise("a", [], outcome(value))),
    ])[0];
  expect(outcomeOf(withOutcomes("benign", "stage_1"), { mass: "" })).toBeUndefined();
  expect(isDisputed(withOutcomes("benign", "benign"))).toBe(false);
});

test("a removed case does not come back from an old backup, but a change that the remover never saw does", () => {
  const first = revise("a", [], examination("AB"));
  const removal = revise("a", [first], {});
  expect(entriesOf(merged([removal, first]))).toEqual([]);
  expect(entriesOf(merged([removal, revise("a", [first], examination("CD"))]))).toHaveLength(1);
});

test("a scan is due on the same day of the month, or on a shorter month's last", () => {
  expect([
    monthsAfter("2026-03-02", 12),
    monthsAfter("2026-12-31", 2),
    monthsAfter("2027-08-31", 6),
  ]).toEqual(["2027-03-02", "2027-02-28", "2028-02-29"]);
});

test("the outcome of a mass that has been changed is kept in view, and counts for no other", () => {
  const [entry] = entriesOf([
    revise("a", [], examination("AB")),
    revise("a", [], { follow_up: { outcomes: { "Mass 2 (right)": "stage_1" } } }),
  ]);
  expect(outcomeOf(entry, { mass: "" })).toBeUndefined();
  expect(strayOutcomes(entry)).toEqual([["Mass 2 (right)", "stage_1"]]);
});
