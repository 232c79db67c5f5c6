#include "stats/regression/shrinkage.hpp"

#include "stats/regression/instability.hpp"
#include "stats/regression/ridge.hpp"
#include "stats/regression/table.hpp"

namespace gynrisk::stats {

TEST_CASE("a ridge, and its penalty by cross-validation, match glmnet") {
  const Table clinic("clinic");
  const Reference expected{"shrinkage"};
  check_near(fit_ridge(clinic.outcomes, clinic.columns, 0.02), expected["ridge"], 1e-4);
  std::vector<Split> folds(10);
  for (std::uint32_t row = 0; row < 160; ++row) {
    for (std::uint32_t fold = 0; fold < 10; ++fold)
      (row % 10 == fold ? folds[fold].test : folds[fold].training).push_back(row);
  }
  const auto [lambda, deviance] = cross_validate_ridge(clinic.outcomes, clinic.columns, folds);
  check_near({lambda, deviance}, expected["ridge_cv"], 1e-4);
}

TEST_CASE("uniform shrinkage by the shortcut matches R") {
  const Table clinic("clinic");
  const auto log_odds =
      linear_predictor(fit_logistic(clinic.problem()).model->coefficients, clinic.columns, 160);
  const double factor = heuristic_shrinkage(log_odds, clinic.outcomes, 6);
  Reference{"shrinkage"}.check("uniform",
                               {factor, shift_after_shrinking(log_odds, clinic.outcomes, factor)});
}

TEST_CASE("instability under the same resamples matches R") {
  const Table clinic("clinic");
  std::vector<Numbers> models(50);
  for (std::uint64_t state = 1; auto& model : models) {
    Rows sample(160);
    for (auto& row : sample) row = std::uint32_t((state = 48271 * state % 2147483647) % 160);
    model = fit_logistic({clinic.outcomes, clinic.columns, {}, weights_of(sample, 160)})
                .model->coefficients;
  }
  const auto found =
      instability(clinic.columns, 160, fit_logistic(clinic.problem()).model->coefficients, models,
                  Numbers{0.3});
  Numbers first;
  for (const auto& one : std::span(found).first(5))
    first.insert(first.end(), {one.bounds.low, one.bounds.high, one.index, one.crossings[0]});
  const Reference expected{"shrinkage"};
  check_near(first, expected["instability"], 1e-8);
  expected.check("covariance", covariance_among(models));
}

}  // namespace gynrisk::stats
