#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bayes/learning/knowledge.hpp"

namespace gynrisk::bayes {

struct EdgeConfidence {
  /// The edge, in the direction that more replicates gave it.
  Edge edge;
  /// The share of the replicates that join the two nodes, in either direction.
  double strength;
  /// The share of those that point this way. Near 0.5, the cases do not settle the direction.
  double direction;
};

/// How often each edge is found again when the cases are redrawn with replacement. Plan it, `run`
/// ranges of replicates anywhere, and `merge` all their structures; the result depends on the seed
/// and not on the ranges.
///
/// Each replicate settles ties in an order of its own, so that the order of the columns lends no
/// confidence to a direction, and imputes its own missing values.
class EdgeBootstrap {
 public:
  /// Each replicate is a Search from this many starts.
  EdgeBootstrap(Cases cases, Knowledge knowledge, std::uint64_t seed, std::uint32_t starts = 1);

  /// The structures of the replicates from `first` up to but not including `last`.
  [[nodiscard]] std::vector<Structure> run(std::uint32_t first, std::uint32_t last) const;

  /// Every pair of nodes that was ever joined, the strongest first.
  static std::vector<EdgeConfidence> merge(std::span<const Structure> replicates);

 private:
  Cases cases_;
  Knowledge knowledge_;
  std::uint64_t seed_;
  std::uint32_t starts_;
};

}  // namespace gynrisk::bayes
