#pragma once

#include <optional>

#include "stats/estimate.hpp"
#include "stats/guards.hpp"

namespace gynrisk::stats {

/// The Mann-Whitney test, as R 4.5's wilcox.test. U counts the pairs in which the first group's
/// value is the higher, a tie as a half. The p value is exact when both groups are under 50 and
/// nothing is tied. Otherwise it is normal, with a continuity correction and
///   var U = m n / 12 x (N + 1 - sum(t^3 - t) / (N (N - 1))),  over ties of size t.
/// Empty when a group is empty, or all values are the same.
std::optional<Test> mann_whitney(Values first, Values second);

}  // namespace gynrisk::stats
