#include "studies/validation/study.hpp"

#include <algorithm>
#include <utility>

#include "error.hpp"
#include "option_error.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Outcome;
using cohort::PredictorChoice;
using text::concat;
using text::JsonCursor;
using Kind = PredictorChoice::Kind;

PredictorChoice read_predictor(const JsonCursor& item) {
  if (int(bool(item["model"])) + int(bool(item["risk"])) + int(bool(item["marker"])) != 1)
    throw OptionError("predictors", "must each name one model, risk or marker");
  PredictorChoice choice{Kind::marker, item["marker"].text_or(""), item["low"].flag(),
                         item["percent"].flag(), item["apparent"].flag()};
  for (const auto& [key, kind] : {std::pair("model", Kind::model), {"risk", Kind::risk}}) {
    if (item[key]) std::tie(choice.kind, choice.name) = std::pair(kind, item[key].text());
  }
  const JsonCursor cut_off = item["cut_off"];
  choice.cut_offs = cut_off.is_number() ? std::vector{cut_off.number()} : cut_off.numbers();
  choice.version = item["version"].text_or("");
  choice.cut_off_apparent = item["cut_off_apparent"].flag();
  choice.positive = item["positive"].texts();
  return choice;
}

[[noreturn]] void refuse_all(const PreparedValidation& study) {
  std::string causes;
  for (const auto& predictor : study.predictors) {
    causes +=
        concat({" ", predictor.label, " has ", cohort::whole(predictor.rows.size()), " rows"});
    for (const auto& [why, tally] : predictor.left_out)
      causes += concat({"; ", why, " (", cohort::whole(tally.rows()), ")"});
    causes += concat({". ", predictor.readings.fault});
    if (!predictor.scored) continue;
    const auto& model = *predictor.scored->model;
    for (const auto& source : study.cohort->recorded(model.catalogue).sources) {
      if (model.influences.contains(source.finding)) causes += source.readings.fault;
    }
  }
  throw Error(
      "no_result",
      concat(
          {"Nothing has a result in rows of both outcomes; check that each finding has its column.",
           causes}));
}

}  // namespace

void require_risks(const std::string& label, std::span<const double> cut_offs) {
  if (std::ranges::all_of(cut_offs, [](double one) { return one >= 0 && one <= 1; })) return;
  throw OptionError("predictors.cut_off", concat({"of ", label, " must be a fraction from 0 to 1"}),
                    concat({"of ", label, " must be from 0% to 100%"}));
}

std::vector<PredictorChoice> read_predictors(const JsonCursor& recipe) {
  std::vector<PredictorChoice> all;
  for (const auto& item : recipe["predictors"].items()) all.push_back(read_predictor(item));
  return all;
}

ValidationOptions read_plan(const JsonCursor& recipe) {
  const JsonCursor given = recipe["validate"];
  ValidationOptions plan{
      .predictors = read_predictors(recipe),
      .by = given["by"].text_or(""),
      .centre = given["centre"].text_or(""),
      .errors_by = given["errors_by"].text_or(""),
      .classes = given["classes"].text_or(""),
      .categories = given["categories"].numbers(),
      .thresholds = given["thresholds"].numbers(),
      .specificity = given["specificity"].number(),
      .correlation = stats::Correlation(given["correlation"].one_of({"pearson", "kendall"})),
      .case_control = given["case_control"].flag(),
      .imputations = std::uint32_t(given["impute"].number_or(0)),
      .impute_with = given["impute_with"].texts(),
      .deltas = given["deltas"].numbers(),
      .seed = std::uint64_t(recipe["seed"].number())};
  if (given["baseline"]) plan.baseline = given["baseline"].texts();
  for (const auto& member : given["class_outcomes"].members())
    plan.class_outcomes.emplace(member.key(), member.text());
  if (given["prevalence"]) plan.prevalence = given["prevalence"].number();
  if (given["difference"]) plan.difference = given["difference"].number();
  if (const auto only = given["deltas_in"].one_of({"all", "events", "non_events"}); only > 0)
    plan.deltas_in = only == 1 ? Outcome::event : Outcome::non_event;
  if (given["compare"]) plan.all_pairs = given["compare"].text() == "all";
  if (given["bootstrap"]) plan.bootstrap = std::uint32_t(given["bootstrap"].number());
  return plan;
}

std::string version_of(const scoring::Model& model) {
  return text::Document(model.source, "invalid_model").root()["version"].text();
}

void require_version(const scoring::Model& model, const std::string& version) {
  if (version.empty() || version == version_of(model)) return;
  throw Error(
      "model_version",
      concat({"Version ", version, " of ", model.name, " is asked for, and this is version ",
              version_of(model), ". Every centre needs a release of gynrisk with the same one."}));
}

std::vector<const scoring::Model*> PreparedValidation::models() const {
  std::vector<const scoring::Model*> all;
  for (const auto& predictor : predictors) {
    if (predictor.scored) all.push_back(predictor.scored->model);
  }
  return all;
}

PreparedValidation prepare_predictors(std::shared_ptr<const cohort::Cohort> cohort,
                                      ValidationOptions plan,
                                      std::span<const scoring::Model* const> models,
                                      const cohort::Progress& progress) {
  cohort::Gate gate(*cohort, cohort::Purpose::analysis);
  gate.read(models).require_answers();
  PreparedValidation study{std::move(cohort), std::move(plan)};
  auto scored = cohort::score(*study.cohort, models, [&](double done) { progress(done / 2); });
  auto next = scored.begin();
  for (const auto& choice : study.plan.predictors) {
    if (choice.kind == Kind::model) require_version(*next->model, choice.version);
    const auto& added = study.predictors.emplace_back(
        choice.kind == Kind::model
            ? cohort::model_predictor(*study.cohort, choice, std::move(*next++))
            : cohort::column_predictor(*study.cohort, choice));
    if (added.column) gate.read(*added.column, added.readings.remarks);
    if (added.is_risk) require_risks(added.label, choice.cut_offs);
    progress(0.5 + 0.5 * double(study.predictors.size()) / double(study.plan.predictors.size()));
  }
  for (const auto& header : study.plan.impute_with) {
    const auto column = study.cohort->table().column(header);
    const auto numbers = study.cohort->numbers(column);
    if (!numbers.remarks.of_words()) gate.read(column, numbers.remarks);
  }
  gate.require_answers();
  study.cautions = gate.cautions();
  return study;
}

PreparedValidation prepare(std::shared_ptr<const cohort::Cohort> cohort, ValidationOptions plan,
                           std::span<const scoring::Model* const> models,
                           const cohort::Progress& progress) {
  cohort::require_outcome(*cohort);
  cohort::Gate(*cohort, cohort::Purpose::analysis).read(models).require_answers();
  if (!std::ranges::contains(cohort->outcomes(), Outcome::non_event)) {
    throw Error("one_outcome",
                concat({"Every row with a value in ", text::in_quotes(cohort->choices().outcome),
                        " has the event. Validation needs rows without it too."}));
  }
  if (plan.predictors.empty())
    throw Error(
        "no_result",
        "No model has its findings in this table. Match its columns, or name a risk or a marker.");

  auto study = prepare_predictors(std::move(cohort), std::move(plan), models, progress);
  if (std::ranges::none_of(study.predictors, [](const auto& one) { return one.roc.has_value(); }))
    refuse_all(study);
  return study;
}

}  // namespace gynrisk::validation
