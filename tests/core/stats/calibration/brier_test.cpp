#include "stats/calibration/brier.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the Brier score matches rms::val.prob, and counts certain risks") {
  for (const auto& cohort : cohorts()) {
    cohort.check("brier", {brier_score(cohort.first, cohort.outcomes)});
  }
  CHECK(brier_score(Numbers{0, 1}, Events{1, 1}) == 0.5);
}

}  // namespace gynrisk::stats
