#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "stats/regression/columns.hpp"
#include "stats/regression/splits.hpp"

namespace gynrisk::stats {

/// Minimises -log L / n + lambda sum |b_j| sd(x_j), with divisor n in the SD, as glmnet does. The
/// intercept is not penalised, and a constant predictor stays at 0.
struct LassoProblem {
  Outcomes outcomes;
  Columns predictors;
  /// Optional: falling penalties. Otherwise glmnet's: 100, evenly spaced in the logarithm, from the
  /// least that selects nothing to 1e-4 of it (0.01 with more predictors than rows), ending early
  /// when the deviance explained passes 99.9% or stops rising.
  Values lambdas;
};

struct LassoStep {
  double lambda;
  /// The intercept, then one for each predictor, in its own unit.
  std::vector<double> coefficients;
  /// -2 log L / n.
  double deviance;

  /// The predictors whose coefficient is not 0.
  [[nodiscard]] Indices selected() const;
};

/// Throws Error `one_outcome` unless both occur.
std::vector<LassoStep> lasso_path(const LassoProblem& problem);

struct CrossValidatedLasso {
  /// Fitted to every row.
  std::vector<LassoStep> path;
  /// For each step: the mean deviance of held-out rows, and its standard error over the folds.
  std::vector<double> deviance;
  std::vector<double> standard_error;
  /// The step of least deviance, and the first within one standard error of it.
  std::size_t minimum;
  std::size_t one_standard_error;
};

/// Takes the folds from `stratified_folds`, which refuses too few events before anything is fitted.
/// Each fold standardises its own training rows and owes nothing to the others' fits.
CrossValidatedLasso cross_validate_lasso(const LassoProblem& problem, std::span<const Split> folds);

}  // namespace gynrisk::stats
