#pragma once

#include <span>
#include <vector>

#include "stats/regression/splits.hpp"

namespace gynrisk::stats {

/// Minimises -log L / n + (lambda / 2) sum (b_j sd(x_j))^2, with divisor n in the SD, as glmnet
/// does with alpha = 0. It gives the intercept, which is free, and then a coefficient for each
/// column.
std::vector<double> fit_ridge(Outcomes outcomes, Columns predictors, double lambda);

struct RidgePenalty {
  double lambda;
  /// The mean deviance of held-out rows.
  double deviance;
};

/// The penalty of least held-out deviance, among 10^2, 10^1.5, 10^1 and 10^0.5, and then tenths of
/// a decade from 1 to 10^-6. The search ends at the second in a row that is no better.
RidgePenalty cross_validate_ridge(Outcomes outcomes, Columns predictors,
                                  std::span<const Split> folds);

}  // namespace gynrisk::stats
