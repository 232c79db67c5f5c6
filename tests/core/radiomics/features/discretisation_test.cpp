#include "radiomics/features/discretisation.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

std::vector<int> levels_of(const std::vector<float>& values, const Settings& settings) {
  const Bins bins(resegment(tally(values), settings), settings);
  std::vector<int> levels;
  levels.reserve(values.size());
  for (const float value : values) levels.push_back(bins.level(value));
  return levels;
}

}  // namespace

TEST_CASE("Bins of a fixed size start at the range's minimum, or else at the region's") {
  CHECK(levels_of({-10, 14, 15, 40}, {}) == std::vector{1, 1, 2, 3});
  CHECK(levels_of({-51, -50, -10, 25, 26}, {.minimum = -50, .maximum = 25}) ==
        std::vector{0, 1, 2, 4, 0});
}

TEST_CASE("A fixed number of bins puts the highest intensity in the last") {
  const Settings four{.discretisation = Discretisation::fixed_bin_number, .bins = 4};
  CHECK(levels_of({0, 24, 25, 99, 100}, four) == std::vector{1, 1, 2, 4, 4});
  CHECK(levels_of({7, 7}, four) == std::vector{4, 4});
}

TEST_CASE("Outliers are judged by the whole region, whatever the range leaves out") {
  // The mean is 40 and the SD 49.
  CHECK(levels_of({0, 0, 0, 100, 100}, {.outlier_sigmas = 1}) == std::vector{1, 1, 1, 0, 0});
  // The mean is 22 and the SD 39; without the 100, the 10 would be an outlier.
  CHECK(levels_of({0, 0, 0, 10, 100}, {.maximum = 50, .outlier_sigmas = 1}) ==
        std::vector{1, 1, 1, 1, 0});
}

TEST_CASE("Intensities that are no grey levels, or make too many, are refused") {
  const Settings none = preset("ibsi-none");
  CHECK(levels_of({2, max_levels}, none) == std::vector{2, max_levels});
  CHECK(refusal_code([&] { levels_of({0, 1}, none); }) == "not_grey_levels");
  CHECK(refusal_code([&] { levels_of({1, 1.5}, none); }) == "not_grey_levels");
  CHECK(refusal_code([&] { levels_of({1, max_levels + 1}, none); }) == "too_many_levels");
  CHECK(refusal_code([&] { levels_of({0, 3e38F}, {}); }) == "too_many_levels");
}

}  // namespace gynrisk::radiomics::testing
