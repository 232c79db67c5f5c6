#include <algorithm>
#include <array>
#include <cmath>

#include "api/workbench/operation.hpp"
#include "option_error.hpp"
#include "stats/distributions.hpp"
#include "stats/sample_size/validation_size.hpp"
#include "studies/regression/sample_size.hpp"
#include "studies/validation/figures.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::workbench {
namespace {

using stats::LogitDistribution;
using text::Json;
using text::JsonCursor;

void require_together(const JsonCursor& given, const char* first, const char* second,
                      const char* both) {
  if (bool(given[first]) != bool(given[second]))
    throw OptionError(given[first] ? second : first,
                      text::concat({"is needed too: give ", both, ", or neither"}));
}

LogitDistribution expected_logits(const JsonCursor& given) {
  require_together(given, "logit_mean", "logit_sd", "the mean and the SD");
  require_together(given, "beta_a", "beta_b", "both shapes");
  if (given["logit_mean"] && given["beta_a"])
    throw OptionError("beta_a", "cannot go with a mean of the log odds: choose one distribution");
  if (given["logit_mean"])
    return LogitDistribution::normal(given["logit_mean"].number(), given["logit_sd"].number());
  if (given["beta_a"])
    return LogitDistribution::of_beta_risks(given["beta_a"].number(), given["beta_b"].number());
  return LogitDistribution::of_auc(given["auc"].number(), given["prevalence"].number());
}

Json size_for_validation(Call& call) {
  const auto& given = call.request;
  const double prevalence = given["prevalence"].number();
  const auto logits = expected_logits(given);
  require_together(given, "sensitivity", "specificity", "sensitivity and specificity");
  if (given["sensitivity"] && !given["threshold"])
    throw OptionError("threshold", "is needed with a sensitivity");

  double most = 0;
  Json criteria;
  const auto add = [&](const char* criterion, const char* width, auto size_for) {
    const double n = size_for(given[width].number());
    most = std::fmax(most, n);
    criteria.push(
        Json().set("criterion", criterion).set("width", given[width].number()).set("n", n));
  };
  add("observed_expected", "oe_width",
      [&](double width) { return stats::size_for_observed_expected(prevalence, width); });
  add("slope", "slope_width", [&](double width) { return stats::size_for_slope(logits, width); });
  add("auc", "auc_width",
      [&](double width) { return stats::size_for_auc(given["auc"].number(), prevalence, width); });
  Json json;
  if (given["threshold"]) {
    const double threshold = given["threshold"].number();
    const auto accuracy =
        given["sensitivity"]
            ? stats::ExpectedAccuracy{given["sensitivity"].number(), given["specificity"].number()}
            : stats::accuracy_if_calibrated(logits, threshold);
    add("net_benefit", "benefit_width", [&](double width) {
      return stats::size_for_net_benefit(accuracy, threshold, prevalence, width);
    });
    json.set("sensitivity", accuracy.sensitivity).set("specificity", accuracy.specificity);
  }
  const double mean_risk = logits.mean_of(stats::inverse_logit);
  std::vector<cohort::Caution> cautions;
  if (std::abs(stats::logit(mean_risk) - stats::logit(prevalence)) > 0.2) {
    cautions.push_back(
        {"mean_risk_differs", text::concat({"These risks average ", text::percent(mean_risk),
                                            ", and the prevalence is ", text::percent(prevalence),
                                            ". The slope’s criterion assumes that they agree."})});
  }
  return json.set("n", most)
      .set("events", std::ceil(most * prevalence - 1e-9))
      .set("criteria", criteria)
      .set("mean_risk", mean_risk)
      .set("warnings", validation::json_of(cautions));
}

Json size_for_development(Call& call) {
  const auto& given = call.request;
  if (given["r2"] && given["auc"])
    throw OptionError("r2", "cannot go with an AUC: give one of them");
  regression_study::Expectation expected;
  if (given["r2"]) expected.r_squared = given["r2"].number();
  if (given["auc"]) expected.auc = given["auc"].number();
  return regression_study::size_needed(given["parameters"].number(), given["prevalence"].number(),
                                       expected);
}

}  // namespace

std::span<const Operation> size_operations() {
  static constexpr auto all = std::to_array<Operation>(
      {{"size.develop", size_for_development}, {"size.validate", size_for_validation}});
  return all;
}

}  // namespace gynrisk::workbench
