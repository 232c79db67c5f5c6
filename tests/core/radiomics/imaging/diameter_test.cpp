#include "radiomics/imaging/diameter.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("The diameter is the greatest distance between the centres of any two faces") {
  for (int seed = 0; seed < 20; ++seed) {
    const Scan blob = random_scan(seed, {5, 4, 1}, 1, 2);
    const Geometry geometry{.spacing = {0.7, 1.1, seed % 2 == 0 ? 0 : 4.0}};
    std::vector<Vector> faces;
    for (const auto [x, y, z] : voxels_of(blob.size())) {
      for (int face = 0; face < 6 * blob.at({x, y, z}); ++face) {
        Vector place{double(x), double(y), 0};
        place[face / 2] += face % 2 - 0.5;
        faces.push_back(geometry.position(place));
      }
    }
    double longest = 0;
    for (const Vector& a : faces) {
      for (const Vector& b : faces) longest = std::max(longest, distance(a, b));
    }
    CHECK(near(diameter(blob.region.slice(0), 5, geometry.spacing), longest));
  }
}

TEST_CASE("The largest slice is the longest, then the fullest, then the lowest in the patient") {
  const auto longest = largest_slice(scan("111. 111.|1111 ....", {2, 1, 30}).region);
  CHECK((longest->slice == 1 && longest->diameter == 8));
  CHECK(largest_slice(scan("1..1|1111").region)->slice == 1);
  const Scan tie = scan("11.|.11");
  CHECK(largest_slice(tie.region)->slice == 0);
  CHECK(largest_slice(restored(tie, {0, 1, 2}, 0b100).region)->slice == 1);
  CHECK(!largest_slice(scan("...").region));
}

}  // namespace gynrisk::radiomics::testing
