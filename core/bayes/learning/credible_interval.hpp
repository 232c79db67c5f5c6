#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bayes/learning/parameters.hpp"
#include "bayes/reasoning/sensitivity.hpp"

namespace gynrisk::bayes {

struct CredibleInterval {
  double low;
  double high;
  std::size_t draws;
  /// The nodes that bear on the event and have no counts, so that their tables were taken as exact.
  std::vector<std::size_t> fixed;
};

/// The central 95% of the event's posterior probability, over the tables that the counts allow. A
/// row θ that rests on n imagined and real cases is Dirichlet(n θ), independently of the others. It
/// draws all the rows that bear on the event 2,000 times, or as few as 200 in a large network.
///
/// A case whose gap was filled is not among a row's n. An entry with under half a case is drawn
/// with half, as under Jeffreys' prior: a lighter prior would make what no case had seem
/// impossible.
///
/// The structure is taken as given. A node's `support` may be empty. The evidence must be possible.
CredibleInterval credible_interval(const Fitted& fitted, Event event, Evidence evidence,
                                   std::uint64_t seed);

}  // namespace gynrisk::bayes
