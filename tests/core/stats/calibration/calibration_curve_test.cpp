#include "stats/calibration/calibration_curve.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the curve and its band match glm on Hmisc's spline, with 5, 4, 3 and no knots") {
  for (const auto& cohort : cohorts()) {
    const auto curve = calibration_curve(log_odds_of(cohort.first, cohort.outcomes), 7).value();
    Numbers actual;
    for (const auto& [risk, observed] : curve.points) {
      append(actual, risk);
      append(actual, observed);
    }
    cohort.check("curve", actual);
  }
}

TEST_CASE("two distinct risks give a line through their observed shares, and one gives nothing") {
  auto cohort = by_level({150, 50}, {50, 150});
  for (double& risk : cohort.first) risk = risk == 0 ? 0.1 : 0.6;
  const auto curve = calibration_curve(log_odds_of(cohort.first, cohort.outcomes)).value();
  CHECK(curve.knots.empty());
  check_near({curve.points.front().observed.value, curve.points.back().observed.value},
             {0.25, 0.75});
  CHECK(!calibration_curve(log_odds_of(Numbers(400, 0.1), cohort.outcomes)));
  CHECK(!calibration_curve({}));
}

}  // namespace gynrisk::stats
