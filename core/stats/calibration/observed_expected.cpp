#include "stats/calibration/observed_expected.hpp"

#include <algorithm>

#include "stats/proportion.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

std::optional<Estimate> observed_expected(Values risks, Outcomes outcomes) {
  require_risks(risks, outcomes);
  const double expected = moments(risks)->mean;
  if (expected == 0) return std::nullopt;
  const auto observed = proportion(std::ranges::count(outcomes, 1), outcomes.size());
  return transformed(*observed, [&](double share) { return share / expected; });
}

}  // namespace gynrisk::stats
