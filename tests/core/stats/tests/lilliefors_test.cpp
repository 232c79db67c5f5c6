#include "stats/tests/lilliefors.hpp"

#include "stats/distributions.hpp"
#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Lilliefors matches nortest on skewed and on normal values") {
  for (auto cohort : cohorts()) {
    cohort.check("lilliefors", numbers(lilliefors(cohort.first)));
    for (double& value : cohort.first) value = logit(value);
    cohort.check("lilliefors_logit", numbers(lilliefors(cohort.first)));
  }
}

TEST_CASE("Lilliefors needs five values that vary") {
  CHECK(!lilliefors(Numbers{1, 2, 3, 4}));
  CHECK(!lilliefors(Numbers(9, 0.1)));
}

}  // namespace gynrisk::stats
