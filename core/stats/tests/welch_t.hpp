#pragma once

#include <optional>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// Welch's t test of the first mean minus the second, as R's t.test. With v = s^2 / n in a group,
///   t = (mean1 - mean2) / sqrt(v1 + v2),  df = (v1 + v2)^2 / (v1^2 / (n1 - 1) + v2^2 / (n2 - 1)).
/// Empty when a group has fewer than two values, or neither varies.
std::optional<Test> welch_t(Values first, Values second);

}  // namespace gynrisk::stats
