#include "radiomics/imaging/region.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A region has a size and bounds") {
  const Region region = scan(".... .... ....|.... ..11 ....|.... .... .1..").region;
  CHECK(voxel_count(region) == 3);
  CHECK(bounding_box(region) == Box{{1, 1, 1}, {3, 2, 2}});
  CHECK(bounding_box(region, 1) == Box{{2, 1, 1}, {3, 1, 1}});
  CHECK(!bounding_box(region, 0));
  CHECK(!bounding_box(Region(region.geometry())));
}

TEST_CASE("Dice's overlap") {
  const Region first = scan("111.|1...").region;
  const Region blank(first.geometry());
  CHECK(dice(first, scan(".111|1.11").region) == 2.0 * 3 / (4 + 6));
  CHECK(dice(first, first) == 1);
  CHECK(dice(first, blank) == 0);
  CHECK(!dice(blank, blank));
  CHECK(refusal_code([&] { dice(first, scan("111.|1...", {2, 1, 1}).region); }) ==
        "different_grids");
}

}  // namespace gynrisk::radiomics::testing
