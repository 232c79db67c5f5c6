#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bayes/reasoning/conditioning.hpp"
#include "bayes/reasoning/likelihood_weighting.hpp"

namespace gynrisk::bayes {

struct Answer : Posteriors {
  /// Nothing if every number is exact.
  std::optional<SamplingError> sampling;
};

/// Inference on any network. One that fits a junction tree is compiled once. For a denser one, each
/// query tries in turn:
///
///  1. a small tree for the evidence, and one for each node's relevant part;
///  2. all the nodes that are left together, by conditioning;
///  3. sampling, for those whose own part is too large as well.
///
/// Effort is counted and never timed, and the seed is fixed, so a query always has the same answer.
class Reasoner {
 public:
  /// A few seconds of work.
  static constexpr Allowance usual_allowance{JunctionTree::max_entries, 1 << 29};

  explicit Reasoner(Network network, Allowance allowance = usual_allowance);

  [[nodiscard]] const Network& network() const { return network_; }

  /// Nothing if the evidence is impossible. Throws Error `invalid_evidence` if it does not fit the
  /// network, and `improbable_evidence` if it can be neither solved nor sampled.
  std::optional<Answer> query(Evidence evidence);

  /// One node's posterior, under evidence on all of its Markov blanket or most of it. In a dense
  /// network it misses a contradiction that does not bear on the node.
  std::optional<std::vector<double>> marginal(std::size_t node, Evidence evidence);

  /// As `conflicting_evidence`.
  std::vector<std::size_t> conflicts(Evidence evidence);

 private:
  Network network_;
  Allowance allowance_;
  std::optional<JunctionTree> tree_;
};

}  // namespace gynrisk::bayes
