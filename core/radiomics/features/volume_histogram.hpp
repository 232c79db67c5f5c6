#pragma once

#include <span>

#include "radiomics/features/intensity_statistics.hpp"
#include "radiomics/features/settings.hpp"

namespace gynrisk::radiomics {

/// IBSI's features of the intensity-volume histogram: the share of the voxels at or above each step
/// of a scale. The scale runs over the re-segmentation range, or else the region's own, in steps of
/// 1 or by the centres of bins. With a fixed number of bins it is their numbers.
struct VolumeHistogram {
  /// The share at the first step that is at least 10% or 90% of the way up the scale.
  Value volume_at_10;
  Value volume_at_90;
  /// The first step at which the share is at most 10% or 90%. Undefined if there is none.
  Value intensity_at_10;
  Value intensity_at_90;
  Value volume_difference;
  Value intensity_difference;
};

/// `settings.ivh` must be set.
Maybe<VolumeHistogram> volume_histogram(std::span<const Tally> kept, const Settings& settings);

}  // namespace gynrisk::radiomics
