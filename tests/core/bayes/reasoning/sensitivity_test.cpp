#include "bayes/reasoning/sensitivity.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "bayes/inference/networks.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

namespace {

/// The event's posterior in the whole network, with one entry set and the rest of its row rescaled.
double risk_with(const Network& network, const Sensitivity& one, double value, Event event,
                 Evidence evidence) {
  std::vector<Node> nodes = network.nodes();
  const std::size_t width = nodes[one.node].states.size();
  const auto row = std::span(nodes[one.node].table).subspan(one.row * width, width);
  const double scale = (1 - value) / (1 - row[one.state]);
  for (double& entry : row) entry *= scale;
  row[one.state] = value;
  return JunctionTree(Network(nodes)).query(evidence).value().marginals[event.node][event.state];
}

}  // namespace

TEST_CASE("An entry's effect is that of changing it and asking again") {
  Random random(11);
  int compared = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Network network = random_network(random, 0);
    Observations evidence = random_evidence(random, network);
    const Event event{random.below(evidence.size()), 0};
    evidence[event.node].reset();
    if (!JunctionTree(network).query(evidence)) continue;
    const auto [risk, entries] = sensitivities(network, event, evidence);
    for (const Sensitivity& one :
         std::span(entries).first(std::min<std::size_t>(entries.size(), 4))) {
      const double doubled =
          risk_with(network, one, 2 * one.entry / (1 + one.entry), event, evidence);
      CHECK(std::abs(one.with_odds_times(2) - doubled) < 1e-11);
      CHECK(std::abs(one.entry_for(doubled).value_or(0) - 2 * one.entry / (1 + one.entry)) < 1e-6);
      const double step = 1e-7 * one.entry * (1 - one.entry);
      const double slope =
          (risk_with(network, one, one.entry + step, event, evidence) - risk) / step;
      CHECK(std::abs(one.slope() - slope) < 1e-4 * std::max(1.0, std::abs(slope)));
      ++compared;
    }
  }
  CHECK(compared > 80);
}

TEST_CASE("After a positive test, the prevalence matters most, then the false positives") {
  const Network network(sketch("T: 0.1; Test T: 0.9 0.2; Unknown T: 0.7 0.1"));
  const auto [risk, entries] = sensitivities(network, {0, 0}, observe("?y?"));
  CHECK(std::abs(risk - 1.0 / 3) < 1e-15);
  REQUIRE(entries.size() == 3);
  CHECK(entries[0].node == 0);
  CHECK((entries[1].node == 1 && entries[1].row == 1));
  CHECK(!entries[2].entry_for(0.5));  // even a perfect sensitivity gives 0.1 / 0.28
}
