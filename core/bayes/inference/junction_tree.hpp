#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bayes/inference/alignment.hpp"
#include "bayes/inference/network.hpp"
#include "bayes/inference/triangulation.hpp"

namespace gynrisk::bayes {

/// One entry a node: the state observed, or nothing.
using Evidence = std::span<const std::optional<std::size_t>>;

struct Posteriors {
  /// P(state | evidence), by node and state.
  std::vector<std::vector<double>> marginals;
  double log_evidence_probability;
};

/// Exact inference: compile a network once, then query it often.
///
/// The tree has a clique for each node, which sums that node out. A query collects messages towards
/// the roots and then distributes the posterior back. Tables are laid out afresh each time without
/// the axes of the observed nodes, so evidence shrinks the work. If they are still large, the
/// query looks for a smaller tree of its own: evidence cuts loops that the compiled one must span.
class JunctionTree {
 public:
  /// The most numbers that the cliques and their messages may hold: 256 MiB of them.
  static constexpr std::size_t max_entries = std::size_t{1} << 25;

  /// Throws Error `network_too_large`, before any clique's table is allocated, if it would hold
  /// more numbers than the `budget`. The more `queries` are expected, the longer it looks for a
  /// small tree.
  explicit JunctionTree(const Network& network, std::size_t budget = max_entries,
                        double queries = 100);

  /// The numbers that it holds, to which the time of a query without evidence is proportional.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Nothing if the evidence is impossible; evidence that is merely improbable, however much so,
  /// has an answer. Throws Error `invalid_evidence` if it does not fit the network.
  std::optional<Posteriors> query(Evidence evidence);

  /// Adds `weight` x P(node and its parents | evidence) to each node's `sums`, which are laid out
  /// as its table. The latest query must have answered this evidence. A node of one state is left
  /// out.
  void add_families(Evidence evidence, double weight, std::span<std::vector<double>> sums);

 private:
  /// A node's table of conditional probabilities.
  struct Factor {
    Scope scope;
    std::vector<double> table;
    double least_positive = 1;
  };

  struct Clique {
    /// The node that is summed out here, then the separator. The last changes fastest.
    Scope scope;
    std::vector<const Factor*> factors;
    std::vector<Clique*> children;

    // For the query in hand.
    std::span<double> table;
    /// The table summed over its first node, and divided by `peak` so that its largest entry is 1.
    std::span<double> message;
    double peak = 1;
    double least_positive = 1;
  };

  enum class Collected { possible, impossible, may_underflow };

  /// Children come before parents.
  using Cliques = std::vector<Clique>;

  [[nodiscard]] std::optional<Cliques> plan(std::size_t budget, double queries) const;
  [[nodiscard]] std::size_t separator_size(const Clique& clique) const;
  [[nodiscard]] std::size_t entries_needed(const Cliques& cliques) const;
  void lay_out(Cliques& cliques);

  void observe(Evidence evidence);
  void align(const Clique& clique);
  const double* align_factor(const Clique& clique, const Factor& factor, Evidence evidence);
  void align_message(const Clique& clique, const Clique& child);

  template <class Arithmetic>
  Collected propagate(Cliques& cliques, Evidence evidence, Posteriors& posteriors);
  template <class Arithmetic>
  bool gather(Clique& clique, Evidence evidence);
  template <class Arithmetic>
  static void sum_out(Clique& clique);
  template <class Arithmetic>
  void pass_down(const Clique& clique, Clique& child);
  template <class Arithmetic>
  static void absorb(Clique& clique, std::span<double> marginal);

  std::vector<std::size_t> state_counts_;
  std::vector<Factor> factors_;
  Cliques compiled_;
  std::size_t size_ = 0;

  // For the query in hand.
  std::optional<Cliques> tailored_;
  bool in_logarithms_ = false;
  std::vector<std::size_t> extents_;  // a node's state count, or 1 while it is observed
  std::vector<std::size_t> strides_;  // all 0 between alignments
  Alignment alignment_;
  std::unique_ptr<double[]> entries_;  // every table and message
  std::vector<double> projection_;
};

}  // namespace gynrisk::bayes
