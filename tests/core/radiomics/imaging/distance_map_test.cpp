#include "radiomics/imaging/distance_map.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A pixel's depth is its distance to the nearest of the other kind") {
  const Scan drawn = scan("11111.. 11111.. 11111.1 .1111.. .11....", {0.7, 1.3, 5});
  const DistanceMap map(drawn.region, 0, 2);
  for (const Index& pixel : voxels_of(drawn.size())) {
    double nearest = HUGE_VAL;
    for (Index other : voxels_of({9, 7, 1})) {
      other = moved(other, {-1, -1, 0});
      if (drawn.at(other) != drawn.at(pixel))
        nearest =
            std::min(nearest, std::hypot(0.7 * (other[0] - pixel[0]), 1.3 * (other[1] - pixel[1])));
    }
    CHECK(near(map.at(pixel[0], pixel[1]), drawn.at(pixel) != 0 ? nearest : -nearest));
  }
}

}  // namespace gynrisk::radiomics::testing
