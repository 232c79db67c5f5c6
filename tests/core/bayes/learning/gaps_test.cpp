#include "bayes/learning/gaps.hpp"

#include "bayes/learning/expected_counts.hpp"
#include "bayes/learning/search.hpp"
#include "examples.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

TEST_CASE("A run of gaps that is too long to list has the same counts as a short one") {
  std::vector<Node> nodes{{"0", {"y", "n"}, {}, {2.0 / 3, 1.0 / 3}}};
  for (std::size_t at = 1; at < 14; ++at)
    nodes.push_back({std::to_string(at), {"y", "n"}, {at - 1}, {0.9, 0.1, 0.2, 0.8}});
  const Network chain(nodes);
  Gaps gaps(chain);
  for (const std::size_t seen : {3, 13}) {
    std::vector<State> states(14, missing);
    states[seen] = 1;
    std::vector<std::vector<State>> columns(14, {missing, missing});
    columns[seen] = {1, 1};
    const Counts counts = ExpectedCounts(chain, Cases(variables_of(chain), columns)).under(chain);
    CHECK((gaps.group_of(states, 0) == nullptr) == (seen == 13));
    // The chain is stationary and reversible, so the node before is y with P(y | n) = 0.2.
    CHECK(near(counts[seen], {0, 2 * 0.2, 0, 2 * 0.8}));
    CHECK(near(gaps.probability(states, seen - 1, 0), 0.2));
    gynrisk::stats::Random random(1);
    gaps.draw(states, random);
    CHECK(!std::ranges::contains(states, missing));
  }
}

TEST_CASE("A structure that is too dense to use loses its weakest edges, and no required one") {
  // Every pair of the first 26 nodes has a child, so they would share one table of 2^26 entries.
  std::vector<Variable> variables;
  Structure structure(26);
  for (std::size_t a = 0; a < 26; a += 2) {
    for (std::size_t b = a + 2; b < 26; b += 2) structure.push_back({a, a + 1, b, b + 1});
  }
  variables.reserve(structure.size());
  for (std::size_t at = 0; at < structure.size(); ++at)
    variables.push_back({std::to_string(at), {"y", "n"}});
  const Cases cases(variables, std::vector(variables.size(), std::vector<State>()));
  Knowledge knowledge{ParameterPrior(variables, 1)};
  CHECK_THROWS(JunctionTree(fit(structure, cases, knowledge.parameters).network));

  knowledge.constraints.required = {{0, 26}};
  const Structure usable = Search(cases, knowledge, 1).usable({structure}).structure;
  CHECK(JunctionTree(fit(usable, cases, knowledge.parameters).network).size() <= 1 << 22);
  CHECK(has_edge(usable, {0, 26}));
  CHECK(edges_of(usable).size() > 100);
}
