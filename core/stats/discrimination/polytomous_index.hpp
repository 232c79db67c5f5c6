#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

struct PolytomousIndex {
  Estimate index;
  /// For each outcome i, the chance that, of one patient from each outcome, i's has the highest
  /// probability of i. Ties share the credit.
  std::vector<double> by_outcome;
};

/// The polytomous discrimination index (Van Calster 2012): the mean of `by_outcome`, which is 1 / K
/// by chance. No sets are enumerated. With L_j and T_j the shares of outcome j that are below and
/// tied with a patient's probability of her own outcome, her credit is the integral from 0 to 1 of
/// the product of (L_j + u T_j) over the other outcomes.
///
/// The variance is DeLong's, carried to K samples: the sum over outcomes of the variance of each
/// patient's mean credit in all the sets that hold her, over their number. It needs two patients of
/// each outcome. `probabilities` has a column for each outcome. Empty if an outcome has no patient.
std::optional<PolytomousIndex> polytomous_index(std::span<const std::uint32_t> outcomes,
                                                std::span<const Values> probabilities);

}  // namespace gynrisk::stats
