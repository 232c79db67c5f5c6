#include "stats/discrimination/delong.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("DeLong's interval and test match pROC") {
  for (const auto& cohort : cohorts()) {
    const Roc first(cohort.first, cohort.outcomes);
    const auto difference = delong_difference(first, Roc(cohort.second, cohort.outcomes));
    cohort.check("delong", numbers(delong_auc(first)));
    cohort.check("delong_difference", numbers(difference));
    cohort.check("delong_test", numbers(z_test(difference)));
  }
}

TEST_CASE("more pairs than 32 bits can count") {
  const auto cohort = by_level({52'500, 17'500}, {17'500, 52'500});
  const auto auc = delong_auc(Roc(cohort.first, cohort.outcomes));
  check_near(numbers(auc.value, auc.standard_error), {0.75, 0.0011573}, 5e-8);
}

TEST_CASE("DeLong's method claims no certainty where it has no variance") {
  const Events outcomes{0, 0, 1, 1};
  CHECK(numbers(delong_auc(Roc(Numbers{1, 2, 3, 4}, outcomes))) == Numbers{1, 0});
  CHECK(numbers(delong_auc(Roc(Numbers{1, 3, 2}, Events{0, 0, 1}))) == Numbers{0.5});

  const Roc roc(Numbers{1, 3, 2, 4}, outcomes);
  CHECK(!z_test(delong_difference(roc, Roc(Numbers{10, 30, 20, 90}, outcomes))));
  const Roc others(Numbers{1, 3, 2, 4}, Events{0, 1, 0, 1});
  CHECK(refusal([&] { delong_difference(roc, others); }) == "not_paired");
}

}  // namespace gynrisk::stats
