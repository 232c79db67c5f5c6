// How a model was built, as sentences for a paper.
import type { DevelopedModel, Development } from "../../generated/replies/develop.ts";
import { optionAt, valueInForce } from "../option-schema.ts";
import { formNames } from "./candidates.ts";
import { type Block, paragraph } from "./document.ts";
import { chosenPercent, count, decimals, listed, quoted, significant } from "./format.ts";

export const candidatesOf = ({ survey }: Development) =>
  survey?.columns.filter(({ role }) => role && role !== "feature") ?? [];

export function imputedSentence({ imputation, training }: Development) {
  if (!imputation) return undefined;
  const { columns, incomplete, imputations } = imputation;
  return `Blanks of ${listed(columns.map(quoted))} were imputed ${imputations} times, in ${count(incomplete.rows)} of ${count(training.n)} rows, ${count(incomplete.events)} of them with the event.`;
}

export function shrinkageSentence({ shrinkage }: DevelopedModel) {
  if (!shrinkage) return undefined;
  if (shrinkage.method === "ridge")
    return `The coefficients were shrunk by a ridge penalty of ${significant(3)(shrinkage.lambda)}, which had the least cross-validated deviance.`;
  const by =
    shrinkage.by === "shortcut" ? "van Houwelingen’s shortcut" : "the corrected calibration slope";
  return `The coefficients were multiplied by ${decimals(3)(shrinkage.factor)}, from ${by}, and the intercept was fitted again.`;
}

export const missingValuesSentence = ({ imputation }: Development) =>
  imputation
    ? `Blank values were imputed ${imputation.imputations} times by chained equations, from the outcome, any centre, the candidates and the other findings, with predictive mean matching and within the findings’ rules. Fits were pooled by Rubin’s rules. Each resample was drawn before imputation, and imputed afresh.`
    : "No value was imputed: a row needed the outcome and every candidate.";

function formsSentence(result: Development): string {
  const sentences = (["log", "spline", "log_spline", "cut", "levels"] as const).flatMap((form) => {
    const columns = candidatesOf(result).filter((one) => one.form === form);
    return columns.length > 0
      ? `${formNames[form]}: ${listed(columns.map(({ column }) => quoted(column)))}.`
      : [];
  });
  if (sentences.length === 0) return "Measurements entered as they were.";
  return `Measurements entered as they were, but for these forms, in which a spline is restricted cubic. ${sentences.join(" ")}`;
}

function selectionSentences({ options, models }: Development): (string | false)[] {
  const option = (key: string) =>
    valueInForce(optionAt("develop"), key, options) as number | string | undefined;
  const [method, screen, selection, training] = ["method", "screen", "selection", "training"].map(
    option,
  );
  const by = option("criterion") === "aic" ? "AIC" : `the likelihood ratio at p = ${option("p")}`;
  const direction = { forward: "forward", backward: "backward", both: "two-way" }[
    String(selection)
  ];
  const mrmr = option("mrmr") ? `mRMR down to ${option("mrmr")}, and then ` : "";
  return [
    training !== 1 &&
      `${chosenPercent(Number(training))} of the patients, drawn at random within each outcome, were used to build it, and the rest to test it.`,
    method === "li" &&
      "Radiomic features were turned into z-scores, and the LASSO’s linear predictor entered the model as the Radscore.",
    models[0]?.lasso !== undefined &&
      `Terms were selected by ${mrmr}the LASSO, with its penalty from 10-fold cross-validation.`,
    screen !== undefined && `Candidates were screened at a univariable p under ${screen}.`,
    direction !== undefined && `Terms were selected by ${direction} stepwise selection, by ${by}.`,
    !models[0]?.lasso && screen === undefined && !direction && "Every candidate was kept.",
  ];
}

export function checksSentence({
  checks: { bootstrap, cross_validation: folds, corrected },
}: DevelopedModel) {
  if (!corrected) return "No resampling corrected its performance.";
  return corrected.by === "bootstrap"
    ? `Optimism was estimated from ${count(bootstrap?.resamples)} bootstrap samples, each of which repeated the building.`
    : `Performance was cross-validated in ${count(folds?.resamples)} stratified folds, each of which repeated the building.`;
}

export function buildingParagraphs(result: Development, model: DevelopedModel): Block[] {
  const { version, seed, reference, size } = result;
  const candidates = candidatesOf(result).map(({ column }) => quoted(column));
  return [
    ...paragraph(
      `We fitted a ${reference ? "multinomial " : ""}logistic regression with gynrisk ${version} and seed ${seed}.`,
      candidates.length > 0 &&
        `The candidate predictors were ${candidates.length > 40 ? `${count(candidates.length)} columns` : listed(candidates)}.`,
      size && "The sample size was judged by the criteria of Riley and colleagues (2020).",
      formsSentence(result),
      missingValuesSentence(result),
      ...selectionSentences(result),
      model.status === "separated" && "Because of separation, the fit was Firth’s.",
      shrinkageSentence(model),
    ),
    ...paragraph(
      checksSentence(model),
      model.instability &&
        "Instability was assessed by giving every patient a risk from each bootstrap sample’s model (Riley and Collins 2023).",
      model.checks.centres &&
        `Each centre was left out in turn, and judged a model built on the others${model.shrinkage?.method === "uniform" ? " and shrunk by van Houwelingen’s shortcut" : ""}. The centres’ results were pooled by random effects, with Hartung and Knapp’s interval.`,
    ),
  ];
}
