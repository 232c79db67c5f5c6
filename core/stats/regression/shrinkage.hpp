#pragma once

#include <cstddef>

#include "stats/guards.hpp"

// Uniform shrinkage: every slope is multiplied by one factor, and the intercept is fitted again.
namespace gynrisk::stats {

/// Van Houwelingen's shortcut (LR - P) / LR, from a fit's log odds and its P candidate parameters.
/// It is 0 or less when the fit explains no more than chance would.
double heuristic_shrinkage(Values log_odds, Outcomes outcomes, std::size_t parameters);

/// The a with which a + factor x (log odds) is calibrated in the large.
double shift_after_shrinking(Values log_odds, Outcomes outcomes, double factor);

}  // namespace gynrisk::stats
