#include "stats/sample_size/validation_size.hpp"

#include "stats/reference.hpp"

namespace gynrisk::stats {

// The inputs are pmvalsampsize's examples, and the answers its formulas by R's `integrate`.
TEST_CASE("the sample size for a validation matches R") {
  CHECK(size_for_observed_expected(0.018, 1) == 906);
  CHECK(size_for_slope(LogitDistribution::normal(-5, 2.5), 0.2) == 4554);
  CHECK(size_for_auc(0.8, 0.018, 0.1) == 4252);
  CHECK(size_for_slope(LogitDistribution::of_beta_risks(1.33, 1.75), 0.2) == 2135);
  CHECK(size_for_auc(0.77, 0.43, 0.1) == 347);
  CHECK(size_for_slope(LogitDistribution::of_auc(0.9, 0.3), 0.2) == 1628);
  CHECK(size_for_net_benefit({0.94, 0.6}, 0.1, 0.3, 0.2) == 101);
}

TEST_CASE("at the prevalence, a calibrated binormal model has the accuracy of its distance") {
  // pnorm(qnorm(0.9) / sqrt(2)) in each outcome.
  const auto found = accuracy_if_calibrated(LogitDistribution::of_auc(0.9, 0.3), 0.3);
  check_near({found.sensitivity, found.specificity}, {0.8176, 0.8176}, 5e-4);
}

}  // namespace gynrisk::stats
