#pragma once

#include <cstddef>
#include <optional>

#include "bayes/reasoning/relevant_part.hpp"

namespace gynrisk::bayes {

/// What exact inference may use, in entries of junction trees.
struct Allowance {
  /// At one time.
  std::size_t memory;
  /// In all. It falls as it is used.
  double work;
};

struct Exact {
  /// False if the allowance did not cover it.
  bool solved = false;
  /// Nothing if the evidence is impossible.
  std::optional<Posteriors> posteriors;
};

/// Every posterior of the part, by a junction tree. If that would not fit in memory, it supposes
/// each state c of the node that the largest cliques share, and mixes the answers:
///
///     P(x | e) = Σ_c P(x | c, e) P(c, e) / Σ_c P(c, e)
Exact solve_exactly(const Part& part, Allowance& allowance);

/// Nothing if it would hold more numbers than the `budget`.
std::optional<JunctionTree> tree_within(const Network& network, std::size_t budget, double queries);

}  // namespace gynrisk::bayes
