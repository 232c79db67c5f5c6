// The statistics that the five papers used, and that guidelines no longer ask for.
import type { Validation } from "../../generated/replies/validate.ts";
import { namedPairs } from "./comparisons.ts";
import { labelOf } from "./discrimination.ts";
import { type Grid, type Section, withoutEmptyColumns } from "./document.ts";
import { absent, count, decimals, estimate, percent, pValue } from "./format.ts";

export function olderSection(result: Validation): Section {
  const { predictors, options } = result;
  const pairs = namedPairs(result);
  const each: Grid = {
    caption: "Hanley and McNeil’s interval, and the Hosmer-Lemeshow test",
    head: ["Predictor", "AUC", "Hosmer-Lemeshow χ²", "p"],
    rows: predictors.map((one) => [
      labelOf(one),
      estimate(one.hanley_mcneil),
      decimals(2)(one.calibration?.hosmer_lemeshow?.statistic),
      pValue(one.calibration?.hosmer_lemeshow?.p),
    ]),
    note: "The test does not say how the risks are wrong, or by how much: read the calibration plot.",
  };
  const tests: Grid = {
    caption: "Hanley and McNeil’s paired test, and the post-hoc sample size",
    head: ["Pair", "z", "p", "Patients needed"],
    rows: pairs.map(({ name, hanley_mcneil: test, sample_size: size }) => [
      name,
      decimals(2)(test?.statistic),
      pValue(test?.p),
      size ? `${count(size.events)} + ${count(size.non_events)}` : absent,
    ]),
    note: `Patients needed, with and without the event, to show ${options.difference ? `a difference of ${options.difference}` : "the observed difference"} with 80% power at p < 0.05.`,
  };
  const moved = pairs.flatMap(({ reclassification, ...one }) =>
    reclassification ? { ...reclassification, ...one, events: reclassification.events } : [],
  );
  const nri: Grid = {
    caption: "Net reclassification improvement of the first over the second",
    head: ["Pair", "Categories", "With the event", "Without", "NRI"],
    rows: moved.map((one) => [
      one.name,
      one.edges ? `From ${one.edges.map((edge) => percent(edge)).join(", ")}` : "Quartiles",
      ...[one.nri_events, one.nri_non_events, one.nri].map((part) => estimate(part)),
    ]),
  };
  const tables = moved.map(({ name, first, second, edges, events, non_events }): Grid => {
    const names = edges
      ? [`Under ${percent(edges[0])}`, ...edges.map((edge) => `From ${percent(edge)}`)]
      : ["Q1", "Q2", "Q3", "Q4"];
    const part = (who: string, table: number[][]) =>
      table.map((row, at) => [who, names[at] ?? "", ...row.map((n) => count(n))]);
    return {
      caption: `Reclassification: ${name}`,
      head: ["Outcome", second, ...names.map((one) => `${first}: ${one}`)],
      rows: [...part("Event", events), ...part("No event", non_events)],
      detail: true,
    };
  });
  return {
    id: "older",
    title: "The papers’ older statistics",
    about: "Hosmer-Lemeshow, Hanley and McNeil, reclassification and post-hoc size",
    blocks: [withoutEmptyColumns(each), tests, nri, ...tables],
  };
}
