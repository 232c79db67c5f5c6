#pragma once

#include <optional>
#include <span>
#include <vector>

#include "stats/pooling/scale.hpp"

namespace gynrisk::stats {

/// One estimate for each centre or subgroup. One that is empty, or that has no variance above 0 on
/// the scale, is left out. An AUC of 1 is one of those, and a report must name it.
using GroupEstimates = std::span<const std::optional<Estimate>>;

struct RandomEffects {
  Estimate mean;
  /// Where a new centre's value would lie. It needs three centres.
  std::optional<Interval> prediction;
  /// The variance between centres on the scale, and its share of all the variance.
  double tau_squared;
  double i_squared;
  Test heterogeneity;
  /// In the order given, and empty for a centre that was left out: its share of the weight, and its
  /// estimate shrunken towards the mean.
  std::vector<std::optional<double>> weights;
  std::vector<std::optional<double>> shrunken;
};

/// The random-effects mean of k estimates y with variances v, as metafor::rma(test = "adhoc").
/// With weights w = 1 / (v + tau^2), tau^2 by REML, and q = sum of w (y - mean)^2 / (k - 1):
///   SE^2 = max(1, q) / sum of w, with t on k - 1 (Hartung and Knapp, floored);
///   a new centre lies within t(k - 2) x sqrt(tau^2 + SE^2) of the mean;
///   a centre's shrunken estimate is mean + tau^2 w (y - mean).
/// Empty unless two centres remain.
std::optional<RandomEffects> random_effects(GroupEstimates centres, Scale scale);

/// Cochran's Q against one value in all of some independent groups. For two, it is the square of z.
std::optional<Test> homogeneity_test(GroupEstimates groups, Scale scale);

}  // namespace gynrisk::stats
