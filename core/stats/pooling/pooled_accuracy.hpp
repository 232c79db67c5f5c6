#pragma once

#include <optional>
#include <span>

#include "stats/pooling/mixed_model.hpp"

// The binomial models take each centre's true positives of its events, true negatives of its
// non-events, and events of its patients, in that order. A part is pooled if two centres have it.
// One that is 0 or 1 in every centre has no logit, so it is held at that value, with the exact
// interval of its total.
namespace gynrisk::stats {

struct PooledCount {
  Estimate mean;
  /// A new centre's value, by t on k - 2 as in random_effects. It needs three centres.
  std::optional<Interval> prediction;
  /// The variance between centres, on the scale of the link.
  std::optional<double> tau_squared;
};

struct PooledAccuracy {
  std::optional<PooledCount> sensitivity;
  std::optional<PooledCount> specificity;
};

/// The bivariate binomial model, with Wald's intervals on the logits.
PooledAccuracy pooled_accuracy(std::span<const CentreCounts> centres);

struct PooledBenefit {
  /// With the delta method's interval.
  Estimate mean;
  /// From three centres: the middle 95% of new centres, and the share of them in which the test
  /// beats both treating all and treating none.
  std::optional<Interval> prediction;
  std::optional<double> chance_useful;
};

/// The trivariate model, and from it at threshold t
///   net benefit = sensitivity x prevalence - (1 - specificity)(1 - prevalence) t / (1 - t).
/// New centres are drawn with the variance between centres plus that of the means. This ignores the
/// uncertainty of the former, so with few centres the prediction is too narrow.
std::optional<PooledBenefit> pooled_net_benefit(std::span<const CentreCounts> centres,
                                                double threshold);

/// O:E by a Poisson model of the first part, which can keep a centre without events.
std::optional<PooledCount> pooled_poisson_ratio(std::span<const CentreCounts> centres);

}  // namespace gynrisk::stats
