#include "stats/discrimination/diagnostic_accuracy.hpp"

#include "stats/discrimination/cut_offs.hpp"
#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the measures of a 2 x 2 table match binom.test and metafor::escalc") {
  for (const auto& cohort : cohorts()) {
    const auto a = diagnostic_accuracy(at_cut_off(Roc(cohort.first, cohort.outcomes), 0.2).table);
    cohort.check("proportions", numbers(a.sensitivity, a.specificity, a.accuracy, a.prevalence,
                                        a.positive_predictive_value, a.negative_predictive_value));
    cohort.check("likelihood_ratios",
                 numbers(a.positive_likelihood_ratio, a.negative_likelihood_ratio));
  }
}

TEST_CASE("the likelihood ratios of Gevaert 2006 and the post-test risks of Giannella 2014") {
  const auto gevaert = diagnostic_accuracy({77, 17, 23, 83});
  check_near({gevaert.positive_likelihood_ratio->value}, {4.5}, 0.05);
  check_near({gevaert.negative_likelihood_ratio->value}, {0.28}, 0.005);
  const Estimate ratio{.value = 1, .interval = Interval{0.16, 4.41}};
  check_near(numbers(post_test_probability(0.115, ratio)), {0.115, 0.020, 0.364}, 5e-4);
}

TEST_CASE("empty cells leave measures undefined, and nothing is added to them") {
  const auto perfect = diagnostic_accuracy({.true_positives = 5, .true_negatives = 7});
  CHECK(!perfect.positive_likelihood_ratio);
  CHECK(numbers(perfect.negative_likelihood_ratio) == Numbers{0});

  const auto all_positive = diagnostic_accuracy({.true_positives = 5, .false_positives = 7});
  CHECK(!all_positive.negative_predictive_value);
  CHECK(numbers(all_positive.positive_likelihood_ratio) == Numbers{1});
  CHECK(!diagnostic_accuracy({}).accuracy);
}

}  // namespace gynrisk::stats
