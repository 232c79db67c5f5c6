#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bayes/inference/triangulation.hpp"

namespace gynrisk::bayes {

/// What a junction tree would hold, found without making it.
struct TreeSize {
  double entries = 0;
  /// The node whose cliques have the most entries: observing it saves most.
  std::size_t heaviest = 0;
};

/// From each node's number of states and its parents. Nothing if it finds no tree within the
/// `budget`; the effort follows `queries`, as for a JunctionTree.
std::optional<TreeSize> tree_size(const std::vector<std::size_t>& state_counts,
                                  const std::vector<Scope>& parents, double budget, double queries);

}  // namespace gynrisk::bayes
