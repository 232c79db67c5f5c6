#include "radiomics/features/intensity_statistics.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Whole and other numbers are tallied alike") {
  CHECK(tally({3, -32767, 3, 32767}) == Distribution{{-32767, 1}, {3, 2}, {32767, 1}});
  CHECK(tally({3, -40000, 3}) == Distribution{{-40000, 1}, {3, 2}});
  CHECK(tally({3, 0.5, 3}) == Distribution{{0.5, 1}, {3, 2}});
  CHECK(refusal_code([] { tally({1, NAN}); }) == "invalid_intensity");
}

TEST_CASE("The statistics of five values") {
  // The deviations from the mean are -3, -2, -2, 1 and 6.
  const Statistics found = statistics(tally({1, 2, 2, 5, 10}));
  CHECK(near(found.mean, 4));
  CHECK(near(found.variance, 10.8));
  CHECK(near(found.skewness, 174.0 / 5 / std::pow(10.8, 1.5)));
  CHECK(near(found.excess_kurtosis, 1410.0 / 5 / (10.8 * 10.8) - 3));
  CHECK(near(found.median, 2));
  CHECK(near(found.percentile_10, 1.4));
  CHECK(near(found.percentile_90, 8));
  CHECK(near(found.interquartile_range, 3));
  CHECK(near(found.range, 9));
  CHECK(near(found.mean_absolute_deviation, 2.8));
  CHECK(near(found.robust_mean_absolute_deviation, 4.0 / 3));
  CHECK(near(found.median_absolute_deviation, 2.4));
  CHECK(near(found.coefficient_of_variation, std::sqrt(10.8) / 4));
  CHECK(near(found.quartile_coefficient_of_dispersion, 3.0 / 7));
  CHECK(near(found.energy, 134));
  CHECK(near(found.root_mean_square, std::sqrt(26.8)));
  CHECK(near(found.relative_deviation, 0.7));
}

TEST_CASE("Statistics that divide by nothing are missing") {
  const Statistics flat = statistics(tally({0.1F, 0.1F, 0.1F}));
  CHECK(flat.variance == 0);
  CHECK(missing(flat.skewness, Undefined::no_variation));
  CHECK(missing(flat.excess_kurtosis, Undefined::no_variation));
  const Statistics balanced = statistics(tally({-1, 1}));
  CHECK(missing(balanced.coefficient_of_variation, Undefined::zero_denominator));
  CHECK(missing(balanced.quartile_coefficient_of_dispersion, Undefined::zero_denominator));
  CHECK(missing(balanced.robust_mean_absolute_deviation, Undefined::too_few_voxels));
}

}  // namespace gynrisk::radiomics::testing
