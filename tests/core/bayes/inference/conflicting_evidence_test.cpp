#include "bayes/inference/conflicting_evidence.hpp"

#include <catch2/catch_test_macros.hpp>

#include "bayes/inference/junction_tree.hpp"
#include "networks.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;
using Nodes = std::vector<std::size_t>;

TEST_CASE("a contradiction names its own findings and no bystander") {
  JunctionTree tree(Network(sketch("A: 0.3; B A: 0.9 0; C B: 0.6 0.1; D: 0")));
  CHECK(conflicting_evidence(tree, observe("nyyn")) == Nodes{0, 1});
  CHECK(conflicting_evidence(tree, observe("yyyy")) == Nodes{3});
  CHECK(conflicting_evidence(tree, observe("???y")) == Nodes{3});
  CHECK(conflicting_evidence(tree, observe("yyyn")).empty());
}

TEST_CASE("on random networks the conflict is impossible, and possible without any one member") {
  Random random(2);
  int conflicts = 0;
  for (int trial = 0; trial < 300; ++trial) {
    CAPTURE(trial);
    const Network network = random_network(random, 0);
    JunctionTree tree(network);
    const Observations evidence = random_evidence(random, network);
    if (tree.query(evidence)) continue;
    ++conflicts;

    const Nodes conflict = conflicting_evidence(tree, evidence);
    Observations kept(evidence.size());
    for (const std::size_t node : conflict) kept[node] = evidence[node];
    REQUIRE_FALSE(tree.query(kept));
    for (const std::size_t node : conflict) {
      kept[node].reset();
      REQUIRE(tree.query(kept));
      kept[node] = evidence[node];
    }
  }
  CHECK(conflicts > 30);
}
