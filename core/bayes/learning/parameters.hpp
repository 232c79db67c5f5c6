#pragma once

#include <cstddef>
#include <vector>

#include "bayes/learning/parameter_prior.hpp"

namespace gynrisk::bayes {

/// How many cases something rests on.
struct Support {
  /// The imagined cases of the parameter prior.
  double prior = 0;
  /// The real cases. One with missing values is shared among the rows that it may belong to.
  double data = 0;

  [[nodiscard]] double prior_share() const { return data > 0 ? prior / (prior + data) : 1; }
};

/// A network with the numbers of cases behind its tables. Keeping `support` allows a later update.
struct Fitted {
  Network network;
  /// By node and row of its table. A rare combination of parents can be all prior in a network that
  /// is nearly all data.
  std::vector<std::vector<Support>> support;
  /// By node, its table before any case was seen; or none if that is not known.
  std::vector<std::vector<double>> prior_tables;
  /// By node and row, how many of the real cases had a gap in the node or a parent. A node without
  /// any has no rows here.
  std::vector<std::vector<double>> filled;
  /// The iterations of EM in the latest fit or update; 0 if no value was missing.
  int iterations = 0;
  bool converged = true;

  /// The support of one table: the equivalent sample size and the number of cases.
  [[nodiscard]] Support total(std::size_t node) const;
  /// That of the table with the most cases. They differ only if some were begun again.
  [[nodiscard]] Support total() const;
};

/// A structure with the prior's tables and imagined cases.
Fitted before_any_case(const Structure& structure, const ParameterPrior& prior);

/// Gives a structure its tables. Each probability is its posterior mean,
///
///     P(x | parents) = [α(x, parents) + n(x, parents)] / [α(parents) + n(parents)]
///
/// so a combination that no case has keeps the prior's row. Where values are missing, n is the
/// expected count under the tables so far (EM), starting from the observed counts, until no
/// probability moves by 1e-6 or for 500 iterations. That assumes that they are missing at random.
///
/// To update a network that has no `support`, say how many cases it is worth:
/// `fit(structure_of(network), cases, ParameterPrior(network, worth))`.
Fitted fit(const Structure& structure, const Cases& cases, const ParameterPrior& prior);

/// The same with `earlier` in the place of the prior. For complete cases, fitting some and updating
/// with the rest is fitting them all.
Fitted update(const Fitted& earlier, const Cases& cases);

/// The network that the same counts would give if the prior were worth `factor` times as many
/// cases, which may be infinite. It needs the `prior_tables`.
Network with_prior_times(const Fitted& fitted, double factor);

}  // namespace gynrisk::bayes
