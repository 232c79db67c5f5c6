#include "stats/discrimination/paired_accuracy.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Tango's interval matches PropCIs, with empty cells too") {
  check_near(numbers(paired_difference({7, 1, 21}).interval), {0.026003, 0.517232}, 1e-6);
  check_near(numbers(paired_difference({0, 5, 40}).interval), {-0.261121, -0.026426}, 1e-6);
  check_near(numbers(paired_difference({0, 0, 30}).interval), {-0.113513, 0.113513}, 1e-6);
  CHECK(paired_difference({9, 0, 9}).interval->high == 1);
}

TEST_CASE("the mid-p value counts half of the observed table's chance") {
  check_near(
      numbers(mcnemar_mid_p({7, 1, 21}), mcnemar_mid_p({5, 0, 40}), mcnemar_mid_p({3, 3, 30})),
      {2 * (1 + 8.0 / 2) / 256, 1.0 / 32, 1});
  CHECK(!mcnemar_mid_p({0, 0, 30}));
}

}  // namespace gynrisk::stats
