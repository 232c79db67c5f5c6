#include "bayes/reasoning/reasoner.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "bayes/inference/networks.hpp"
#include "refusal.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

namespace {

/// Each node is a child of the one above it and the one to its left.
Network grid(std::size_t side, Random& random) {
  std::vector<Node> nodes;
  for (std::size_t at = 0; at < side * side; ++at) {
    Node node{std::to_string(at), {"y", "n"}};
    if (at >= side) node.parents.push_back(at - side);
    if (at % side > 0) node.parents.push_back(at - 1);
    while (node.table.size() < std::size_t{2} << node.parents.size()) {
      const double yes = 0.1 + 0.8 * random.uniform();
      node.table.insert(node.table.end(), {yes, 1 - yes});
    }
    nodes.push_back(node);
  }
  return Network(nodes);
}

/// Within rounding where the answer is exact, and four standard errors where it was sampled.
void check_agrees(const Answer& answer, const Posteriors& truth) {
  for (std::size_t node = 0; node < truth.marginals.size(); ++node) {
    const bool is_sampled = answer.sampling && !answer.sampling->standard_errors[node].empty();
    for (std::size_t state = 0; state < truth.marginals[node].size(); ++state) {
      const double error = is_sampled ? answer.sampling->standard_errors[node][state] : 1e-12;
      REQUIRE(std::abs(answer.marginals[node].at(state) - truth.marginals[node][state]) <
              4 * error);
    }
  }
  const double error = answer.sampling ? answer.sampling->evidence_relative_error : 0;
  REQUIRE(std::abs(answer.log_evidence_probability - truth.log_evidence_probability) <
          1e-11 + 4 * error);
}

}  // namespace

TEST_CASE("A node's relevant part has its posterior, and the evidence's has its probability") {
  Random random(3);
  for (int trial = 0; trial < 150; ++trial) {
    const Network network = random_network(random, 0);
    const Observations evidence = random_evidence(random, network);
    const auto truth = JunctionTree(network).query(evidence);
    const Part of_evidence = relevant_part(network, observed_nodes(evidence), evidence);
    const auto possible = JunctionTree(of_evidence.network).query(of_evidence.evidence);
    REQUIRE(possible.has_value() == truth.has_value());
    if (!truth || !possible) continue;
    CHECK(std::abs(possible->log_evidence_probability - truth->log_evidence_probability) < 1e-12);
    const Part part = relevant_part(network, std::vector{random.below(evidence.size())}, evidence);
    const auto found = JunctionTree(part.network).query(part.evidence).value();
    for (std::size_t at = 0; at < part.nodes.size(); ++at)
      CHECK(std::abs(found.marginals[at][0] - truth->marginals[part.nodes[at]][0]) < 1e-12);
  }
  const Network chain(sketch("A: 0.3; B A: 0.9 0.2; C B: 0.6 0.1; D C: 0.5 0.4"));
  CHECK(relevant_part(chain, std::vector<std::size_t>{2}, observe("?n??")).nodes ==
        std::vector<std::size_t>{2});
}

TEST_CASE("A network with no room for its tree is solved exactly by conditioning") {
  Random random(4);
  const Network network = grid(5, random);
  Reasoner reasoner(network, {JunctionTree(network).size() / 2, 1e9});
  for (const auto* letters : {"?????????????????????????", "??????y?????????????????n"}) {
    const Answer answer = reasoner.query(observe(letters)).value();
    CHECK(!answer.sampling);
    check_agrees(answer, JunctionTree(network).query(observe(letters)).value());
  }
}

TEST_CASE("What is beyond the allowance is sampled, with errors that cover the truth") {
  Random random(5);
  const Network network = grid(5, random);
  const Observations evidence = observe("?????????y????????????n?y");
  const Sampled sampled =
      weigh_likelihoods(relevant_part(network, observed_nodes(evidence), evidence), 4'000, 1);
  check_agrees({sampled.posteriors, sampled.error}, JunctionTree(network).query(evidence).value());
  CHECK(sampled.error.standard_errors[0][0] < 0.015);

  const Network dense(sketch("A: 0.3; B A: 0.9 0.2; C A B: 0.1 0.5 0.7 0.9"));
  const Answer mixed = Reasoner(dense, {4, 1e5}).query(observe("???")).value();
  REQUIRE(mixed.sampling);
  CHECK(mixed.sampling.value_or(SamplingError{}).standard_errors.at(0).empty());
  check_agrees(mixed, JunctionTree(dense).query(observe("???")).value());
}

TEST_CASE("A contradiction is named without a tree, and is never sampled into an answer") {
  const Network network(sketch("A: 0.3; B A: 1 0; C A B: 0.1 0.5 0.7 0.9"));
  Reasoner reasoner(network, {12, 1e6});
  CHECK(!reasoner.query(observe("yny")));
  CHECK(reasoner.conflicts(observe("yny")) == std::vector<std::size_t>{0, 1});
  const Part part = relevant_part(network, std::vector<std::size_t>{1}, observe("yn?"));
  CHECK(gynrisk::testing::refusal([&] {
          weigh_likelihoods(part, 500, 1);
        }).starts_with("improbable_evidence"));
}
