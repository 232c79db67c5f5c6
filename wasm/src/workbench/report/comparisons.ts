// Two predictors on the rows that both have.
import type { PairedShare, Validation } from "../../generated/replies/validate.ts";
import { type Grid, type Section, withoutEmptyColumns } from "./document.ts";
import { absent, chosenPercent, count, decimals, estimate, type Format, pValue } from "./format.ts";

export const namedPairs = ({ comparisons, predictors }: Validation) =>
  comparisons.map((one) => {
    const [first = "", second = ""] = one.pair.map((at) => predictors[at]?.label);
    return { ...one, first, second, name: `${first} against ${second}` };
  });

const points: Format = (value) => decimals(1)(value === undefined ? value : 100 * value);

const pairedCells = (share?: PairedShare) => [
  share ? `${count(share.first_alone)}; ${count(share.second_alone)}` : absent,
  estimate(share?.difference, points),
  pValue(share?.p),
];

export function comparisonSection(result: Validation): Section {
  const pairs = namedPairs(result);
  const aucs: Grid = {
    caption: "Paired comparison of AUCs, on the rows that both have",
    head: ["Pair", "Rows", "AUCs", "Difference", result.imputation ? "t" : "DeLong z", "p"],
    rows: pairs.map((one) => [
      one.name,
      count(one.n),
      `${decimals(3)(one.first_auc)}; ${decimals(3)(one.second_auc)}`,
      estimate(one.difference),
      decimals(2)(one.z),
      pValue(one.p),
    ]),
    note: "A difference is the first minus the second. No p is adjusted for the number of pairs.",
  };
  const accuracy: Grid = {
    caption: "Paired differences in sensitivity and specificity, in percentage points",
    head: [
      "Pair",
      "Events found by one alone",
      "Sensitivity",
      "p",
      "Others cleared by one alone",
      "Specificity",
      "p",
    ],
    rows: pairs.map((one) => [
      one.name + (one.cut_off_apparent ? " (apparent)" : ""),
      ...pairedCells(one.sensitivity),
      ...pairedCells(one.specificity),
    ]),
    note: "Each predictor is at its main cut-off. The counts are the first’s, then the second’s.",
  };
  const benefit: Grid = {
    caption: "Paired differences in net benefit",
    head: ["Pair", ...result.thresholds.map((at) => `At ${chosenPercent(at)}`)],
    rows: pairs.flatMap(({ name, net_benefit }) =>
      net_benefit ? [[name, ...net_benefit.map(({ difference }) => estimate(difference))]] : [],
    ),
  };
  return {
    id: "comparisons",
    title: "Comparisons",
    about: "Paired differences in AUC, sensitivity, specificity and net benefit",
    blocks: [aucs, withoutEmptyColumns(accuracy), benefit],
  };
}
