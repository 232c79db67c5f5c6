#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bayes/reasoning/relevant_part.hpp"

namespace gynrisk::bayes {

/// A state of a node.
struct Event {
  std::size_t node;
  std::size_t state;
};

/// How an event's posterior depends on one entry θ = P(x | u) of a table, while the others of its
/// row keep their proportions. Both P(event, e) and P(e) are linear in it, so exactly
///
///     P(event | e) at θ' = risk (1 + a d) / (1 + b d),   d = (θ' - θ) / [θ (1 - θ)]
///
/// where b = P(x, u | e) - θ P(u | e), and a is the same given the event too.
struct Sensitivity {
  std::size_t node;
  std::size_t row;
  std::size_t state;
  double entry;
  double risk;
  double a;
  double b;

  [[nodiscard]] double slope() const { return risk * (a - b) / (entry * (1 - entry)); }
  /// The posterior if the entry's odds were multiplied by the factor.
  [[nodiscard]] double with_odds_times(double factor) const;
  /// The value of the entry at which the posterior would be this, if there is one.
  [[nodiscard]] std::optional<double> entry_for(double wanted) const;
};

struct Sensitivities {
  double risk;
  /// By how far the risk moves between half and twice an entry's odds, the farthest first. An entry
  /// of 0 or 1 has no odds to change. A row of an observed node is listed by that state alone, and
  /// any other of two entries by its first.
  std::vector<Sensitivity> entries;
};

/// It takes two queries, however many entries there are. The evidence must be possible, and leave
/// the event's node unobserved. Throws Error `network_too_large` if the part of the network that
/// bears on the event fits no junction tree.
Sensitivities sensitivities(const Network& network, Event event, Evidence evidence);

}  // namespace gynrisk::bayes
