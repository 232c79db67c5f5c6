#include "radiomics/features/zones.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Zones join across corners, and lie at their nearest voxel's distance") {
  const Zones found = zones(scan("11111 12111 11311 11121 11112").levels());
  CHECK(cells(found.sizes) == Cells{{{1, 21}, 1}, {{2, 1}, 1}, {{2, 2}, 1}, {{3, 1}, 1}});
  CHECK(cells(found.distances) == Cells{{{1, 1}, 1}, {{2, 1}, 1}, {{2, 2}, 1}, {{3, 3}, 1}});
}

TEST_CASE("A hole in the region is an edge, and one made by re-segmentation is not") {
  CHECK(cells(zones(scan("11111 11111 1.211 11111 11111").levels()).distances).contains({2, 1}));
  const Settings range{.maximum = 5, .discretisation = Discretisation::none};
  CHECK(
      cells(zones(scan("11111 11111 19211 11111 11111").levels(range)).distances).contains({2, 3}));
}

TEST_CASE("Zones in a volume are those found by brute force") {
  const Scan volume = random_scan(5, {7, 6, 6}, 14, 40);
  std::vector<Index> outside;
  std::vector<Index> waiting;
  for (const Index& padded : voxels_of(moved(volume.size(), {2, 2, 2}))) {
    const Index voxel = moved(padded, {-1, -1, -1});
    (volume.at(voxel) == 0 ? outside : waiting).push_back(voxel);
  }
  const std::vector<Index> around = steps();
  Cells sizes;
  Cells distances;
  while (!waiting.empty()) {
    std::vector<Index> zone{waiting.back()};
    waiting.pop_back();
    const int level = volume.at(zone[0]);
    int nearest = max_side;
    for (std::size_t i = 0; i < zone.size(); ++i) {
      for (const Index& step : around) {
        const Index next = moved(zone[i], step);
        if (volume.at(next) == level && std::erase(waiting, next) == 1) zone.push_back(next);
      }
      for (const Index& voxel : outside) {
        const auto [x, y, z] = moved(voxel, zone[i], -1);
        nearest = std::min(nearest, std::abs(x) + std::abs(y) + std::abs(z));
      }
    }
    ++sizes[{level, int(zone.size())}];
    ++distances[{level, nearest}];
  }
  const Zones found = zones(volume.levels());
  CHECK(cells(found.sizes) == sizes);
  CHECK(cells(found.distances) == distances);
}

}  // namespace gynrisk::radiomics::testing
