#include "studies/regression/pooled_fit.hpp"

#include <cmath>

#include "error.hpp"
#include "stats/imputation/rubin.hpp"
#include "stats/regression/shrinkage.hpp"
#include "stats/summary.hpp"
#include "studies/regression/gaps.hpp"
#include "studies/validation/evaluation.hpp"

namespace gynrisk::regression_study {

using validation::mean_over;

Fitted fit_pooled(const Sample& sample, const DevelopmentOptions& plan, const Variant& variant,
                  stats::Random& random, HeadStart start) {
  const auto rows = sample.every_row();
  // Every table has the same folds for its penalty.
  const stats::Random shared = random;
  Fitted made = fit(sample, plan, variant, rows, random, start);
  if (tables_of(sample) == 1) return made;

  made.tables = made.equations;
  std::vector<double> penalties{made.ridge_penalty.value_or(0)};
  start.coefficients = made.equations[0].coefficients;
  for (std::size_t table = 1; table < tables_of(sample); ++table) {
    random = shared;
    auto found = fit(completed(sample, table), plan, variant, rows, random, start);
    if (found.firth()) made.diagnosis = found.diagnosis;
    made.tables.push_back(std::move(found.equations[0]));
    penalties.push_back(found.ridge_penalty.value_or(0));
  }
  made.equations = {stats::rubin(made.tables)};
  made.covariance = made.equations[0].covariance;
  made.diagnosis.goodness.reset();
  made.log_odds =
      stats::linear_predictor(made.equations[0].coefficients, made.design.values(), rows.size());
  if (made.ridge_penalty) made.ridge_penalty = stats::quantile(stats::sorted(penalties), 0.5);
  return made;
}

std::vector<std::vector<double>> log_odds_by_table(const Sample& sample, const Variant& variant,
                                                   stats::Values coefficients) {
  std::vector<std::vector<double>> all;
  for (std::size_t table = 0; table < tables_of(sample); ++table) {
    const auto design = design_of(completed(sample, table), variant.variables, {});
    all.push_back(stats::linear_predictor(coefficients, design.values(), sample.outcomes.size()));
  }
  return all;
}

stats::Performance apparent_performance(const Sample& sample, const Variant& variant,
                                        const Fitted& fitted) {
  if (!sample.gaps) return stats::performance_of(fitted.log_odds, sample.outcomes).value();
  std::vector<stats::Performance> all;
  for (const auto& log_odds : log_odds_by_table(sample, variant, fitted.equations[0].coefficients))
    all.push_back(stats::performance_of(log_odds, sample.outcomes).value());
  const double slope = mean_over(all, [](auto& one) { return one.slope.value_or(NAN); });
  return {mean_over(all, [](auto& one) { return one.c; }),
          std::isnan(slope) ? std::nullopt : std::optional(slope)};
}

double shrink(const Sample& sample, const Variant& variant, std::optional<double> factor,
              Fitted& fitted) {
  auto& coefficients = fitted.equations[0].coefficients;
  const auto tables = log_odds_by_table(sample, variant, coefficients);
  const auto shortcut = [&](stats::Values log_odds) {
    return stats::heuristic_shrinkage(log_odds, sample.outcomes, fitted.columns.size());
  };
  const double used = std::fmin(factor ? *factor : mean_over(tables, shortcut), 1);
  if (!(used > 0)) {
    throw Error(
        "too_few_events",
        "These candidates tell the outcomes apart no better than chance would: the shrinkage "
        "factor is 0 or less. Choose fewer or stronger predictors, or find more patients.");
  }
  const double shift = mean_over(tables, [&](stats::Values log_odds) {
    return stats::shift_after_shrinking(log_odds, sample.outcomes, used);
  });
  for (double& coefficient : coefficients) coefficient *= used;
  coefficients[0] += shift;
  for (double& log_odds : fitted.log_odds) log_odds = shift + used * log_odds;
  fitted.shrinkage_factor = used;
  return shift;
}

}  // namespace gynrisk::regression_study
