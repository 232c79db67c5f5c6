#include "radiomics/imaging/between_slices.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"
#include "radiomics/imaging/drawing.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Between two discs lies their cone, even where they do not overlap") {
  const Geometry geometry{.size = {60, 30, 7}};
  Region drawn(geometry);
  Region cone(geometry);
  for (int k = 0; k <= 4; ++k) {
    const std::array centre{Point{10.0 + 8 * k, 15}};
    stroke(cone, 1 + k, centre, 4.2 + 2 * k, Ink::draw);
    if (k % 4 == 0) stroke(drawn, 1 + k, centre, 4.2 + 2 * k, Ink::draw);
  }
  CHECK(skipped_slices(drawn) == 3);
  fill_between_slices(drawn);
  CHECK(skipped_slices(drawn) == 0);
  CHECK(*dice(drawn, cone) > 0.98);
  for (const int z : {0, 1, 5, 6}) CHECK(std::ranges::equal(drawn.slice(z), cone.slice(z)));
}

TEST_CASE("Equal outlines are repeated, holes and all") {
  Region ring = scan("111 1.1 111|... ... ...|111 1.1 111").region;
  fill_between_slices(ring);
  CHECK(picture(ring) == "### #.# ###|### #.# ###|### #.# ###");
}

}  // namespace gynrisk::radiomics::testing
