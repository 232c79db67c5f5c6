#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "bayes/inference/junction_tree.hpp"

namespace gynrisk::bayes {

using Observed = std::vector<std::optional<std::size_t>>;

/// A smaller network, whose posteriors under its `evidence` are those of the whole one.
struct Part {
  Network network;
  Observed evidence;
  /// By node, its position in the whole network.
  std::vector<std::size_t> nodes;
  /// By node and row of its table, that row's position in the whole table.
  std::vector<std::vector<std::size_t>> rows;
};

/// Only the tables on which the posteriors of the `wanted` nodes depend. Left out are a node with
/// no descendant that is wanted or observed, since its table sums to 1; the rows that the evidence
/// rules out, and with them every edge from an observed node; and whatever that leaves unconnected.
///
/// If every observed node is wanted, the probability of the evidence is kept too.
Part relevant_part(const Network& network, std::span<const std::size_t> wanted, Evidence evidence);

std::vector<std::size_t> observed_nodes(Evidence evidence);

}  // namespace gynrisk::bayes
