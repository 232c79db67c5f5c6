#pragma once

#include <optional>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// O:E, the number of events over the sum of the risks; above 1, the risks are too low. The
/// interval is the Clopper-Pearson one of the share of events, over the mean risk. Risks of exactly
/// 0 and 1 count like any other. Empty when every risk is 0.
std::optional<Estimate> observed_expected(Values risks, Outcomes outcomes);

}  // namespace gynrisk::stats
