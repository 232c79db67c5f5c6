#include "studies/regression/plan.hpp"

#include <algorithm>

#include "option_error.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {
namespace {

using stats::StepwiseRule;
using text::JsonCursor;

std::vector<Candidate> read_candidates(const JsonCursor& list) {
  std::vector<Candidate> all;
  for (const auto& item : list.items()) {
    if (item.is_text()) {
      all.push_back({item.text()});
      continue;
    }
    const auto& column = item["column"].text();
    Shape shape{.form = Form(item["as"].one_of({"automatic", "number", "category", "levels", "log",
                                                "spline", "cut", "log_spline"})),
                .knots = std::size_t(item["knots"].number()),
                .forced = item["forced"].flag()};
    if (item["cap"]) shape.cap = item["cap"].number();
    auto cuts = item["cuts"].numbers();
    if (!cuts.empty() && shape.form == Form::automatic) shape.form = Form::cut;
    if (!cuts.empty() && shape.form != Form::cut && shape.form != Form::levels)
      throw OptionError(
          text::concat({"develop.", list.key(), ".cuts"}),
          text::concat({"of ", text::in_quotes(column), " can go only with cut or levels"}));
    all.push_back({column, shape, std::move(cuts), item["order"].texts()});
  }
  return all;
}

std::vector<std::array<std::string, 2>> read_interactions(const JsonCursor& list) {
  std::vector<std::array<std::string, 2>> all;
  for (const auto& item : list.items()) {
    const auto pair = item.texts();
    if (pair[0] == pair[1])
      throw OptionError("develop.interactions", "must each name two different predictors");
    const auto is_same = [&](const auto& other) {
      return std::ranges::is_permutation(pair, other);
    };
    if (std::ranges::none_of(all, is_same)) all.push_back({pair[0], pair[1]});
  }
  return all;
}

std::optional<StepwiseRule> read_stepwise(const JsonCursor& given) {
  if (given["selection"].text() == "none") return std::nullopt;
  return StepwiseRule{
      StepwiseRule::Direction(given["selection"].one_of({"forward", "backward", "both"})),
      StepwiseRule::Criterion(given["criterion"].one_of({"p", "aic"})), given["p"].number(),
      given["p"].number()};
}

}  // namespace

DevelopmentOptions read_plan(const JsonCursor& recipe) {
  const JsonCursor given = recipe["develop"];
  DevelopmentOptions plan{
      .method = Method(given["method"].one_of({"logistic", "multinomial", "lasso", "timmerman",
                                               "wilailak", "giannella", "li", "recommended"})),
      .markers = read_candidates(given["markers"]),
      .interactions = read_interactions(given["interactions"]),
      .second_reader = given["second_reader"].text_or(""),
      .centre = given["centre"].text_or(""),
      .stepwise = read_stepwise(given),
      .reduced = std::size_t(given["reduced"].number()),
      .mrmr = std::size_t(given["mrmr"].number()),
      .one_standard_error = given["lambda"].text() == "one_se",
      .outliers = stats::Outliers(given["outliers"].one_of({"clip", "median", "keep"})),
      .shrinkage = Shrinkage(given["shrinkage"].one_of({"automatic", "none", "uniform", "ridge"})),
      .training = given["training"].number(),
      .repeats = std::uint32_t(given["repeats"].number()),
      .halves = given["halves"].flag(),
      .evaluate = given["evaluate"].flag(),
      .seed = std::uint64_t(recipe["seed"].number()),
      .bands = given["bands"].numbers(),
      .id = given["id"].text_or(""),
      .name = given["name"].text_or(""),
      .event = given["event"].text_or(""),
      .limits = given["limits"].texts(),
      .synthetic = given["synthetic"].flag()};
  if (given["predictors"]) plan.predictors = read_candidates(given["predictors"]);
  if (given["features"] && plan.method == Method::li) plan.features = given["features"].texts();
  if (given["screen"]) plan.screen = given["screen"].number();
  if (given["folds"]) plan.folds = std::uint32_t(given["folds"].number());
  if (given["bootstrap"]) plan.bootstrap = std::uint32_t(given["bootstrap"].number());
  if (given["impute"]) plan.imputations = std::uint32_t(given["impute"].number());
  if (given["expected_auc"]) plan.expected_auc = given["expected_auc"].number();
  if (plan.imputations > 0U && plan.imputations < 10U)
    throw OptionError("develop.impute", "must be 0, or 10 or more");
  if (plan.folds == 1U) throw OptionError("develop.folds", "must be 0, or 2 or more");
  if (plan.method == Method::lasso && plan.stepwise)
    throw OptionError("develop.selection",
                      "cannot go with the LASSO, which makes its own selection");
  if (plan.method == Method::recommended && plan.stepwise)
    throw OptionError("develop.selection",
                      "cannot go with the recommended method, which keeps every candidate");
  return plan;
}

}  // namespace gynrisk::regression_study
