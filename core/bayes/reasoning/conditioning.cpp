#include "bayes/reasoning/conditioning.hpp"

#include <algorithm>
#include <cmath>

#include "bayes/reasoning/tree_size.hpp"
#include "error.hpp"

namespace gynrisk::bayes {
namespace {

/// Cutting out a part and planning its tree takes as long as a query on this many entries a node.
constexpr double planning_per_node = 1'000;

std::optional<TreeSize> size_within(const Network& network, double budget) {
  std::vector<std::size_t> state_counts;
  std::vector<Scope> parents;
  for (const Node& node : network.nodes()) {
    state_counts.push_back(node.states.size());
    parents.push_back(node.parents);
  }
  return tree_size(state_counts, parents, budget, 1);
}

/// Adds the case of one more state to those before it.
void mix_in(std::optional<Posteriors>& mixture, const Posteriors& more) {
  if (!mixture) {
    mixture = more;
    return;
  }
  double& log_total = mixture->log_evidence_probability;
  const auto [low, high] = std::minmax({log_total, more.log_evidence_probability});
  const double log_sum = high + std::log1p(std::exp(low - high));
  const double kept = std::exp(log_total - log_sum);
  const double added = std::exp(more.log_evidence_probability - log_sum);
  log_total = std::min(log_sum, 0.0);
  for (std::size_t node = 0; node < more.marginals.size(); ++node) {
    std::ranges::transform(
        mixture->marginals[node], more.marginals[node], mixture->marginals[node].begin(),
        [&](double a, double b) { return (kept * a + added * b) / (kept + added); });
  }
}

}  // namespace

Exact solve_exactly(const Part& part, Allowance& allowance) {
  const std::vector<Node>& nodes = part.network.nodes();
  allowance.work -= planning_per_node * double(nodes.size());
  if (allowance.work < 0) return {};
  const auto budget = static_cast<std::size_t>(std::min(double(allowance.memory), allowance.work));
  if (auto tree = tree_within(part.network, budget, 1)) {
    allowance.work -= double(tree->size());
    return {true, tree->query(part.evidence)};
  }
  const auto size =
      budget < allowance.memory ? std::nullopt : size_within(part.network, allowance.work);
  if (!size || part.evidence[size->heaviest]) return {};

  std::vector<std::size_t> all(nodes.size());
  std::ranges::generate(all, [next = std::size_t{0}]() mutable { return next++; });
  Observed supposed = part.evidence;
  Exact exact{.solved = true};
  for (std::size_t state = 0; state < nodes[size->heaviest].states.size(); ++state) {
    supposed[size->heaviest] = state;
    const Exact given = solve_exactly(relevant_part(part.network, all, supposed), allowance);
    if (!given.solved) return {};
    if (given.posteriors) mix_in(exact.posteriors, *given.posteriors);
  }
  return exact;
}

std::optional<JunctionTree> tree_within(const Network& network, std::size_t budget,
                                        double queries) {
  try {
    return JunctionTree(network, budget, queries);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace gynrisk::bayes
