#include "bayes/learning/parameters.hpp"

#include <numeric>

#include "bayes/learning/expected_counts.hpp"
#include "bayes/learning/search.hpp"
#include "examples.hpp"

using namespace gynrisk::bayes;
using namespace gynrisk::bayes::testing;

namespace {

/// Kullback-Leibler, from the truth.
double error_of(const Network& network) {
  const auto right = joint(truth());
  const auto ours = joint(network);
  double sum = 0;
  for (std::size_t i = 0; i < right.size(); ++i) {
    sum += right[i].second * std::log(right[i].second / ours[i].second);
  }
  return sum;
}

}  // namespace

TEST_CASE("A state that no case has keeps the prior's row, and says so") {
  const Cases cases = typed({3, 2}, {"001", "010"});
  const Fitted fitted = fit({{}, {0}}, cases, ParameterPrior(cases.variables(), 6));
  CHECK(near(fitted.network.nodes()[1].table, {1. / 2, 1. / 2, 2. / 3, 1. / 3, 1. / 2, 1. / 2}));
  CHECK(near(fitted.support[1][0].prior_share(), 0.5));
  CHECK(fitted.support[1][2].prior_share() == 1);
  CHECK(near(fitted.total().prior, 6));
  CHECK(fitted.total().data == 3);
  CHECK(fitted.iterations == 0);
}

TEST_CASE("Updating with new cases is fitting them all") {
  const Cases cases = sample(truth(), 90, 1);
  std::vector<std::uint32_t> rows(90);
  std::ranges::generate(rows, [row = 0U]() mutable { return row++; });
  const ParameterPrior prior(truth(), 10);
  const Structure structure{{}, {0}, {3, 1}, {}, {2}};
  const Fitted at_once = fit(structure, cases, prior);
  const Fitted in_turn = update(fit(structure, cases.select(std::span(rows).first(30)), prior),
                                cases.select(std::span(rows).last(60)));
  for (std::size_t node = 0; node < structure.size(); ++node) {
    CHECK(near(in_turn.network.nodes()[node].table, at_once.network.nodes()[node].table));
  }
  CHECK(near(in_turn.total().prior_share(), 0.1));
  CHECK_THROWS(update({.network = truth()}, cases));
}

TEST_CASE("Expected counts are those of the whole joint distribution") {
  const Network network = truth();
  const Cases cases = with_gaps(sample(network, 40, 1), 0.5);
  const Counts counts = ExpectedCounts(network, cases).under(network);
  const auto all = joint(network);
  for (std::size_t node = 0; node < counts.size(); ++node) {
    const Nodes family = family_of(structure_of(network), node);
    std::vector<double> expected(counts[node].size());
    for (std::size_t row = 0; row < cases.size(); ++row) {
      const auto agrees = [](auto seen, auto state) { return seen.value_or(state) == state; };
      const Observations evidence = cases.evidence(row);
      std::vector<double> mass(expected.size());
      for (const auto& [states, probability] : all) {
        if (!std::ranges::equal(evidence, states, agrees)) continue;
        mass[entry_of(network, family, states)] += probability;
      }
      const double total = std::accumulate(mass.begin(), mass.end(), 0.0);
      for (std::size_t i = 0; i < mass.size(); ++i) expected[i] += mass[i] / total;
    }
    CHECK(near(counts[node], expected));
  }
}

TEST_CASE("EM reaches the maximum likelihood where complete cases are biased") {
  // B is missing only where A is 1, so P(A) comes from every case and P(B | A) from the rest.
  const Cases cases = typed({2, 2}, {"0000111111111111", "00010111????????"});
  const Fitted fitted = fit({{1}, {}}, cases, ParameterPrior(cases.variables(), 1e-6));
  CHECK(fitted.converged);
  CHECK(near(fitted.network.nodes()[1].table[0], 0.25 * 0.75 + 0.75 * 0.25, 1e-5));
  CHECK(near(fitted.network.nodes()[0].table, {1. / 2, 1. / 2, 0.1, 0.9}, 1e-5));
  CHECK(near(fitted.total().data, 16));
}

TEST_CASE("A right prior network helps with few cases, and a wrong one fades with many") {
  const auto error = [](const ParameterPrior& prior, std::uint32_t count, int seed) {
    const Cases cases = sample(truth(), count, seed);
    return error_of(fit(Search(cases, {prior}, 1).run(0, 4).structure, cases, prior).network);
  };
  const ParameterPrior none(variables_of(truth()), 1);
  const ParameterPrior right(truth(), 30);
  const ParameterPrior wrong(
      Network(sketch("A: 0.9; B A: 0.1 0.8; C: 0.2; D C: 0.1 0.9; E A: 0.9 0.1")), 30);
  double with_prior = 0;
  double without = 0;
  for (int seed = 0; seed < 10; ++seed) {
    with_prior += error(right, 20, seed);
    without += error(none, 20, seed);
  }
  CHECK(with_prior < without / 2);
  CHECK(error(wrong, 20, 1) > 0.3);
  CHECK(error(wrong, 5'000, 1) < 0.005);
}

TEST_CASE("Reweighting the prior is fitting again with that weight") {
  const Cases cases = sample(truth(), 40, 1);
  const Structure structure{{}, {0}, {3, 1}, {}, {2}};
  const Fitted fitted = fit(structure, cases, ParameterPrior(truth(), 10));
  for (const double factor : {0.1, 30.0}) {
    const Network again = fit(structure, cases, ParameterPrior(truth(), 10 * factor)).network;
    for (std::size_t node = 0; node < structure.size(); ++node)
      CHECK(near(with_prior_times(fitted, factor).nodes()[node].table, again.nodes()[node].table));
  }
  CHECK(near(with_prior_times(fitted, HUGE_VAL).nodes()[0].table, {0.4, 0.6}));
}
