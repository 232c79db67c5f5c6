#include "stats/calibration/hosmer_lemeshow.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("Hosmer-Lemeshow matches R's cut at the deciles") {
  for (const auto& cohort : cohorts()) {
    const auto test = [&](Sample sample) {
      return hosmer_lemeshow(cohort.first, cohort.outcomes, sample).test;
    };
    cohort.check("hosmer_lemeshow", numbers(test(Sample::external), test(Sample::development)));
  }
}

TEST_CASE("a group of certain risks adds nothing if it is right, and ends the test if not") {
  const Numbers risks{0, 0, 0.5, 0.5};
  const auto right = hosmer_lemeshow(risks, Events{0, 0, 1, 1}, Sample::external);
  CHECK(right.groups.size() == 2);
  check_near(numbers(right.test), {2, 0.157299, 1}, 5e-7);
  CHECK(!hosmer_lemeshow(risks, Events{0, 1, 1, 1}, Sample::external).test);
  CHECK(!hosmer_lemeshow(risks, Events{0, 0, 1, 1}, Sample::development).test);
}

}  // namespace gynrisk::stats
