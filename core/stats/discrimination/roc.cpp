#include "stats/discrimination/roc.hpp"

#include <algorithm>

#include "error.hpp"
#include "stats/sorting.hpp"

namespace gynrisk::stats {

Roc::Roc(Values scores, Outcomes outcomes)
    : ranks_(scores.size()), outcomes_(outcomes.begin(), outcomes.end()) {
  require_finite("a score", scores);
  require_outcomes(outcomes, scores.size());

  const auto order = by_rising_value(scores);
  scores_.reserve(scores.size());
  below_.reserve(scores.size() + 1);
  OutcomeCounts seen;
  for (const auto [key, row] : order) {
    if (scores_.empty() || scores[row] != scores_.back()) {
      scores_.push_back(scores[row]);
      below_.push_back(seen);
    }
    ranks_[row] = std::uint32_t(scores_.size() - 1);
    seen.events += outcomes[row];
    seen.non_events += 1U - outcomes[row];
  }
  below_.push_back(seen);
  if (2 * scores_.size() < scores.size()) {
    scores_.shrink_to_fit();
    below_.shrink_to_fit();
  }
  if (seen.events == 0 || seen.non_events == 0) {
    throw Error("one_outcome", "a ROC curve needs patients with the event and patients without it");
  }

  for (std::size_t rank = 0; rank < scores_.size(); ++rank) {
    half_pairs_ += at(rank).events * (2ULL * below(rank).non_events + at(rank).non_events);
  }
}

void require_paired(const Roc& first, const Roc& second) {
  if (std::ranges::equal(first.outcomes(), second.outcomes())) return;
  throw Error("not_paired", "a paired comparison needs both scores on the same rows");
}

}  // namespace gynrisk::stats
