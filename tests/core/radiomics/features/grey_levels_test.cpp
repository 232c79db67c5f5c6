#include "radiomics/features/grey_levels.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Re-segmentation takes voxels out of the segments but not out of the outline") {
  const GreyLevels grid =
      scan("192. .111").levels({.maximum = 5, .discretisation = Discretisation::none});
  CHECK((grid.count == 2 && grid.voxels == 5));
  CHECK(grid.segments.size() == 3);
  CHECK(grid.outline.size() == 2);
}

TEST_CASE("A voxel has 8 or 26 distinct neighbours, in 4 or 13 directions") {
  CHECK(scan("11").levels().directions().size() == 4);
  const GreyLevels column = scan("1|1").levels();
  std::vector<int> expected;
  for (const Index& step : steps()) expected.push_back(offset_of(column, step));
  CHECK(std::ranges::is_permutation(column.neighbours(), expected));
  CHECK(std::ranges::is_permutation(column.directions(), std::span(expected).last(13)));
}

}  // namespace gynrisk::radiomics::testing
