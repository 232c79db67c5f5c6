#include "stats/calibration/hosmer_lemeshow.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {
namespace {

using Groups = std::vector<HosmerLemeshow::Group>;

Groups grouped_by_risk(Values risks, Outcomes outcomes, std::size_t count) {
  // No risk lies between a quantile and the risk under it, so that risk makes the same cut exactly.
  const auto ascending = sorted(risks);
  std::vector<double> cuts;
  for (std::uint64_t k = 1; k < count; ++k) {
    cuts.push_back(ascending[std::size_t(k * (risks.size() - 1) / count)]);
  }
  Groups groups(count);
  for (std::size_t row = 0; row < risks.size(); ++row) {
    auto& group = groups[std::ranges::lower_bound(cuts, risks[row]) - cuts.begin()];
    ++group.n;
    group.observed += outcomes[row];
    group.expected += risks[row];
  }
  std::erase_if(groups, [](const auto& group) { return group.n == 0; });
  return groups;
}

std::optional<Test> test_of(const Groups& groups, Sample sample) {
  double sum = 0;
  double df = sample == Sample::development ? -2 : 0;
  for (const auto& [n, observed, expected] : groups) {
    const double gap = double(observed) - expected;
    const double variance = expected * (1 - expected / double(n));
    if (variance == 0 && gap == 0) continue;
    sum += gap * gap / variance;
    ++df;
  }
  if (df < 1 || !std::isfinite(sum)) return std::nullopt;
  return Test{sum, chi_square_upper_tail(sum, df), df};
}

}  // namespace

HosmerLemeshow hosmer_lemeshow(Values risks, Outcomes outcomes, Sample sample, std::size_t groups) {
  require_risks(risks, outcomes);
  require(groups >= 2 && groups <= 1000, "the number of groups", double(groups), "from 2 to 1000");
  const auto grouped = grouped_by_risk(risks, outcomes, groups);
  return {grouped, test_of(grouped, sample)};
}

}  // namespace gynrisk::stats
