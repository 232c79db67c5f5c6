#pragma once

#include <span>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/regression/columns.hpp"

namespace gynrisk::stats {

/// How one patient's risk varies among the models of bootstrap samples (Riley and Collins 2023).
struct Instability {
  double risk;
  /// The 2.5th and 97.5th percentiles of her risks.
  Interval bounds;
  /// Their mean absolute difference from `risk`: the MAPE.
  double index;
  /// For each threshold, the share of the models that put her on its other side. A risk at the
  /// threshold is positive.
  std::vector<double> crossings;
};

/// For each row. Every model is an intercept and then a coefficient for each column.
std::vector<Instability> instability(Columns predictors, std::size_t rows, Values model,
                                     std::span<const std::vector<double>> resampled,
                                     Values thresholds);

/// The covariance of the models' coefficients, row after row. It needs two models.
std::vector<double> covariance_among(std::span<const std::vector<double>> models);

}  // namespace gynrisk::stats
