#include "stats/discrimination/auc_bootstrap.hpp"

#include <algorithm>
#include <numeric>

#include "stats/random.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

AucBootstrap::AucBootstrap(const Roc& roc, std::uint64_t seed)
    : non_events_(roc.total().non_events), auc_(roc.auc()), seed_(seed) {
  for (std::size_t rank = 0; rank < roc.scores().size(); ++rank) {
    events_.insert(events_.end(), roc.at(rank).events,
                   {roc.below(rank).non_events, roc.below(rank + 1).non_events});
  }
}

// Nothing is sorted again: a replicate only counts how often each ranked non-event is drawn.
std::vector<double> AucBootstrap::run(std::uint32_t first, std::uint32_t last) const {
  require(first <= last, "the first replicate", first, "no later than the last");
  const auto m = std::uint32_t(events_.size());
  const auto n = non_events_;
  std::vector<std::uint32_t> drawn_under(n + 1);
  std::vector<double> aucs;
  for (auto replicate = first; replicate < last; ++replicate) {
    auto random = Random::for_replicate(seed_, replicate);
    std::ranges::fill(drawn_under, 0);
    for (std::uint32_t draw = 0; draw < n; ++draw) ++drawn_under[random.below(n) + 1];
    std::partial_sum(drawn_under.begin(), drawn_under.end(), drawn_under.begin());

    std::uint64_t half_pairs = 0;
    for (std::uint32_t draw = 0; draw < m; ++draw) {
      const auto [under, up_to] = events_[random.below(m)];
      half_pairs += std::uint64_t(drawn_under[under]) + drawn_under[up_to];
    }
    aucs.push_back(double(half_pairs) / (2.0 * m * n));
  }
  return aucs;
}

Estimate AucBootstrap::merge(Values replicates) const {
  const auto aucs = sorted(replicates);
  if (aucs.size() < 2 || events_.size() < 2 || non_events_ < 2) return {.value = auc_};
  const Interval middle{quantile(aucs, interval_tail), quantile(aucs, 1 - interval_tail)};
  return {auc_, moments(aucs)->standard_deviation,
          middle.low < middle.high ? std::optional(middle) : std::nullopt};
}

}  // namespace gynrisk::stats
