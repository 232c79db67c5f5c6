#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// For each outcome but the first. A list is empty if its fit has no maximum.
struct MultinomialCalibration {
  std::vector<Estimate> in_the_large;
  std::vector<Estimate> slopes;
};

/// Fits ln(P_j / P_0) = a_j + b_j ln(p_j / p_0) to all outcomes at once, as VGAM::vglm with
/// constraints; in the large, every b is held at 1. The result depends on which outcome is first.
/// `probabilities` has a column for each outcome. A row with a probability of 0 is left out.
MultinomialCalibration multinomial_calibration(std::span<const std::uint32_t> outcomes,
                                               std::span<const Values> probabilities);

}  // namespace gynrisk::stats
