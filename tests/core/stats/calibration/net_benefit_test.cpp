#include "stats/calibration/net_benefit.hpp"

#include <cmath>

#include "stats/discrimination/cut_offs.hpp"
#include "stats/reference.hpp"
#include "stats/summary.hpp"

namespace gynrisk::stats {

TEST_CASE("net benefit matches the mean gain for each patient") {
  for (const auto& cohort : cohorts()) {
    Numbers actual;
    for (const double threshold : {0.05, 0.2, 0.5}) {
      const auto table = at_cut_off(Roc(cohort.first, cohort.outcomes), threshold).table;
      const double benefit = net_benefit(table, threshold).value;
      actual.insert(actual.end(),
                    {benefit, benefit - gain_over_treating_all(table, threshold).value});
    }
    check_near(actual, cohort["net_benefit"], 1e-9);
  }
}

TEST_CASE("a difference in net benefit has the variance of the patients' own differences") {
  Numbers scores(50);
  std::ranges::copy(Numbers{1, 1, 1, -1, 0.25, 0.25, -0.25, -0.25, -0.25, -0.25}, scores.begin());
  const auto expected = *moments(scores);
  const auto found = net_benefit_difference({3, 1, 20}, {2, 4, 30}, 0.2);
  check_near(numbers(found.value, found.standard_error),
             {expected.mean, *expected.standard_deviation * std::sqrt(49.0) / 50});
}

}  // namespace gynrisk::stats
