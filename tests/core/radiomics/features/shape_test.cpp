#include "radiomics/features/shape.hpp"

#include <catch2/catch_test_macros.hpp>
#include <numbers>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("One voxel's mesh is an octahedron") {
  using std::numbers::pi;
  const Shape found = shape(scan("1", {2, 2, 2}).patch());
  const double volume = 4.0 / 3;
  const double area = 4 * std::numbers::sqrt3;
  CHECK(near(found.volume, volume));
  CHECK(near(found.volume_in_millilitres, volume / 1000));
  CHECK(near(found.surface_area, area));
  CHECK(near(found.surface_to_volume_ratio, area / volume));
  CHECK(near(found.compactness_1, volume / std::sqrt(pi * area * area * area)));
  CHECK(near(found.sphericity, std::cbrt(36 * pi * volume * volume) / area));
  CHECK(near(found.spherical_disproportion, area / std::cbrt(36 * pi * volume * volume)));
  CHECK(near(found.maximum_diameter, 2));
}

TEST_CASE("A row is a prism between the halves of an octahedron") {
  // Its section is a rhombus with diagonals 6 and 8, and so sides of 5.
  const Shape voxel = shape(scan("1", {2, 6, 8}).patch());
  for (const Scan& row : {scan("111", {2, 6, 8}), scan("1 1 1", {6, 2, 8})}) {
    CHECK(near(shape(row.patch()).volume, *voxel.volume + 4 * 24));
    CHECK(near(shape(row.patch()).surface_area, *voxel.surface_area + 4 * 20));
  }
}

TEST_CASE("A hole takes out as much mesh as geometry says") {
  // Each face loses a 2 x 2 square and gains four half squares and four trapezia, whose parallel
  // sides are sqrt 2 and half that, sqrt(3/8) apart. The hole is two frusta of height 1/2 on
  // squares of area 2 and 1/2.
  const Shape solid = shape(scan("111 111 111").patch());
  const Shape ring = shape(scan("111 1.1 111").patch());
  const double trapezium = 0.75 * std::numbers::sqrt2 * std::sqrt(3.0 / 8);
  CHECK(near(ring.surface_area, *solid.surface_area + 2 * (-4 + 2 + 4 * trapezium)));
  CHECK(near(ring.volume, *solid.volume - 2 * 0.5 * (2 + 0.5 + 1) / 3));
  CHECK(near(shape(scan("1. .1").patch()).volume, 2.0 / 6));
}

}  // namespace gynrisk::radiomics::testing
