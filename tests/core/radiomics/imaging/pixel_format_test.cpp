#include "radiomics/imaging/pixel_format.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

using namespace std::string_view_literals;
using enum PixelType;
using Floats = std::vector<float>;

TEST_CASE("Stored values are read in either byte order, without the bits above those in use") {
  CHECK(decode_pixels("\x01\x02\xff\xff"sv, {int16}, 2) == Floats{513, -1});
  CHECK(decode_pixels("\x01\x02\xff\xff"sv, {uint16, true}, 2) == Floats{258, 65535});
  CHECK(decode_pixels("\x01\xf0\xff\x0f"sv, {.type = uint16, .bits = 12}, 2) == Floats{1, 4095});
  CHECK(decode_pixels("\x01\xf0\xff\x0f"sv, {.type = int16, .bits = 12}, 2) == Floats{1, -1});
}

TEST_CASE("Padding is known by its stored value, before rescaling") {
  const Floats values = decode_pixels(
      "\x00\x02\x03"sv, {.type = uint8, .slope = 2, .intercept = -5, .padding = {{2, 0}}}, 3);
  CHECK((std::isnan(values[0]) && std::isnan(values[1]) && values[2] == 1));
}

TEST_CASE("A layer or a frame of bits is picked out, and too few bytes are refused") {
  CHECK(decode_pixels("\1\2\3\4"sv, {.type = uint8, .first = 1, .step = 2}, 2) == Floats{2, 4});
  CHECK(decode_pixels("\x40\x01"sv, {.type = bit, .first = 6}, 4) == Floats{1, 0, 1, 0});
  CHECK(refusal_code([] { decode_pixels("\1\2\3"sv, {int16}, 2); }) == "wrong_slice_size");
  CHECK(refusal_code([] { decode_pixels("\1"sv, {.type = bit, .first = 6}, 3); }) ==
        "wrong_slice_size");
}

}  // namespace gynrisk::radiomics::testing
