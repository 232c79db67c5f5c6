#include "stats/calibration/calibration.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("calibration-in-the-large and the calibration line match glm") {
  for (const auto& cohort : cohorts()) {
    const auto risks = log_odds_of(cohort.first, cohort.outcomes);
    const auto line = calibration_line(risks).value();
    cohort.check("in_the_large", numbers(calibration_in_the_large(risks)));
    cohort.check("line", numbers(line.intercept, line.slope));
  }
}

TEST_CASE("the two intercepts differ, and risks of 0 and 1 are counted but move neither") {
  const auto risks =
      log_odds_of(Numbers{0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2, 0.5, 0.5, 0.5, 0.5, 0, 0, 1},
                  Events{1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1});
  const auto line = calibration_line(risks).value();
  check_near({line.slope.value, line.intercept.value, calibration_in_the_large(risks)->value},
             {0.976083, 1.183641, 1.213533}, 5e-7);
  CHECK(risks.certain == 3);
  CHECK(risks.certain_and_wrong == 1);
}

TEST_CASE("constant or separating risks have no slope") {
  const Events outcomes{0, 0, 1, 1};
  CHECK(!calibration_line(log_odds_of(Numbers(4, 0.2), outcomes)));
  CHECK(!calibration_line(log_odds_of(Numbers{0.1, 0.2, 0.3, 0.4}, outcomes)));
  CHECK(!calibration_in_the_large(log_odds_of(Numbers{0, 0, 1, 1}, outcomes)));
}

TEST_CASE("calibration-in-the-large reaches risks that are wildly off") {
  const auto risks = log_odds_of(Numbers{1e-30, 1e-30, 1e-200, 1e-200}, Events{1, 0, 0, 0});
  check_near({calibration_in_the_large(risks).value().value}, {69.077553}, 5e-7);
}

}  // namespace gynrisk::stats
