#pragma once

#include <optional>
#include <vector>

#include "stats/discrimination/roc.hpp"

namespace gynrisk::stats {

/// Net benefit at a risk threshold t: (TP - FP x t / (1 - t)) / n. Treating nobody has 0.
struct NetBenefit {
  /// Treating those whose risk is at least t, compared as `at_cut_off` does.
  double model;
  double treat_all;
};

/// One entry for each threshold; empty at a threshold of 1. The curve's scores must be risks.
std::vector<std::optional<NetBenefit>> decision_curve(const Roc& risks, Values thresholds);

}  // namespace gynrisk::stats
