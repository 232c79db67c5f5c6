#include "validation/study.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::validation {
namespace {

using cohort::Outcome;
using cohort::PredictorChoice;
using text::concat;
using text::Place;
using Kind = PredictorChoice::Kind;

std::optional<double> fraction(const Place& place) {
  if (!place) return std::nullopt;
  if (place.number() <= 0 || place.number() >= 1) place.refuse("must be above 0 and below 1");
  return place.number();
}

PredictorChoice read_predictor(const Place& item) {
  item.allow({"model", "risk", "marker", "low", "percent", "apparent", "cut_off",
              "cut_off_apparent", "positive"});
  if (int(bool(item["model"])) + int(bool(item["risk"])) + int(bool(item["marker"])) != 1)
    item.refuse("must name one model, risk or marker");
  PredictorChoice choice{Kind::marker, item["marker"].text_or(""), item["low"].flag(),
                         item["percent"].flag(), item["apparent"].flag()};
  for (const auto& [key, kind] : {std::pair("model", Kind::model), {"risk", Kind::risk}}) {
    if (item[key]) std::tie(choice.kind, choice.name) = std::pair(kind, item[key].text());
  }
  if (item["cut_off"]) choice.cut_off = item["cut_off"].number();
  choice.cut_off_apparent = item["cut_off_apparent"].flag();
  choice.positive = item["positive"].texts();
  return choice;
}

[[noreturn]] void refuse_all(const Study& study) {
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

double whole_number(const Place& place, double lowest, double highest) {
  const double value = place.number();
  if (value != std::floor(value) || value < lowest || value > highest)
    place.refuse(concat(
        {"must be a whole number from ", text::plain(lowest), " to ", text::plain(highest)}));
  return value;
}

Plan read_plan(const Place& recipe) {
  const Place given = recipe["validate"];
  Plan plan;
  if (recipe["seed"])
    plan.seed = static_cast<std::uint64_t>(whole_number(recipe["seed"], 0, 0x1p53));
  for (const auto& item : recipe["predictors"].items())
    plan.predictors.push_back(read_predictor(item));
  if (plan.predictors.size() > 50) recipe["predictors"].refuse("must be 50 at most");
  if (!given) return plan;

  given.allow({"baseline", "by", "errors_by", "classes", "class_outcomes", "categories",
               "specificity", "prevalence", "difference", "compare", "correlation", "case_control",
               "bootstrap"});
  if (given["baseline"]) plan.baseline = given["baseline"].texts();
  plan.by = given["by"].text_or("");
  plan.errors_by = given["errors_by"].text_or("");
  plan.classes = given["classes"].text_or("");
  for (const auto& member : given["class_outcomes"].members())
    plan.class_outcomes.emplace(member.key(), member.text());
  for (const auto& edge : given["categories"].items()) {
    const double at = fraction(edge).value_or(0);
    if (at <= (plan.categories.empty() ? 0 : plan.categories.back()))
      edge.refuse("must be above the edge before it");
    plan.categories.push_back(at);
  }
  if (plan.categories.size() > 20) given["categories"].refuse("must be 20 at most");
  plan.specificity = fraction(given["specificity"]).value_or(plan.specificity);
  plan.prevalence = fraction(given["prevalence"]);
  plan.difference = fraction(given["difference"]);
  if (given["compare"]) plan.all_pairs = given["compare"].one_of({"all", "first"}) == 0;
  plan.correlation =
      static_cast<stats::Correlation>(given["correlation"].one_of({"pearson", "kendall"}));
  plan.case_control = given["case_control"].flag();
  if (given["bootstrap"])
    plan.bootstrap = static_cast<std::uint32_t>(whole_number(given["bootstrap"], 0, 100'000));
  return plan;
}

Study prepare(std::shared_ptr<const cohort::Cohort> cohort, Plan plan,
              std::span<const scoring::Model* const> models, const cohort::Progress& progress) {
  const auto& choices = cohort->choices();
  cohort::require_outcome(*cohort);
  cohort::Gate gate(*cohort, cohort::Purpose::analysis);
  gate.read(models).require_answers();
  if (!std::ranges::contains(cohort->outcomes(), Outcome::non_event)) {
    throw Error("one_outcome",
                concat({"Every row with a value in ", text::in_quotes(choices.outcome),
                        " has the event. Validation needs rows without it too."}));
  }
  if (plan.predictors.empty())
    throw Error(
        "no_result",
        "No model has its findings in this table. Match its columns, or name a risk or a marker.");

  Study study{std::move(cohort), std::move(plan)};
  auto scored = cohort::score(*study.cohort, models, [&](double done) { progress(done / 2); });
  auto next = scored.begin();
  for (const auto& choice : study.plan.predictors) {
    const auto& added = study.predictors.emplace_back(
        choice.kind == Kind::model
            ? cohort::model_predictor(*study.cohort, choice, std::move(*next++))
            : cohort::column_predictor(*study.cohort, choice));
    if (added.column) gate.read(*added.column, added.readings.remarks);
    if (added.is_risk && choice.cut_off && (*choice.cut_off < 0 || *choice.cut_off > 1))
      throw Error("invalid_recipe",
                  concat({"The cut-off of ", added.label, " must be a fraction from 0 to 1."}));
    progress(0.5 + 0.5 * double(study.predictors.size()) / double(study.plan.predictors.size()));
  }
  gate.require_answers();
  study.cautions = gate.cautions();
  if (std::ranges::none_of(study.predictors, [](const auto& one) { return one.roc.has_value(); }))
    refuse_all(study);
  return study;
}

}  // namespace gynrisk::validation
