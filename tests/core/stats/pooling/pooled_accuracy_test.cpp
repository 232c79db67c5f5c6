#include "stats/pooling/pooled_accuracy.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the mixed models match lme4, with a centre that has no events") {
  const Reference data{"centres"};
  std::vector<CentreCounts> counts;
  std::vector<CentreCounts> expected;
  for (std::size_t at = 0; at < 7; ++at) {
    const double n = data["n"][at];
    const double events = data["events"][at];
    counts.push_back({{{data["tp"][at], events}, {data["tn"][at], n - events}, {events, n}}});
    expected.push_back({{{events, data["expected"][at]}}});
  }
  const auto [sensitivity, specificity] = pooled_accuracy(counts);
  check_near(
      numbers(sensitivity->mean.value, specificity->mean.value, sensitivity->mean.standard_error,
              specificity->mean.standard_error, sensitivity->tau_squared, specificity->tau_squared),
      data["bivariate"], 1e-4);
  const auto benefit = pooled_net_benefit(counts, 0.1).value();
  check_near({benefit.mean.value}, data["net_benefit"], 1e-4);
  check_near(numbers(benefit.prediction, benefit.chance_useful), data["new_centre"], 0.01);
  const auto ratio = pooled_poisson_ratio(expected).value();
  check_near(numbers(ratio.mean.value, ratio.mean.standard_error, ratio.tau_squared),
             data["poisson"], 1e-4);
}

TEST_CASE("centres that agree give the plain proportion, and one of 100% stays so") {
  const std::vector<CentreCounts> counts(3, {{{20, 20}, {30, 40}, {20, 60}}});
  const auto [sensitivity, specificity] = pooled_accuracy(counts);
  // 0.025 ^ (1 / 60), and the square root of 0.75 x 0.25 / 120.
  check_near(numbers(sensitivity->mean), {1, 0.940371, 1}, 1e-6);
  check_near(numbers(specificity->mean.value, specificity->mean.standard_error), {0.75, 0.039528},
             1e-5);
}

TEST_CASE("a part that only one centre has is not pooled") {
  const std::vector<CentreCounts> counts{{{{18, 20}, {30, 40}}}, {{{}, {20, 50}}}};
  CHECK(!pooled_accuracy(counts).sensitivity);
  CHECK(pooled_accuracy(counts).specificity);
  CHECK(!pooled_net_benefit(counts, 0.1));
}

}  // namespace gynrisk::stats
