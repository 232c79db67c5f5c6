#include "radiomics/features/volume_histogram.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("The intensity-volume histogram is read on each of its three scales") {
  const Distribution kept{{0, 2}, {1, 8}, {5, 8}, {9, 1}, {10, 1}};
  const auto read = [&](const Settings& settings) {
    const VolumeHistogram found = *volume_histogram(kept, settings);
    return std::array{*found.volume_at_10, *found.volume_at_90, *found.intensity_at_10,
                      *found.intensity_at_90};
  };
  using enum Discretisation;
  CHECK(read({.ivh = none}) == std::array{0.9, 0.1, 6.0, 1.0});
  // Ten bins of 2 from -4, whose centres are -3, -1, 1 and so on.
  CHECK(read({.minimum = -4, .maximum = 16, .ivh = fixed_bin_size, .ivh_bins = 2}) ==
        std::array{1.0, 0.0, 7.0, 3.0});
  CHECK(read({.ivh = fixed_bin_number, .ivh_bins = 5}) == std::array{0.5, 0.1, 4.0, 2.0});
}

TEST_CASE("No intensity holds a tenth of the volume if the highest holds more") {
  const auto found = volume_histogram(Distribution{{1, 5}, {2, 5}}, {.ivh = Discretisation::none});
  CHECK(missing(found->intensity_at_10, Undefined::crowded_top));
  CHECK(near(found->intensity_at_90, 2));
}

}  // namespace gynrisk::radiomics::testing
