#include "stats/calibration/observed_expected.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("O:E matches binom.test over the mean risk, and needs an expected event") {
  for (const auto& cohort : cohorts()) {
    cohort.check("observed_expected", numbers(observed_expected(cohort.first, cohort.outcomes)));
  }
  CHECK(!observed_expected(Numbers{0, 0}, Events{0, 1}));
}

}  // namespace gynrisk::stats
