// A protocol in words, and a centre's summary as tables: all that will leave the hospital.
import type {
  CentreSummary,
  CheckedProtocol,
  PatientCounts,
  SharedCutOff,
  SharedFigures,
  SharedPredictor,
} from "../../generated/replies/pool.ts";
import { cutOffText } from "./discrimination.ts";
import { type Block, type Grid, paragraph, withoutEmptyColumns } from "./document.ts";
import { absent, chosenPercent, count, decimals, listed, quoted } from "./format.ts";

const counted = (value?: number) => (value === undefined ? "withheld" : count(value));

export const patientsText = ({ events, non_events }: PatientCounts = {}) =>
  events === undefined && non_events === undefined
    ? "withheld"
    : `${counted(events)}; ${counted(non_events)}`;

export const sharedRule = (
  predictor: { is_risk: boolean; low?: true },
  { value, bands = [] }: SharedCutOff,
) => (value === undefined ? bands.map(quoted).join(" or ") : cutOffText(predictor, value));

export function protocolTable({ protocol, code, predictors, subgroups }: CheckedProtocol): Grid {
  const percents = (values: number[] = []) =>
    listed(values.map((value) => chosenPercent(value))) || "None";
  const described = protocol.predictors.map(({ version, low, cut_off = [] }, at) => {
    const { label = "", unit, is_risk = false } = predictors[at] ?? {};
    const rules = [cut_off]
      .flat()
      .map((value) => cutOffText({ is_risk, low: low || undefined }, value));
    return [label, version, rules.length > 0 && `at ${listed(rules)}`, rules.length > 0 && unit]
      .filter(Boolean)
      .join(" ");
  });
  const rows = Object.entries({
    Title: protocol.title,
    "The event": protocol.outcome,
    Predictors: described.join("; "),
    "Decision thresholds": percents(protocol.thresholds),
    Subgroups: listed(subgroups.map(({ label }) => label)) || "None",
    "Missing values": protocol.impute ? `Imputed ${protocol.impute} times` : "Not imputed",
    "Knots of the curves": percents(protocol.knots),
  });
  return {
    caption: `Protocol ${code}`,
    head: ["Choice", "In this study"],
    rows: rows.flatMap(([name, value]) => (value ? [[name, value]] : [])),
  };
}

function figureCells(
  predictor: SharedPredictor & { low?: true },
  figures: SharedFigures,
): string[] {
  const withError = (found: SharedFigures["auc"], withheld?: true) =>
    found
      ? `${decimals(3)(found.value)}${found.se ? ` (SE ${decimals(3)(found.se)})` : ""}`
      : withheld
        ? "withheld"
        : absent;
  const positives = figures.positives.flatMap(({ events, non_events }, at) => {
    const cutOff = predictor.cut_offs[at];
    return cutOff
      ? `${sharedRule(predictor, cutOff)}: ${counted(events?.count)}; ${counted(non_events?.count)}`
      : [];
  });
  return [
    patientsText(figures.patients),
    positives.join(". ") || absent,
    withError(figures.auc, figures.auc_withheld),
    decimals(1)(figures.expected),
    ...[figures.observed_expected, figures.in_the_large, figures.slope].map((found) =>
      withError(found, figures.calibration_withheld),
    ),
  ];
}

const cautionWords: Record<string, string> = {
  case_control: "that this is a case-control sample",
  maybe_case_control: "that the rows look like a case-control sample",
  missing_with_outcome: "that missing results go with the outcome",
};

export function summaryBlocks({ file, code, trimmed_rows }: CentreSummary): Block[] {
  const { predictors, protocol, patients, incomplete, cautions = [] } = file;
  const rows = predictors.flatMap((given, at) => {
    const one = { ...given, low: protocol.predictors[at]?.low || undefined };
    const bySubgroup = one.subgroups.flatMap(({ withheld, levels }, which) => {
      const by = protocol.subgroups?.[which] ?? "";
      if (withheld) return [[one.label, `By ${by}`, "withheld", "", "", "", "", "", ""]];
      return levels.map(({ level, figures }) => [
        one.label,
        `${by}: ${level}`,
        ...figureCells(one, figures),
      ]);
    });
    return [[one.label, "All", ...figureCells(one, one.figures)], ...bySubgroup];
  });
  const fitted = predictors.filter(({ line }) => line).map(({ label }) => label);
  const trimmed = predictors.flatMap(({ label }, at) =>
    trimmed_rows[at] ? `${count(trimmed_rows[at])} of ${label}’s` : [],
  );
  return [
    ...paragraph(
      `The summary holds the name ${quoted(file.centre)}, today’s date, protocol ${code}, and the table below.`,
      patients &&
        `It says that ${count(patients.events)} patients have the event and ${count(patients.non_events)} do not${incomplete ? `, and that ${count(incomplete.events)} and ${count(incomplete.non_events)} of them have an imputed value` : ""}.`,
      fitted.length > 0 &&
        `For ${listed(fitted)} it has the coefficients and covariance of the calibration line and curve, and the round risks between which a curve may be drawn.`,
      cautions.length > 0 &&
        `It tells the coordinator ${listed(cautions.map((one) => cautionWords[one] ?? one))}.`,
    ),
    withoutEmptyColumns({
      caption: "What will leave this hospital",
      head: [
        "Predictor",
        "Patients",
        "Events; others",
        "Positive events; others",
        "AUC",
        "Expected events",
        "O:E",
        "In the large",
        "Slope",
      ],
      rows,
      note: "A count from 1 to 4 is withheld, with anything from which one follows. There is no row, no lowest or highest value, and no step of a ROC curve.",
    }),
    ...paragraph(
      trimmed.length > 0 &&
        `So that no small difference between two predictors shows, some rows are left out of the summary: ${listed(trimmed)}. These numbers stay here.`,
      "These rules reduce the risk and guarantee nothing. Send one summary only: the difference between two can point to a patient.",
    ),
  ];
}
