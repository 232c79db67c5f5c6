#include "radiomics/features/resampling.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

Patch resampled(const Scan& source, const Settings& settings) {
  return resample(source.image, source.region, *bounding_box(source.region), settings);
}

}  // namespace

using Values = std::vector<float>;

TEST_CASE("The new grid shares the image's centre, and its size is rounded up") {
  // 4 x 3 mm makes 6 x 2 mm, at -1/6, 1/2, 7/6, 11/6, 5/2 and 19/6 of the old voxels.
  const Scan row = scan("1717", {3, 2, 9});
  const Patch patch = resampled(row, {.resampling = 2});
  CHECK(patch.spacing == Vector{2, 2, 9});
  CHECK(patch.intensities == Values{1, 4, 6, 2, 4, 7});
  CHECK(resampled(scan("123", {1, 2, 1}), {.resampling = 2, .round_intensities = false})
            .intensities == Values{1, 3});
  CHECK(resampled(scan("1234", {1, 2, 1}), {.resampling = 2, .round_intensities = false})
            .intensities == Values{1.5, 3.5});
  CHECK(resampled(scan("11111", {0.8F, 2, 1}), {.resampling = 2}).size[0] == 2);
}

TEST_CASE("A voxel that is exactly half inside is kept, on either side") {
  CHECK(intensities_inside(resampled(scan(".66.", {3, 2, 1}), {.resampling = 2})) ==
        Values{3, 6, 6, 3});
}

TEST_CASE("A linear field is reproduced in three dimensions") {
  Scan field({.size = {8, 8, 8}, .spacing = {2, 2, 2}});
  for (const auto [x, y, z] : voxels_of(field.size()))
    field.set({x, y, z}, 4 * x + 40 * y + 400 * z, z == 3);
  const Values slab =
      intensities_inside(resampled(field, {.aggregation = Aggregation::volume, .resampling = 1}));
  REQUIRE(slab.size() == 16UZ * 16 * 2);
  // The eight new voxels within the old one at (2, 5, 3), the first of them at (1.75, 4.75, 2.75).
  for (const auto [x, y, z] : voxels_of({2, 2, 2})) {
    CHECK(slab[(z * 16 + 10 + y) * 16 + 4 + x] == float(1297 + 2 * x + 20 * y + 200 * z));
  }
}

TEST_CASE("A grid that would be too large is refused before it is made") {
  const Settings fine{.aggregation = Aggregation::volume, .resampling = 0.01};
  CHECK(refusal_code([&] { resampled(scan("11", {9, 9, 9}), fine); }) == "region_too_large");
}

}  // namespace gynrisk::radiomics::testing
