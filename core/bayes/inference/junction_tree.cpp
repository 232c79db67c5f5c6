#include "bayes/inference/junction_tree.hpp"

#include <algorithm>
#include <utility>

#include "error.hpp"

namespace gynrisk::bayes {

JunctionTree::JunctionTree(const Network& network, std::size_t budget, double queries)
    : state_counts_(network.nodes().size()),
      factors_(state_counts_.size()),
      extents_(state_counts_.size()),
      strides_(state_counts_.size()) {
  for (std::size_t index = 0; index < factors_.size(); ++index) {
    const Node& node = network.nodes()[index];
    extents_[index] = state_counts_[index] = node.states.size();
    if (node.states.size() == 1) continue;  // its table is all ones, and ties no parents together
    Factor& factor = factors_[index];
    factor.scope = node.parents;
    factor.scope.push_back(index);
    factor.table = node.table;
    for (const double probability : factor.table) {
      if (probability > 0) factor.least_positive = std::min(factor.least_positive, probability);
    }
  }

  auto cliques = plan(budget, queries);
  if (!cliques) {
    throw Error("network_too_large",
                "The network is too densely connected: inference would need over 256 MiB.");
  }
  compiled_ = std::move(*cliques);
  size_ = entries_needed(compiled_);
  // Left unwritten, so that pages which the evidence spares are never touched.
  entries_ = std::make_unique_for_overwrite<double[]>(size_);
}

/// Builds a tree for the present extents, in which a node of extent 1 is a constant and stands
/// alone.
std::optional<JunctionTree::Cliques> JunctionTree::plan(std::size_t budget, double queries) const {
  const std::size_t count = factors_.size();
  std::vector<Scope> families(count);
  for (std::size_t node = 0; node < count; ++node) {
    for (const std::size_t member : factors_[node].scope) {
      if (extents_[member] > 1) families[node].push_back(member);
    }
  }
  auto scopes = triangulate(extents_, families, static_cast<double>(budget), queries);
  if (!scopes) return std::nullopt;

  std::vector<std::size_t> clique_of(count);
  for (std::size_t i = 0; i < count; ++i) clique_of[(*scopes)[i].front()] = i;

  Cliques cliques(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Scope& scope = cliques[i].scope = std::move((*scopes)[i]);
    if (scope.size() > 1) cliques[clique_of[scope[1]]].children.push_back(&cliques[i]);
  }
  for (std::size_t node = 0; node < count; ++node) {
    if (factors_[node].scope.empty()) continue;
    // The first of a family to be summed out still has all the others beside it.
    std::size_t host = families[node].empty() ? clique_of[node] : count;
    for (const std::size_t member : families[node]) host = std::min(host, clique_of[member]);
    cliques[host].factors.push_back(&factors_[node]);
  }
  return cliques;
}

std::size_t JunctionTree::separator_size(const Clique& clique) const {
  std::size_t size = 1;
  for (const std::size_t node : std::span(clique.scope).subspan(1)) size *= extents_[node];
  return size;
}

std::size_t JunctionTree::entries_needed(const Cliques& cliques) const {
  std::size_t entries = 0;
  for (const Clique& clique : cliques) {
    entries += separator_size(clique) * (1 + extents_[clique.scope.front()]);
  }
  return entries;
}

void JunctionTree::lay_out(Cliques& cliques) {
  double* next = entries_.get();
  for (Clique& clique : cliques) {
    const std::size_t size = separator_size(clique);
    clique.message = {next, size};
    clique.table = {next + size, size * extents_[clique.scope.front()]};
    next += size + clique.table.size();
  }
}

}  // namespace gynrisk::bayes
