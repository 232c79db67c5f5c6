#include "studies/network/risks.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "bayes/inference/junction_tree.hpp"
#include "error.hpp"
#include "stats/discrimination/cut_offs.hpp"
#include "threshold.hpp"

namespace gynrisk::network_study {

namespace {

/// With the blanket observed, P(state) is proportional to the product of one entry from the node's
/// own table and one from each child's. NaN if every product is 0.
double shielded_risk(const bayes::Network& network, Event event,
                     std::span<const std::size_t> tables, const bayes::Cases& cases,
                     std::size_t row) {
  const auto& nodes = network.nodes();
  std::vector<double> weights(nodes[event.node].states.size(), 1);
  for (const auto table : tables) {
    double sum = 0;
    for (std::size_t state = 0; state < weights.size(); ++state) {
      std::size_t entry = 0;
      const auto descend = [&](std::size_t node) {
        entry = entry * nodes[node].states.size() +
                (node == event.node ? state : cases.column(node)[row]);
      };
      std::ranges::for_each(nodes[table].parents, descend);
      descend(table);
      sum += weights[state] *= nodes[table].table[entry];
    }
    for (double& weight : weights) weight /= sum;
  }
  return weights[event.state];
}

}  // namespace

std::vector<double> risks_of(const bayes::Network& network, Event event,
                             const bayes::Cases& cases) {
  const auto blanket = bayes::markov_blanket(network, event.node);
  std::vector tables{event.node};
  for (const auto node : blanket) {
    if (std::ranges::contains(network.nodes()[node].parents, event.node)) tables.push_back(node);
  }
  // Only a case with a missing value needs the junction tree, and a network learned from few cases
  // may be too dense to have one.
  std::optional<bayes::JunctionTree> tree;
  const auto inferred = [&](std::size_t row) {
    if (!tree) tree.emplace(network);
    auto evidence = cases.evidence(row);
    evidence[event.node].reset();
    const auto answer = tree->query(evidence);
    return answer ? answer->marginals[event.node][event.state] : std::nan("");
  };
  std::vector<double> risks;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    const auto is_gap = [&](std::size_t node) { return cases.column(node)[row] == bayes::missing; };
    const double risk = std::ranges::any_of(blanket, is_gap)
                            ? inferred(row)
                            : shielded_risk(network, event, tables, cases, row);
    if (std::isnan(risk))
      throw Error("invalid_cases", "The network holds one of the cases to be impossible.");
    risks.push_back(round_for_threshold(risk));
  }
  return risks;
}

std::vector<std::uint8_t> outcomes_of(const bayes::Cases& cases, Event event) {
  std::vector<std::uint8_t> outcomes;
  for (const auto state : cases.column(event.node))
    outcomes.push_back(state == event.state ? 1 : 0);
  return outcomes;
}

stats::Roc roc_of(const bayes::Network& network, Event event, const bayes::Cases& cases) {
  return {risks_of(network, event, cases), outcomes_of(cases, event)};
}

double youden_threshold(const stats::Roc& roc) {
  const double positive = stats::youden(roc).cut_off;
  const auto at = std::ranges::lower_bound(roc.scores(), positive);
  const double negative = at == roc.scores().begin() ? 0 : *std::prev(at);
  for (const double scale : {1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}) {
    const double middle = std::round((negative + positive) / 2 * scale) / scale;
    if (middle > negative && middle < positive) return middle;
  }
  return positive;
}

}  // namespace gynrisk::network_study
