#include "studies/network/risks.hpp"

#include <algorithm>
#include <cmath>

#include "bayes/learning/gaps.hpp"
#include "stats/discrimination/cut_offs.hpp"
#include "threshold.hpp"

namespace gynrisk::network_study {

std::vector<double> risks_of(const bayes::Network& network, Event event,
                             const bayes::Cases& cases) {
  bayes::Gaps gaps(network);
  std::vector<bayes::State> states(network.nodes().size());
  std::vector<double> risks;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    cases.copy_row(row, states);
    states[event.node] = bayes::missing;
    risks.push_back(round_for_threshold(gaps.probability(states, event.node, event.state)));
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
