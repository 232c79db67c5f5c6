#pragma once

#include "stats/discrimination/roc.hpp"
#include "stats/estimate.hpp"

namespace gynrisk::stats {

/// The AUC with the variance of DeLong, DeLong and Clarke-Pearson 1988. A patient's placement is
/// the share of her pairs that are concordant, and over m events and n non-events
///   var AUC = var(events' placements) / m + var(non-events' placements) / n.
/// The interval is Wald's, cut to 0 and 1. There is no standard error unless m and n are both at
/// least 2, and no interval when it is 0, as at an AUC of 1.
Estimate delong_auc(const Roc& roc);

/// The first AUC minus the second on the same rows, by the same formula on each patient's
/// difference in placements. `z_test` of it is DeLong's test; two scores that rank alike have none.
Estimate delong_difference(const Roc& first, const Roc& second);

}  // namespace gynrisk::stats
