#include "stats/discrimination/cut_offs.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the curve, Youden's point and sensitivity at a specificity match pROC") {
  for (const auto& cohort : cohorts()) {
    const Roc roc(cohort.first, cohort.outcomes);
    Numbers corners;
    for (const auto& point : all_cut_offs(roc)) {
      corners.insert(corners.end(), {point.sensitivity, point.specificity});
      CHECK(at_cut_off(roc, point.cut_off).table == point.table);
    }
    cohort.check("corners", corners);
    cohort.check("youden", {youden(roc).sensitivity, youden(roc).specificity});

    const auto at = [&](double fixed) {
      return sensitivity_at_specificity(roc, fixed).sensitivity;
    };
    cohort.check("at_specificity", {at(0.5), at(0.8), at(0.9), at(1)});
  }
}

TEST_CASE("a score that misses a cut-off only by rounding has reached it") {
  const Roc roc(Numbers{2.9, 2.9499999999999997, 3}, Events{0, 1, 1});
  CHECK(at_cut_off(roc, 2.95).table == TwoByTwo{2, 0, 0, 1});
  CHECK(at_cut_off(roc, 4).table == TwoByTwo{0, 0, 2, 1});
}

TEST_CASE("of equal Youden indices, the most sensitive is taken") {
  CHECK(youden(Roc(Numbers{1, 2, 3, 4}, Events{0, 1, 0, 1})).cut_off == 2);
}

TEST_CASE("a specificity inside a tie is interpolated, and reached only beyond it") {
  const auto cohort = by_level({6, 3, 1}, {1, 3, 6});
  const Roc roc(cohort.first, cohort.outcomes);
  const auto inside = sensitivity_at_specificity(roc, 0.7);
  check_near({inside.sensitivity, inside.reached_at.value().cut_off}, {0.8, 2});
  CHECK(!sensitivity_at_specificity(roc, 0.95).reached_at);
  CHECK(sensitivity_at_specificity(roc, 0).sensitivity == 1);
}

}  // namespace gynrisk::stats
