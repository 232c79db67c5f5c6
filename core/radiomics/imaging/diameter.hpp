#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

struct Pixel {
  int x;
  int y;
};

/// The corners of the convex hull of the pixels marked on a slice, in no order and some twice.
std::vector<Pixel> hull_corners(std::span<const std::uint8_t> slice, int width);

/// The greatest distance between the centres of any two faces of the voxels marked on one slice,
/// which are the outermost vertices of IBSI's surface mesh. A row of n pixels is n pixels long.
/// With a third spacing of 0 it is the diameter within the plane. 0 if nothing is marked.
double diameter(std::span<const std::uint8_t> slice, int width, const Vector& spacing);

struct LargestSlice {
  int slice;
  /// Within the plane, in millimetres.
  double diameter;
};

/// The slice on which the region has its largest diameter. A tie goes to the larger area, then to
/// the slice nearer the feet, however the file orders them. Empty if the region is.
std::optional<LargestSlice> largest_slice(const Region& region);

}  // namespace gynrisk::radiomics
