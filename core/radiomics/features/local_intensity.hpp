#pragma once

#include "radiomics/features/discretisation.hpp"
#include "radiomics/features/patch.hpp"

namespace gynrisk::radiomics {

/// The radius of a ball of 1 cm^3, in millimetres.
inline constexpr double peak_radius = 6.203504908994;

/// IBSI's two peaks: the mean intensity in that ball round a voxel that re-segmentation kept. The
/// ball takes in voxels outside the region too, where the image has values.
struct IntensityPeaks {
  /// Round the brightest voxel. Of several, the one with the highest mean.
  Value local;
  /// The highest round any voxel.
  Value global;
};

/// The patch must reach `peak_radius` beyond the region, or to the image's edge.
Maybe<IntensityPeaks> intensity_peaks(const Patch& patch, const Bins& bins);

}  // namespace gynrisk::radiomics
