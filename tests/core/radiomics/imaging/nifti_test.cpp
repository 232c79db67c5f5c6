#include "radiomics/imaging/nifti.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

TEST_CASE("A grid comes back from its sform and its qform alike, however it is turned") {
  Scan oblique({{3, 4, 2},
                {0.5, 1, 3},
                {-7, 11, 40},
                {{{0.6, 0.8, 0}, {-0.48, 0.36, 0.8}, {0.64, -0.48, 0.6}}}});
  const Scan straight = scan("12 34|56 78");
  for (const Index& voxel : voxels_of(oblique.size())) oblique.set(voxel, 1);
  Index order{0, 1, 2};
  do {
    for (int flips = 0; flips < 16; ++flips) {
      const Geometry grid = restored(flips < 8 ? oblique : straight, order, flips).image.geometry();
      const NiftiHeader header = read_nifti_header(nifti_mask_header(grid));
      CHECK(distance(header.geometry.position({2, 3, 1}), grid.position({2, 3, 1})) < 1e-5);
      CHECK(!header.forms_differ);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("A tilted grid keeps its tilt, and other bytes are refused") {
  const Geometry tilted{{3, 4, 2}, {1, 1, 5}, {}, {{{1, 0, 0}, {0, 1, 0}, {0, 0.28, 0.96}}}};
  CHECK(distance(read_nifti_header(nifti_mask_header(tilted)).geometry.position({0, 0, 1}),
                 {0, 1.4, 4.8}) < 1e-6);
  CHECK(refusal_code([] { read_nifti_header(std::string(352, 'x')); }) == "invalid_image");
}

}  // namespace gynrisk::radiomics::testing
