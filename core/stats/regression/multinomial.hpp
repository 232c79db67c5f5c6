#pragma once

#include <optional>
#include <vector>

#include "stats/fitting/logistic.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

/// log(P(k) / P(0)) = bk0 + bk1 x1 + bk2 x2 + ..., for each category k but the reference, 0.
struct MultinomialProblem {
  Categories outcomes;
  std::size_t categories;
  Columns predictors;
  /// Optional: how often each row counts.
  Values weights;
  double last_step = exact_fit;
};

struct MultinomialModel {
  /// For categories 1, 2 and so on against the reference. Each has the whole log likelihood.
  std::vector<LogisticModel> equations;
  /// The covariance of all the coefficients, equation after equation, row after row.
  std::vector<double> covariance;

  /// The probability of every category, at one value of each predictor.
  [[nodiscard]] std::vector<double> probabilities(Values predictors) const;
};

struct MultinomialFit : FitDiagnosis {
  /// Present only when the status is `converged` or `redundant_predictors`.
  std::optional<MultinomialModel> model;
};

/// Maximum likelihood, as nnet::multinom. The status is `one_outcome` unless every category occurs.
MultinomialFit fit_multinomial(const MultinomialProblem& problem);

/// Maximises log L + log det(information) / 2, as `fit_firth` does, and likewise has no `goodness`.
MultinomialFit fit_multinomial_firth(const MultinomialProblem& problem);

}  // namespace gynrisk::stats
