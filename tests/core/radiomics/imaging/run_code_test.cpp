#include "radiomics/imaging/run_code.hpp"

#include <catch2/catch_test_macros.hpp>

#include "error.hpp"
#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A region survives as stretches, which may run on to the next row") {
  const Region region = scan("1... .... ...1|.... .... ....|..11 1... .1..").region;
  const std::vector<Stretch> stretches{{0, 0, 1}, {0, 11, 1}, {2, 2, 3}, {2, 9, 1}};
  CHECK(encode(region) == stretches);
  CHECK(encode(decode(region.geometry(), stretches)) == stretches);
  for (const Stretch outside : {Stretch{3, 0, 1}, {0, 11, 2}, {0, 0xffffffff, 2}})
    CHECK_THROWS_AS(decode(region.geometry(), {&outside, 1}), Error);
}

}  // namespace gynrisk::radiomics::testing
