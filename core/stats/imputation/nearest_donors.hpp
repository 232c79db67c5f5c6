#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "stats/guards.hpp"
#include "stats/random.hpp"

namespace gynrisk::stats {

/// Donors by their fitted values, for finding the few that are nearest to a gap's.
///
/// Gaps are few beside donors, so a full sort would be mostly wasted. The donors are counted into
/// bins of equal width, and a bin is sorted when a search first reaches it.
class NearestDonors {
 public:
  /// A donor is a position in `rows`, which are positions in `fitted`.
  void assign(Values fitted, std::span<const std::uint32_t> rows);

  /// The donor that comes `rank`th from 0 by distance, among those that `allowed` accepts; the last
  /// if there are not so many. Of donors with the same fitted value, it is any at random.
  std::optional<std::uint32_t> find(double value, std::uint32_t rank, auto allowed,
                                    Random& random) {
    std::optional<std::size_t> found;
    Walk walk = start_at(value);
    for (std::size_t at = 0; step(walk, at);) {
      if (!allowed(donors_[at].donor)) continue;
      found = at;
      if (rank-- == 0) break;
    }
    if (!found) return std::nullopt;
    const auto tied = ties_of(*found);
    while (tied.size() > 1) {
      const auto donor = tied[random.below(std::uint32_t(tied.size()))].donor;
      if (allowed(donor)) return donor;
    }
    return tied[0].donor;
  }

 private:
  struct Entry {
    float value;
    std::uint32_t donor;
  };
  /// The donors from `below` up to `above` have been passed. Those from `sorted_from` up to
  /// `sorted_to` are in order.
  struct Walk {
    float value;
    std::size_t below;
    std::size_t above;
    std::size_t sorted_from;
    std::size_t sorted_to;
  };

  [[nodiscard]] std::uint32_t bin_of(float value) const;
  void sort_bin(std::uint32_t bin);
  Walk start_at(double value);
  bool step(Walk& walk, std::size_t& at);
  [[nodiscard]] std::span<const Entry> ties_of(std::size_t at) const;

  std::vector<float> values_;
  std::vector<std::uint32_t> bins_;
  std::vector<Entry> donors_;
  /// Bin b is the donors from starts_[b] up to starts_[b + 1].
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint8_t> is_sorted_;
  float lowest_ = 0;
  float bins_per_unit_ = 0;
  float last_bin_ = 0;
};

}  // namespace gynrisk::stats
