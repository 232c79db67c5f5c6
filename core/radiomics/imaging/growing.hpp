#pragma once

#include <optional>

#include "radiomics/imaging/image.hpp"
#include "radiomics/imaging/region.hpp"

namespace gynrisk::radiomics {

struct Growth {
  Index seed;
  /// The intensities that join, ends included. An end that is not given is three standard
  /// deviations, and at least 20, from the mean of the 5 x 5 pixels around the seed.
  std::optional<double> low;
  std::optional<double> high;
  /// No voxel joins that is more millimetres than this from the seed.
  double reach;
  bool one_slice = false;
  /// Whether pixels that the growth encloses on a slice join too, as noise leaves many.
  bool fill_holes = true;
};

struct Grown {
  double low;
  double high;
  /// Whether it would have gone on beyond `reach`, and so may have leaked out of the lesion.
  bool stopped_by_reach;
};

/// Adds to a region the voxels in the range that are joined to the seed through faces.
/// Throws Error `invalid_drawing` if the seed is outside the image or the range.
Grown grow(Region& region, const Image& image, const Growth& growth);

}  // namespace gynrisk::radiomics
