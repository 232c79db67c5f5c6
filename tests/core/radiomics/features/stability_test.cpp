#include "radiomics/features/stability.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("Stability is ICC(1,1) over the cases that have every value") {
  // The means are 2, 4, 6, 8 and 10, so B = 2 x 10. Each pair differs by 2, so W = 2.
  const Stability found = stability(std::vector<double>{1, 3, 5, 3, 5, 7, 1, NAN, 7, 9, 11, 9}, 2);
  CHECK(found.cases == 5);
  CHECK(near(*found.icc, 18.0 / 22));
  CHECK(near(*found.change, 0.4));
}

TEST_CASE("Too few cases, or a feature that never varies, have no ICC") {
  CHECK(!stability(std::vector<double>{1, 3, 5, 3}, 2).icc);
  CHECK(!stability(std::vector(21, 0.1), 3).icc);
}

}  // namespace gynrisk::radiomics::testing
