#include "studies/regression/sample_size.hpp"

#include <algorithm>
#include <cmath>

#include "option_error.hpp"
#include "stats/sample_size/development_size.hpp"
#include "studies/validation/figures.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace gynrisk::regression_study {

using text::Json;

Json size_needed(double parameters, double prevalence, Expectation expected) {
  const double greatest = stats::greatest_r_squared(prevalence);
  const double r_squared = expected.auc ? stats::r_squared_of_auc(*expected.auc, prevalence)
                                        : expected.r_squared.value_or(0.15 * greatest);
  if (r_squared >= greatest) {
    throw OptionError("r2", text::concat({"must be under ", text::plain(greatest, 3),
                                          ", which a perfect model has at this prevalence"}));
  }
  const auto size = stats::development_size(parameters, prevalence, r_squared);
  double most = 0;
  Json criteria;
  for (const auto& [criterion, n] : {std::pair("shrinkage", std::optional(size.shrinkage)),
                                     {"optimism", size.optimism},
                                     {"overall_risk", size.overall_risk},
                                     {"individual_risk", size.individual_risk}}) {
    if (!n) continue;
    most = std::fmax(most, *n);
    criteria.push(Json().set("criterion", criterion).set("n", n));
  }
  std::vector<cohort::Caution> cautions;
  if (expected.auc > 0.8 ||
      (expected.r_squared && r_squared > stats::r_squared_of_auc(0.8, prevalence))) {
    cautions.push_back(
        {"high_auc",
         "Above an AUC of 0.8 the criterion for shrinkage asks for too few patients: "
         "it needs at least 50% more at 0.85, and 100% more at 0.9 (Pavlou 2024). "
         "Models of ovarian cancer lie there."});
  }
  return Json()
      .set("n", most)
      .set("events", std::ceil(most * prevalence - 1e-9))
      .set("criteria", criteria)
      .set("parameters", parameters)
      .set("prevalence", prevalence)
      .set("r2", r_squared)
      .set("auc", expected.auc)
      .set("assumed", Json::flag(!expected.auc && !expected.r_squared))
      .set("warnings", validation::json_of(cautions));
}

Json size_needed(const Sample& sample, const DevelopmentOptions& plan) {
  if (plan.method == Method::multinomial || plan.method == Method::li) return {};
  const auto rows = double(sample.outcomes.size());
  return size_needed(double(sample.parameters()),
                     double(std::ranges::count(sample.outcomes, 1)) / rows,
                     {.auc = plan.expected_auc})
      .set("available", rows);
}

}  // namespace gynrisk::regression_study
