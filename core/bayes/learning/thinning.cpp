#include "bayes/learning/thinning.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "bayes/inference/junction_tree.hpp"
#include "bayes/reasoning/tree_size.hpp"
#include "error.hpp"

namespace gynrisk::bayes {
namespace {

constexpr double most_tree_entries = 1 << 22;
constexpr double most_table_entries = 200'000;

bool is_usable(Variables variables, const Structure& structure) {
  std::vector<std::size_t> state_counts;
  double entries = 0;
  for (std::size_t node = 0; node < structure.size(); ++node) {
    state_counts.push_back(variables[node].states.size());
    entries += combinations(variables, structure[node]) * double(state_counts.back());
  }
  if (entries > most_table_entries) return false;
  // So few queries allow one attempt, which is the first that a JunctionTree makes.
  const auto size = tree_size(state_counts, structure, JunctionTree::max_entries, 1e-9);
  return size && size->entries <= most_tree_entries;
}

std::vector<Edge> weakest_first(Bde& bde, const Knowledge& knowledge, const Structure& structure) {
  std::vector<std::pair<double, Edge>> losses;
  std::vector<double> gains(structure.size());
  for (std::size_t to = 0; to < structure.size(); ++to) {
    bde.gains(to, structure[to], gains);
    for (const std::size_t from : structure[to]) {
      const Edge edge{from, to};
      if (knowledge.constraints.allow_removing(edge))
        losses.emplace_back(knowledge.structure.log_odds(edge) - gains[from], edge);
    }
  }
  std::ranges::sort(losses);
  const auto edges = losses | std::views::values;
  return {edges.begin(), edges.end()};
}

}  // namespace

Structure thinned(Bde& bde, const Knowledge& knowledge, const Structure& structure) {
  if (is_usable(bde.variables(), structure)) return structure;
  const std::vector<Edge> edges = weakest_first(bde, knowledge, structure);
  const auto without = [&](std::size_t count) {
    Structure rest = structure;
    for (const Edge edge : std::span(edges).first(count)) toggle(rest[edge.to], edge.from);
    return rest;
  };
  std::size_t too_few = 0;
  std::size_t enough = edges.size();
  if (!is_usable(bde.variables(), without(enough))) {
    throw Error("network_too_large",
                "The required edges alone make the network too densely connected to be used.");
  }
  while (enough - too_few > 1) {
    const std::size_t middle = (too_few + enough) / 2;
    (is_usable(bde.variables(), without(middle)) ? enough : too_few) = middle;
  }
  return without(enough);
}

}  // namespace gynrisk::bayes
