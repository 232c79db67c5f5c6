#pragma once

#include <map>
#include <vector>

#include "bayes/learning/gaps.hpp"

namespace gynrisk::bayes {

/// The expectation step of EM: how many cases fall on each entry of each table. A case with missing
/// values is spread over the entries in proportion to their probability given the rest of it.
///
/// The groups of gaps are found once, and those that are alike are weighed together.
class ExpectedCounts {
 public:
  /// The network gives only the structure.
  ExpectedCounts(const Network& network, const Cases& cases);

  /// Those that need no inference.
  [[nodiscard]] const Counts& observed() const { return observed_; }

  /// Of all the cases, under a network of that structure. Throws Error `invalid_cases` if it allows
  /// no way to fill a gap.
  [[nodiscard]] Counts under(const Network& network) const;

 private:
  Counts observed_;
  // Each with its number of cases.
  std::map<GapGroup, double> groups_;
  std::map<std::vector<State>, double> unlisted_;  // cases that are left to the junction tree
};

}  // namespace gynrisk::bayes
