#pragma once

#include <bitset>
#include <compare>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "bayes/learning/cases.hpp"

namespace gynrisk::bayes {

using Nodes = std::vector<std::size_t>;

struct NodesHash {
  std::size_t operator()(const Nodes& nodes) const {
    std::size_t hash = 0;
    for (const std::size_t node : nodes) hash = hash * (max_variables + 1) + node + 1;
    return hash;
  }
};

/// The parents of each node. A search keeps them in rising order.
using Structure = std::vector<Nodes>;

struct Edge {
  std::size_t from;
  std::size_t to;

  [[nodiscard]] Edge reversed() const { return {to, from}; }
  auto operator<=>(const Edge&) const = default;
};

Structure structure_of(const Network& network);
std::vector<Edge> edges_of(const Structure& structure);
bool has_edge(const Structure& structure, Edge edge);

/// For a message: the edge from “A” to “B”.
std::string described(Variables variables, Edge edge);

/// Adds the node to a rising list, or removes it if it is there.
void toggle(Nodes& nodes, std::size_t node);

/// For each node, those from which a path leads to it. It is among them only on a cycle.
using Ancestors = std::vector<std::bitset<max_variables>>;
Ancestors ancestors_in(const Structure& structure);
/// Updates the ancestors for one more edge, which must close no cycle.
void extend(Ancestors& ancestors, Edge edge);

/// How many combinations of states the nodes have, as a double because an integer could wrap round.
double combinations(Variables variables, std::span<const std::size_t> nodes);

/// Throws Error `invalid_structure` unless it is a graph on these variables without a cycle.
void check_structure(Variables variables, const Structure& structure);

}  // namespace gynrisk::bayes
