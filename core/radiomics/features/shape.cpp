#include "radiomics/features/shape.hpp"

#include <cmath>
#include <numbers>

#include "radiomics/imaging/diameter.hpp"

namespace gynrisk::radiomics {
namespace {

/// How many 2 x 2 blocks of pixels show each pattern. Bits 0 and 1 are the block's left column,
/// from the top, and bits 2 and 3 its right.
std::array<int, 16> count_patterns(const Patch& slice) {
  const auto [width, height, depth] = slice.size;
  const auto inside = [&](int x, int y) -> unsigned {
    return x < width && y >= 0 && y < height && slice.inside[y * width + x] != 0;
  };
  std::array<int, 16> counts{};
  for (int y = 0; y <= height; ++y) {
    unsigned pattern = 0;
    for (int x = 0; x <= width; ++x) {
      pattern = pattern >> 2 | inside(x, y - 1) << 2 | inside(x, y) << 3;
      ++counts[pattern];
    }
  }
  return counts;
}

}  // namespace

// Every marching cube has a 2 x 2 block of the slice as one face and nothing on the opposite one,
// so the mesh need not be built. Above a block, and again below it, it cuts off
//
//   one corner      a tetrahedron, 1/48 of a voxel; two opposite corners make two
//   one side        a wedge, 1/8
//   three corners   17/48, under a flat half block and a slope of three tetrahedra's faces
//   all four        a slab, 1/2
Shape shape(const Patch& slice) {
  const std::array<int, 16> n = count_patterns(slice);
  const double corners =
      n[0b0001] + n[0b0010] + n[0b0100] + n[0b1000] + 2 * (n[0b0110] + n[0b1001]);
  const double along_rows = n[0b0101] + n[0b1010];
  const double along_columns = n[0b0011] + n[0b1100];
  const double notches = n[0b1110] + n[0b1101] + n[0b1011] + n[0b0111];
  const double full = n[0b1111];

  const auto [a, b, c] = slice.spacing;
  const double volume =
      2 * a * b * c *
      (corners / 48 + (along_rows + along_columns) / 8 + notches * 17 / 48 + full / 2);
  const double corner_face = std::sqrt(a * a * b * b + b * b * c * c + c * c * a * a) / 8;
  const double area = 2 * ((corners + 3 * notches) * corner_face + (full + notches / 2) * a * b +
                           along_rows * a * std::sqrt(b * b + c * c) / 2 +
                           along_columns * b * std::sqrt(a * a + c * c) / 2);

  using std::numbers::pi;
  const double compactness = 36 * pi * volume * volume / (area * area * area);
  return {
      .volume = volume,
      .volume_in_millilitres = volume / 1000,
      .surface_area = area,
      .surface_to_volume_ratio = area / volume,
      .compactness_1 = std::sqrt(compactness) / (6 * pi),
      .compactness_2 = compactness,
      .sphericity = std::cbrt(compactness),
      .spherical_disproportion = 1 / std::cbrt(compactness),
      .maximum_diameter = diameter(slice.inside, slice.size[0], slice.spacing),
  };
}

}  // namespace gynrisk::radiomics
