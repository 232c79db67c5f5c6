#include "stats/discrimination/auc_sample_size.hpp"

#include <cmath>

#include "stats/reference.hpp"

namespace gynrisk::stats {

TEST_CASE("the sample size matches R's power calculation on pROC's variance") {
  for (const auto& cohort : cohorts()) {
    const Roc first(cohort.first, cohort.outcomes);
    const Roc second(cohort.second, cohort.outcomes);
    const auto size = auc_sample_size(first, second, {.power = 0.9}).value();
    cohort.check("sample_size", {size.events, size.non_events});

    const double half = (first.auc() - second.auc()) / 2;
    const auto larger = auc_sample_size(second, first, {.difference = half, .power = 0.9}).value();
    CHECK(std::ceil(larger.events / 4) == size.events);
    CHECK(!auc_sample_size(first, first, {.difference = 0.05}));
    CHECK(refusal([&] { auc_sample_size(first, second, {.power = 80}); }) == "invalid_argument");
  }
}

}  // namespace gynrisk::stats
