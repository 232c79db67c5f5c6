#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "stats/estimate.hpp"

namespace gynrisk::stats {

struct PooledAuc {
  Estimate auc;
  /// Where a new centre's AUC would lie, by t on k - 2 degrees of freedom. It needs three centres.
  std::optional<Interval> prediction;
  /// The variance of logit AUC between centres, and its share of all the variance.
  double tau_squared;
  double i_squared;
  /// Cochran's Q, against one AUC in every centre.
  Test heterogeneity;
  /// Each centre's share of the weight, in the order given; empty for one that was left out.
  std::vector<std::optional<double>> weights;
};

/// The random-effects mean of logit AUC, as metafor::rma by REML with Wald's interval. A centre has
/// variance v = (SE / (A (1 - A)))^2 and weight 1 / (v + tau^2).
///
/// A centre without a standard error above 0 has no such variance and is left out. An AUC of 1 is
/// one of those, and its absence lowers the mean: a report must name it. Empty unless two remain.
std::optional<PooledAuc> pooled_auc(std::span<const Estimate> centres);

}  // namespace gynrisk::stats
