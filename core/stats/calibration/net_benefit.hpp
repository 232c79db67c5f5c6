#pragma once

#include "stats/discrimination/diagnostic_accuracy.hpp"
#include "stats/discrimination/paired_accuracy.hpp"

// At a threshold t, which must be under 1, a true positive scores 1, a false positive -t / (1 - t),
// and the others 0. Net benefit is the mean score. Its variance is that of the scores, with divisor
// n, over n; and a difference is taken patient by patient. The intervals are Wald's.
namespace gynrisk::stats {

Estimate net_benefit(const TwoByTwo& table, double threshold);

/// The test's net benefit minus that of treating everyone.
Estimate gain_over_treating_all(const TwoByTwo& table, double threshold);

/// The first test's minus the second's, from their disagreements in each outcome.
Estimate net_benefit_difference(Discordance events, Discordance non_events, double threshold);

}  // namespace gynrisk::stats
