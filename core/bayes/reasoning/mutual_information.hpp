#pragma once

#include <cstddef>
#include <vector>

#include "bayes/reasoning/reasoner.hpp"

namespace gynrisk::bayes {

struct Information {
  std::size_t node;
  /// By how much observing the node is expected to lower the target's entropy.
  double bits;
  /// The same as a fraction of that entropy; 0 when the target is already certain.
  double share;
};

/// Every unobserved node but the target, the most informative about it first, and ties in the
/// network's order:
///
///     I(T; X | e) = Σ_t P(t | e) Σ_x P(x | t, e) log2 [P(x | t, e) / P(x | e)]
///
/// It takes one query for each state of the target, however many nodes there are. A d-separated
/// node has exactly 0. `before` is the answer to this evidence.
std::vector<Information> most_informative(Reasoner& reasoner, std::size_t target, Evidence evidence,
                                          const Posteriors& before);

}  // namespace gynrisk::bayes
