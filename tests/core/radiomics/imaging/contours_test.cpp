#include "radiomics/imaging/contours.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

constexpr Geometry contoured{
    {5, 3, 2}, {2, 1, 4}, {10, 20, 30}, {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

/// Round the pixels from one corner to the other.
Contour oblong(double left, double top, double right, double bottom, double slice = 0) {
  return {contoured.position({left - 0.5, top - 0.5, slice}),
          contoured.position({right + 0.5, top - 0.5, slice}),
          contoured.position({right + 0.5, bottom + 0.5, slice}),
          contoured.position({left - 0.5, bottom + 0.5, slice})};
}

std::string filled(const std::vector<Contour>& contours) {
  return picture(fill_contours(contoured, contours));
}

}  // namespace

TEST_CASE("A contour within another is a hole, and those that overlap or repeat add up") {
  CHECK(filled({oblong(1, 1, 1, 1), oblong(0, 0, 2, 2), oblong(3, 0, 4, 0, 1)}) ==
        "###.. #.#.. ###..|...## ..... .....");
  CHECK(filled({oblong(0, 0, 2, 0), oblong(2, 0, 3, 1), oblong(0, 0, 2, 0)}) ==
        "####. ..##. .....|..... ..... .....");
}

TEST_CASE("A contour between slices or beyond the image is refused") {
  CHECK(refusal_code([] { filled({oblong(0, 0, 1, 1, 0.4)}); }) == "mask_misaligned");
  CHECK(refusal_code([] { filled({oblong(0, 0, 1, 1, 2)}); }) == "mask_outside_image");
  CHECK(refusal_code([] { filled({oblong(0, 0, 9, 1)}); }) == "mask_outside_image");
  CHECK(refusal_code([] { filled({}); }) == "empty_region");
}

}  // namespace gynrisk::radiomics::testing
