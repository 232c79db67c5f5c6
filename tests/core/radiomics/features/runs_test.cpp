#include "radiomics/features/runs.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A run ends at another level or the region's edge; a longer offset steps over both") {
  const GreyLevels row = scan("1121.11").levels();
  CHECK(cells(run_lengths(row, 1)) == Cells{{{1, 1}, 1}, {{1, 2}, 2}, {{2, 1}, 1}});
  CHECK(cells(run_lengths(row, 2)) == Cells{{{1, 1}, 2}, {{1, 3}, 1}, {{2, 1}, 1}});
  CHECK(cells(run_lengths(scan("1111").levels(), 1)) == Cells{{{1, 4}, 1}});
}

TEST_CASE("Runs are those found by walking each to its end") {
  const auto compare = [](const Scan& source, const Index& step) {
    Cells expected;
    for (const Index& voxel : voxels_of(source.size())) {
      const int level = source.at(voxel);
      if (level == 0 || source.at(moved(voxel, step, -1)) == level) continue;
      int length = 1;
      while (source.at(moved(voxel, step, length)) == level) ++length;
      ++expected[{level, length}];
    }
    const GreyLevels grid = source.levels();
    CHECK(cells(run_lengths(grid, offset_of(grid, step))) == expected);
  };
  const Scan volume = random_scan(3, {6, 5, 4}, 2);
  const Scan slice = random_scan(4, {23, 17, 1}, 2);
  for (const Index& step : steps()) {
    compare(volume, step);
    if (step[2] == 0) compare(slice, moved({}, step, 7));
  }
}

}  // namespace gynrisk::radiomics::testing
