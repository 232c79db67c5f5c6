#include "radiomics/imaging/growing.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A region grows through faces, within its range and its reach") {
  const Scan source = scan("555.5 5956. 555.5|5.... ..... 4....", {1, 1, 2});
  const auto grown = [&](const Growth& growth) {
    Region region(source.image.geometry());
    const bool stopped = grow(region, source.image, growth).stopped_by_reach;
    return picture(region) + (stopped ? " stopped" : "");
  };
  CHECK(grown({{}, 5, 6, 9}) == "###.. ####. ###..|#.... ..... .....");
  CHECK(grown({{}, 5, 5, 9, true, false}) == "###.. #.#.. ###..|..... ..... .....");
  CHECK(grown({{}, 5, 6, 1.5}) == "##... #.... .....|..... ..... ..... stopped");
  CHECK(refusal([&] { grown({{1, 1, 0}, 5, 6, 9}); }).contains("is 9 HU, outside 5 to 6 HU"));
  CHECK(refusal_code([&] { grown({{5, 0, 0}, 5, 6, 9}); }) == "invalid_drawing");
}

}  // namespace gynrisk::radiomics::testing
