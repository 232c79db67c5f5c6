#include "examples.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

TEST_CASE("Samples follow the network, in whatever order its nodes are listed") {
  const Network network({{"B", {"y", "n", "never"}, {1}, {0.9, 0.1, 0, 0.2, 0.8, 0}},
                         {"A", {"y", "n"}, {}, {0.3, 0.7}}});
  const Cases cases = sample(network, 10'000, 1);
  CHECK(near(double(std::ranges::count(cases.column(0), 0)), 4'100, 0.04));
  CHECK(std::ranges::count(cases.column(0), 2) == 0);
  CHECK(std::ranges::equal(sample(network, 50, 1).column(0), cases.column(0).first(50)));
  CHECK(!std::ranges::equal(sample(network, 50, 2).column(0), cases.column(0).first(50)));
}

TEST_CASE("Missing values are drawn together, given the rest of the case") {
  const Network network(sketch("A: 0.3; B A: 1 0; C B: 0.9 0.2"));
  const std::vector gaps(1'000, missing);
  gynrisk::stats::Random random(1);
  const Cases drawn = draw_missing(
      network, Cases(variables_of(network), {gaps, gaps, std::vector<State>(1'000)}), random);
  CHECK(std::ranges::equal(drawn.column(0), drawn.column(1)));
  CHECK(near(double(std::ranges::count(drawn.column(0), 0)), 1'000 * 0.27 / 0.41, 0.07));
  CHECK(std::ranges::count(drawn.column(2), 0) == 1'000);
  const Network certain(sketch("A: 1; B A: 1 0"));
  CHECK_THROWS(draw_missing(certain, Cases(variables_of(certain), {{missing}, {1}}), random));
}
