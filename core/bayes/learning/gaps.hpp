#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "bayes/inference/junction_tree.hpp"
#include "bayes/learning/cases.hpp"
#include "stats/random.hpp"

namespace gynrisk::bayes {

/// For each node, a number for each entry of its table.
using Counts = std::vector<std::vector<double>>;

/// Missing nodes that share tables, as the entries of those that each combination of their states
/// would select. It holds for any network of the same structure.
struct GapGroup {
  std::vector<std::size_t> tables;
  /// Table after table, an entry for each combination.
  std::vector<std::uint32_t> entries;

  /// The posterior probability of each combination.
  void weigh(const Network& network, std::vector<double>& probabilities) const;

  auto operator<=>(const GapGroup&) const = default;
};

/// Inference on the missing values of a case, which has a state or `missing` for every node.
///
/// Given the rest of the case, its groups of gaps are independent. Most are of one or two nodes, so
/// their combinations are simply listed, however dense the network is. Only a group of over 1,024
/// combinations needs the junction tree.
///
/// Inference throws Error `invalid_cases` if the network allows no way to fill a gap.
class Gaps {
 public:
  /// The network must outlive it.
  explicit Gaps(const Network& network);

  /// The group of a missing node, whose state changes fastest among its combinations; or null if it
  /// is too large to list. It holds until the next call.
  const GapGroup* group_of(std::span<const State> states, std::size_t node);

  /// Spreads `weight` cases over each table's entries, by the junction tree.
  void add_expected(std::span<const State> states, double weight, Counts& counts);
  /// Fills the gaps with a draw from their joint posterior.
  void draw(std::span<State> states, stats::Random& random);
  /// The posterior probability of one state of a missing node.
  double probability(std::span<const State> states, std::size_t node, std::size_t state);

 private:
  /// A node's place in one table.
  struct Axis {
    std::size_t node;
    std::uint32_t stride;
  };

  void list_entries(std::span<const State> states, std::size_t table,
                    std::span<std::uint32_t> entries);
  Posteriors query(std::span<const State> states);

  const Network& network_;
  std::vector<std::size_t> state_counts_;
  std::vector<std::vector<Axis>> axes_;              // by table
  std::vector<std::vector<std::size_t>> tables_of_;  // by node: its own and its children's
  std::optional<JunctionTree> tree_;

  // For the group in hand.
  GapGroup group_;
  std::vector<std::size_t> members_;
  std::vector<double> probabilities_;

  std::vector<std::uint32_t> strides_;  // all 0 between uses
  std::vector<std::optional<std::size_t>> evidence_;
};

}  // namespace gynrisk::bayes
