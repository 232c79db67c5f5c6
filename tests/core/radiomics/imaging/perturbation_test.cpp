#include "radiomics/imaging/perturbation.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A region is grown, shrunk and shifted by the pixels nearest to 1 mm") {
  using enum Perturbation;
  const Region square = scan(".111. .111. .111. .....", {0.8, 0.8, 5}).region;
  CHECK(picture(perturbed(square, grown)) == "##### ##### ##### .###.");
  CHECK(picture(perturbed(square, shrunk)) == "..... ..#.. ..... .....");
  CHECK(picture(perturbed(square, next_column)) == "..### ..### ..### .....");
  CHECK(picture(perturbed(square, previous_row)) == ".###. .###. ..... .....");
  CHECK(picture(perturbed(scan("...1.", {0.5, 0.5, 5}).region, previous_column)) == ".#...");
}

}  // namespace gynrisk::radiomics::testing
