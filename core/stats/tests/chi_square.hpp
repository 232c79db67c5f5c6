#pragma once

#include <optional>

#include "stats/contingency_table.hpp"
#include "stats/estimate.hpp"

namespace gynrisk::stats {

struct ChiSquare {
  /// The sum of (O - E)^2 / E, on (rows - 1)(columns - 1) degrees of freedom.
  Test pearson;
  /// The same with each |O - E| less a half, but not below 0. Only for a 2 x 2 table.
  std::optional<Test> yates;
  /// Under about 5, the p values are rough and Fisher's test is the one to give.
  double smallest_expected;
};

/// The chi-square test of independence, as R's chisq.test. Empty rows and columns are ignored; the
/// result is empty unless two of each remain.
std::optional<ChiSquare> chi_square(const ContingencyTable& table);

}  // namespace gynrisk::stats
