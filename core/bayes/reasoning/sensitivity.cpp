#include "bayes/reasoning/sensitivity.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "threshold.hpp"

namespace gynrisk::bayes {
namespace {

/// A smaller effect on the logarithm of the risk is rounding.
constexpr double least_effect = 1e-12;

struct Families {
  Posteriors posteriors;
  std::vector<std::vector<double>> tables;

  Families(JunctionTree& tree, const Network& network, Evidence evidence)
      : posteriors(tree.query(evidence).value()) {
    for (const Node& node : network.nodes()) tables.emplace_back(node.table.size());
    tree.add_families(evidence, 1, tables);
  }

  /// P(x, u | e) - θ P(u | e).
  [[nodiscard]] double excess(std::size_t node, std::size_t row, std::size_t state,
                              double entry) const {
    const std::size_t width = posteriors.marginals[node].size();
    const auto entries = std::span(tables[node]).subspan(row * width, width);
    return entries[state] - entry * std::accumulate(entries.begin(), entries.end(), 0.0);
  }
};

}  // namespace

double Sensitivity::with_odds_times(double factor) const {
  const double d = (factor - 1) / (1 + (factor - 1) * entry);
  return std::clamp(risk * (1 + a * d) / (1 + b * d), 0.0, 1.0);
}

std::optional<double> Sensitivity::entry_for(double wanted) const {
  const double value = entry + entry * (1 - entry) * (wanted - risk) / (risk * a - wanted * b);
  // At an end, the evidence may become impossible, and the formula is then 0 / 0.
  return value > least_effect && value < 1 - least_effect ? std::optional(value) : std::nullopt;
}

Sensitivities sensitivities(const Network& network, Event event, Evidence evidence) {
  const Part part = relevant_part(network, std::array{event.node}, evidence);
  const std::size_t target = std::ranges::find(part.nodes, event.node) - part.nodes.begin();
  JunctionTree tree(part.network, JunctionTree::max_entries, 2);
  const Families before(tree, part.network, part.evidence);
  Sensitivities found{before.posteriors.marginals[target][event.state]};
  if (found.risk == 0) return found;
  Observed supposed = part.evidence;
  supposed[target] = event.state;
  const Families after(tree, part.network, supposed);

  for (std::size_t node = 0; node < part.nodes.size(); ++node) {
    const auto& [name, states, parents, table] = part.network.nodes()[node];
    for (std::size_t at = 0; at < table.size(); ++at) {
      const std::size_t row = at / states.size();
      const std::size_t state = at % states.size();
      const double entry = table[at];
      // Of an observed node's row, only the entry of its state is ever read.
      const std::size_t listed = part.evidence[node].value_or(states.size() == 2 ? 0 : state);
      if (state != listed || entry <= 0 || entry >= 1) continue;
      const double a = after.excess(node, row, state, entry);
      const double b = before.excess(node, row, state, entry);
      if (std::abs(a - b) < least_effect) continue;
      found.entries.push_back(
          {part.nodes[node], part.rows[node][row], state, entry, found.risk, a, b});
    }
  }
  std::ranges::stable_sort(found.entries, std::greater{}, [](const Sensitivity& one) {
    return round_for_threshold(std::abs(one.with_odds_times(2) - one.with_odds_times(0.5)));
  });
  return found;
}

}  // namespace gynrisk::bayes
