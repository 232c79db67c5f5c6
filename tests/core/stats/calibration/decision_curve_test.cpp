#include "stats/calibration/decision_curve.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("net benefit matches the mean gain for each patient") {
  for (const auto& cohort : cohorts()) {
    Numbers actual;
    for (const auto& at :
         decision_curve(Roc(cohort.first, cohort.outcomes), Numbers{0.05, 0.2, 0.5})) {
      actual.insert(actual.end(), {at.value().model, at.value().treat_all});
    }
    check_near(actual, cohort["net_benefit"], 1e-9);
  }
}

TEST_CASE("a risk equal to the threshold is treated") {
  const Roc roc(Numbers{0.3, 0, 0.3, 0.1, 0}, Events{1, 1, 0, 0, 0});
  const auto curve = decision_curve(roc, Numbers{0, 0.3, 3 * 0.1, 1});
  check_near({curve[0]->model, curve[1]->model, curve[2]->model}, {0.4, 0.114286, 0.114286}, 5e-7);
  CHECK(!curve[3]);
}

TEST_CASE("a decision curve refuses a marker") {
  const Roc marker(Numbers{0.5, 35}, Events{0, 1});
  CHECK(refusal([&] { decision_curve(marker, Numbers{0.1}); }) == "invalid_argument");
}

}  // namespace gynrisk::stats
