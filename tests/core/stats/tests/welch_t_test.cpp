#include "stats/tests/welch_t.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Welch's test matches t.test") {
  for (const auto& cohort : cohorts()) {
    cohort.check("welch_t", numbers(welch_t(cohort.first_where(1), cohort.first_where(0))));
  }
}

TEST_CASE("Welch's test needs two values a group, and some spread") {
  CHECK(!welch_t(Numbers{1}, Numbers{1, 2}));
  CHECK(!welch_t(Numbers(3, 0.1), Numbers(3, 0.7)));
  CHECK(welch_t(Numbers(3, 0.1), Numbers{1, 2, 3})->degrees_of_freedom == 2);
}

}  // namespace gynrisk::stats
