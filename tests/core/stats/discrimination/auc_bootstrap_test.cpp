#include "stats/discrimination/auc_bootstrap.hpp"

#include <algorithm>

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the bootstrap interval matches pROC's, within the error of resampling") {
  for (const auto& cohort : cohorts()) {
    const AucBootstrap bootstrap(Roc(cohort.first, cohort.outcomes), 1);
    check_near(numbers(bootstrap.merge(bootstrap.run(0, 5000)).interval), cohort["bootstrap"],
               0.01);
  }
}

TEST_CASE("replicates depend on the seed, and not on the ranges or the order of the rows") {
  auto cohort = cohorts().front();
  const auto whole = AucBootstrap(Roc(cohort.first, cohort.outcomes), 7).run(0, 50);

  std::ranges::reverse(cohort.first);
  std::ranges::reverse(cohort.outcomes);
  const Roc reversed(cohort.first, cohort.outcomes);
  auto joined = AucBootstrap(reversed, 7).run(0, 13);
  for (const double auc : AucBootstrap(reversed, 7).run(13, 50)) joined.push_back(auc);
  CHECK(joined == whole);
  CHECK(AucBootstrap(reversed, 8).run(0, 50) != whole);
}

TEST_CASE("the bootstrap gives no interval for a perfect score or a single event") {
  for (const auto& outcomes : {Events{0, 0, 1, 1}, Events{0, 0, 1, 0}}) {
    const AucBootstrap bootstrap(Roc(Numbers{1, 2, 3, 4}, outcomes), 1);
    CHECK(!bootstrap.merge(bootstrap.run(0, 100)).interval);
  }
}

}  // namespace gynrisk::stats
