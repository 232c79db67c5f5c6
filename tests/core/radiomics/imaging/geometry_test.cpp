#include "radiomics/imaging/geometry.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Places and positions convert both ways on an oblique grid") {
  const Geometry geometry{
      {4, 4, 4}, {2, 1, 5}, {10, 20, 30}, {{{0.6, 0.8, 0}, {-0.8, 0.6, 0}, {0, 0, -1}}}};
  const Vector position = geometry.position({5, 10, 2});
  CHECK(distance(position, {8, 34, 20}) < 1e-12);
  CHECK(distance(geometry.place(position), {5, 10, 2}) < 1e-12);
  CHECK(near(distance(geometry.position({0, 0, 0}), geometry.position({1.5, 4, 0})), 5));
}

TEST_CASE("A direction is labelled by the side of the patient that it points to most") {
  CHECK(orientation_label({0.8, 0.6, 0}) == 'L');
  CHECK(orientation_label({-1, 0, 0}) == 'R');
  CHECK(orientation_label({0.6, 0.8, 0}) == 'P');
  CHECK(orientation_label({0.6, -0.8, 0}) == 'A');
  CHECK(orientation_label({0, 0, 1}) == 'S');
  CHECK(orientation_label({0, 0.6, -0.8}) == 'I');
}

TEST_CASE("Impossible and oversized geometries are refused") {
  const auto code = [](const Geometry& geometry) { return refusal_code([&] { check(geometry); }); };
  CHECK(code({.size = {512, 512, 1024}}) == "not refused");
  CHECK(code({.size = {512, 512, 1025}}) == "image_too_large");
  CHECK(code({.size = {4096, 4096, 256}}) == "image_too_large");  // 2^32
  CHECK(code({.size = {4097, 1, 1}}) == "image_too_large");
  CHECK(code({.size = {2, 0, 2}}) == "invalid_geometry");
  CHECK(code({.size = {2, 2, 2}, .spacing = {1, 1, 0}}) == "invalid_geometry");
  CHECK(code({.size = {2, 2, 2}, .spacing = {NAN, 1, 1}}) == "invalid_geometry");
  CHECK(code({.size = {2, 2, 2}, .origin = {0, INFINITY, 0}}) == "invalid_geometry");
  CHECK(code({.size = {2, 2, 2}, .axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0.8, 0.6}}}}) ==
        "invalid_geometry");
}

}  // namespace gynrisk::radiomics::testing
