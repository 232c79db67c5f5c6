#include "bayes/reasoning/tree_size.hpp"

#include <algorithm>

namespace gynrisk::bayes {

std::optional<TreeSize> tree_size(const std::vector<std::size_t>& state_counts,
                                  const std::vector<Scope>& parents, double budget,
                                  double queries) {
  std::vector<Scope> families(parents.size());
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (state_counts[node] == 1) continue;
    for (const std::size_t parent : parents[node]) {
      if (state_counts[parent] > 1) families[node].push_back(parent);
    }
    families[node].push_back(node);
  }
  const auto cliques = triangulate(state_counts, families, budget, queries);
  if (!cliques) return std::nullopt;
  TreeSize size;
  std::vector<double> by_node(state_counts.size());
  for (const Scope& clique : *cliques) {
    double table = 1;
    for (const std::size_t node : clique) table *= double(state_counts[node]);
    for (const std::size_t node : clique) by_node[node] += table;
    size.entries += table + table / double(state_counts[clique.front()]);
  }
  size.heaviest = std::ranges::max_element(by_node) - by_node.begin();
  return size;
}

}  // namespace gynrisk::bayes
