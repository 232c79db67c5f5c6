#include "bayes/reasoning/mutual_information.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "bayes/inference/networks.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

namespace {

double entropy(double p) { return -p * std::log2(p) - (1 - p) * std::log2(1 - p); }

}  // namespace

TEST_CASE("Findings are ranked by the entropy that they are expected to remove") {
  const Network network(sketch("T: 0.3; Apart: 0.37; Test T: 0.9 0.2; Copy T: 1 0"));
  Reasoner reasoner(network);
  const auto ranking = [&](const std::string& letters) {
    return most_informative(reasoner, 0, observe(letters),
                            reasoner.query(observe(letters)).value());
  };

  const auto ranked = ranking("????");
  REQUIRE(ranked.size() == 3);
  CHECK(ranked[0].node == 3);
  CHECK(std::abs(ranked[0].bits - entropy(0.3)) < 1e-14);
  CHECK(std::abs(ranked[0].share - 1) < 1e-14);
  CHECK(ranked[1].node == 2);
  CHECK(std::abs(ranked[1].bits - (entropy(0.41) - 0.3 * entropy(0.9) - 0.7 * entropy(0.2))) <
        1e-14);
  CHECK(ranked[2].bits == 0);

  const auto after_test = ranking("??y?");
  REQUIRE(after_test.size() == 2);
  CHECK(std::abs(after_test[0].bits - entropy(0.27 / 0.41)) < 1e-14);

  for (const auto* certain : {"???y", "y???"}) {
    CHECK(ranking(certain).front().share == 0);
  }
}
