#pragma once

#include <cstdint>
#include <vector>

#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

/// The most voxels in a patch: about a cube of 322 voxels a side.
inline constexpr int max_patch_voxels = 1 << 25;

/// The part of an image around a region, in one block: columns fastest, then rows, then slices.
struct Patch {
  Index size;
  Vector spacing;
  std::vector<float> intensities;
  /// IBSI's morphological mask: 0 or 1.
  std::vector<std::uint8_t> inside;
};

/// Throws Error `region_too_large` beyond `max_patch_voxels` or `max_side`.
void check_patch_size(const Vector& size);

/// The voxels in a box, as they are. Throws Error `region_too_large`, or `missing_slices` if the
/// box crosses a slice that was never stored.
Patch crop(const Image& image, const Region& region, const Box& box);

/// The smallest part of a patch that holds all of its region, which must not be empty.
Patch trimmed(const Patch& patch);

/// The intensities of the voxels inside.
std::vector<float> intensities_inside(const Patch& patch);

}  // namespace gynrisk::radiomics
