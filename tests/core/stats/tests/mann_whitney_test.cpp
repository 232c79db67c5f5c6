#include "stats/tests/mann_whitney.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Mann-Whitney matches wilcox.test, exact and approximate") {
  for (const auto& cohort : cohorts()) {
    cohort.check("mann_whitney",
                 numbers(mann_whitney(cohort.first_where(1), cohort.first_where(0))));
  }
}

TEST_CASE("Mann-Whitney at the extremes") {
  // Two of the ten ways to split five values are this far apart.
  check_near(numbers(mann_whitney(Numbers{1, 2}, Numbers{3, 4, 5})), {0, 0.2});
  check_near(numbers(mann_whitney(Numbers{1, 2}, Numbers{1, 2})), {2, 1});
  CHECK(!mann_whitney({}, Numbers{1, 2}));
  CHECK(!mann_whitney(Numbers{1, 1}, Numbers{1}));
}

}  // namespace gynrisk::stats
