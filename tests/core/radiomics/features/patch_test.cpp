#include "radiomics/features/patch.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A patch holds a box of the image and of the region") {
  const Scan whole = scan("123 456|78. 912");
  const Patch patch = crop(whole.image, whole.region, {{1, 0, 1}, {2, 1, 1}});
  CHECK(patch.size == Index{2, 2, 1});
  CHECK(intensities_inside(patch) == std::vector<float>{8, 1, 2});
}

TEST_CASE("A box that is too large, or crosses an unread slice, is refused") {
  const Scan unread({.size = {512, 512, 300}});
  CHECK(refusal_code([&] { return unread.patch(); }) == "region_too_large");
  CHECK(refusal_code([&] { crop(unread.image, unread.region, {{}, {1, 1, 1}}); }) ==
        "missing_slices");
}

}  // namespace gynrisk::radiomics::testing
