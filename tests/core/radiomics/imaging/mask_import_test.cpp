#include "radiomics/imaging/mask_import.hpp"

#include <catch2/catch_test_macros.hpp>

#include "radiomics/grids.hpp"

namespace gynrisk::radiomics::testing {

namespace {

constexpr Geometry target{{4, 2, 2}, {0.5, 1, 3}, {-7, 11, 40}};

/// The intensities of `file` serve as the mask's values.
Region imported(const Geometry& image, const Scan& file, const Geometry& stated,
                std::optional<float> label = {}) {
  MaskImport mask(image, stated, label);
  for (int z = 0; z < stated.size[2]; ++z) mask.add_slice(z, file.image.slice(z));
  return std::move(mask).finish();
}

/// The picture of a mask laid on `target` with its first voxel at `place`, or the refusal's code.
std::string laid(std::string_view text, const Vector& place, std::optional<float> label = {},
                 const Vector& spacing = target.spacing) {
  const Scan file = scan(text);
  std::string result;
  const std::string code = refusal_code([&] {
    result = picture(imported(target, file, {file.size(), spacing, target.position(place)}, label));
  });
  return result.empty() ? code : result;
}

}  // namespace

TEST_CASE("An asymmetric mask comes back from each of the 48 ways to store it") {
  const Scan original = scan("77.. 7... ....|.777 ...7 .7..", {0.5, 1, 3});
  Index order{0, 1, 2};
  do {
    for (int flips = 0; flips < 8; ++flips) {
      const Scan file = restored(original, order, flips);
      CHECK(picture(imported(original.image.geometry(), file, file.image.geometry())) ==
            picture(original.region));
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("A mask may be cropped, padded, rounded, or one slice of any thickness") {
  CHECK(laid("11", {2, 1, 1}) == ".... ....|.... ..##");
  CHECK(laid("..11", {-2, 0, 0}) == "##.. ....|.... ....");
  CHECK(laid("11", {0.02, -0.02, 1.01}, {}, {0.5001, 1, 1}) == ".... ....|##.. ....");
}

TEST_CASE("A mask that is shifted, stretched, turned or elsewhere is refused") {
  CHECK(laid("11", {0.5, 0, 0}) == "mask_misaligned");
  CHECK(laid("11", {0, 0, 0.2}) == "mask_misaligned");
  CHECK(laid("11", {0, 0, 0}, {}, {1, 1, 3}) == "mask_misaligned");
  CHECK(laid("11", {3, 0, 0}) == "mask_outside_image");
  CHECK(laid("11", {0, 0, -1e12}) == "mask_outside_image");
  Geometry turned = target;
  turned.axes = {{{0.8, 0.6, 0}, {-0.6, 0.8, 0}, {0, 0, 1}}};
  CHECK(refusal([&] { return MaskImport(target, turned); }).contains("turned at an angle"));
}

TEST_CASE("A mask must mark one lesion of two voxels or more") {
  CHECK(laid("....", {}) == "empty_region");
  CHECK(laid(".1..", {}) == "single_voxel_region");
  CHECK(laid("1122", {}) == "several_labels");
  CHECK(laid("1122", {}, 2) == "..## ....|.... ....");
  CHECK(laid("1122", {}, 3) == "empty_region");
  CHECK(refusal_code([] { MaskImport(target, target).add_slice(0, std::vector<float>(8, NAN)); }) ==
        "invalid_mask");
}

}  // namespace gynrisk::radiomics::testing
