#include "radiomics/features/size_matrix.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("The features of four runs") {
  SizeMatrix matrix(3, 10);
  matrix.add(3, 4, 2);
  matrix.add(1, 1);
  matrix.add(3, 1);
  const SizeFeatures found = *describe(matrix);
  CHECK(near(found.small_emphasis, (2 + 2.0 / 16) / 4));
  CHECK(near(found.large_emphasis, 34.0 / 4));
  CHECK(near(found.low_level_emphasis, (1 + 3.0 / 9) / 4));
  CHECK(near(found.high_level_emphasis, 7));
  CHECK(near(found.small_low_level_emphasis, (1 + 1.0 / 9 + 2.0 / 144) / 4));
  CHECK(near(found.small_high_level_emphasis, (1 + 9 + 18.0 / 16) / 4));
  CHECK(near(found.large_low_level_emphasis, (1 + 1.0 / 9 + 32.0 / 9) / 4));
  CHECK(near(found.large_high_level_emphasis, (1 + 9 + 288.0) / 4));
  CHECK(near(found.level_non_uniformity, 2.5));
  CHECK(near(found.normalised_level_non_uniformity, 0.625));
  CHECK(near(found.size_non_uniformity, 2));
  CHECK(near(found.normalised_size_non_uniformity, 0.5));
  CHECK(near(found.percentage, 0.4));
  CHECK(near(found.level_variance, 0.75));
  CHECK(near(found.size_variance, 2.25));
  CHECK(near(found.entropy, 1.5));
  CHECK(near(found.energy, 0.375));
}

TEST_CASE("Merging adds the counts and the voxels") {
  SizeMatrix first(2, 3);
  first.add(1, 3);
  SizeMatrix second(2, 1'000'003);
  second.add(2, 1'000'000);
  second.add(1, 3);
  SizeMatrix merged;
  CHECK(!describe(merged));
  (merged += first) += second;
  CHECK(cells(merged) == Cells{{{1, 3}, 2}, {{2, 1'000'000}, 1}});
  CHECK(merged.voxels() == 1'000'006);
}

}  // namespace gynrisk::radiomics::testing
