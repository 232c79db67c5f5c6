#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "stats/guards.hpp"

namespace gynrisk::stats {

struct OutcomeCounts {
  std::uint32_t events = 0;
  std::uint32_t non_events = 0;
};

/// A score ranked against the outcome: the ROC curve, as counts. It is sorted once, here, and the
/// AUC, its variances, the cut-offs and the decision curve all read it.
///
/// A higher score always means the event; the direction is never guessed. For a marker that falls
/// with the event, negate it and its cut-offs. Scores tie only when they are the same double.
class Roc {
 public:
  /// Throws Error `one_outcome` unless there is an event and a non-event.
  Roc(Values scores, Outcomes outcomes);

  /// The distinct scores, rising. A rank is an index into them.
  [[nodiscard]] Values scores() const { return scores_; }

  /// Each row's rank and outcome, in the order given.
  [[nodiscard]] std::span<const std::uint32_t> ranks() const { return ranks_; }
  [[nodiscard]] Outcomes outcomes() const { return outcomes_; }

  /// The rows under a rank, which may be one past the last; the rows at a rank; and all rows.
  [[nodiscard]] OutcomeCounts below(std::size_t rank) const { return below_[rank]; }
  [[nodiscard]] OutcomeCounts at(std::size_t rank) const {
    return {below(rank + 1).events - below(rank).events,
            below(rank + 1).non_events - below(rank).non_events};
  }
  [[nodiscard]] OutcomeCounts total() const { return below_.back(); }

  /// The pairs of an event and a non-event, and those in which the event scores higher, a tie
  /// counting a half.
  [[nodiscard]] double pairs() const { return double(total().events) * total().non_events; }
  [[nodiscard]] double concordant_pairs() const { return double(half_pairs_) / 2; }

  /// The area under the curve, by trapezoids or by pairs alike (Hanley and McNeil 1982). Under a
  /// half, the event or the direction may be reversed.
  [[nodiscard]] double auc() const { return concordant_pairs() / pairs(); }

 private:
  std::vector<double> scores_;
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint8_t> outcomes_;
  std::vector<OutcomeCounts> below_;
  std::uint64_t half_pairs_ = 0;
};

/// Throws Error `not_paired` unless both curves have the same outcomes in the same order.
void require_paired(const Roc& first, const Roc& second);

}  // namespace gynrisk::stats
