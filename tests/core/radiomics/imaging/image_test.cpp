#include "radiomics/imaging/image.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A slice comes back exactly, whether or not it fits 16 bits") {
  Image image({.size = {2, 1, 3}});
  for (const float value : {32767.F, -32767.F, 32768.F, -32768.F, 65535.F, 0.5F, 3e9F, INFINITY}) {
    const std::vector values{-1024.F, value};
    image.store(2, values);
    CHECK(image.slice(2) == values);
  }
  image.store(0, std::array{1.F, NAN});
  CHECK(std::isnan(image.slice(0)[1]));
  CHECK(image.slice(1).empty());
}

TEST_CASE("A slice of the wrong size or number is refused") {
  Image image({.size = {2, 1, 3}});
  CHECK(refusal_code([&] { image.store(0, std::vector<float>(3)); }) == "wrong_slice_size");
  CHECK(refusal([&] { image.store(3, std::vector<float>(2)); }) ==
        "no_such_slice: Slices are numbered from 0 to 2, not 3.");
  CHECK(refusal_code([&] { return image.slice(-1); }) == "no_such_slice");
}

TEST_CASE("The fingerprint follows the values, and not the place or the way that they came") {
  const auto of = [](const std::vector<float>& values,
                     const Geometry& geometry = {.size = {5, 1, 1}}) {
    Image image(geometry);
    image.store(0, values);
    return image.fingerprint();
  };
  const std::string first = of({1, 2, 3, 4, NAN});
  CHECK(first == of({1, 2, 3, 4, -NAN}, {.size = {5, 1, 1}, .origin = {3, 0, 0}}));
  CHECK(first != of({1, 2, 3, 4, NAN}, {.size = {1, 5, 1}}));
  CHECK(first != of({2, 1, 3, 4, NAN}));
  CHECK(first != of({1, 2, 3, 4, -32768}));
}

}  // namespace gynrisk::radiomics::testing
