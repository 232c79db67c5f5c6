#include "stats/discrimination/hanley_mcneil.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the standard error for the ratings of Hanley and McNeil 1982") {
  const auto ratings = by_level({33, 6, 6, 11, 2}, {3, 2, 2, 11, 33});
  const auto auc = hanley_mcneil_auc(Roc(ratings.first, ratings.outcomes));
  check_near(numbers(auc.value, auc.standard_error), {0.893, 0.032}, 5e-4);
}

TEST_CASE("the correlation of two AUCs follows the table of Hanley and McNeil 1983") {
  const auto at = [](double auc) {
    const auto r = [&](double rho) { return auc_correlation(rho, auc, 100); };
    return Numbers{r(0.1), r(0.5), r(0.9)};
  };
  check_near(at(0.7), {0.09, 0.47, 0.88}, 0.01);
  check_near(at(0.8), {0.08, 0.45, 0.87}, 0.01);
  check_near(at(0.9), {0.07, 0.41, 0.86}, 0.01);
  check_near(at(0.975), {0.04, 0.32, 0.82}, 0.01);
  check_near({auc_correlation(1, 0.8, 2), auc_correlation(-1, 0.5, 2)}, {1, -1});
}

TEST_CASE("Hanley and McNeil's comparison matches the same method in R") {
  for (const auto& cohort : cohorts()) {
    const Roc first(cohort.first, cohort.outcomes);
    const Roc second(cohort.second, cohort.outcomes);
    cohort.check("hanley_mcneil_pearson",
                 numbers(hanley_mcneil_difference(first, second, Correlation::pearson)));
    cohort.check("hanley_mcneil_kendall",
                 numbers(hanley_mcneil_difference(first, second, Correlation::kendall)));
    CHECK(!z_test(hanley_mcneil_difference(first, first, Correlation::kendall)));
  }
}

TEST_CASE("Hanley and McNeil's comparison has no test for constant or perfect scores") {
  const Events outcomes{0, 0, 1, 1};
  const Roc perfect(Numbers{1, 2, 3, 4}, outcomes);
  const Roc constant_in_events(Numbers{0, 1, 1, 1}, outcomes);
  CHECK(!z_test(hanley_mcneil_difference(perfect, perfect, Correlation::pearson)));
  CHECK(numbers(hanley_mcneil_difference(perfect, constant_in_events, Correlation::pearson)) ==
        Numbers{0.25});
}

}  // namespace gynrisk::stats
